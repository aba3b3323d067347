//! The thread that runs one search after another. It stays outside the rayon pool that it drives.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{Arc, mpsc},
    thread,
    time::Instant,
};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{Analysis, Event, Options, Player, Turn, level, machine};
use crate::{
    rules::{Game, Settings, Variant},
    search::{Limits, Signals},
};

type Job = Box<dyn FnOnce(&mut Workshop) + Send>;

pub(super) struct Controller {
    jobs: mpsc::Sender<Job>,
}

impl Controller {
    pub fn spawn() -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        thread::spawn(move || {
            let mut workshop = Workshop::default();
            queue.into_iter().for_each(|job| job(&mut workshop));
        });
        Self { jobs }
    }

    pub fn submit(&self, job: impl FnOnce(&mut Workshop) + Send + 'static) {
        if self.jobs.send(Box::new(job)).is_err() {
            log::error!("the search thread has ended");
        }
    }

    /// Returns when every job submitted so far is done.
    pub fn wait(&self) {
        let (sender, done) = mpsc::channel::<()>();
        self.submit(move |_| drop(sender));
        done.recv().ok();
    }
}

/// A search as it was asked for.
pub(super) struct Request {
    game: Game,
    limits: Limits,
    options: Options,
    sent: Instant,
}

impl Request {
    pub fn new(game: Game, limits: Limits, options: Options) -> Self {
        Self { game, limits, options, sent: Instant::now() }
    }
}

/// What the controller keeps between searches.
#[derive(Default)]
pub(super) struct Workshop {
    player: Option<Player>,
    pool: Option<ThreadPool>,

    last_answer: Option<Instant>,
}

impl Workshop {
    pub fn forget(&mut self, options: &Options) {
        if let Some(player) = &mut self.player {
            player.forget();
        }
        options.table.clear();
    }

    pub fn prepare(&mut self, options: &Options) {
        options.table.bring_into_memory();
        self.fit_pool(options);
        self.player = Some(self.take_player(options.variant, options.settings, options));
    }

    pub fn search(&mut self, request: &Request, signals: Arc<Signals>, listener: &(dyn Fn(Event) + Sync)) {
        let Request { game, limits, options, sent } = request;
        // A search that waited for another has its time counted from its own start.
        let began = self.last_answer.map_or(*sent, |answered| answered.max(*sent));
        self.fit_pool(options);
        let mut player = self.take_player(game.variant(), game.settings(), options);
        let report = |analysis| listener(Event::Progress(analysis));
        let pool = self.pool.as_ref();
        let turn = Turn { game, limits, options, signals: &signals, began, pool, report: Some(&report) };
        // A fault in the search must not leave a client waiting for its answer for ever.
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| level::think(&mut player, &turn)));
        self.player = outcome.is_ok().then_some(player);
        let analysis: Analysis = outcome.unwrap_or_default();
        report(analysis.clone());
        signals.await_release();
        self.last_answer = Some(Instant::now());
        drop(signals);
        listener(Event::Done(analysis));
    }

    /// Scores found under other rules are wrong under these, so a new player gets an empty table.
    fn take_player(&mut self, variant: Variant, settings: Settings, options: &Options) -> Player {
        self.player.take().filter(|player| player.suits(variant, settings, options)).unwrap_or_else(|| {
            options.table.clear();
            Player::new(variant, settings, options)
        })
    }

    /// More threads than cores would only take time from the one that watches the clock.
    fn fit_pool(&mut self, options: &Options) {
        let wanted = if options.threads > 1 { options.threads.min(machine::cores()) } else { 1 };
        if wanted != self.pool.as_ref().map_or(1, ThreadPool::current_num_threads) {
            let builder =
                ThreadPoolBuilder::new().num_threads(wanted).thread_name(|index| format!("search-{index}"));
            let pool = (wanted > 1).then(|| builder.build()).transpose();
            self.pool =
                pool.inspect_err(|error| log::error!("searching on one thread: {error}")).ok().flatten();
        }
    }
}
