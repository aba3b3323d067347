//! The reflection that leaves both homes of a race in place, and so changes nothing about a position.

use std::collections::HashMap;

use crate::rules::{Game, Move, Square};

/// Each square's image. It is empty where there is no such reflection, as in draughts.
pub(crate) struct Reflection(HashMap<Square, Square>);

impl Reflection {
    pub fn of(game: &Game) -> Self {
        let board = game.board();
        let images = board.cells.iter().map(|cell| {
            let column = cell.square.column();
            let row = cell.square.row();
            let image = if board.is_star() {
                board.at(board.columns - 1 - column, row)
            } else {
                board.at(row, column)
            };
            image
                .filter(|image| game.variant().is_race() && image.home == cell.home)
                .map(|image| (cell.square, image.square))
        });
        Self(images.collect::<Option<_>>().unwrap_or_default())
    }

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
