//! Searches positions side by side, each with an empty table.

use std::{
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    thread,
};

use anyhow::Context;
use ugolki_core::{
    engine::{
        BatchWorker,
        book::{AnalysedPosition, Subject},
    },
    search::{Limits, Signals},
};

const MOST_WAITING: usize = 256;

/// A worker for each thread.
pub(super) struct WorkerPool {
    workers: Vec<BatchWorker>,
    /// The jobs that were asked for, which may be more than there are positions.
    cores: usize,
    limits: Limits,
}

impl WorkerPool {
    pub fn new(
        cores: usize,
        most_positions: usize,
        megabytes: u32,
        limits: &Limits,
        lines: usize,
    ) -> anyhow::Result<Self> {
        let workers = BatchWorker::team(cores.min(most_positions), megabytes.into(), lines as i64)?;
        Ok(Self { workers, cores, limits: limits.clone() })
    }

    /// `keep` gets each result as it comes. Its failure stops the rest.
    pub fn search(
        &mut self,
        subjects: &[&Subject],
        mut keep: impl FnMut(AnalysedPosition) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let next = &AtomicUsize::new(0);
        let signals = &Signals::default();
        let limits = &self.limits;
        // Under any other limit a second thread would make the result a matter of chance.
        let is_timed = limits.nodes.is_none() && limits.depth.is_none();
        let cores = if is_timed { self.cores } else { 1 };
        thread::scope(|scope| {
            // With a bound, results do not pile up behind a slow reader.
            let (sender, results) = mpsc::sync_channel(MOST_WAITING);
            for worker in self.workers.iter_mut().take(subjects.len()) {
                let sender = sender.clone();
                let work = move || {
                    while !signals.is_stopped() {
                        let index = next.fetch_add(1, Ordering::Relaxed);
                        let Some(&subject) = subjects.get(index) else { break };
                        worker.set_threads(threads_for(index, subjects.len(), cores));
                        let entry = subject.game().map(|game| {
                            let analysis = worker.analyse(&game, limits, signals);
                            AnalysedPosition::new(subject.clone(), game, limits, &analysis)
                        });
                        sender.send(entry).ok();
                    }
                };
                if let Err(error) = thread::Builder::new().spawn_scoped(scope, work) {
                    signals.stop();
                    return Err(error).context("cannot start a thread");
                }
            }
            drop(sender);
            let mut keep_all = || {
                for entry in &results {
                    keep(entry?)?;
                }
                Ok(())
            };
            keep_all().inspect_err(|_| signals.stop())
        })
    }
}

/// The threads for the position at `index` of `count`. Searches of equal time go in waves of one for each core,
/// and those of the last wave share the cores that it would leave idle.
fn threads_for(index: usize, count: usize, cores: usize) -> usize {
    let last_wave = count % cores;
    match index.checked_sub(count - last_wave) {
        Some(place) => cores / last_wave + usize::from(place < cores % last_wave),
        None => 1,
    }
}

#[cfg(test)]
mod tests {
    use super::threads_for;

    #[test]
    fn the_last_positions_share_all_the_cores() {
        let threads =
            |count, cores| (0..count).map(|index| threads_for(index, count, cores)).collect::<Vec<_>>();
        assert_eq!(threads(1, 4), [4]);
        assert_eq!(threads(4, 4), [1; 4]);
        assert_eq!(threads(7, 4), [1, 1, 1, 1, 2, 1, 1]);
        assert_eq!(threads(2, 1), [1, 1]);
    }
}
