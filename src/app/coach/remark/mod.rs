//! Why a move was worse than the best. A reason is a claim: it must be true of the played move, false of
//! the better one, and borne out by the scores and by the two lines that are shown.

mod draughts;
mod race;

use ugolki_core::{
    engine::BestLine,
    rules::{Game, Move, Square},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    HomeRule,
    LongerChain { hops: usize },
    Backwards,
    Ladder { reply: Move },
    Entrance { square: Square },
    Straggler { square: Square },
    MissedLadder { chain: Move },
    ShorterMove,
    LosesMaterial { reply: Move },
    MissedShot,
    WorseExchange,
    AllowsKing,
    MissedKing,
    Edge { square: Square },
    BackRow,
}

impl Remark {
    /// As `review --json` names it.
    pub fn key(&self) -> &'static str {
        match self {
            Self::HomeRule => "home-rule",
            Self::LongerChain { .. } => "longer-chain",
            Self::Backwards => "backwards",
            Self::Ladder { .. } => "ladder",
            Self::Entrance { .. } => "entrance",
            Self::Straggler { .. } => "straggler",
            Self::MissedLadder { .. } => "missed-ladder",
            Self::ShorterMove => "shorter-move",
            Self::LosesMaterial { .. } => "loses-material",
            Self::MissedShot => "missed-shot",
            Self::WorseExchange => "worse-exchange",
            Self::AllowsKing => "allows-king",
            Self::MissedKing => "missed-king",
            Self::Edge { .. } => "edge",
            Self::BackRow => "back-row",
        }
    }
}

pub(super) fn explain(game: &Game, best: &BestLine, actual: &BestLine) -> Option<Remark> {
    if game.variant().is_race() {
        race::explain(game, &best.moves, &actual.moves)
    } else {
        draughts::explain(game, best, actual)
    }
}
