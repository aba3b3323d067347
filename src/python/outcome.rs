//! `Outcome` and `Piece`, the small values that a game gives.

use pyo3::prelude::*;
use ugolki_core as core;

use crate::arguments::{color, is_white};

fn color_name(is_white: bool) -> String {
    color(is_white).to_string().to_uppercase()
}

/// The end of a game.
#[pyclass(frozen, eq, hash, get_all, module = "ugolki")]
#[derive(PartialEq, Hash)]
pub struct Outcome {
    /// `WHITE`, `BLACK`, or `None` for a draw. `BLACK` is `False`, so test for a draw with `is None`.
    winner: Option<bool>,
    /// The rule that decided, such as `finish`, `home-rule` or `no-move`.
    reason: String,
}

impl From<core::Outcome> for Outcome {
    fn from(outcome: core::Outcome) -> Self {
        Self { winner: outcome.winner.map(is_white), reason: outcome.reason.to_string() }
    }
}

#[pymethods]
impl Outcome {
    #[new]
    fn new(winner: Option<bool>, reason: String) -> Self {
        Self { winner, reason }
    }

    fn __getnewargs__(&self) -> (Option<bool>, &str) {
        (self.winner, &self.reason)
    }

    fn __repr__(&self) -> String {
        let winner = self.winner.map_or("None".into(), color_name);
        format!("Outcome(winner={winner}, reason='{}')", self.reason)
    }
}

/// What stands on a square.
#[pyclass(frozen, eq, hash, get_all, module = "ugolki")]
#[derive(PartialEq, Hash)]
pub struct Piece {
    /// `WHITE` or `BLACK`.
    color: bool,
    /// Whether it has been crowned, in draughts.
    king: bool,
}

impl From<core::Piece> for Piece {
    fn from(piece: core::Piece) -> Self {
        Self { color: is_white(piece.color), king: piece.king }
    }
}

#[pymethods]
impl Piece {
    #[new]
    #[pyo3(signature = (color, king=false))]
    fn new(color: bool, king: bool) -> Self {
        Self { color, king }
    }

    fn __getnewargs__(&self) -> (bool, bool) {
        (self.color, self.king)
    }

    fn __repr__(&self) -> String {
        format!("Piece({}{})", color_name(self.color), if self.king { ", king=True" } else { "" })
    }
}
