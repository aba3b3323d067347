//! What a search tells its listener.

use std::time::Duration;

use crate::{eval::chances::Chances, rules::Move, search::Score};

/// One of the best moves, with the play that is expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BestLine {
    /// For the side to move.
    pub score: Score,
    /// The depth to which it was searched, in plies.
    pub depth: u32,
    /// Empty only when the game is over.
    pub moves: Vec<Move>,
    /// After its first move, each side can force a draw. This is looked for only where chances are wanted.
    pub(crate) is_proven_draw: bool,
    /// The chances of the net that gave the score, if it has any.
    pub(crate) fit: Option<Chances>,
}

impl BestLine {
    pub fn new(score: Score, depth: u32, moves: Vec<Move>) -> Self {
        Self { score, depth, moves, is_proven_draw: false, fit: None }
    }
}

/// What a search has found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// As many as `MultiPV` asks for, the move to play first.
    pub lines: Vec<BestLine>,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub time: Duration,
    pub deepest_ply: u32,
    pub permille_full: u32,
    /// By how much the search was late, as when the machine is busy.
    pub(crate) overrun: Duration,
}

impl Analysis {
    /// The move to play; `None` when the game is over.
    pub fn best_move(&self) -> Option<&Move> {
        self.lines.first()?.moves.first()
    }

    /// The reply that the engine expects.
    pub fn ponder_move(&self) -> Option<&Move> {
        self.lines.first()?.moves.get(1)
    }

    pub fn nodes_per_second(&self) -> u64 {
        (u128::from(self.nodes) * 1_000_000 / self.time.as_micros().max(1)) as u64
    }
}

#[derive(Clone, Debug)]
pub enum Event {
    /// A depth is complete. The last of these agrees with `Done`.
    Progress(Analysis),
    Done(Analysis),
}
