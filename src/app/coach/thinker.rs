//! An engine that thinks on the calling thread, and can be called off from another.

use std::sync::Arc;

use ugolki_core::{
    engine::{Analysis, Options, Player, SearchRequest},
    rules::Game,
    search::{Limits, Signals},
};

/// Says that nobody waits for an answer any more.
#[derive(Clone, Default)]
pub struct Cancel(Arc<Signals>);

impl Cancel {
    pub fn set(&self) {
        self.0.stop();
    }

    pub fn signals(&self) -> &Signals {
        &self.0
    }
}

/// An engine with its options, whose searches end early once its [`Cancel`] is set.
pub(crate) struct Thinker {
    player: Player,
    pub options: Options,
    cancel: Cancel,
}

impl Thinker {
    /// An engine that chooses moves to play.
    pub fn new(cancel: Cancel) -> Self {
        Self { player: Player::default(), options: Options::default(), cancel }
    }

    /// An engine in analysis mode, which gives true scores.
    pub fn analysing(cancel: Cancel) -> Self {
        let mut thinker = Self::new(cancel);
        thinker.options.analyse_mode = true;
        thinker
    }

    /// Clears what earlier searches have learnt.
    pub fn forget(&mut self) {
        self.player.forget(&self.options);
    }

    /// Searches the position. Returns `None` if the search was cancelled.
    pub fn think(&mut self, game: &Game, limits: Limits) -> Option<Analysis> {
        let analysis = self.player.think(&SearchRequest::new(game, &limits, &self.options, &self.cancel.0));
        (!self.cancel.0.is_stopped()).then_some(analysis)
    }
}
