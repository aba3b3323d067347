//! The reasons of draughts: men and kings that are won or lost, and else men that are badly placed.

use ugolki_core::{
    engine::BestLine,
    rules::{Color, Game, Move, Square, draughts::Goal},
};

use super::Remark;
use crate::coach::count::{Material, end_of, must_capture};

/// What a man counts for in a score.
const MAN: i32 = 100;
/// Scores that differ by less than this show no gain of material. And one that is out of step with the
/// material by more than this shows a sacrifice, or a man that will come back.
const MARGIN: i32 = 60;
/// Where a man stands does not account for a greater loss than this.
const MOST_FOR_A_PLACE: i32 = 100;

pub(super) fn explain(game: &Game, best: &BestLine, actual: &BestLine) -> Option<Remark> {
    game.variant().dialect().filter(|dialect| dialect.goal != Goal::Lose)?;
    let better = Yield::of(game, best)?;
    let played = Yield::of(game, actual)?;
    let gap = best.score.rank() - actual.score.rank();
    if better.worth > played.worth {
        (gap >= MARGIN).then(|| material(game, &better, &played)).flatten()
    } else {
        (gap <= MOST_FOR_A_PLACE && better.worth == played.worth)
            .then(|| place(game, &better, &played))
            .flatten()
    }
}

fn material(game: &Game, better: &Yield, played: &Yield) -> Option<Remark> {
    let is_lost = played.surplus <= MARGIN;
    let is_won = better.surplus >= -MARGIN;
    let [had, has] = [better, played].map(|line| [line.pieces, line.worth]);
    if is_lost && has.iter().all(|&gain| gain < 0) && had.iter().all(|&gain| gain >= 0) {
        Some(Remark::LosesMaterial { reply: played.moves.get(1)?.clone() })
    } else if is_won
        && had.iter().all(|&gain| gain > 0)
        && has.iter().all(|&gain| gain <= 0)
        && !must_capture(game)
    {
        // To take a man back is no shot.
        Some(Remark::MissedShot)
    } else if is_lost && is_won && better.pieces > played.pieces {
        Some(Remark::WorseExchange)
    } else if played.crowned[1] && !better.crowns(game, 1) {
        Some(Remark::AllowsKing)
    } else {
        (better.crowned[0] && !played.crowns(game, 0)).then_some(Remark::MissedKing)
    }
}

/// The man's move is a step, and the side still has the fault when its line ends.
fn place(game: &Game, better: &Yield, played: &Yield) -> Option<Remark> {
    let board = game.board();
    let best = better.moves.first()?;
    let mv = played.moves.first()?;
    let is_man = board.named(mv.start().name())?.piece.is_some_and(|piece| !piece.king);
    let back = if game.turn() == Color::White { 0 } else { board.rows - 1 };
    let on_back_row = |square: Square| square.row() == back;
    let on_edge = |square: Square| [0, board.columns - 1].contains(&square.column());
    let men = |line: &Yield, is_there: &dyn Fn(Square) -> bool| {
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
struct Yield<'a> {
    moves: &'a [Move],
    end: Game,
    /// The lead that it gains in pieces.
    pieces: i32,
    /// The same, with a king as two men.
    worth: i32,
    /// By how much its score is above the material that it ends with.
    surplus: i32,
    /// Whether the mover ends with more kings than it had, and whether the opponent does.
    crowned: [bool; 2],
}

impl<'a> Yield<'a> {
    fn of(game: &Game, line: &'a BestLine) -> Option<Self> {
        let end = end_of(game, &line.moves).filter(|end| !must_capture(end))?;
        let [before, after] =
            [game, &end].map(|position| sides(game).map(|side| Material::of(position, side)));
        let lead =
            |[ours, theirs]: [Material; 2], measure: fn(Material) -> i32| measure(ours) - measure(theirs);
        let gain = |measure| lead(after, measure) - lead(before, measure);
        Some(Self {
            moves: &line.moves,
            end,
            pieces: gain(|side| side.pieces),
            worth: gain(Material::worth),
            surplus: line.score.rank() - MAN * lead(after, Material::worth),
            crowned: [0, 1].map(|side| after[side].kings > before[side].kings),
        })
    }

    /// Whether the mover (0) or the opponent (1) gets a king at any time, even one that is taken again.
    fn crowns(&self, game: &Game, side: usize) -> bool {
        let color = sides(game)[side];
        let mut position = game.clone();
        self.moves.iter().any(|mv| {
            let kings = Material::of(&position, color).kings;
            position.play(mv).is_ok() && Material::of(&position, color).kings > kings
        })
    }
}

fn sides(game: &Game) -> [Color; 2] {
    [game.turn(), !game.turn()]
}
