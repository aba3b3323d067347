//! What a search is given, and what it gives back, whatever the game.

use std::ops::ControlFlow;

use rayon::ThreadPool;

use super::{Limits, Score, ScoreBound, Timer, TranspositionTable, Tuning};

/// The limits and the means of one search.
pub(crate) struct Task<'a> {
    /// How many best lines are wanted.
    pub lines: usize,
    pub limits: &'a Limits,
    pub timer: Timer<'a>,
    pub tuning: Tuning,
    pub tt: &'a TranspositionTable,
    /// Without a pool, the calling thread searches alone.
    pub pool: Option<&'a ThreadPool>,
    /// Is called after each completed depth but the last, which is the result, and when a long search fails high or
    /// low. It may end the search.
    pub report: &'a (dyn Fn(&SearchResult) -> ControlFlow<()> + Sync),
}

/// A move at the root, and the play that is expected after it.
#[derive(Clone, Debug)]
pub(crate) struct Variation {
    pub score: Score,
    pub bound: Option<ScoreBound>,
    /// 0 if the search was stopped before it had looked at the move.
    pub depth: u32,
    /// The move's index among the root's moves.
    pub root_move: usize,
    /// The expected replies, as packed moves.
    pub replies: Vec<u16>,
}

/// The state of a search after a depth, or at its end.
#[derive(Clone, Debug)]
pub(crate) struct SearchResult {
    /// There is at least one line, and the best comes first.
    pub lines: Vec<Variation>,
    pub deepest_ply: u32,
    pub nodes: u64,
}
