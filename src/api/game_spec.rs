//! A game as a request names it.

use serde::{Deserialize, Serialize};

use crate::rules::{Game, RulesError, Settings, StatedRules, Variant};

/// Rules, a first position and moves. What is left out is the default.
#[derive(Default, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct GameSpec {
    variant: Option<String>,
    #[serde(flatten)]
    pub(super) rules: StatedRules,
    fen: Option<String>,
    moves: Vec<String>,
}

impl GameSpec {
    pub const FIELDS: [&str; 3] = ["variant", "fen", "moves"];

    #[cfg(feature = "serve")]
    pub fn of(game: &Game) -> Self {
        Self {
            variant: Some(game.variant().to_string()),
            rules: StatedRules::of(game.variant(), game.settings()),
            fen: Some(game.start_fen()),
            moves: game.history().iter().map(ToString::to_string).collect(),
        }
    }

    /// For records, which may name their own variant.
    #[cfg(feature = "serve")]
    pub fn assumed(&self) -> Result<crate::record::Assumed, RulesError> {
        let variant = self.variant.as_ref().map(|_| self.rules().map(|(variant, _)| variant)).transpose()?;
        Ok(crate::record::Assumed { variant, settings: self.rules.settings() })
    }

    pub fn rules(&self) -> Result<(Variant, Settings), RulesError> {
        let variant = self.variant.as_deref().map(str::parse).transpose()?.unwrap_or_default();
        Ok((variant, self.rules.settings_for(variant, |rule| rule.field)?))
    }

    pub fn game(&self) -> Result<Game, RulesError> {
        let (variant, settings) = self.rules()?;
        let mut game = match &self.fen {
            None => Game::new(variant, settings),
            Some(fen) => Game::from_fen(variant, settings, fen)?,
        };
        self.moves.iter().try_for_each(|mv| game.play(mv)).map(|()| game)
    }
}
