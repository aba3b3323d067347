//! Searches positions side by side, each with one thread and an empty table.

use std::{
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    thread,
};

use anyhow::{Context, ensure};
use ugolki_core::{
    engine::{
        Options, Player, SearchRequest,
        book::{AnalysedPosition, Subject},
        free_megabytes,
    },
    search::{Limits, Signals},
};

const MOST_WAITING: usize = 256;

/// A player and its options for each thread.
pub(super) struct WorkerPool {
    workers: Vec<(Player, Options)>,
    limits: Limits,
}

impl WorkerPool {
    pub fn new(jobs: usize, megabytes: u32, limits: &Limits, lines: usize) -> anyhow::Result<Self> {
        let needed = jobs as u64 * u64::from(megabytes);
        let free = free_megabytes().unwrap_or(u64::MAX);
        ensure!(needed <= free, "--jobs and --hash need {needed} MB, and {free} MB are free");
        let mut workers = Vec::new();
        for _ in 0..jobs {
            let mut options = Options::default();
            options.lines = lines;
            options.show_chances = true;
            options.set("Hash", &megabytes.to_string())?;
            workers.push((Player::default(), options));
        }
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
            for (player, options) in self.workers.iter_mut().take(subjects.len()) {
                let sender = sender.clone();
                let work = move || {
                    while let Some(&subject) = subjects.get(next.fetch_add(1, Ordering::Relaxed)) {
                        if signals.is_stopped() {
                            break;
                        }
                        let entry = subject.game().map(|game| {
                            player.forget(options);
                            let analysis = player.think(&SearchRequest::new(&game, limits, options, signals));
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
