//! A game as a request names it.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ugolki_core::{
    message::ToMessage,
    record::{Assumed, Games, PdnError},
    rules::{Game, HOUSE_RULES, Move, Settings, StatedRules, Variant},
};

use super::{
    Failure, Fields, RequestError,
    envelope::to_json,
    fields::{MoveTexts, Named, fields},
};

fields! {
    struct Source {
        variant: Named<Variant>,
        /// The first position.
        fen: String,
        /// The moves since then.
        moves: MoveTexts,
        /// One game's text, in place of `fen` and `moves`. Its own tags come before the fields for the rules.
        pdn: String,
    }
}

/// The house rules, as fields. A type of the core needs this wrapper to have a schema.
#[derive(Default, Serialize)]
#[serde(transparent)]
pub(super) struct HouseRules(StatedRules);

impl HouseRules {
    /// Those that a variant has.
    pub fn defaults_of(variant: Variant) -> Self {
        Self(StatedRules::of(variant, Settings::default().in_force(variant)))
    }
}

/// Rules, a first position and moves. What is left out is the variant's own.
#[derive(Default)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
pub struct GameSpec {
    #[cfg_attr(test, schemars(flatten), ts(flatten))]
    source: Source,
    #[cfg_attr(test, schemars(flatten), ts(flatten))]
    rules: HouseRules,
}

/// A [`GameSpec`] that has not been read yet. Serde would lose the code and the language of an error in it.
#[derive(Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(as = "GameSpec"))]
pub struct GameFields(pub(super) Fields);

/// A game with nothing left out, as an answer names it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FullGameSpec {
    pub variant: &'static str,
    /// The first position.
    fen: String,
    pub moves: Vec<String>,
    #[serde(flatten)]
    rules: HouseRules,
}

impl FullGameSpec {
    pub(super) fn of(game: &Game) -> Self {
        Self {
            variant: game.variant().name(),
            fen: game.start_fen(),
            moves: game.history().iter().map(Move::to_string).collect(),
            rules: HouseRules(StatedRules::of(game.variant(), game.settings())),
        }
    }
}

impl GameFields {
    pub fn of(game: &Game) -> Self {
        match to_json(&FullGameSpec::of(game)) {
            Value::Object(fields) => Self(fields),
            _ => unreachable!("a struct is written as an object"),
        }
    }

    pub(super) fn spec(mut self) -> Result<GameSpec, Failure> {
        GameSpec::take(&mut self.0)
    }

    pub(super) fn game(self) -> Result<Game, Failure> {
        self.spec()?.game()
    }
}

impl GameSpec {
    pub fn take(fields: &mut Fields) -> Result<Self, Failure> {
        Ok(Self { source: Source::take(fields)?, rules: HouseRules(StatedRules::take(fields)?) })
    }

    /// Fills in what was left out. A record's tags still come first.
    pub fn fall_back_on(&mut self, variant: Option<Variant>, rules: StatedRules) {
        self.source.variant = self.source.variant.or(variant.map(Named));
        let variant = self.variant().unwrap_or_default();
        let HouseRules(own) = &mut self.rules;
        for (index, rule) in HOUSE_RULES.iter().enumerate() {
            if (rule.applies_to)(variant) {
                own.0[index] = own.0[index].or(rules.0[index]);
            }
        }
    }

    /// For records, which may name their own variant.
    pub(super) fn assumed(&self) -> Result<Assumed, Failure> {
        let settings = match self.variant() {
            Some(variant) => self.settings(variant)?,
            None => self.rules.0.settings(),
        };
        Ok(Assumed { variant: self.variant(), settings })
    }

    pub(super) fn rules(&self) -> Result<(Variant, Settings), Failure> {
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
        if let Some(MoveTexts(moves)) = moves {
            for (mv, ply) in moves.iter().zip(1..) {
                game.play(mv).map_err(|error| Failure::from(error).at_ply(ply))?;
            }
        }
        Ok(game)
    }

    fn variant(&self) -> Option<Variant> {
        self.source.variant.map(|Named(variant)| variant)
    }

    fn settings(&self, variant: Variant) -> Result<Settings, Failure> {
        Ok(self.rules.0.settings_for(variant, |rule| rule.field)?)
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
