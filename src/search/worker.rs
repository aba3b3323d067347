//! One thread's state during a search, and what it keeps between searches.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::{Table, Task, Tuning, history::History, move_list::MoveList, score::MAX_PLY};
use crate::{eval::Evaluator, rules::Position};

/// The nodes between two looks at the clock and the signals.
const CHECK_INTERVAL: u64 = 256;

/// What a thread knows at one ply of the line that it is searching.
pub(super) struct Frame<P: Position, E: Evaluator<P>> {
    pub key: u64,
    /// The packed move that led here.
    pub previous: u16,
    pub eval: i32,
    pub state: E::State,
    pub moves: MoveList<P::Move>,
    /// The best line from here.
    pub pv: Vec<P::Move>,
}

impl<P: Position, E: Evaluator<P>> Frame<P, E> {
    #[inline(always)]
    pub fn enter(&mut self, key: u64, previous: u16) {
        (self.key, self.previous) = (key, previous);
        self.pv.clear();
    }
}

/// What a thread keeps from one search to the next.
pub(super) struct Memory<P: Position, E: Evaluator<P>> {
    pub history: History,
    pub frames: Vec<Frame<P, E>>,
}

impl<P: Position, E: Evaluator<P>> Memory<P, E> {
    pub fn new() -> Self {
        let frame = || Frame {
            key: 0,
            previous: 0,
            eval: 0,
            state: E::State::default(),
            moves: MoveList::new(),
            pv: Vec::new(),
        };
        Self {
            history: History::new::<P>(),
            frames: std::iter::repeat_with(frame).take(MAX_PLY + 2).collect(),
        }
    }
}

/// What the threads of one search share.
#[derive(Default)]
pub(super) struct Team {
    pub nodes: AtomicU64,
    pub finished: AtomicBool,
}

pub(super) struct Worker<'a, P: Position, E: Evaluator<P>, I> {
    pub isa: I,
    pub tuning: Tuning,
    pub task: &'a Task<'a, P>,
    pub rules: &'a P::Rules,
    pub evaluator: &'a E,
    pub table: &'a Table,
    pub team: &'a Team,
    pub history: &'a mut History,
    pub frames: &'a mut [Frame<P, E>],
    pub pulse: Pulse,
}

/// A thread's count of its work, and whether it must unwind.
#[derive(Default)]
pub(super) struct Pulse {
    pub nodes: u64,
    /// The part of `nodes` that the team's count includes.
    shared: u64,
    next_check: u64,
    pub deepest_ply: usize,
    /// Unset until there is a move to give.
    pub may_stop: bool,
    pub stopped: bool,
}

impl<P: Position, E: Evaluator<P>, I> Worker<'_, P, E, I> {
    #[inline(always)]
    pub fn count_node(&mut self) {
        self.pulse.nodes += 1;
        if self.pulse.nodes >= self.pulse.next_check {
            self.check_limits();
        }
    }

    /// Adds this thread's latest nodes to the team's count, and returns that.
    pub fn share_nodes(&mut self) -> u64 {
        let fresh = self.pulse.nodes - self.pulse.shared;
        self.pulse.shared = self.pulse.nodes;
        self.team.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    #[cold]
    pub fn check_limits(&mut self) {
        let nodes_left = self.task.limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.share_nodes());
        self.pulse.next_check = self.pulse.nodes + nodes_left.min(CHECK_INTERVAL);
        self.pulse.stopped |= self.pulse.may_stop
            && (nodes_left == 0 || self.team.finished.load(Relaxed) || self.task.timer.is_out());
    }
}
