//! Finds the endgame tables for a search: the cached ones, or else a small one of kings alone.

use std::{
    sync::{Arc, mpsc},
    time::Duration,
};

use crate::{
    engine::{request::Request, table_cache},
    eval::draughts::tables::{MOST_PIECES, Scope, Tables},
    rules::{
        TypedGame, Variant,
        draughts::{Bits, DraughtsPosition, Size},
    },
    search::Timer,
};

/// With this few pieces and a king among them, an ending of kings is near enough to prepare for.
const NEAR_THE_END: u32 = 6;
/// The part of a move's time that may go on waiting for the kings' table, once the game is in it.
const LONGEST_WAIT: f64 = 0.7;
const GLANCE: Duration = Duration::from_millis(1);

pub(super) enum Endgames {
    Off,
    Cached(Arc<Tables>),
    /// No file has been built, and no game has needed the kings' table yet.
    Unneeded,
    Solving(mpsc::Receiver<Tables>),
    Kings(Arc<Tables>),
}

impl Endgames {
    pub fn new<S: Size>(variant: Variant, wanted: bool) -> Self {
        if !wanted || !Tables::fit::<S>() {
            return Self::Off;
        }
        table_cache::find(variant).map_or(Self::Unneeded, |tables| Self::Cached(Arc::new(tables)))
    }

    /// The kings' table is solved in the background where the request allows that, and else here. A search
    /// without a clock always waits for it, so that its result does not depend on the machine.
    pub fn tables_for<S: Size>(
        &mut self,
        game: &TypedGame<DraughtsPosition<S>>,
        request: &Request,
        timer: &Timer,
    ) -> Option<Arc<Tables>> {
        let pieces = game.now.occupied().count();
        let is_near = pieces <= NEAR_THE_END && game.now.kings.any();
        let is_timed = request.limits.clock.is_some() || request.limits.move_time.is_some();
        let is_urgent = pieces as usize <= MOST_PIECES && game.now.kings == game.now.occupied();
        let waits = || is_near && (is_urgent || !is_timed) && !timer.has_used(LONGEST_WAIT);
        if is_near && matches!(self, Self::Unneeded) {
            let ((sender, solved), rules) = (mpsc::channel(), game.rules.clone());
            let solve = move || {
                drop(Tables::solve(&rules, Scope::KingsOnly, &|_| true).map(|tables| sender.send(tables)))
            };
            if request.spawn.is_some_and(|spawn| spawn(Box::new(solve))) {
                *self = Self::Solving(solved);
            } else if let Some(tables) = Tables::solve(&game.rules, Scope::KingsOnly, &|_| waits()) {
                *self = Self::Kings(Arc::new(tables));
            }
        }
        while let Self::Solving(solved) = self {
            let waits = waits();
            match solved.recv_timeout(if waits { GLANCE } else { Duration::ZERO }) {
                Ok(tables) => *self = Self::Kings(Arc::new(tables)),
                Err(mpsc::RecvTimeoutError::Disconnected) => *self = Self::Unneeded,
                Err(mpsc::RecvTimeoutError::Timeout) if waits => {}
                Err(mpsc::RecvTimeoutError::Timeout) => break,
            }
        }
        match self {
            Self::Cached(tables) => Some(tables.clone()),
            Self::Kings(tables) if is_near => Some(tables.clone()),
            _ => None,
        }
    }
}
