//! Win, draw and loss chances from a score, fitted to self-play by `scripts/selfplay_stats.py`.

use super::analysis::BestLine;
use crate::{rules::Game, search::Score};

/// A win has the chance `1 / (1 + e^((THRESHOLD - score) / spread))`, and a loss the same of `-score`.
const THRESHOLD: f64 = 60.0;
/// The spread narrows from move 1 to `SETTLED_MOVE`, as ever less can happen.
const FIRST_SPREAD: f64 = 40.0;
const LAST_SPREAD: f64 = 26.0;
const SETTLED_MOVE: f64 = 36.0;

/// In thousandths, for the side to move.
pub(crate) fn chances(game: &Game, line: &BestLine) -> [u32; 3] {
    let cp = match line.score {
        Score::Win(_) => return [1000, 0, 0],
        Score::Loss(_) => return [0, 0, 1000],
        Score::Cp(0) if ends_in_a_draw(game, line) => return [0, 1000, 0],
        Score::Cp(cp) => f64::from(cp),
    };
    let played = (f64::from(game.move_number()) / SETTLED_MOVE).min(1.0);
    let spread = FIRST_SPREAD + (LAST_SPREAD - FIRST_SPREAD) * played;
    let [win, loss] = [cp, -cp].map(|lead| (1000.0 / (1.0 + ((THRESHOLD - lead) / spread).exp())) as u32);
    [win, 1000 - win - loss, loss]
}

/// Whether the best play that the search has found goes all the way to a draw.
fn ends_in_a_draw(game: &Game, line: &BestLine) -> bool {
    let mut end = game.clone();
    line.moves.iter().all(|mv| end.make(mv).is_ok())
        && end.outcome().is_some_and(|outcome| outcome.winner.is_none())
}
