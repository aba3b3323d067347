//! An engine that thinks on the calling thread, and can be called off from another.

use std::{ops::ControlFlow, sync::Arc};

use crate::{
    engine::{Analysis, Options, Player, Request},
    rules::Game,
    search::{Limits, Signals},
};

/// Says that nobody waits for an answer any more.
#[derive(Clone, Default)]
pub(crate) struct Cancel(Arc<Signals>);

impl Cancel {
    pub fn set(&self) {
        self.0.stop();
    }

    pub fn signals(&self) -> &Signals {
        &self.0
    }
}

pub(crate) struct Thinker {
    player: Player,
    pub options: Options,
    cancel: Cancel,
}

impl Thinker {
    /// For moves to play.
    pub fn new(cancel: Cancel) -> Self {
        Self { player: Player::default(), options: Options::default(), cancel }
    }

    /// For true scores.
    pub fn analysing(cancel: Cancel) -> Self {
        let mut thinker = Self::new(cancel);
        thinker.options.analyse_mode = true;
        thinker
    }

    pub fn forget(&mut self) {
        self.player.forget(&self.options);
    }

    /// `None` if the search was called off.
    pub fn think(&mut self, game: &Game, limits: Limits) -> Option<Analysis> {
        self.think_aloud(game, limits, &|_| {})
    }

    /// Tells `listener` of each depth as it is completed.
    pub fn think_aloud(
        &mut self,
        game: &Game,
        limits: Limits,
        listener: &(dyn Fn(&Analysis) + Sync),
    ) -> Option<Analysis> {
        let report = |analysis, _| {
            listener(&analysis);
            ControlFlow::Continue(())
        };
        let request = Request::new(game, &limits, &self.options, &self.cancel.0);
        let analysis = self.player.think(&Request { report: Some(&report), ..request });
        if self.cancel.0.is_stopped() {
            log::debug!("search called off");
            return None;
        }
        listener(&analysis);
        Some(analysis)
    }
}
