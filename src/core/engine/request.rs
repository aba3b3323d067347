//! One position to think about, and the means to do it.

use std::{ops::ControlFlow, time::Duration};

use rayon::ThreadPool;
use web_time::Instant;

use super::{analysis::Analysis, options::Options};
use crate::{
    rules::{Game, Move},
    search::{Limits, Signals},
};

/// Gets each completed depth but the last, and each bound of a long search, with the share of the limits that has
/// been used. It may end the search.
pub(super) type Report<'a> = &'a (dyn Fn(Analysis, f64) -> ControlFlow<()> + Sync);

/// All that one search needs. The layers of the engine pass it down, and change a field or two on the way.
#[derive(Clone, Copy)]
pub struct SearchRequest<'a> {
    pub game: &'a Game,
    /// The legal moves to choose from. An empty list means all of them.
    pub moves: &'a [Move],
    /// How many best lines are wanted.
    pub lines: usize,
    /// On the big boards, the points of lead that the mover gives for 100 of progress by either side.
    pub contempt: i32,
    pub limits: &'a Limits,
    pub options: &'a Options,
    pub signals: &'a Signals,
    /// When the move's time began to run.
    pub began: Instant,
    /// The longest recent delay between the search and the clock.
    pub delay: Duration,
    /// Without it, the search runs on the calling thread.
    pub pool: Option<&'a ThreadPool>,
    pub report: Option<Report<'a>>,
}

impl<'a> SearchRequest<'a> {
    /// A request to search all moves, on the calling thread, with the time counted from now.
    pub fn new(game: &'a Game, limits: &'a Limits, options: &'a Options, signals: &'a Signals) -> Self {
        Self {
            game,
            moves: &[],
            lines: options.lines,
            contempt: 0,
            limits,
            options,
            signals,
            began: Instant::now(),
            delay: Duration::ZERO,
            pool: None,
            report: None,
        }
    }

    pub(super) fn candidates(&self) -> Vec<Move> {
        if self.moves.is_empty() { self.game.legal_moves() } else { self.moves.to_vec() }
    }

    pub(super) fn report_progress(&self, analysis: Analysis, used: f64) -> ControlFlow<()> {
        self.report.map_or(ControlFlow::Continue(()), |report| report(analysis, used))
    }
}
