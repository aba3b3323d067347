//! A game as a request names it.

use serde_json::{Value, json};
use ugolki_core::{
    message::ToMessage,
    record::{Assumed, Games, PdnError},
    rules::{Game, HOUSE_RULES, Move, Settings, StatedRules, Variant},
};

use super::{
    Failure, Fields, RequestError,
    fields::{Named, fields},
};

fields! {
    struct Source {
        variant: Named<Variant>,
        /// The first position.
        fen: String,
        /// The moves since then.
        moves: Vec<String>,
        /// One game's text, in place of `fen` and `moves`. Its own tags come before the fields for the rules.
        pdn: String,
    }
}

/// Rules, a first position and moves. What is left out is the variant's own.
#[derive(Default)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct GameSpec {
    #[cfg_attr(test, schemars(flatten))]
    source: Source,
    #[cfg_attr(test, schemars(flatten, with = "super::schema::HouseRules"))]
    rules: StatedRules,
}

impl GameSpec {
    pub fn take(fields: &mut Fields) -> Result<Self, Failure> {
        Ok(Self { source: Source::take(fields)?, rules: StatedRules::take(fields)? })
    }

    /// The fields that name a game.
    pub fn of(game: &Game) -> Value {
        let mut fields = json!(StatedRules::of(game.variant(), game.settings()));
        fields["variant"] = game.variant().name().into();
        fields["fen"] = game.start_fen().into();
        fields["moves"] = game.history().iter().map(Move::as_str).collect();
        fields
    }

    /// Fills in what was left out. A record's tags still come first.
    pub fn fall_back_on(&mut self, variant: Option<Variant>, rules: StatedRules) {
        self.source.variant = self.source.variant.or(variant.map(Named));
        let variant = self.variant().unwrap_or_default();
        for (index, rule) in HOUSE_RULES.iter().enumerate() {
            if (rule.applies_to)(variant) {
                self.rules.0[index] = self.rules.0[index].or(rules.0[index]);
            }
        }
    }

    /// For records, which may name their own variant.
    pub fn assumed(&self) -> Result<Assumed, Failure> {
        let settings = self.variant().map_or(Ok(self.rules.settings()), |variant| self.settings(variant))?;
        Ok(Assumed { variant: self.variant(), settings })
    }

    pub fn rules(&self) -> Result<(Variant, Settings), Failure> {
        let variant = self.variant().unwrap_or_default();
        Ok((variant, self.settings(variant)?))
    }

    pub fn game(&self) -> Result<Game, Failure> {
        let Source { fen, moves, pdn, .. } = &self.source;
        if let Some(pdn) = pdn {
            return if fen.is_some() || moves.is_some() {
                Err(RequestError::TwoSources.into())
            } else {
                self.recorded(pdn)
            };
        }
        let (variant, settings) = self.rules()?;
        let mut game = match fen {
            None => Game::new(variant, settings),
            Some(fen) => Game::from_fen(variant, settings, fen)?,
        };
        for (mv, ply) in moves.iter().flatten().zip(1..) {
            game.play(mv).map_err(|error| Failure { ply: Some(ply), ..error.into() })?;
        }
        Ok(game)
    }

    fn variant(&self) -> Option<Variant> {
        self.source.variant.map(|Named(variant)| variant)
    }

    fn settings(&self, variant: Variant) -> Result<Settings, Failure> {
        Ok(self.rules.settings_for(variant, |rule| rule.field)?)
    }

    fn recorded(&self, pdn: &str) -> Result<Game, Failure> {
        let mut games = Games::new(pdn.as_bytes(), self.assumed()?);
        let (Some(first), None) = (games.next(), games.next()) else {
            return Err(RequestError::NotOneGame.into());
        };
        let replayed = first.map_err(|error| {
            error.downcast().map_or(RequestError::NotOneGame, |cause| RequestError::BadRecord { cause })
        })?;
        self.settings(replayed.game.variant())?;
        let Some(fault) = replayed.fault else { return Ok(replayed.game) };
        let failure = Failure::from(RequestError::BadRecord { cause: fault.message() });
        Err(match fault.cause {
            PdnError::AtMove { cause, .. } => {
                Failure { code: cause.message().code, ply: Some(replayed.game.plies() + 1), ..failure }
            }
            _ => failure,
        })
    }
}
