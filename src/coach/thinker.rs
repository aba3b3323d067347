//! An engine that can be waited for, and called off from another thread.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    time::Duration,
};

use crate::{
    engine::{Analysis, Engine, Event},
    rules::Game,
    search::Limits,
};

const BETWEEN_CHECKS: Duration = Duration::from_millis(25);

/// Says that nobody waits for an answer any more.
#[derive(Clone, Default)]
pub(crate) struct Cancel(Arc<AtomicBool>);

impl Cancel {
    #[cfg(feature = "serve")]
    pub fn set(&self) {
        self.0.store(true, Relaxed);
    }

    fn is_set(&self) -> bool {
        self.0.load(Relaxed)
    }
}

pub(crate) struct Thinker {
    engine: Engine,
    cancel: Cancel,
}

impl Thinker {
    pub fn new(cancel: Cancel) -> Self {
        Self { engine: Engine::new(), cancel }
    }

    /// For scores rather than for moves to play.
    pub fn impartial(cancel: Cancel) -> Self {
        let mut thinker = Self::new(cancel);
        thinker.set("UCI_AnalyseMode", true);
        thinker
    }

    pub fn set(&mut self, option: &str, value: impl ToString) {
        if let Err(error) = self.engine.set_option(option, &value.to_string()) {
            log::error!("{error}");
        }
    }

    /// `None` if the search was called off.
    pub fn think(&mut self, game: &Game, limits: Limits) -> Option<Analysis> {
        self.think_aloud(game, limits, |_| {})
    }

    /// Tells `report` of each depth as it is completed.
    pub fn think_aloud(
        &mut self,
        game: &Game,
        limits: Limits,
        mut report: impl FnMut(&Analysis),
    ) -> Option<Analysis> {
        let (sender, events) = mpsc::channel();
        self.engine.go(game, limits, move |event| drop(sender.send(event)));
        while !self.cancel.is_set() {
            match events.recv_timeout(BETWEEN_CHECKS) {
                Ok(Event::Progress(analysis)) => report(&analysis),
                Ok(Event::Done(analysis)) => return Some(analysis),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return None,
            }
        }
        self.engine.stop();
        self.engine.finish();
        log::debug!("search called off");
        None
    }
}
