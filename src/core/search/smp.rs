//! Lazy SMP: every thread searches the same root, and they help each other through the table.

use std::sync::atomic::Ordering::Relaxed;

use super::{Findings, Score, Task, meter::SharedState};

/// Ends the whole search when the leader leaves it, or any thread panics, which would else hang `broadcast`.
struct FinishOnDrop<'a> {
    shared: &'a SharedState,
    leads: bool,
}

impl Drop for FinishOnDrop<'_> {
    fn drop(&mut self) {
        if self.leads || std::thread::panicking() {
            self.shared.finished.store(true, Relaxed);
        }
    }
}

/// Runs `work` on each of the task's threads, of which number 0 leads.
pub(super) fn run(task: &Task, work: &(dyn Fn(usize, &SharedState) -> Findings + Sync)) -> Findings {
    task.tt.begin_search();
    let shared = SharedState::default();
    let guarded = |thread| {
        let _guard = FinishOnDrop { shared: &shared, leads: thread == 0 };
        work(thread, &shared)
    };
    let mut results = match task.pool {
        Some(pool) => pool.broadcast(|context| guarded(context.index())),
        None => vec![guarded(0)],
    };
    let chosen = if task.lines > 1 { 0 } else { most_trusted(&results) };
    Findings { nodes: shared.nodes.load(Relaxed), ..results.swap_remove(chosen) }
}

/// The leader, unless a helper has proved a quicker win or has seen deeper.
fn most_trusted(results: &[Findings]) -> usize {
    let trust = |thread: usize| {
        let line = &results[thread].lines[0];
        let win = if matches!(line.score, Score::Win(_)) { line.score.rank() } else { 0 };
        (win, line.depth, thread == 0)
    };
    (0..results.len()).max_by_key(|&thread| trust(thread)).unwrap_or(0)
}
