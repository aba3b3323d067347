//! Iterative deepening: aspiration windows, several best lines, and when to start no new depth.

use std::{cmp::Reverse, ops::Range};

use super::{
    Score, ScoreBound, SearchResult, Task,
    mate_search::MateSearch,
    node_counter::NodeCounter,
    score::{INFINITE, LIKELY_LOSS, MAX_EVAL, MAX_PLY, PROVEN, WIN, Window, is_proven},
    task::Variation,
    tuning::TIME_BY_STABILITY,
};

/// The depth beyond a proven end at which no quicker one is expected any more.
const PROOF_SURPLUS: i32 = 4;
/// The depth beyond a requested mate at which the search gives up on finding it.
const MATE_SURPLUS: u32 = 12;

/// A search that has failed high or low reports that only after so many nodes, before which a depth is soon done.
const NODES_BEFORE_BOUNDS: u64 = 100_000;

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
    /// The score of the last search in which the move beat alpha, or failed low as a best line.
    pub score: i32,
    bound: Option<ScoreBound>,
    pub depth: i32,
    /// The mate search has shown that the move does not win within this many plies.
    pub no_win_within: i32,
    /// The move is proven to lose, and to score no more than this.
    proven_loss: Option<i32>,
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
    is_main: bool,
    /// The best lines when a depth was last completed.
    settled: Option<SearchResult>,
    /// The [losses](Self::losses) among them.
    settled_losses: Vec<(usize, i32)>,
}

/// Searches ever deeper until a limit is reached. The main thread reports each depth.
pub(super) fn deepen<'a>(
    searcher: &mut dyn RootSearcher<'a>,
    task: &'a Task<'a>,
    is_main: bool,
) -> SearchResult {
    let mut moves = Vec::new();
    for (index, score) in searcher.ordered_root_moves() {
        moves.push(RootMove {
            index,
            replies: Vec::new(),
            score,
            bound: None,
            depth: 0,
            no_win_within: 0,
            proven_loss: None,
        });
    }
    let lines = task.lines.clamp(1, moves.len());
    let mate = MateSearch::new(searcher.soonest_win());
    IterativeDeepening {
        searcher,
        task,
        moves,
        lines,
        mate,
        is_main,
        settled: None,
        settled_losses: Vec::new(),
    }
    .run()
}

impl IterativeDeepening<'_, '_> {
    fn run(&mut self) -> SearchResult {
        // For how many depths in a row the best move has stayed the same.
        let mut stability = 0;
        for depth in 1..=self.depth_limit() {
            let previous_best = self.moves[0].index;
            self.search_lines(depth);
            if self.is_stopped() {
                if self.has_unsettled_loss() {
                    return self.without_unfinished_depth();
                }
                break;
            }
            self.searcher.counter().check_limits();
            if self.is_main {
                self.search_for_mate(depth);
            }
            stability = if self.moves[0].index == previous_best { stability + 1 } else { 0 };
            sort_by_score(&mut self.moves[..self.lines]);
            let progress = self.progress();
            let is_last = depth == self.depth_limit() || self.has_seen_enough(depth, stability);
            if self.is_stopped() || self.is_main && (is_last || (self.task.report)(&progress).is_break()) {
                break;
            }
            self.settled = Some(progress);
            self.settled_losses = self.losses().collect();
        }
        self.progress()
    }

    pub fn is_stopped(&mut self) -> bool {
        self.searcher.counter().stopped
    }

    /// The root move and the score of each best line that is proven to lose.
    fn losses(&self) -> impl Iterator<Item = (usize, i32)> {
        self.moves[..self.lines]
            .iter()
            .filter(|root| root.score <= -PROVEN)
            .map(|root| (root.index, root.score))
    }

    /// A lost line says that the moves after it lose too, which only a completed depth has shown.
    fn has_unsettled_loss(&self) -> bool {
        self.losses().any(|loss| !self.settled_losses.contains(&loss))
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
    fn search_lines(&mut self, depth: i32) {
        loop {
            let nodes = if self.is_main { self.nodes_until_pause(depth) } else { u64::MAX };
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
            if self.is_stopped() || window.alpha < score && score < window.beta {
                return;
            }
            self.note_bound();
            width *= 2;
            let widening = if is_proven(score) { 2 * INFINITE } else { width };
            if score <= window.alpha {
                window.alpha = (score - widening).max(-INFINITE);
            } else {
                window.beta = (score + widening).min(INFINITE);
            }
        }
    }

    /// Tells of a search that has failed high or low, since the next one may take long.
    fn note_bound(&mut self) {
        if !self.is_main || self.has_unsettled_loss() || self.searcher.counter().nodes < NODES_BEFORE_BOUNDS {
            return;
        }
        let progress = self.progress();
        if (self.task.report)(&progress).is_break() {
            self.searcher.counter().finish();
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
            // A result stays proven, even if the table has since lost the way to it.
            let score = match root.proven_loss {
                Some(loss) => found.min(loss),
                None if root.score >= PROVEN => found.max(root.score),
                None => found,
            };
            if score <= -PROVEN {
                root.proven_loss = Some(score);
            }
            best = best.max(score);
            if score > window.alpha {
                // Beyond the window there is hardly a line, and the last one is the better guess.
                if found == score && (score < window.beta || root.replies.is_empty()) {
                    root.replies = self.searcher.replies().to_vec();
                }
                root.score = score;
                root.bound = (score >= window.beta && !is_proven(score)).then_some(ScoreBound::Lower);
                root.depth = depth;
                window.alpha = score;
                moves[..=move_index].rotate_right(1);
                if score >= window.beta {
                    break;
                }
            } else if move_index == 0 && !window.seeks_mate() {
                // The old score is refuted. A move that is proven to lose does not prove the position lost.
                root.score = if is_proven(score) { window.alpha } else { score };
                root.bound = Some(ScoreBound::Upper);
                root.depth = depth;
            }
        }
        best
    }

    /// The result of a search that was stopped when its best moves were proven to lose, but not yet all. Those lines
    /// are given as they were after the last completed depth, with no more than the score of a likely loss. If there
    /// is no such depth, they are left out.
    fn without_unfinished_depth(&mut self) -> SearchResult {
        let Some(mut result) = self.settled.take() else {
            if self.moves.iter().any(|root| root.score > -PROVEN) {
                self.moves.retain(|root| root.score > -PROVEN);
                self.lines = self.lines.min(self.moves.len());
            }
            return self.progress();
        };
        for line in &mut result.lines {
            let Some(place) = self.moves.iter().position(|root| root.index == line.root_move) else {
                continue;
            };
            let RootMove { score, depth, .. } = self.moves[place];
            if score > -PROVEN {
                *line = self.completed_line(place);
            } else if let Score::Cp(estimate) = line.score {
                line.score = Score::Cp(estimate.min(LIKELY_LOSS));
                line.bound = Some(ScoreBound::Upper);
                line.depth = depth as u32;
            }
        }
        result.lines.sort_by_key(|line| Reverse(line.score.rank()));
        SearchResult { nodes: self.searcher.counter().publish(), ..result }
    }

    /// The best lines so far. A line that an unfinished depth has displaced still has the score of an earlier
    /// depth, so the lines are sorted.
    fn progress(&mut self) -> SearchResult {
        let searched = self.moves[..self.lines].iter().take_while(|root| root.depth > 0).count();
        let mut lines: Vec<_> = (0..searched.max(1)).map(|line| self.completed_line(line)).collect();
        lines.sort_by_key(|line| Reverse(line.score.rank()));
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
            bound: root.bound,
            depth: root.depth as u32,
            root_move: root.index,
            replies: root.replies.clone(),
        }
    }
}

pub(super) fn sort_by_score(moves: &mut [RootMove]) {
    moves.sort_by_key(|root| Reverse(root.score));
}
