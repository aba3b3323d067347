//! What a player counts at the end of a line.

use ugolki_core::rules::{Color, Game, Move};

/// One side's pieces, in draughts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Material {
    /// Men and kings together.
    pub pieces: i32,
    pub kings: i32,
}

impl Material {
    pub(super) fn of(game: &Game, color: Color) -> Self {
        let board = game.board();
        let own = || board.cells.iter().filter_map(|cell| cell.piece).filter(|piece| piece.color == color);
        Self { pieces: own().count() as i32, kings: own().filter(|piece| piece.king).count() as i32 }
    }

    /// With a king as two men.
    pub(super) fn worth(self) -> i32 {
        self.pieces + self.kings
    }
}

pub(super) fn end_of(game: &Game, moves: &[Move]) -> Option<Game> {
    let mut end = game.clone();
    moves.iter().try_for_each(|mv| end.play(mv)).ok().map(|()| end)
}

pub(super) fn must_capture(game: &Game) -> bool {
    game.legal_moves().first().is_some_and(|mv| !mv.captured().is_empty())
}
