//! One position to think about, and the means to do it.

use std::{ops::ControlFlow, time::Duration};

use rayon::ThreadPool;
use web_time::Instant;

use super::{analysis::Analysis, options::Options};
use crate::{
    rules::{Game, Move},
    search::{Limits, Signals},
};

/// Told of each completed depth but the last, with the share of the limits that has been used. It may end
/// the search.
pub(super) type Report<'a> = &'a (dyn Fn(Analysis, f64) -> ControlFlow<()> + Sync);

#[derive(Clone, Copy)]
pub struct SearchRequest<'a> {
    pub game: &'a Game,
    /// The legal moves to choose from; none means all.
    pub moves: &'a [Move],
    /// How many best lines are wanted.
    pub lines: usize,
    /// On the big boards, the points of lead that the mover gives for 100 of progress by either side.
    pub contempt: i32,
    pub limits: &'a Limits,
    pub options: &'a Options,
    pub signals: &'a Signals,
    pub began: Instant,
    /// The worst that moves have lately cost beyond their search.
    pub delay: Duration,
    /// Without it, the search runs on the calling thread.
    pub pool: Option<&'a ThreadPool>,
    pub report: Option<Report<'a>>,
}

impl<'a> SearchRequest<'a> {
    /// For all moves, on the calling thread, from now.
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

    pub(super) fn tell(&self, analysis: Analysis, used: f64) -> ControlFlow<()> {
        self.report.map_or(ControlFlow::Continue(()), |report| report(analysis, used))
    }
}
