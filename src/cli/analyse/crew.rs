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

pub(super) struct Crew {
    hands: Vec<(Player, Options)>,
    limits: Limits,
}

impl Crew {
    pub fn new(jobs: usize, megabytes: u32, limits: &Limits, lines: usize) -> anyhow::Result<Self> {
        let needed = jobs as u64 * u64::from(megabytes);
        let free = free_megabytes().unwrap_or(u64::MAX);
        ensure!(needed <= free, "--jobs and --hash need {needed} MB, and {free} MB are free");
        let hand = |_| {
            let mut options = Options::default();
            options.lines = lines;
            options.show_chances = true;
            options.set("Hash", &megabytes.to_string()).map(|()| (Player::default(), options))
        };
        Ok(Self { hands: (0..jobs).map(hand).collect::<Result<_, _>>()?, limits: limits.clone() })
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
            let hired = self.hands.iter_mut().take(subjects.len()).try_for_each(|(player, options)| {
                let sender = sender.clone();
                let work = move || {
                    let queue = std::iter::from_fn(|| subjects.get(next.fetch_add(1, Ordering::Relaxed)));
                    for &subject in queue.take_while(|_| !signals.is_stopped()) {
                        let entry = subject.game().map(|game| {
                            player.forget(options);
                            let analysis = player.think(&SearchRequest::new(&game, limits, options, signals));
                            AnalysedPosition::new(subject.clone(), game, limits, &analysis)
                        });
                        sender.send(entry).ok();
                    }
                };
                thread::Builder::new().spawn_scoped(scope, work).map(drop)
            });
            drop(sender);
            let keep_all = |()| results.iter().try_for_each(|entry| keep(entry?));
            hired.context("cannot start a thread").and_then(keep_all).inspect_err(|_| signals.stop())
        })
    }
}
