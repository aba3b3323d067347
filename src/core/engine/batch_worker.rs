//! One of several workers that analyse positions side by side.

use anyhow::{Context, ensure};

use super::{Analysis, Options, Player, SearchRequest, free_megabytes, search_pool::SearchPool};
use crate::{
    rules::Game,
    search::{Limits, Signals},
};

/// Analyses on the calling thread. Each search begins with an empty table, so its result does not depend on which
/// worker gets it.
pub struct BatchWorker {
    player: Player,
    options: Options,
    pool: SearchPool,
}

impl BatchWorker {
    /// Makes `jobs` workers, each with a table of `hash` megabytes, that find the best `lines`.
    pub fn team(jobs: usize, hash: i64, lines: i64) -> anyhow::Result<Vec<Self>> {
        // A table takes its memory only as it fills, so each alone would seem to fit.
        if let Some(free) = free_megabytes() {
            let needed = jobs as i128 * i128::from(hash);
            ensure!(needed <= free.into(), "jobs and hash need {needed} MB, and {free} MB are free");
        }
        let mut workers = Vec::new();
        for _ in 0..jobs {
            let mut options = Options::default();
            options.set("MultiPV", &lines.to_string()).context("lines")?;
            options.set("Hash", &hash.to_string()).context("hash")?;
            options.show_chances = true;
            workers.push(Self { player: Player::default(), options, pool: SearchPool::default() });
        }
        Ok(workers)
    }

    /// The threads of the searches that follow. With more than one, a result depends on their timing.
    pub fn set_threads(&mut self, threads: usize) {
        self.pool.resize(threads);
    }

    pub fn analyse(&mut self, game: &Game, limits: &Limits, signals: &Signals) -> Analysis {
        self.player.forget(&self.options);
        let request = SearchRequest::new(game, limits, &self.options, signals);
        self.player.think(&SearchRequest { pool: self.pool.get(), ..request })
    }
}
