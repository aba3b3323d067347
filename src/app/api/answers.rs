//! What each action answers.

use serde::Serialize;
use ugolki_core::{
    engine::BestLine,
    record::Record,
    rules::{Game, Move, Settings, StatedRules, Variant},
    search::Score,
};

use crate::text::{Finding, side};

macro_rules! answers {
    ($($item:item)*) => {$(
        #[derive(Serialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        $item
    )*};
}

answers! {
    pub(super) struct Position {
        fen: String,
        #[cfg_attr(test, schemars(extend("enum" = ["white", "black"])))]
        turn: &'static str,
        /// Every legal move.
        moves: Vec<String>,
        /// The given moves, in the engine's own spelling.
        played: Vec<String>,
        /// `*` while the game goes on; else as a record has it, such as `1-0`.
        result: &'static str,
        reason: Option<String>,
    }

    /// It has `cp` or `mate`, for the mover.
    pub(super) struct Worth {
        /// 100 is one move of a race, or one man.
        #[serde(skip_serializing_if = "Option::is_none")]
        cp: Option<i32>,
        /// A proven win in so many moves, or below zero a loss.
        #[serde(skip_serializing_if = "Option::is_none")]
        mate: Option<i64>,
        /// The chances of a win, a draw and a loss, in thousandths.
        wdl: [u32; 3],
    }

    pub(super) struct ChosenMove {
        pub r#move: String,
        #[serde(flatten)]
        pub worth: Worth,
    }

    /// One of the best moves, with the play that is expected after it.
    pub(crate) struct Line {
        #[serde(flatten)]
        worth: Worth,
        depth: u32,
        /// Empty if the game is over.
        moves: Vec<String>,
    }

    pub(super) struct Lines {
        /// The best first.
        pub lines: Vec<Line>,
    }

    /// The coach's verdict on one move.
    pub(crate) struct Rating {
        /// The game's place in its file, from 1.
        pub game: usize,
        #[serde(flatten)]
        pub finding: Finding,
    }

    pub(super) struct Review {
        pub moves: Vec<Rating>,
    }

    pub(super) struct Picture {
        pub svg: String,
    }

    pub(super) struct About {
        version: &'static str,
        variants: Vec<VariantRules>,
    }

    /// A variant, with the defaults of the house rules that it has.
    struct VariantRules {
        name: &'static str,
        #[serde(flatten)]
        #[cfg_attr(test, schemars(with = "super::schema::HouseRules"))]
        rules: StatedRules,
    }
}

fn written(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}

impl Position {
    pub fn of(game: &Game) -> Self {
        Self {
            fen: game.fen(),
            turn: side(game.turn()),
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
        Self { cp, mate, wdl: line.wdl() }
    }
}

impl Line {
    pub fn of(line: &BestLine) -> Self {
        Self { worth: Worth::of(line), depth: line.depth, moves: written(&line.moves) }
    }
}

impl About {
    pub fn new() -> Self {
        let with_rules = |variant: Variant| VariantRules {
            name: variant.name(),
            rules: StatedRules::of(variant, Settings::default().in_force(variant)),
        };
        Self { version: env!("CARGO_PKG_VERSION"), variants: Variant::all().map(with_rules).collect() }
    }
}
