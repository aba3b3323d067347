//! Iterative deepening: aspiration windows, several best lines, and when to start no new depth.

use std::cmp::Reverse;

use super::{
    Score,
    node::Node,
    score::{INFINITE, MAX_PLY, PROVEN, WIN, Window, is_proven},
    tuning::PATIENCE,
    worker::Worker,
};
use crate::{cpu::Isa, eval::Evaluator, rules::Position};

/// The depth beyond a proven end at which no quicker one is expected any more.
const PROOF_SURPLUS: i32 = 4;
/// The depth beyond a requested mate at which the search gives up on finding it.
const MATE_SURPLUS: i32 = 12;

/// A move at the root, and the play that is expected after it.
#[derive(Clone, Debug)]
pub(crate) struct Variation<M> {
    pub score: Score,
    pub depth: u32,
    /// Never empty.
    pub moves: Vec<M>,
}

/// The state of a search after a depth, or at its end.
#[derive(Clone, Debug)]
pub(crate) struct Progress<M> {
    /// The best first.
    pub lines: Vec<Variation<M>>,
    pub deepest_ply: u32,
    pub nodes: u64,
}

/// Told of each completed depth but the last, which is the result.
pub(super) type Report<'a, M> = &'a (dyn Fn(&Progress<M>) + Sync);

struct RootMove<M> {
    pv: Vec<M>,
    /// From the last search in which the move beat alpha.
    score: i32,
    depth: i32,
    favoured: bool,
}

impl<P: Position, E: Evaluator<P>, I: Isa> Worker<'_, P, E, I> {
    /// Searches ever deeper until a limit is reached. The leader reports each depth.
    pub fn deepen(&mut self, report: Option<Report<P::Move>>) -> Progress<P::Move> {
        let mut moves = self.root_moves();
        let lines = self.task.lines.clamp(1, moves.len());
        let (mut steady, mut completed) = (0, None);
        for depth in 1..=self.depth_limit() {
            let leader = moves[0].pv[0];
            if moves[0].favoured {
                moves.sort_by_key(|root| !root.favoured);
                let favoured = moves.partition_point(|root| root.favoured);
                self.aspire(&mut moves[..favoured], depth);
                if moves[0].score <= -PROVEN {
                    moves.iter_mut().for_each(|root| root.favoured = false);
                }
            }
            for line in usize::from(moves[0].favoured)..lines {
                self.aspire(&mut moves[line..], depth);
            }
            if self.pulse.stopped {
                // A loss is not proven while some moves are still to be searched.
                if moves[..lines].iter().any(|root| root.score <= -PROVEN)
                    && let Some(completed) = completed
                {
                    return Progress { nodes: self.share_nodes(), ..completed };
                }
                break;
            }
            let fixed = usize::from(moves[0].favoured);
            moves[fixed..lines].sort_by_key(|root| Reverse(root.score));
            self.pulse.may_stop = true;
            steady = if moves[0].pv[0] == leader { steady + 1 } else { 0 };
            let progress = completed.insert(self.progress(&moves[..lines]));
            if let Some(report) = report {
                if depth == self.depth_limit() || self.has_seen_enough(&moves[..lines], depth, steady) {
                    break;
                }
                report(progress);
            }
            self.check_limits();
        }
        self.progress(&moves[..lines])
    }

    fn root_moves(&mut self) -> Vec<RootMove<P::Move>> {
        let (task, position) = (self.task, &self.task.position);
        self.frames[0].key = position.key(self.rules);
        self.frames[0].state = self.evaluator.state(position);
        self.frames[0].eval = self.evaluator.score(position, &self.frames[0].state);
        let expected = self.table.probe(self.frames[0].key, self.occasion(position)).best;
        let root = |&mv| RootMove { pv: vec![mv], score: 0, depth: 0, favoured: task.favoured.contains(&mv) };
        let mut moves: Vec<_> = task.moves.iter().map(root).collect();
        moves.sort_by_key(|root| {
            Reverse((
                root.favoured,
                P::pack(root.pv[0]) == expected,
                self.evaluator.promise(position, root.pv[0]),
            ))
        });
        moves
    }

    fn depth_limit(&self) -> i32 {
        let limits = self.task.limits;
        let for_mate = limits.mate.map(|moves| moves.saturating_mul(2).saturating_add(MATE_SURPLUS as u32));
        let deepest = MAX_PLY as u32 - 8;
        [limits.depth, for_mate].into_iter().flatten().fold(deepest, u32::min).max(1) as i32
    }

    fn has_seen_enough(&self, lines: &[RootMove<P::Move>], depth: i32, steady: usize) -> bool {
        let (limits, timer) = (self.task.limits, &self.task.timer);
        let exhausted =
            |root: &RootMove<_>| is_proven(root.score) && depth >= WIN - root.score.abs() + PROOF_SURPLUS;
        let mate_found = match (Score::from_search(lines[0].score), limits.mate) {
            (Score::Win(moves), Some(wanted)) => moves <= wanted && depth >= 2 * moves as i32,
            _ => false,
        };
        let patience =
            if self.task.moves.len() == 1 { 0.0 } else { PATIENCE[steady.min(PATIENCE.len() - 1)] };
        mate_found || timer.has_used_share(patience) || limits.depth.is_none() && lines.iter().all(exhausted)
    }

    /// Brings the best of `moves` to the front, trying a narrow window round the last score first.
    fn aspire(&mut self, moves: &mut [RootMove<P::Move>], depth: i32) {
        let (guess, mut width) = (moves[0].score, self.tuning.aspiration_width);
        let narrow = depth >= self.tuning.aspiration_depth && !is_proven(guess);
        let mut window =
            if narrow { Window { alpha: guess - width, beta: guess + width } } else { Window::FULL };
        while !self.pulse.stopped {
            let score = self.search_root(moves, depth, window);
            width *= 2;
            let leap = if is_proven(score) { 2 * INFINITE } else { width };
            if score <= window.alpha {
                window.alpha = (score - leap).max(-INFINITE);
            } else if score >= window.beta {
                window.beta = (score + leap).min(INFINITE);
            } else {
                return;
            }
        }
    }

    fn search_root(&mut self, moves: &mut [RootMove<P::Move>], depth: i32, mut window: Window) -> i32 {
        let mut best = -INFINITE;
        for place in 0..moves.len() {
            let mv = moves[place].pv[0];
            let node = Node { position: &self.task.position, ply: 0, depth, window };
            let score = self.search_move(&node, mv, place as i32);
            if self.pulse.stopped {
                break;
            }
            best = best.max(score);
            if score > window.alpha {
                let root = &mut moves[place];
                (root.score, root.depth, window.alpha) = (score, depth, score);
                root.pv.truncate(1);
                root.pv.extend_from_slice(&self.frames[1].pv);
                moves[..=place].rotate_right(1);
                if score >= window.beta {
                    break;
                }
            }
        }
        best
    }

    fn progress(&mut self, lines: &[RootMove<P::Move>]) -> Progress<P::Move> {
        // A favoured move, or a depth cut short, can leave a later line looking better than an earlier one.
        let mut ceiling = INFINITE;
        let variation = |root: &RootMove<P::Move>| {
            ceiling = if is_proven(root.score) || is_proven(ceiling) {
                root.score
            } else {
                ceiling.min(root.score)
            };
            Variation { score: Score::from_search(ceiling), depth: root.depth as u32, moves: root.pv.clone() }
        };
        Progress {
            lines: lines.iter().map(variation).collect(),
            deepest_ply: self.pulse.deepest_ply as u32,
            nodes: self.share_nodes(),
        }
    }
}
