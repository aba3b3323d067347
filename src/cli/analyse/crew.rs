//! Searches positions side by side, each with one thread and an empty table.

use std::{
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    thread,
};

use anyhow::{Context, ensure};

use crate::{
    engine::{Options, Player, Request, book::Entry, free_megabytes},
    rules::Game,
    search::{Limits, Signals},
};

pub(super) struct Crew {
    hands: Vec<(Player, Options)>,
    limits: Limits,
}

impl Crew {
    pub fn new(jobs: usize, megabytes: u32, limits: &Limits, lines: usize) -> anyhow::Result<Self> {
        let (needed, free) = (jobs as u64 * u64::from(megabytes), free_megabytes().unwrap_or(u64::MAX));
        ensure!(needed <= free, "--jobs and --hash need {needed} MB, and {free} MB are free");
        let hand = |_| {
            let mut options = Options::default();
            (options.lines, options.show_chances) = (lines, true);
            options.set("Hash", &megabytes.to_string()).map(|()| (Player::default(), options))
        };
        Ok(Self { hands: (0..jobs).map(hand).collect::<Result<_, _>>()?, limits: limits.clone() })
    }

    /// `keep` gets each result as it comes. Its failure stops the rest.
    pub fn search(
        &mut self,
        games: &[Game],
        keep: impl FnMut(Entry) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (next, signals, limits) = (&AtomicUsize::new(0), &Signals::default(), &self.limits);
        let (sender, results) = mpsc::channel();
        thread::scope(|scope| {
            let hired = self.hands.iter_mut().take(games.len()).try_for_each(|(player, options)| {
                let sender = sender.clone();
                let work = move || {
                    let queue = std::iter::from_fn(|| games.get(next.fetch_add(1, Ordering::Relaxed)));
                    for game in queue.take_while(|_| !signals.is_stopped()) {
                        player.forget(options);
                        let analysis = player.think(&Request::new(game, limits, options, signals));
                        sender.send(Entry::new(game.clone(), limits, &analysis)).ok();
                    }
                };
                thread::Builder::new().spawn_scoped(scope, work).map(drop)
            });
            drop(sender);
            let outcome =
                hired.context("cannot start a thread").and_then(|()| results.iter().try_for_each(keep));
            outcome.inspect_err(|_| signals.stop())
        })
    }
}
