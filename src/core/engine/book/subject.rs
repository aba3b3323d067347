//! What an analysis is true of: a position under one set of rules.

use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use crate::rules::{
    Game, Position, RulesError, Settings, Variant, Visitor,
    draughts::{DraughtsPosition, DraughtsRules, Size},
    race::{Geometry, RaceRules},
};

/// A position and its rules, in much less room than a game. Two are equal if a search would find the same
/// in both.
#[derive(Clone)]
pub struct Subject {
    pub variant: Variant,
    pub settings: Settings,
    pub fen: Box<str>,
    /// This is given only where a draw depends on more than the FEN holds.
    pub reached_by: Option<Box<Past>>,
}

/// An earlier position, and the moves that lead from it.
#[derive(Clone, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Past {
    fen: String,
    moves: Vec<String>,
}

impl Subject {
    pub fn of(game: &Game) -> Result<Self, RulesError> {
        let mut subject = Self::of_fen(game);
        if game.plies() == 0 {
            return Ok(subject);
        }
        let bare = subject.game()?;
        if subject.variant.visit(subject.settings, PastMatters { game, bare: &bare }) {
            let moves = game.history().iter().map(ToString::to_string).collect();
            subject.reached_by = Some(Box::new(Past { fen: full_fen(&game.rewound(0)), moves }));
        }
        Ok(subject)
    }

    /// The game's position, whichever way led there.
    pub fn of_fen(game: &Game) -> Self {
        Self {
            variant: game.variant(),
            settings: game.settings(),
            fen: full_fen(game).into(),
            reached_by: None,
        }
    }

    pub fn game(&self) -> Result<Game, RulesError> {
        let Some(past) = &self.reached_by else {
            return Game::from_fen(self.variant, self.settings, &self.fen);
        };
        let mut game = Game::from_fen(self.variant, self.settings, &past.fen)?;
        for text in &past.moves {
            game.play(text)?;
        }
        Ok(game)
    }

    /// The variant and its settings, with every default spelt out.
    pub fn rules(&self) -> (Variant, Settings) {
        (self.variant, self.variant.spelt_out(self.settings))
    }

    fn identity(&self) -> ((Variant, Settings), &str, Option<&Past>) {
        (self.rules(), &self.fen, self.reached_by.as_deref())
    }
}

impl PartialEq for Subject {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Subject {}

impl Hash for Subject {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

/// A FEN that keeps the count towards a draw, which bears on the truth about a position in draughts.
pub fn full_fen(game: &Game) -> String {
    match game.reversible_plies() {
        0 => game.fen(),
        plies => format!("{}:H{plies}", game.fen()),
    }
}

/// Whether a draw can come sooner in a game than in the bare position that its FEN gives.
struct PastMatters<'a> {
    game: &'a Game,
    bare: &'a Game,
}

impl Visitor for PastMatters<'_> {
    type Output = bool;

    fn race<G: Geometry>(self, _: RaceRules<G>) -> bool {
        false
    }

    fn draughts<S: Size>(self, rules: DraughtsRules<S>) -> bool {
        let [Some(game), Some(bare)] = [self.game, self.bare].map(Game::typed::<DraughtsPosition<S>>) else {
            return false;
        };
        let recent = game.past.iter().rev().take(game.now.reversible_plies());
        let mut keys: Vec<u64> = recent.map(|(position, _)| position.key(&rules)).collect();
        keys.sort_unstable();
        let to_draw = DraughtsPosition::<S>::repetitions_to_draw(&rules).unwrap_or(usize::MAX);
        let can_repeat = keys.chunk_by(PartialEq::eq).any(|same| same.len() + 1 >= to_draw);
        can_repeat || game.now.rule_counters() != bare.now.rule_counters()
    }
}
