//! The search for short wins.
//!
//! The main search prunes moves that look bad, and some of those win: a man can turn back to block. So between
//! depths the main thread asks for a win in ever more plies, which turns pruning off.

use super::{
    root::{IterativeDeepening, sort_by_score},
    score::{INFINITE, WIN, Window},
    tuning::SHORT_MATE,
};

/// A search shorter than this has no nodes to spare for ruling out a win.
const LONG_SEARCH: u64 = 60_000;
/// The extra nodes that may be spent when a quick win is all that is left to find.
const URGENT_NODES: u64 = 4_000_000;

/// How far the mate search has got.
pub(super) struct MateSearch {
    /// The length of the wins that are being sought. No move that is still open wins in fewer plies.
    plies: i32,
    /// The nodes that it has spent.
    nodes: u64,
}

impl MateSearch {
    pub fn new(soonest_win: i32) -> Self {
        Self { plies: (soonest_win.max(1) + 1) / 2 * 2, nodes: 0 }
    }
}

impl IterativeDeepening<'_, '_> {
    /// The nodes after which the main search pauses, since one depth can take a hundred times as long as the last.
    pub fn nodes_until_pause(&mut self, depth: i32) -> u64 {
        let pauses = self.seeks_short_win() && self.mate.plies <= depth;
        if pauses { self.searcher.counter().nodes.max(LONG_SEARCH) } else { u64::MAX }
    }

    /// Looks for ever longer wins, up to `depth` plies, while its budget of nodes lasts.
    pub fn search_for_mate(&mut self, depth: i32) {
        while self.mate.plies <= depth {
            sort_by_score(&mut self.moves[..self.lines]);
            let window = Window { alpha: WIN - self.mate.plies - 1, beta: INFINITE };
            let line = self.moves[..self.lines].partition_point(|root| root.score > window.alpha);
            let before = self.searcher.counter().nodes;
            let allowance = self.budget(depth).saturating_sub(self.mate.nodes);
            if line == self.lines || allowance == 0 {
                return;
            }
            let is_unrefuted = |&move_index: &usize| self.moves[move_index].no_win_within < self.mate.plies;
            let Some(move_index) = (line..self.moves.len()).find(is_unrefuted) else {
                self.mate.plies += 2;
                continue;
            };
            self.searcher.counter().allow(allowance);
            let score = self.search_root(move_index..move_index + 1, self.mate.plies, window);
            let is_unfinished = self.is_stopped();
            self.mate.nodes += self.searcher.counter().nodes - before;
            self.searcher.counter().allow(u64::MAX);
            if score > window.alpha {
                self.moves[move_index].depth = depth;
                self.moves[line..=move_index].rotate_right(1);
            } else if is_unfinished {
                return;
            } else {
                self.moves[move_index].no_win_within = self.mate.plies;
            }
        }
    }

    /// The nodes that the mate search may spend in all, which is about as many as the main search has spent.
    fn budget(&mut self, depth: i32) -> u64 {
        let is_asked =
            self.task.limits.mate.is_some_and(|moves| self.mate.plies as u32 <= moves.saturating_mul(2));
        if !is_asked && !self.seeks_short_win() {
            return 0;
        }
        let is_urgent = is_asked || self.is_exhausted(depth) && self.moves[0].score > 0;
        let main_nodes = self.searcher.counter().nodes - self.mate.nodes;
        (main_nodes + URGENT_NODES * u64::from(is_urgent)).saturating_sub(LONG_SEARCH)
    }

    fn seeks_short_win(&self) -> bool {
        self.task.tuning.mate_search > 0 && self.mate.plies <= SHORT_MATE
    }
}
