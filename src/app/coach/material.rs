//! Counts one side's pieces in draughts.

use ugolki_core::rules::{Color, Game};

/// One side's pieces, in draughts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Material {
    /// Men and kings together.
    pub pieces: i32,
    pub kings: i32,
}

impl Material {
    pub(super) fn of(game: &Game, color: Color) -> Self {
        let mut material = Self { pieces: 0, kings: 0 };
        for piece in game.board().cells.iter().filter_map(|cell| cell.piece) {
            if piece.color == color {
                material.pieces += 1;
                material.kings += i32::from(piece.king);
            }
        }
        material
    }

    /// The value in men, where a king counts as two.
    pub(super) fn worth(self) -> i32 {
        self.pieces + self.kings
    }
}
