//! A self-play game, stored as one line of JSON.

use serde::{Deserialize, Serialize};
use ugolki_core::rules::{Finish, Game, HOME_DEADLINE, RulesError, Settings, USUAL_DEADLINE, Variant};

#[derive(Debug, Default, Deserialize, Serialize)]
pub struct Episode {
    pub variant: String,
    /// These three are left out where they are the usual ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    home_deadline: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    finish: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fen: Option<String>,
    pub moves: Vec<String>,
    /// For each move, what the position before it was worth to the mover.
    pub scores: Vec<i32>,
    /// The plies whose score owes nothing to the rest of the game: the move was not the search's own,
    /// or the result was already proven.
    pub breaks: Vec<usize>,
}

impl Episode {
    pub fn starting_at(game: &Game) -> Self {
        let variant = game.variant();
        let settings = game.settings();
        let usual = Game::new(variant, settings);
        Self {
            variant: variant.to_string(),
            home_deadline: (!HOME_DEADLINE.is_usual(variant, settings)).then_some(settings.home_deadline),
            finish: (settings.finish != Finish::default()).then(|| settings.finish.to_string()),
            fen: Some(game.fen()).filter(|fen| *fen != usual.fen()),
            ..Self::default()
        }
    }

    /// The game, played to its end.
    pub fn replay(&self) -> Result<Game, RulesError> {
        let variant: Variant = self.variant.parse()?;
        let usual = Settings::default();
        let settings = Settings {
            home_deadline: self.home_deadline.unwrap_or(USUAL_DEADLINE),
            finish: self.finish.as_deref().map_or(Ok(usual.finish), str::parse)?,
            ..usual
        };
        let mut game = match &self.fen {
            None => Game::new(variant, settings),
            Some(fen) => Game::from_fen(variant, settings, fen)?,
        };
        for mv in &self.moves {
            game.play(mv)?;
        }
        Ok(game)
    }
}
