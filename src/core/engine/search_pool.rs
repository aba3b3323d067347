//! The threads that share one search.

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::machine;

/// It is empty while one thread is enough.
#[derive(Default)]
pub(super) struct SearchPool(Option<ThreadPool>);

impl SearchPool {
    pub fn get(&self) -> Option<&ThreadPool> {
        self.0.as_ref()
    }

    /// Gives the pool so many threads, but no more than there are cores. More would only take time from the one
    /// that watches the clock.
    pub fn resize(&mut self, threads: usize) {
        let wanted = if threads > 1 { threads.min(machine::cores()) } else { 1 };
        if wanted == self.get().map_or(1, ThreadPool::current_num_threads) {
            return;
        }
        if wanted == 1 {
            self.0 = None;
            return;
        }
        let builder =
            ThreadPoolBuilder::new().num_threads(wanted).thread_name(|index| format!("search-{index}"));
        self.0 = builder.build().inspect_err(|error| log::error!("searching on one thread: {error}")).ok();
    }
}
