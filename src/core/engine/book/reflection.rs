//! The reflection that leaves both homes of a race in place, and so changes nothing about a position.

use std::collections::HashMap;

use crate::rules::{Game, Move, Square};

/// Each square's image. It is empty where there is no such reflection, as in draughts.
pub(super) struct Reflection(HashMap<Square, Square>);

impl Reflection {
    pub fn of(game: &Game) -> Self {
        let mut images = HashMap::new();
        if !game.variant().is_race() {
            return Self(images);
        }
        let board = game.board();
        for cell in &board.cells {
            let column = cell.square.column();
            let row = cell.square.row();
            let image = if board.is_star() {
                board.at(board.columns - 1 - column, row)
            } else {
                board.at(row, column)
            };
            match image {
                Some(image) if image.home == cell.home => images.insert(cell.square, image.square),
                _ => return Self(HashMap::new()),
            };
        }
        Self(images)
    }

    /// The image of a game's position.
    pub fn game(&self, game: &Game) -> Option<Game> {
        if self.0.is_empty() {
            return None;
        }
        let cells = game.board().cells.into_iter();
        let pieces: HashMap<_, _> =
            cells.filter_map(|cell| Some((self.0[&cell.square], cell.piece?))).collect();
        let piece = |square| pieces.get(&square).copied();
        Game::from_pieces(game.variant(), game.settings(), &piece, (game.turn(), game.move_number())).ok()
    }

    /// Each square, with its image.
    pub(super) fn pairs(&self) -> impl Iterator<Item = (&Square, &Square)> {
        self.0.iter()
    }

    /// The image of a move, as it is written.
    pub(super) fn text(&self, mv: &Move) -> String {
        [mv.start(), mv.end()].map(|square| self.0.get(&square).unwrap_or(&square).to_string()).join("-")
    }
}
