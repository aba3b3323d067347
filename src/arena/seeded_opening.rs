//! A balanced opening that depends on nothing but the rules, a seed and a round.
//!
//! No evaluation has a say in it, so that a change to the engine never changes the openings.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::rules::{Board, Cell, Color, Game, Move};

/// Four moves a side give millions of level positions, so that engines without chance in them rarely
/// repeat a game.
const MOVES: u32 = 4;
const ATTEMPTS: usize = 500;

/// House settings that end a game very early get a shorter opening, or none.
pub(super) fn opening(start: &Game, seed: u64, round: u32) -> Game {
    let base = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(base ^ u64::from(round));
    let course = Course::of(start.board());
    let lengths = (1..=MOVES).rev().flat_map(|moves| std::iter::repeat_n(2 * moves, ATTEMPTS));
    let mut attempts = lengths.filter_map(|plies| course.wander(start.clone(), plies, &mut dice));
    attempts.find(is_worth_playing).unwrap_or_else(|| start.clone())
}

/// The line from White's home to Black's. A game without homes has none, and all its moves gain 0.
struct Course {
    board: Board,
    direction: (i64, i64),
}

impl Course {
    fn of(board: Board) -> Self {
        let direction = board.cells.iter().fold((0, 0), |(x, y), cell| {
            let weight = cell.home.map_or(0, |color| -sign(color));
            (x + weight * cell.column as i64, y + weight * cell.row as i64)
        });
        Self { board, direction }
    }

    /// How far a move goes in White's direction.
    fn advance(&self, mv: &Move) -> i64 {
        let along = |name: Option<&String>| {
            let cell = self.board.cells.iter().find(|cell| Some(&cell.name) == name);
            cell.map_or(0, |cell| self.direction.0 * cell.column as i64 + self.direction.1 * cell.row as i64)
        };
        along(mv.route().last()) - along(mv.route().first())
    }

    /// Plays random moves that lose no ground, the last of which leaves both sides equally far on.
    fn wander(&self, mut game: Game, plies: u32, dice: &mut Xoshiro256PlusPlus) -> Option<Game> {
        let mut lead = 0;
        for ply in 1..=plies {
            let mut moves = game.legal_moves();
            moves.retain(|mv| {
                let advance = self.advance(mv);
                advance * sign(game.turn()) >= 0 && (ply < plies || lead + advance == 0)
            });
            let mv = &moves[dice.next_u64().checked_rem(moves.len() as u64)? as usize];
            lead += self.advance(mv);
            game.play(mv.as_str()).ok()?;
        }
        Some(game)
    }
}

fn sign(color: Color) -> i64 {
    if color == Color::White { 1 } else { -1 }
}

fn is_worth_playing(game: &Game) -> bool {
    let board = game.board();
    let material: i64 = board.cells.iter().filter_map(|cell| cell.piece).map(|piece| sign(piece.color)).sum();
    let is_quiet = game.legal_moves().iter().all(|mv| mv.captured.is_empty());
    game.outcome().is_none() && material == 0 && is_quiet && !is_own_mirror_image(&board)
}

/// From such a position, Black can draw a race by copying.
fn is_own_mirror_image(board: &Board) -> bool {
    let owner = |cell: &Cell| cell.piece.map(|piece| piece.color);
    board.cells.iter().filter(|cell| cell.piece.is_some()).all(|cell| {
        let opposite = board.at(board.columns - 1 - cell.column, board.rows - 1 - cell.row);
        opposite.and_then(owner) == owner(cell).map(|color| !color)
    })
}
