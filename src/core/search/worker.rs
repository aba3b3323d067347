//! The search of one game: each thread's state, and what it keeps between searches.

use std::sync::{Mutex, PoisonError};

use rayon::ThreadPool;

use super::{
    SearchResult, Task, TranspositionTable, Tuning,
    busy::BusyNodes,
    correction::Formations,
    history::History,
    move_picker::Picked,
    move_stack::MoveStack,
    node::Node,
    node_counter::NodeCounter,
    root::{self, RootSearcher},
    schedule::Schedule,
    score::{MAX_EVAL, MAX_PLY, WIN, Window},
    smp,
    tuning::SHORT_MATE,
};
use crate::{
    cpu::{Fast, Portable},
    eval::{Evaluator, net::Policy},
    rules::Position,
};

/// The position to search.
pub(crate) struct Root<'a, P: Position> {
    pub position: P,
    /// The game's earlier positions with their moves, the oldest first.
    pub past: &'a [(P, P::Move)],
    /// The legal moves to choose from. There is at least one.
    pub moves: &'a [P::Move],
}

/// What a thread knows at one ply of the line that it is searching.
#[derive(Default)]
pub(super) struct Frame<S> {
    pub key: u64,
    /// The packed move that led here.
    pub previous: u16,
    /// What the position alone is worth.
    pub static_eval: i32,
    /// The evaluation after its correction and [`Evaluator::adjusted`], which is the one that the search uses.
    pub eval: i32,
    pub formations: Formations,
    /// The best line from here, packed.
    pub pv: Vec<u16>,
    pub state: S,
    /// Where there is a policy, it and the greatest logit among the moves are set when those are generated.
    pub policy: Policy,
    pub best_logit: i32,
}

impl<S> Frame<S> {
    /// How far a move's logit lies below the best one. It is 0 where there is no policy.
    #[inline(always)]
    pub fn shortfall<P: Position, E: Evaluator<P>>(&self, evaluator: &E, position: &P, mv: P::Move) -> i32 {
        if evaluator.has_policy() { self.best_logit - evaluator.logit(position, &self.policy, mv) } else { 0 }
    }
}

/// What a thread keeps from one search to the next.
struct ThreadData<M, S> {
    history: History,
    moves: MoveStack<M>,
    frames: Vec<Frame<S>>,
}

/// The search for one variant, which keeps its threads' histories from one move to the next.
pub(crate) struct Search<P: Position, E: Evaluator<P>> {
    rules: P::Rules,
    pub evaluator: E,
    threads: Vec<Mutex<ThreadData<P::Move, E::State>>>,
}

impl<P: Position, E: Evaluator<P>> Search<P, E> {
    pub fn new(rules: P::Rules, evaluator: E) -> Self {
        Self { rules, evaluator, threads: Vec::new() }
    }

    /// Forgets what earlier searches have taught, other than the table. It frees nothing, since blocks of this
    /// size that come and go leave holes in the heap.
    pub fn forget(&mut self) {
        for data in &mut self.threads {
            let ThreadData { history, moves, frames } =
                data.get_mut().unwrap_or_else(PoisonError::into_inner);
            history.clear();
            moves.truncate(0);
            for frame in frames {
                let mut pv = std::mem::take(&mut frame.pv);
                pv.clear();
                *frame = Frame { pv, ..Frame::default() };
            }
        }
    }

    /// Allocates what each thread of the next search needs.
    pub fn prepare(&mut self, pool: Option<&ThreadPool>) {
        self.threads.resize_with(pool.map_or(1, ThreadPool::current_num_threads), || {
            Mutex::new(ThreadData {
                history: History::new(),
                moves: MoveStack::default(),
                frames: std::iter::repeat_with(Frame::default).take(MAX_PLY + 2).collect(),
            })
        });
    }

    pub fn run(&self, root: &Root<P>, task: &Task) -> SearchResult {
        let rules = &self.rules;
        let evaluator = &self.evaluator;
        let key = |position: &P| position.key(rules) ^ evaluator.salt();
        let repeatable = &root.past[root.past.len().saturating_sub(root.position.reversible_plies())..];
        let keys = repeatable.iter().map(|(position, _)| key(position)).collect();
        let earlier_keys: &[_] = &about_to_draw(keys, P::repetitions_to_draw(rules));
        let state = evaluator.state(&root.position, root.past);
        let static_eval = evaluator.score(&root.position, &state).clamp(-MAX_EVAL, MAX_EVAL);
        let eval = evaluator.adjusted(&root.position, &state, static_eval).clamp(-MAX_EVAL, MAX_EVAL);
        let asked_for = 2 * task.limits.mate.unwrap_or(0).min(MAX_PLY as u32) as i32;
        smp::run(task, &|thread, shared| {
            let mut data = self.threads[thread].lock().unwrap_or_else(PoisonError::into_inner);
            let ThreadData { history, moves, frames } = &mut *data;
            frames[0] = Frame {
                key: key(&root.position),
                static_eval,
                eval,
                state: state.clone(),
                ..Frame::default()
            };
            let mut worker = Worker {
                tuning: task.tuning,
                longest_sure_win: WIN - asked_for.max(SHORT_MATE),
                root,
                earlier_keys,
                rules,
                evaluator,
                tt: task.tt,
                busy: task.pool.map(|_| &shared.busy),
                history,
                moves,
                frames,
                counter: NodeCounter::new(task, shared, E::NODES_BETWEEN_CHECKS),
                proof_moves: 0,
                schedule: Schedule::default(),
            };
            root::deepen(&mut worker, task, thread == 0)
        })
    }
}

/// One thread's view of a running search.
pub(super) struct Worker<'a, P: Position, E: Evaluator<P>> {
    pub tuning: Tuning,
    /// The score of the longest win that is sought by trying every move.
    longest_sure_win: i32,
    pub root: &'a Root<'a, P>,
    /// One item for each ply before the root, the oldest first. It is the position's key if repeating that
    /// position once more would draw, and else `None`.
    pub earlier_keys: &'a [Option<u64>],
    pub rules: &'a P::Rules,
    pub evaluator: &'a E,
    pub tt: &'a TranspositionTable,
    /// `None` if this thread searches alone.
    pub busy: Option<&'a BusyNodes>,
    pub history: &'a mut History,
    pub moves: &'a mut MoveStack<P::Move>,
    pub frames: &'a mut [Frame<E::State>],
    pub counter: NodeCounter<'a>,
    /// The moves that have been tried only to prove a loss.
    pub proof_moves: u64,
    pub schedule: Schedule,
}

impl<P: Position, E: Evaluator<P>> Worker<'_, P, E> {
    /// Whether the window asks about a mate, by either side, that is so short that the search must not miss it.
    #[inline(always)]
    pub fn seeks_short_mate(&self, window: Window) -> bool {
        window.alpha.max(-window.beta) >= self.longest_sure_win - 1
    }

    #[inline(always)]
    pub fn is_short_loss(&self, score: i32) -> bool {
        score <= -self.longest_sure_win
    }
}

impl<'a, P: Position, E: Evaluator<P>> RootSearcher<'a> for Worker<'a, P, E> {
    fn ordered_root_moves(&mut self) -> Vec<(usize, i32)> {
        let position = &self.root.position;
        let frame = &mut self.frames[0];
        self.evaluator.policy(position, &frame.state, &mut frame.policy);
        let logits = self.root.moves.iter().map(|&mv| self.evaluator.logit(position, &frame.policy, mv));
        frame.best_logit = logits.max().unwrap_or(0);
        let tt_move = self.tt.probe(frame.key, position.rule_counters()).best_move;
        let expected = self.evaluator.expected_move(position);
        let mut rated = Vec::with_capacity(self.root.moves.len());
        for (index, &mv) in self.root.moves.iter().enumerate() {
            let guess = (frame.eval + self.evaluator.promise(position, mv)).clamp(-MAX_EVAL, MAX_EVAL);
            // Of equal moves the first is played. Some referees count no moves towards a draw, so the move that
            // ends the count must still give nothing away.
            let next = position.play(mv);
            let gains = |&reply: &P::Move| self.evaluator.promise(&next, reply) > 0;
            let is_careless =
                next.is_counted_draw(self.rules) && next.legal_moves(self.rules).iter().any(gains);
            let demerits = [is_careless, P::pack(mv) != tt_move, Some(mv) != expected];
            let shortfall = frame.shortfall(self.evaluator, position, mv);
            rated.push(RatedMove { index, demerits, shortfall, guess });
        }
        best_first(rated)
    }

    fn search_root_move(&mut self, root_move: usize, move_index: i32, depth: i32, window: Window) -> i32 {
        self.schedule.begin_root_move(depth, window, self.counter.nodes, &self.tuning);
        let node = Node { position: &self.root.position, ply: 0, depth, window, false_escapes: 0 };
        let mv = self.root.moves[root_move];
        let shortfall = self.frames[0].shortfall(self.evaluator, node.position, mv);
        let picked = Picked { mv, index: move_index, shortfall };
        match Fast::detect() {
            Some(fast) => self.search_with_reduction(fast, &node, picked).score,
            None => self.search_with_reduction(Portable, &node, picked).score,
        }
    }

    fn replies(&self) -> &[u16] {
        &self.frames[1].pv
    }

    fn line_to_the_end(&mut self, root_move: usize, replies: &[u16], score: i32) -> Option<Vec<u16>> {
        self.play_out(self.root.moves[root_move], replies, score)
    }

    fn soonest_win(&self) -> i32 {
        self.evaluator.soonest_end(&self.root.position).0
    }

    fn counter(&mut self) -> &mut NodeCounter<'a> {
        &mut self.counter
    }
}

/// Keeps the keys of the positions whose next repetition would draw. The others can come again at no cost.
fn about_to_draw(keys: Vec<u64>, repetitions: Option<usize>) -> Vec<Option<u64>> {
    let Some(repetitions) = repetitions else { return vec![None; keys.len()] };
    let times = |key: u64| keys.iter().filter(|&&other| other == key).count();
    keys.iter().map(|&key| (times(key) + 1 >= repetitions).then_some(key)).collect()
}

/// What orders a root move before it has been searched.
struct RatedMove {
    index: usize,
    /// Reasons to try the move later, the weightiest first.
    demerits: [bool; 3],
    shortfall: i32,
    guess: i32,
}

/// Each move's index and guess, in order. This is not a method of the worker, so that the sort is compiled once.
fn best_first(mut rated: Vec<RatedMove>) -> Vec<(usize, i32)> {
    rated.sort_by_key(|mv| (mv.demerits, mv.shortfall, -mv.guess));
    rated.into_iter().map(|mv| (mv.index, mv.guess)).collect()
}
