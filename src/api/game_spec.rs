//! A game as a request names it.

use serde::{Deserialize, Serialize};

use crate::rules::{Game, RulesError, Settings, Variant};

/// Rules, a first position and moves. What is left out is the default.
#[derive(Default, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct GameSpec {
    variant: Option<String>,
    home_deadline: Option<u32>,
    move_limit: u32,
    mirror_limit: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    finish: Option<String>,
    fen: Option<String>,
    moves: Vec<String>,
}

impl GameSpec {
    pub const FIELDS: [&str; 7] =
        ["variant", "homeDeadline", "moveLimit", "mirrorLimit", "finish", "fen", "moves"];
    pub const NUMBERS: [&str; 3] = ["homeDeadline", "moveLimit", "mirrorLimit"];

    #[cfg(feature = "serve")]
    pub fn of(game: &Game) -> Self {
        let Settings { home_deadline, move_limit, mirror_limit, finish } = game.settings();
        Self {
            variant: Some(game.variant().to_string()),
            home_deadline: Some(home_deadline),
            move_limit,
            mirror_limit,
            finish: (finish != Settings::default().finish).then(|| finish.to_string()),
            fen: Some(game.start_fen()),
            moves: game.history().iter().map(ToString::to_string).collect(),
        }
    }

    #[cfg(feature = "serve")]
    pub fn names_variant(&self) -> bool {
        self.variant.is_some()
    }

    pub fn rules(&self) -> Result<(Variant, Settings), RulesError> {
        let settings = Settings {
            home_deadline: self.home_deadline.unwrap_or(Settings::default().home_deadline).min(Settings::MAX),
            move_limit: self.move_limit.min(Settings::MAX),
            mirror_limit: self.mirror_limit.min(Settings::MAX),
            finish: self.finish.as_deref().map(str::parse).transpose()?.unwrap_or_default(),
        };
        Ok((self.variant.as_deref().map(str::parse).transpose()?.unwrap_or_default(), settings))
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
