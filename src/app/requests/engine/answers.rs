//! What each of the engine's actions answers.

use std::fmt;

use serde::Serialize;
use ugolki_core::{
    engine::{BestLine, Level},
    record::Record,
    rules::{Game, Variant},
    search::{Score, ScoreBound},
};

use crate::{
    coach::{Course, Rating},
    requests::{
        envelope::to_json,
        game_spec::HouseRules,
        view::{Side, written},
    },
    text::{Finding, Language},
};

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
pub struct Position {
    fen: String,
    turn: Side,
    /// Every legal move.
    moves: Vec<String>,
    /// The given moves, in the engine's own spelling.
    played: Vec<String>,
    /// `*` while the game goes on; else as a record has it, such as `1-0`.
    result: &'static str,
    reason: Option<String>,
}

/// It has `cp` or `mate`, for the mover.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
pub struct Worth {
    /// 100 is one move of a race, or one man.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    cp: Option<i32>,
    /// A proven win in so many moves, or below zero a loss.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    mate: Option<i64>,
    /// The chances of a win, a draw and a loss, in thousandths.
    wdl: [u32; 3],
    /// Present if `cp` is only a limit of the score, because the search ended within a depth.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    bound: Option<Bound>,
    /// Present if the line of a race runs into a standstill, which the move limit would decide.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    standstill: Option<Standstill>,
}

/// With `lower` the true score is at least the one given, and with `upper` at most.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Bound {
    Lower,
    Upper,
}

/// The men that each side has in its target during a standstill. The side with more would win.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
pub struct Standstill {
    white: u32,
    black: u32,
}

impl Bound {
    /// The bound of a line's score, as the mover sees it or else as the opponent does.
    pub fn of(line: &BestLine, is_for_mover: bool) -> Option<Self> {
        let is_lower = line.bound? == ScoreBound::Lower;
        Some(if is_lower == is_for_mover { Self::Lower } else { Self::Upper })
    }
}

impl Standstill {
    pub fn of(line: &BestLine) -> Option<Self> {
        line.standstill.map(|[white, black]| Self { white, black })
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
pub struct ChosenMove {
    pub r#move: String,
    #[serde(flatten)]
    pub worth: Worth,
}

/// One of the best moves, with the play that is expected after it.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
pub struct Line {
    #[serde(flatten)]
    worth: Worth,
    depth: u32,
    /// Empty if the game is over.
    moves: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
pub struct Lines {
    /// The best first.
    pub lines: Vec<Line>,
}

/// The coach's verdict on one move.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
#[cfg_attr(test, schemars(rename = "Rating"), ts(rename = "Rating"))]
pub struct ReviewedMove {
    /// The game's place in its file, from 1.
    game: usize,
    #[serde(flatten)]
    finding: Finding,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
pub struct Review {
    moves: Vec<ReviewedMove>,
    accuracy: Accuracy,
}

/// In percent, over the moves that were reviewed. It is `null` for a side that has none.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
pub struct Accuracy {
    white: Option<u32>,
    black: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
pub struct WrittenRecord {
    pub pdn: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
pub struct Picture {
    pub svg: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
pub struct About {
    version: &'static str,
    variants: Vec<VariantRules>,
    /// The rating of each `skill`, from 0.
    ratings: Vec<u32>,
}

/// A variant, with the defaults of the house rules that it has.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
pub struct VariantRules {
    name: &'static str,
    #[serde(flatten)]
    rules: HouseRules,
}

impl Position {
    pub fn of(game: &Game) -> Self {
        Self {
            fen: game.fen(),
            turn: game.turn().into(),
            moves: written(&game.legal_moves()),
            played: written(&game.history()),
            result: Record::of_game(game).written_result(),
            reason: game.outcome().map(|outcome| outcome.reason.to_string()),
        }
    }
}

impl Worth {
    pub fn of(line: &BestLine) -> Self {
        let (cp, mate) = match line.score {
            Score::Cp(cp) => (Some(cp), None),
            Score::Win(moves) => (None, Some(moves.into())),
            Score::Loss(moves) => (None, Some(-i64::from(moves))),
        };
        Self { cp, mate, wdl: line.wdl(), bound: Bound::of(line, true), standstill: Standstill::of(line) }
    }
}

impl Line {
    pub fn of(line: &BestLine) -> Self {
        Self { worth: Worth::of(line), depth: line.depth, moves: written(&line.moves) }
    }
}

impl About {
    pub fn this_build() -> Self {
        let with_rules =
            |variant: Variant| VariantRules { name: variant.name(), rules: HouseRules::defaults_of(variant) };
        Self {
            version: env!("CARGO_PKG_VERSION"),
            variants: Variant::all().map(with_rules).collect(),
            ratings: Level::RATINGS.into(),
        }
    }
}

impl Review {
    pub fn of(ratings: &[Rating], language: Language) -> Self {
        let chances: Vec<_> = ratings.iter().map(|rating| (rating.color, rating.chances)).collect();
        let [white, black] = Course::of(&chances).accuracy;
        Self {
            moves: ratings.iter().map(|rating| ReviewedMove::of(rating, 1, language)).collect(),
            accuracy: Accuracy { white, black },
        }
    }
}

impl ReviewedMove {
    /// `game` is the game's place in its file.
    pub fn of(rating: &Rating, game: usize, language: Language) -> Self {
        Self { game, finding: language.finding(rating) }
    }
}

/// As one line of JSON.
impl fmt::Display for ReviewedMove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        to_json(self).fmt(f)
    }
}
