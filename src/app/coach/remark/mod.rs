//! Why a move was worse than the best. A reason is a claim: it must be true of the played move, false of
//! the better one, and borne out by the scores and by the two lines that are shown.

mod draughts;
mod race;

use ugolki_core::{
    engine::BestLine,
    rules::{Game, Move, Square},
};

/// The reason that the coach gives for a bad move. Those up to `ShorterMove` belong to races, and the rest
/// to draughts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    /// The move leaves a man at home, which loses by the home rule.
    HomeRule,
    /// A longer chain of jumps was there to be played.
    LongerChain { hops: usize },
    /// The move goes away from the target.
    Backwards,
    /// The move gives the opponent a long chain of jumps.
    Ladder { reply: Move },
    /// The man stops in the entrance of the target, in another's way.
    Entrance { square: Square },
    /// The last man is left behind.
    Straggler { square: Square },
    /// The better move would have prepared a long chain of jumps.
    MissedLadder { chain: Move },
    /// The better move goes farther.
    ShorterMove,
    /// The reply wins material.
    LosesMaterial { reply: Move },
    /// A combination would have won material.
    MissedShot,
    /// The better move comes out of the captures with more pieces.
    WorseExchange,
    /// The opponent gets a king.
    AllowsKing,
    /// The better move would have led to a king.
    MissedKing,
    /// The man is stuck on the edge of the board.
    Edge { square: Square },
    /// The move weakens the back row.
    BackRow,
}

impl Remark {
    /// The name that `review --json` gives it.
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
