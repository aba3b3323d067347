//! Iterative deepening: aspiration windows, several best lines, and when to start no new depth.

use std::{cmp::Reverse, ops::Range};

use super::{
    Score, SearchResult, Task,
    mate_search::MateSearch,
    node_counter::NodeCounter,
    score::{INFINITE, MAX_EVAL, MAX_PLY, PROVEN, WIN, Window, is_proven},
    task::Variation,
    tuning::TIME_BY_STABILITY,
};

/// The depth beyond a proven end at which no quicker one is expected any more.
const PROOF_SURPLUS: i32 = 4;
/// The depth beyond a requested mate at which the search gives up on finding it.
const MATE_SURPLUS: u32 = 12;

/// Completing a line for display may take this many times the nodes between two looks at the clock.
const LINE_INTERVALS: u64 = 256;
/// A move that has only been seen to beat the window gets its line from a search of this depth.
const LINE_DEPTH: i32 = 5;

/// One thread's search below the root. It hides the game's types, so that this file is compiled only once.
pub(super) trait RootSearcher<'a> {
    /// Each root move's index with a guess at its score, in the order in which to try them.
    fn ordered_root_moves(&mut self) -> Vec<(usize, i32)>;

    /// The score of a root move, which is tried after `move_index` others.
    fn search_root_move(&mut self, root_move: usize, move_index: i32, depth: i32, window: Window) -> i32;

    /// The packed moves expected after the root move that was last searched.
    fn replies(&self) -> &[u16];

    /// The packed moves from a root move whose `score` is proven to the end of the game.
    fn line_to_the_end(&mut self, root_move: usize, replies: &[u16], score: i32) -> Option<Vec<u16>>;

    /// The fewest plies in which the side to move could have won.
    fn soonest_win(&self) -> i32;

    fn counter(&mut self) -> &mut NodeCounter<'a>;
}

/// A move at the root, and what the search has found out about it.
pub(super) struct RootMove {
    index: usize,
    replies: Vec<u16>,
    /// The score of the last search in which the move beat alpha.
    pub score: i32,
    pub depth: i32,
    /// The mate search has shown that the move does not win within this many plies.
    pub no_win_within: i32,
}

/// One thread's state at the root.
pub(super) struct IterativeDeepening<'a, 't> {
    pub searcher: &'t mut dyn RootSearcher<'a>,
    pub task: &'a Task<'a>,
    /// The root moves, the best first.
    pub moves: Vec<RootMove>,
    /// How many best lines are searched, as in MultiPV.
    pub lines: usize,
    pub mate: MateSearch,
}

/// Searches ever deeper until a limit is reached. The main thread reports each depth.
pub(super) fn deepen<'a>(
    searcher: &mut dyn RootSearcher<'a>,
    task: &'a Task<'a>,
    is_main: bool,
) -> SearchResult {
    let mut moves = Vec::new();
    for (index, score) in searcher.ordered_root_moves() {
        moves.push(RootMove { index, replies: Vec::new(), score, depth: 0, no_win_within: 0 });
    }
    let lines = task.lines.clamp(1, moves.len());
    let mate = MateSearch::new(searcher.soonest_win());
    IterativeDeepening { searcher, task, moves, lines, mate }.run(is_main)
}

impl IterativeDeepening<'_, '_> {
    fn run(&mut self, is_main: bool) -> SearchResult {
        // For how many depths in a row the best move has stayed the same.
        let mut stability = 0;
        let mut completed = None;
        for depth in 1..=self.depth_limit() {
            let previous_best = self.moves[0].index;
            self.search_lines(depth, is_main);
            if self.is_stopped() {
                // The position is not proven lost while some moves are still to be searched.
                if self.moves[..self.lines].iter().any(|root| root.score <= -PROVEN) {
                    return self.without_unfinished_depth(completed);
                }
                break;
            }
            self.searcher.counter().check_limits();
            if is_main {
                self.search_for_mate(depth);
            }
            stability = if self.moves[0].index == previous_best { stability + 1 } else { 0 };
            let progress = completed.insert(self.progress());
            let is_last = depth == self.depth_limit() || self.has_seen_enough(depth, stability);
            if self.is_stopped() {
                break;
            }
            if is_main && (is_last || (self.task.report)(progress).is_break()) {
                break;
            }
        }
        self.progress()
    }

    pub fn is_stopped(&mut self) -> bool {
        self.searcher.counter().stopped
    }

    fn depth_limit(&self) -> i32 {
        let limits = self.task.limits;
        let mut limit = MAX_PLY as u32 - 8;
        if let Some(depth) = limits.depth {
            limit = limit.min(depth);
        }
        if let Some(moves) = limits.mate {
            limit = limit.min(moves.saturating_mul(2).saturating_add(MATE_SURPLUS));
        }
        limit.max(1) as i32
    }

    fn has_seen_enough(&self, depth: i32, stability: usize) -> bool {
        let limits = self.task.limits;
        let lines = &self.moves[..self.lines];
        let mate_found = match (Score::from_search(lines[0].score), limits.mate) {
            (Score::Win(moves), Some(wanted)) => moves <= wanted && depth >= 2 * moves as i32,
            _ => false,
        };
        let stretch = if self.moves.len() == 1 {
            0.0
        } else {
            TIME_BY_STABILITY[stability.min(TIME_BY_STABILITY.len() - 1)]
        };
        let is_late = self.task.timer.has_used_share(stretch);
        mate_found || is_late || self.is_exhausted(depth)
    }

    /// Whether every line is proven, so that going deeper would tell nothing more.
    pub fn is_exhausted(&self, depth: i32) -> bool {
        let is_settled =
            |root: &RootMove| is_proven(root.score) && depth >= WIN - root.score.abs() + PROOF_SURPLUS;
        self.task.limits.depth.is_none() && self.moves[..self.lines].iter().all(is_settled)
    }

    /// Searches each of the best lines to `depth`. If that takes long, it pauses for the mate search.
    fn search_lines(&mut self, depth: i32, is_main: bool) {
        loop {
            let nodes = if is_main { self.nodes_until_pause(depth) } else { u64::MAX };
            self.searcher.counter().allow(nodes);
            for line in 0..self.lines {
                self.aspiration_search(line, depth);
            }
            let is_unfinished = self.is_stopped();
            self.searcher.counter().allow(u64::MAX);
            if !is_unfinished || self.is_stopped() {
                return;
            }
            self.search_for_mate(depth);
        }
    }

    /// Brings the best of the moves from `line` on to that place, trying a narrow window round the last
    /// score first.
    fn aspiration_search(&mut self, line: usize, depth: i32) {
        let guess = self.moves[line].score;
        let mut width = self.task.tuning.aspiration_width;
        let narrow = depth >= self.task.tuning.aspiration_depth && !is_proven(guess);
        let mut window =
            if narrow { Window { alpha: guess - width, beta: guess + width } } else { Window::FULL };
        while !self.is_stopped() {
            let score = self.search_root(line..self.moves.len(), depth, window);
            width *= 2;
            let widening = if is_proven(score) { 2 * INFINITE } else { width };
            if score <= window.alpha {
                window.alpha = (score - widening).max(-INFINITE);
            } else if score >= window.beta {
                window.beta = (score + widening).min(INFINITE);
            } else {
                return;
            }
        }
    }

    /// Searches some of the moves, and brings each that beats alpha to the front of them.
    pub fn search_root(&mut self, range: Range<usize>, depth: i32, mut window: Window) -> i32 {
        let moves = &mut self.moves[range];
        let mut best = -INFINITE;
        for move_index in 0..moves.len() {
            let root = &mut moves[move_index];
            let found = self.searcher.search_root_move(root.index, move_index as i32, depth, window);
            if self.searcher.counter().stopped {
                break;
            }
            // A win stays proven, even if the table has since lost the way to it.
            let score = if root.score >= PROVEN { found.max(root.score) } else { found };
            best = best.max(score);
            if score > window.alpha {
                // Beyond the window there is hardly a line, and the last one is the better guess.
                if found == score && (score < window.beta || root.replies.is_empty()) {
                    root.replies = self.searcher.replies().to_vec();
                }
                root.score = score;
                root.depth = depth;
                window.alpha = score;
                moves[..=move_index].rotate_right(1);
                if score >= window.beta {
                    break;
                }
            }
        }
        best
    }

    /// The result of the last completed depth. If there is none, it leaves out the moves that are proven to
    /// lose.
    fn without_unfinished_depth(&mut self, completed: Option<SearchResult>) -> SearchResult {
        if completed.is_none() && self.moves.iter().any(|root| root.score > -PROVEN) {
            self.moves.retain(|root| root.score > -PROVEN);
            self.lines = self.lines.min(self.moves.len());
        }
        let latest = self.progress();
        SearchResult { nodes: latest.nodes, ..completed.unwrap_or(latest) }
    }

    /// The best lines so far. A line that an unfinished depth has displaced still has the score of an earlier
    /// depth, so the lines are sorted.
    fn progress(&mut self) -> SearchResult {
        let searched = self.moves[..self.lines].iter().take_while(|root| root.depth > 0).count();
        sort_by_score(&mut self.moves[..searched.max(1)]);
        let lines = (0..searched.max(1)).map(|line| self.completed_line(line)).collect();
        let counter = self.searcher.counter();
        SearchResult { lines, deepest_ply: counter.deepest_ply as u32, nodes: counter.publish() }
    }

    /// One line, completed for display. A proof that cannot be played out to the end of the game in good time is
    /// given as the greatest estimate.
    fn completed_line(&mut self, line: usize) -> Variation {
        let root = &mut self.moves[line];
        let detached = self.searcher.counter().detached(LINE_INTERVALS);
        let counter = std::mem::replace(self.searcher.counter(), detached);
        let mut score = root.score;
        if is_proven(score) {
            match self.searcher.line_to_the_end(root.index, &root.replies, score) {
                Some(replies) => root.replies = replies,
                None => score = MAX_EVAL * score.signum(),
            }
        } else if root.replies.is_empty() && root.depth > 1 {
            self.searcher.search_root_move(root.index, 0, root.depth.min(LINE_DEPTH), Window::FULL);
            root.replies = self.searcher.replies().to_vec();
        }
        *self.searcher.counter() = counter;
        Variation {
            score: Score::from_search(score),
            depth: root.depth as u32,
            root_move: root.index,
            replies: root.replies.clone(),
        }
    }
}

pub(super) fn sort_by_score(moves: &mut [RootMove]) {
    moves.sort_by_key(|root| Reverse(root.score));
}
