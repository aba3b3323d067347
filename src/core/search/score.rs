//! Scores inside the search, and as users read them.

use std::fmt;

use crate::rules::{Color, Outcome};

/// The deepest that a search goes.
pub(super) const MAX_PLY: usize = 128;
/// A win at the root; each ply until the game ends takes one off.
pub(super) const WIN: i32 = 30_000;
pub(super) const INFINITE: i32 = WIN + 1;
/// Scores of this size and more are proven results.
pub(super) const PROVEN: i32 = WIN - 1000;
/// Evaluations are held to this, well clear of proven results.
pub(super) const MAX_EVAL: i32 = 20_000;

/// The estimate for a side whose every searched move loses, when it is too dear to search the rest.
pub(super) const LIKELY_LOSS: i32 = -1000;

/// What a finished game is worth to `mover`, `ply` plies from the root.
#[inline(always)]
pub(super) fn of_outcome(outcome: Outcome, mover: Color, ply: usize) -> i32 {
    match outcome.winner {
        None => 0,
        Some(winner) if winner == mover => WIN - ply as i32,
        Some(_) => ply as i32 - WIN,
    }
}

#[inline(always)]
pub(super) fn is_proven(score: i32) -> bool {
    score.abs() >= PROVEN
}

/// Counts a proven result from a point `plies` further from the root.
#[inline(always)]
pub(super) fn rebased(score: i32, plies: i32) -> i32 {
    if is_proven(score) { score + plies * score.signum() } else { score }
}

/// The scores that are of interest, both ends left out. Only a PV node has more than a null window.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    pub const FULL: Self = Self { alpha: -INFINITE, beta: INFINITE };

    #[inline(always)]
    pub fn is_null(self) -> bool {
        self.beta - self.alpha == 1
    }

    /// Whether only a proven result, and a quick one, could matter.
    #[inline(always)]
    pub fn seeks_mate(self) -> bool {
        self.alpha >= PROVEN || self.beta <= -PROVEN
    }

    /// The same window, as the opponent sees it.
    #[inline(always)]
    pub fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    /// The window that only asks whether a score beats alpha.
    #[inline(always)]
    pub fn null(self) -> Self {
        Self { alpha: self.alpha, beta: self.alpha + 1 }
    }
}

/// Marks a score that a search has shown to be only a limit of the true one, which it has yet to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScoreBound {
    /// The true score is at least this. UCI calls it `lowerbound`.
    Lower,
    /// The true score is at most this. UCI calls it `upperbound`.
    Upper,
}

impl ScoreBound {
    /// `lower` or `upper`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lower => "lower",
            Self::Upper => "upper",
        }
    }
}

/// A position's worth to the side to move. It displays as in UCI: `cp 35`, `mate -2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An estimate; 100 is one move ahead in a race.
    Cp(i32),
    /// A proven win in this many of the mover's own moves.
    Win(u32),
    /// A proven loss after this many of the opponent's moves.
    Loss(u32),
}

impl Score {
    pub(super) fn from_search(score: i32) -> Self {
        let plies = (WIN - score.abs()).unsigned_abs();
        match score {
            PROVEN.. => Self::Win(plies.div_ceil(2)),
            _ if is_proven(score) => Self::Loss(plies / 2),
            _ => Self::Cp(score),
        }
    }

    /// What a finished game is worth to `mover`.
    pub(crate) fn of_outcome(outcome: Outcome, mover: Color) -> Self {
        Self::from_search(of_outcome(outcome, mover, 0))
    }

    /// The score as one number, for comparing and subtracting. An estimate keeps its value. A proven win lies above
    /// every estimate and a proven loss below, the further the quicker it is.
    #[doc(hidden)]
    pub fn rank(self) -> i32 {
        match self {
            Self::Cp(cp) => cp,
            Self::Win(moves) => WIN - moves as i32,
            Self::Loss(moves) => moves as i32 - WIN,
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Cp(cp) => write!(f, "cp {cp}"),
            Self::Win(moves) => write!(f, "mate {moves}"),
            Self::Loss(moves) => write!(f, "mate {}", -i64::from(moves)),
        }
    }
}
