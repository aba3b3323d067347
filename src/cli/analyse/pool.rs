//! Searches positions side by side, each with one thread and an empty table.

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
    limits: Limits,
}

impl WorkerPool {
    pub fn new(jobs: usize, megabytes: u32, limits: &Limits, lines: usize) -> anyhow::Result<Self> {
        let workers = BatchWorker::team(jobs, megabytes.into(), lines as i64)?;
        Ok(Self { workers, limits: limits.clone() })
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
        thread::scope(|scope| {
            // With a bound, results do not pile up behind a slow reader.
            let (sender, results) = mpsc::sync_channel(MOST_WAITING);
            for worker in self.workers.iter_mut().take(subjects.len()) {
                let sender = sender.clone();
                let work = move || {
                    while let Some(&subject) = subjects.get(next.fetch_add(1, Ordering::Relaxed)) {
                        if signals.is_stopped() {
                            break;
                        }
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
