//! What a search tells its listener.

use std::time::Duration;

use super::wdl::WdlModel;
use crate::{
    rules::{Game, Move},
    search::{Score, ScoreBound},
};

/// One of the best moves, with the play that is expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BestLine {
    /// The score for the side to move.
    pub score: Score,
    /// Set if the score is only a limit, because the search of this depth is not complete.
    pub bound: Option<ScoreBound>,
    /// The depth to which it was searched, in plies.
    pub depth: u32,
    /// The move, followed by the expected play. It is empty only when the game is over.
    pub moves: Vec<Move>,
    /// Set if the line of a race runs into a standstill, which the move limit would decide: the men that White
    /// and Black then have in their targets.
    pub standstill: Option<[u32; 2]>,
    /// After its first move, each side can force a draw. This is looked for only where chances are wanted.
    pub(crate) is_proven_draw: bool,
    pub(super) wdl_model: WdlModel,
}

impl BestLine {
    /// A line from the present position of `game`.
    #[doc(hidden)]
    pub fn new(game: &Game, score: Score, depth: u32, moves: Vec<Move>) -> Self {
        Self {
            score,
            bound: None,
            depth,
            moves,
            standstill: None,
            is_proven_draw: false,
            wdl_model: WdlModel::new(game, None),
        }
    }

    /// The chances of a win, a draw and a loss, in thousandths, for the side to move. Only what is proved is
    /// certain.
    ///
    /// ```
    /// use ugolki_core::{Engine, Game, Limits};
    ///
    /// let analysis = Engine::new().think(&Game::default(), Limits::depth(6));
    /// let [win, draw, loss] = analysis.lines[0].wdl();
    /// assert_eq!(win + draw + loss, 1000);
    /// ```
    pub fn wdl(&self) -> [u32; 3] {
        match self.score {
            Score::Win(_) => [1000, 0, 0],
            Score::Loss(_) => [0, 0, 1000],
            Score::Cp(_) if self.is_proven_draw => [0, 1000, 0],
            Score::Cp(cp) => self.wdl_model.wdl(cp),
        }
    }

    /// The result that the side to move can expect, from 0 for a loss to 1 for a win. A draw counts as
    /// half.
    pub fn expected_score(&self) -> f64 {
        let [win, draw, _] = self.wdl();
        f64::from(2 * win + draw) / 2000.0
    }
}

/// What a search has found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The best lines, as many as `MultiPV` asks for. The first begins with the move to play.
    pub lines: Vec<BestLine>,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub time: Duration,
    /// The length of the longest line that the search looked at, in plies. UCI calls it `seldepth`.
    pub deepest_ply: u32,
    /// How full the transposition table is, in thousandths.
    pub hashfull: u32,
    /// By how much the search was late, as when the machine is busy.
    pub(crate) overrun: Duration,
}

impl Analysis {
    /// The move to play; `None` when the game is over, or none of the `search_moves` is legal.
    pub fn best_move(&self) -> Option<&Move> {
        self.lines.first()?.moves.first()
    }

    /// The reply that the engine expects.
    pub fn ponder_move(&self) -> Option<&Move> {
        self.lines.first()?.moves.get(1)
    }

    /// The speed of the search.
    pub fn nodes_per_second(&self) -> u64 {
        (u128::from(self.nodes) * 1_000_000 / self.time.as_micros().max(1)) as u64
    }
}

/// What a running search sends to its listener.
#[derive(Clone, Debug)]
pub enum Event {
    /// A depth is complete, or a long search has found a bound. The last of these agrees with `Done`.
    Progress(Analysis),
    /// The search has ended, with this answer.
    Done(Analysis),
}
