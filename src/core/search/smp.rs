//! Lazy SMP: every thread searches the same root, and they help each other through the table.

use std::sync::atomic::Ordering::Relaxed;

use super::{Score, ScoreBound, SearchResult, Task, node_counter::SharedState};

/// Ends the whole search when the main thread leaves it. So does a panic on any thread, after which `broadcast`
/// would otherwise wait for ever.
struct FinishOnDrop<'a> {
    shared: &'a SharedState,
    is_main: bool,
}

impl Drop for FinishOnDrop<'_> {
    fn drop(&mut self) {
        if self.is_main || std::thread::panicking() {
            self.shared.finished.store(true, Relaxed);
        }
    }
}

/// Runs `work` on each of the task's threads. Number 0 is the main thread.
pub(super) fn run(task: &Task, work: &(dyn Fn(usize, &SharedState) -> SearchResult + Sync)) -> SearchResult {
    task.tt.begin_search();
    let shared = SharedState::default();
    let guarded = |thread| {
        let _guard = FinishOnDrop { shared: &shared, is_main: thread == 0 };
        work(thread, &shared)
    };
    let mut results = match task.pool {
        Some(pool) => pool.broadcast(|context| guarded(context.index())),
        None => vec![guarded(0)],
    };
    let chosen = if task.lines > 1 { 0 } else { most_trusted(&results) };
    SearchResult { nodes: shared.nodes.load(Relaxed), ..results.swap_remove(chosen) }
}

/// The thread whose result is used: the main one, unless a helper has proved a quicker win or has seen deeper.
fn most_trusted(results: &[SearchResult]) -> usize {
    let trust = |thread: usize| {
        let line = &results[thread].lines[0];
        let win = if matches!(line.score, Score::Win(_)) { line.score.rank() } else { 0 };
        // A move that has failed low is no better a choice than it was at the depth before.
        let has_failed_low = line.bound == Some(ScoreBound::Upper);
        let refutes_main = has_failed_low && line.root_move == results[0].lines[0].root_move;
        (win, line.depth - u32::from(has_failed_low), refutes_main, thread == 0)
    };
    (0..results.len()).max_by_key(|&thread| trust(thread)).unwrap_or(0)
}
