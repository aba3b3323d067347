//! Counts a thread's nodes, and decides when the thread must stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::{Task, busy::BusyNodes};

/// What the threads of one search share, beside the transposition table.
#[derive(Default)]
pub(super) struct SharedState {
    pub nodes: AtomicU64,
    pub finished: AtomicBool,
    pub busy: BusyNodes,
}

/// One thread's node count, which checks the limits of the search at intervals.
pub(super) struct NodeCounter<'a> {
    task: &'a Task<'a>,
    shared: &'a SharedState,
    /// The nodes between two looks at the clock and the signals.
    interval: u64,
    pub nodes: u64,
    /// The part of `nodes` that the shared count includes.
    published: u64,
    next_check: u64,
    /// The count at which the present piece of work is given up.
    node_limit: u64,
    pub deepest_ply: usize,
    pub stopped: bool,
    /// Whether it ignores every limit but `node_limit`, and keeps its nodes out of the shared count.
    pub is_detached: bool,
}

impl<'a> NodeCounter<'a> {
    pub fn new(task: &'a Task<'a>, shared: &'a SharedState, interval: u64) -> Self {
        // The limits wait for an interval or the first depth, so that even with no time the move is sensible.
        Self {
            task,
            shared,
            interval,
            nodes: 0,
            published: 0,
            next_check: interval,
            node_limit: u64::MAX,
            deepest_ply: 0,
            stopped: false,
            is_detached: false,
        }
    }

    /// A separate counter, for a short piece of work that must be done even when the search is over.
    pub fn detached(&self, intervals: u64) -> Self {
        Self {
            node_limit: intervals * self.interval,
            is_detached: true,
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
        let fresh = self.nodes - self.published;
        self.published = self.nodes;
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    /// Ends the search on every thread.
    pub fn finish(&mut self) {
        self.shared.finished.store(true, Relaxed);
        self.stopped = true;
    }

    /// Stops the thread after `nodes` more, until the next call. `u64::MAX` leaves only the task's limits.
    pub fn allow(&mut self, nodes: u64) {
        self.node_limit = self.nodes.saturating_add(nodes);
        self.next_check = self.next_check.min(self.node_limit);
        if self.stopped {
            self.check_limits();
        }
    }

    #[cold]
    pub fn check_limits(&mut self) {
        if self.is_detached {
            self.next_check = self.node_limit;
            self.stopped = self.nodes >= self.node_limit;
            return;
        }
        let searched = self.publish();
        let left_to_all_threads = self.task.limits.nodes.unwrap_or(u64::MAX).saturating_sub(searched);
        let nodes_left = left_to_all_threads.min(self.node_limit.saturating_sub(self.nodes));
        self.next_check = self.nodes + nodes_left.min(self.interval);
        self.stopped = nodes_left == 0 || self.shared.finished.load(Relaxed) || self.task.timer.is_out();
    }
}
