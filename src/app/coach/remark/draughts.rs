//! Explains a bad move in draughts: by the men and kings that are won or lost, or else by a badly placed
//! man.

use ugolki_core::{
    engine::BestLine,
    rules::{Color, Game, Move, Square, draughts::Goal},
};

use super::Remark;
use crate::coach::{
    line::{end_of, must_capture},
    material::Material,
};

/// What a man counts for in a score.
const MAN: i32 = 100;
/// Scores that differ by less than this show no gain of material. And one that is out of step with the
/// material by more than this shows a sacrifice, or a man that will come back.
const MARGIN: i32 = 60;
/// Where a man stands does not account for a greater loss than this.
const MAX_POSITIONAL_LOSS: i32 = 100;

pub(super) fn explain(game: &Game, best: &BestLine, actual: &BestLine) -> Option<Remark> {
    if game.variant().dialect()?.goal == Goal::Lose {
        return None;
    }
    let better = LineResult::of(game, best)?;
    let played = LineResult::of(game, actual)?;
    let gap = best.score.rank() - actual.score.rank();
    if better.worth > played.worth && gap >= MARGIN {
        material_remark(game, &better, &played)
    } else if better.worth == played.worth && gap <= MAX_POSITIONAL_LOSS {
        positional_remark(game, &better, &played)
    } else {
        None
    }
}

fn material_remark(game: &Game, better: &LineResult, played: &LineResult) -> Option<Remark> {
    // The scores must bear out what the count of material says.
    let loss_is_real = played.surplus <= MARGIN;
    let gain_is_real = better.surplus >= -MARGIN;
    let played_loses = played.pieces < 0 && played.worth < 0;
    let better_loses_nothing = better.pieces >= 0 && better.worth >= 0;
    let better_gains = better.pieces > 0 && better.worth > 0;
    let played_gains_nothing = played.pieces <= 0 && played.worth <= 0;
    if loss_is_real && played_loses && better_loses_nothing {
        Some(Remark::LosesMaterial { reply: played.moves.get(1)?.clone() })
    } else if gain_is_real && better_gains && played_gains_nothing && !must_capture(game) {
        // Where a capture is due, the gain is only a recapture and no shot.
        Some(Remark::MissedShot)
    } else if loss_is_real && gain_is_real && better.pieces > played.pieces {
        Some(Remark::WorseExchange)
    } else if played.opponent_gains_king && !better.crowns(game, !game.turn()) {
        Some(Remark::AllowsKing)
    } else if better.mover_gains_king && !played.crowns(game, game.turn()) {
        Some(Remark::MissedKing)
    } else {
        None
    }
}

/// Blames a man's step to the edge or off the back row, if the weakness is still there when the line ends.
fn positional_remark(game: &Game, better: &LineResult, played: &LineResult) -> Option<Remark> {
    let board = game.board();
    let best = better.moves.first()?;
    let mv = played.moves.first()?;
    let is_man = board.named(mv.start().name())?.piece.is_some_and(|piece| !piece.king);
    let back = if game.turn() == Color::White { 0 } else { board.rows - 1 };
    let on_back_row = |square: Square| square.row() == back;
    let on_edge = |square: Square| [0, board.columns - 1].contains(&square.column());
    let men = |line: &LineResult, is_there: &dyn Fn(Square) -> bool| {
        let cells = line.end.board().cells.into_iter().filter(|cell| is_there(cell.square));
        cells.filter_map(|cell| cell.piece).filter(|piece| piece.color == game.turn() && !piece.king).count()
    };
    let square = mv.end();
    let stays = played.moves.iter().all(|later| later.start() != square);
    if !is_man || !mv.captured().is_empty() {
        None
    } else if on_edge(square)
        && !on_edge(best.end())
        && stays
        && men(played, &on_edge) > men(better, &on_edge)
    {
        Some(Remark::Edge { square })
    } else {
        let is_weaker = men(played, &on_back_row) < men(better, &on_back_row);
        (on_back_row(mv.start()) && !on_back_row(best.start()) && is_weaker).then_some(Remark::BackRow)
    }
}

/// What a line brings the mover, once its captures are over.
struct LineResult<'a> {
    moves: &'a [Move],
    end: Game,
    /// The lead that it gains in pieces.
    pieces: i32,
    /// The lead that it gains in men, where a king counts as two.
    worth: i32,
    /// By how much its score is above the material that it ends with.
    surplus: i32,
    /// The mover ends with more kings than it had.
    mover_gains_king: bool,
    opponent_gains_king: bool,
}

impl<'a> LineResult<'a> {
    fn of(game: &Game, line: &'a BestLine) -> Option<Self> {
        let end = end_of(game, &line.moves).filter(|end| !must_capture(end))?;
        let mover = game.turn();
        let [ours_before, theirs_before] = [mover, !mover].map(|side| Material::of(game, side));
        let [ours, theirs] = [mover, !mover].map(|side| Material::of(&end, side));
        let lead = ours.worth() - theirs.worth();
        Some(Self {
            moves: &line.moves,
            end,
            pieces: (ours.pieces - theirs.pieces) - (ours_before.pieces - theirs_before.pieces),
            worth: lead - (ours_before.worth() - theirs_before.worth()),
            surplus: line.score.rank() - MAN * lead,
            mover_gains_king: ours.kings > ours_before.kings,
            opponent_gains_king: theirs.kings > theirs_before.kings,
        })
    }

    /// Whether `color` gets a king at any time, even one that is taken again.
    fn crowns(&self, game: &Game, color: Color) -> bool {
        let mut position = game.clone();
        for mv in self.moves {
            let kings = Material::of(&position, color).kings;
            if position.play(mv).is_ok() && Material::of(&position, color).kings > kings {
                return true;
            }
        }
        false
    }
}
