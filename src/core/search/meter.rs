//! A thread's count of its work, and whether it must unwind.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::Task;

/// What the threads of one search share, beside the transposition table.
#[derive(Default)]
pub(super) struct SharedState {
    pub nodes: AtomicU64,
    pub finished: AtomicBool,
}

pub(super) struct Meter<'a> {
    task: &'a Task<'a>,
    shared: &'a SharedState,
    /// The nodes between two looks at the clock and the signals.
    interval: u64,
    pub nodes: u64,
    /// The part of `nodes` that the shared count includes.
    published: u64,
    next_check: u64,
    /// The count at which the present piece of work is given up.
    ceiling: u64,
    pub deepest_ply: usize,
    pub stopped: bool,
    /// It knows no limit but its ceiling, and its nodes are not counted.
    is_aside: bool,
}

impl<'a> Meter<'a> {
    pub fn new(task: &'a Task<'a>, shared: &'a SharedState, interval: u64) -> Self {
        // The limits wait for an interval or the first depth, so that even with no time the move is sensible.
        Self {
            task,
            shared,
            interval,
            nodes: 0,
            published: 0,
            next_check: interval,
            ceiling: u64::MAX,
            deepest_ply: 0,
            stopped: false,
            is_aside: false,
        }
    }

    /// For a short piece of work that must be done even when the search is over.
    pub fn aside(&self, intervals: u64) -> Self {
        Self {
            ceiling: intervals * self.interval,
            is_aside: true,
            ..Self::new(self.task, self.shared, self.interval)
        }
    }

    #[inline(always)]
    pub fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes >= self.next_check {
            self.check_limits();
        }
    }

    /// Adds this thread's latest nodes to the shared count, and returns that.
    pub fn publish(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.published, self.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    /// Stops the thread after `nodes` more, until the next call. `u64::MAX` leaves only the task's limits.
    pub fn allow(&mut self, nodes: u64) {
        self.ceiling = self.nodes.saturating_add(nodes);
        self.next_check = self.next_check.min(self.ceiling);
        if self.stopped {
            self.check_limits();
        }
    }

    #[cold]
    pub fn check_limits(&mut self) {
        if self.is_aside {
            self.next_check = self.ceiling;
            self.stopped = self.nodes >= self.ceiling;
            return;
        }
        let in_all = self.task.limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.publish());
        let nodes_left = in_all.min(self.ceiling.saturating_sub(self.nodes));
        self.next_check = self.nodes + nodes_left.min(self.interval);
        self.stopped = nodes_left == 0 || self.shared.finished.load(Relaxed) || self.task.timer.is_out();
    }
}
