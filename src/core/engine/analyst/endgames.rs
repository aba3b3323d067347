//! Finds the endgame tables for a search: the cached ones, or else a small one of kings alone.

use std::sync::Arc;

use super::kings;
use crate::{
    engine::{
        request::SearchRequest,
        table_cache::{self, Cached},
    },
    eval::draughts::tables::{OutdatedTables, Prober, Scope, Tables},
    rules::{
        TypedGame, Variant,
        draughts::{Bits, DraughtsPosition, Size},
    },
    search::Timer,
};

/// With a king, and this few pieces and men, an ending of kings is near enough to prepare for.
const FEW_PIECES: u32 = 6;
const FEW_MEN: u32 = 2;
/// The part of a move's time that may go on waiting for the kings' table, once the game is in it.
const LONGEST_WAIT: f64 = 0.7;

/// Which tables a search may probe.
pub(super) enum Endgames {
    Off,
    Cached(Arc<Tables>),
    /// No file has been built, or only an outdated one.
    Kings(Variant, Option<Arc<OutdatedTables>>),
}

impl Endgames {
    pub fn new<S: Size>(variant: Variant, wanted: bool) -> Self {
        if !wanted || !Tables::exist_for::<S>() {
            return Self::Off;
        }
        match table_cache::find(variant) {
            Some(Cached::Current(tables)) => Self::Cached(tables),
            Some(Cached::Outdated(tables)) => Self::Kings(variant, Some(tables)),
            None => Self::Kings(variant, None),
        }
    }

    pub fn prober_for<S: Size>(
        &self,
        game: &TypedGame<DraughtsPosition<S>>,
        request: &SearchRequest,
        timer: &Timer,
    ) -> Prober<S> {
        match self {
            Self::Off => Prober::default(),
            Self::Cached(tables) => Prober::new(Some(tables.clone()), None, game),
            Self::Kings(variant, outdated) => {
                Prober::new(kings_table(*variant, game, request, timer), outdated.clone(), game)
            }
        }
    }
}

/// A search without a clock always waits for the kings' table, so that its result does not depend on the
/// machine.
fn kings_table<S: Size>(
    variant: Variant,
    game: &TypedGame<DraughtsPosition<S>>,
    request: &SearchRequest,
    timer: &Timer,
) -> Option<Arc<Tables>> {
    let pieces = game.now.occupied().count();
    let kings = game.now.kings.count();
    if kings == 0 || pieces > FEW_PIECES || pieces - kings > FEW_MEN {
        return None;
    }
    let is_timed = request.limits.clock.is_some() || request.limits.move_time.is_some();
    let is_urgent = pieces as usize <= Scope::KINGS.pieces && kings == pieces;
    let keep_waiting = || (is_urgent || !is_timed) && !timer.has_used(LONGEST_WAIT);
    kings::table(variant, &game.rules, &keep_waiting)
}
