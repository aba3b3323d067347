//! The parameters of the engine's actions.

use std::time::Duration;

use serde_json::Value;
use ugolki_core::{
    engine::Level,
    rules::{Color, Game},
    search::{Clock, Limits},
};

use crate::requests::{
    Failure, Fields, GameSpec,
    fields::{Amount, MoveTexts, Named, Whole, fields},
};

fields! {
    /// A search with no limit takes one second, and a review has the coach's usual length.
    struct Budget {
        nodes: Amount,
        depth: Amount,
        /// In milliseconds.
        movetime: Amount,
    }

    struct MoveRequest {
        level: Named<Level>,
        /// A finer scale, on which 20 is full strength. Of `level`, `skill` and `elo`, the weakest holds.
        skill: Whole<0, { Level::MASTER.skill() as u32 }>,
        /// A rating, from the first to the last of the `ratings` that `about` gives.
        #[cfg_attr(test, schemars(with = "Option<u32>"))]
        elo: Whole<{ *Level::ELO_RANGE.start() }, { *Level::ELO_RANGE.end() }>,
        /// Picks among nearly equal moves in the opening.
        variety: bool,
        /// Prefers racing to blocking in Chinese checkers, for shorter games.
        haste: bool,
        /// Fixes the choices of a weak level and of `variety`; 0 leaves them to chance.
        seed: Whole<0, { i32::MAX as u32 }>,
        /// White's clock, in milliseconds.
        wtime: Amount,
        btime: Amount,
        /// What White gains with each move.
        winc: Amount,
        binc: Amount,
        /// The moves until more time comes.
        movestogo: Amount,
    }

    struct AnalyseRequest {
        lines: Whole<1, 256>,
        /// The only moves to consider.
        searchmoves: MoveTexts,
    }

    struct ReviewRequest {
        /// For one move alone, from 1.
        ply: Whole<1, { Game::MAX_PLIES as u32 }>,
    }

    struct PictureRequest {
        flip: bool,
        /// Moves that are legal, or were just played.
        arrows: MoveTexts,
    }

    struct CancelRequest {
        /// The `id` of a request that is to answer at once with what it has.
        #[cfg_attr(test, ts(as = "Option<crate::requests::declarations::Unknown>"))]
        target: Value,
    }
}

/// The game that a request is about, and the limits of its search.
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
pub struct Common {
    #[cfg_attr(test, schemars(flatten), ts(flatten))]
    pub(super) game: GameSpec,
    #[cfg_attr(test, schemars(flatten), ts(flatten))]
    pub(super) budget: Budget,
}

impl Common {
    pub fn take(fields: &mut Fields) -> Result<Self, Failure> {
        Ok(Self { game: GameSpec::take(fields)?, budget: Budget::take(fields)? })
    }
}

impl Budget {
    pub(super) fn limits(&self) -> Limits {
        Limits {
            nodes: self.nodes.map(|Amount(nodes)| nodes),
            depth: self.depth.map(saturating_u32),
            move_time: self.movetime.map(|Amount(time)| Duration::from_millis(time)),
            ..Limits::default()
        }
    }
}

impl MoveRequest {
    pub(super) fn level(&self) -> Level {
        let named = self.level.map_or(Level::MASTER, |Named(level)| level);
        let by_skill = self.skill.map_or(Level::MASTER, |Whole(skill)| Level::of_skill(skill));
        let by_elo = self.elo.map_or(Level::MASTER, |Whole(elo)| Level::of_elo(elo));
        named.min(by_skill).min(by_elo)
    }

    /// With only the opponent's clock given, the mover's is unknown: a quick move is the safe one.
    pub(super) fn clock(&self, mover: Color) -> Option<Clock> {
        let clocks = [[self.wtime, self.winc], [self.btime, self.binc]];
        if clocks.as_flattened().iter().all(Option::is_none) {
            return None;
        }
        let duration = |time: Option<Amount>| Duration::from_millis(time.map_or(0, |Amount(time)| time));
        let [remaining, increment] = clocks[mover.index()].map(duration);
        let moves_to_go = self.movestogo.map(saturating_u32).filter(|&moves| moves > 0);
        Some(Clock { remaining, increment, moves_to_go })
    }
}

fn saturating_u32(Amount(amount): Amount) -> u32 {
    amount.try_into().unwrap_or(u32::MAX)
}
