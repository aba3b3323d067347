//! The thread that runs one search after another. It stays outside the rayon pool that it drives.

use std::{
    ops::ControlFlow,
    panic::{self, AssertUnwindSafe},
    sync::{Arc, mpsc},
    thread,
};

use web_time::Instant;

use super::{
    analysis::{Analysis, Event},
    lag::LagEstimator,
    options::Options,
    player::Player,
    request::SearchRequest,
    search_pool::SearchPool,
};
use crate::{
    rules::Game,
    search::{Limits, Signals},
};

type Job = Box<dyn FnOnce(&mut WorkerState) + Send>;

/// Sends jobs to that thread, which does them in order.
pub(super) struct Controller {
    jobs: mpsc::Sender<Job>,
}

impl Controller {
    pub fn spawn() -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        thread::spawn(move || {
            let mut worker = WorkerState::default();
            for job in queue {
                job(&mut worker);
            }
        });
        Self { jobs }
    }

    pub fn submit(&self, job: impl FnOnce(&mut WorkerState) + Send + 'static) {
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
pub(super) struct SearchJob {
    game: Game,
    limits: Limits,
    options: Options,
    sent: Instant,
}

impl SearchJob {
    pub fn new(game: Game, limits: Limits, options: Options) -> Self {
        Self { game, limits, options, sent: Instant::now() }
    }
}

/// What the controller keeps between searches.
#[derive(Default)]
pub(super) struct WorkerState {
    player: Player,
    pool: SearchPool,
    last_answer: Option<Instant>,
    lag: LagEstimator,
}

impl WorkerState {
    pub fn forget(&mut self, options: &Options) {
        self.player.forget(options);
    }

    /// Allocates what the next search needs, so that its clock does not pay for that.
    pub fn prepare(&mut self, options: &Options) {
        options.tt.prefault();
        self.pool.resize(options.threads);
        self.player.analyst(options.variant, options.settings, options);
    }

    pub fn search(&mut self, job: &SearchJob, signals: Arc<Signals>, listener: &(dyn Fn(Event) + Sync)) {
        let SearchJob { game, limits, options, sent } = job;
        self.pool.resize(options.threads);
        let report = |analysis, _| {
            listener(Event::Progress(analysis));
            ControlFlow::Continue(())
        };
        let request = SearchRequest {
            // A search that waited for another has its time counted from its own start.
            began: self.last_answer.map_or(*sent, |answered| answered.max(*sent)),
            delay: self.lag.before_move(game.plies(), limits.clock),
            pool: self.pool.get(),
            report: Some(&report),
            ..SearchRequest::new(game, limits, options, &signals)
        };
        // A fault in the search must not leave a client waiting for its answer for ever.
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| self.player.think(&request)));
        if outcome.is_err() {
            self.player = Player::default();
        }
        let analysis: Analysis = outcome.unwrap_or_default();
        if !limits.ponder
            && let Some(clock) = limits.clock
        {
            self.lag.after_move(game.plies(), clock, analysis.time, analysis.overrun);
        }
        listener(Event::Progress(analysis.clone()));
        signals.await_release();
        self.last_answer = Some(Instant::now());
        drop(signals);
        listener(Event::Done(analysis));
    }
}
