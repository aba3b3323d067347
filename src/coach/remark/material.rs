//! The reasons of draughts: men and kings that are won or lost.

use super::Remark;
use crate::{
    coach::count::{Material, end_of, must_capture},
    engine::BestLine,
    rules::{Game, draughts::Goal},
};

/// What a man counts for in a score.
const MAN: i32 = 100;
/// Scores that differ by less than this show no gain of material. And one that is out of step with the
/// material by more than this shows a sacrifice, or a man that will come back.
const MARGIN: i32 = 60;

pub(super) fn explain(game: &Game, best: &BestLine, actual: &BestLine) -> Option<Remark> {
    if game.variant().dialect()?.goal == Goal::Lose || best.score.rank() - actual.score.rank() < MARGIN {
        return None;
    }
    let (better, played) = (Yield::of(game, best)?, Yield::of(game, actual)?);
    let is_material = better.men > played.men && better.worth > played.worth;
    let is_loss = played.men < 0 && played.worth < 0 && played.surplus <= MARGIN;
    let is_gain = better.men > 0 && better.worth > 0 && better.surplus >= -MARGIN;
    if is_loss && better.men >= 0 && better.worth >= 0 {
        Some(Remark::LosesMaterial { reply: actual.moves.get(1)?.clone() })
    } else if is_gain && played.men <= 0 && played.worth <= 0 && !must_capture(game) {
        // Taking back a man is no shot.
        Some(Remark::MissedShot)
    } else if is_material && played.surplus <= MARGIN && better.surplus >= -MARGIN {
        Some(Remark::WorseExchange)
    } else if played.crowned[1] && !better.crowned[1] && better.worth > played.worth {
        Some(Remark::AllowsKing)
    } else {
        (better.crowned[0] && !played.crowned[0] && better.worth > played.worth).then_some(Remark::MissedKing)
    }
}

/// What a line brings the mover, once its captures are over.
struct Yield {
    /// The lead that it gains in pieces.
    men: i32,
    /// The same, with a king as two men.
    worth: i32,
    /// By how much its score is above the material that it ends with.
    surplus: i32,
    /// Whether the mover ends with more kings than it had, and whether the opponent does.
    crowned: [bool; 2],
}

impl Yield {
    fn of(game: &Game, line: &BestLine) -> Option<Self> {
        let end = end_of(game, &line.moves).filter(|end| !must_capture(end))?;
        let count = |position: &Game| [game.turn(), !game.turn()].map(|side| Material::of(position, side));
        let (before, after) = (count(game), count(&end));
        let lead =
            |[ours, theirs]: [Material; 2], measure: fn(Material) -> i32| measure(ours) - measure(theirs);
        let gain = |measure| lead(after, measure) - lead(before, measure);
        Some(Self {
            men: gain(|side| side.pieces),
            worth: gain(Material::worth),
            surplus: line.score.rank() - MAN * lead(after, Material::worth),
            crowned: [0, 1].map(|side| after[side].kings > before[side].kings),
        })
    }
}
