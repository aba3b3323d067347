//! The analysis board: any position, its editor and its best lines.

use std::{collections::HashMap, time::Duration};

use serde::{Deserialize, Serialize};
use ugolki_core::{
    engine::{Analysis, BestLine},
    rules::{Color, Game, Piece, Square},
    search::{Limits, Score},
};

use super::{
    Answerer, Context, Failure, GameFields, Report,
    engine::require_net,
    engine::{Bound, Standstill},
    view::{MoveView, PieceView, PositionView, Side},
};
use crate::{
    coach::white_chances,
    play::{Cause, Ending},
};

const LINES: usize = 3;
const LONGEST_SEARCH: Duration = Duration::from_secs(20);
const MOVES_SHOWN: usize = 10;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct GetBoard {
    line: GameFields,
    /// How the game ended in this position, if the board does not show it.
    ending: Option<DeclaredEnding>,
}

pub(super) fn board(
    context: &mut Context,
    GetBoard { line, ending }: GetBoard,
) -> Result<PositionView, Failure> {
    let game = line.game()?;
    let ending = ending.filter(|_| game.outcome().is_none());
    Ok(PositionView::of(&game, ending.map(Ending::from), context.language))
}

/// An end that the board does not show, as a link carries it.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct DeclaredEnding {
    /// A draw has none.
    winner: Option<Side>,
    cause: DeclaredCause,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum DeclaredCause {
    Resignation,
    Agreement,
    Time,
    Recorded,
}

impl From<Ending> for DeclaredEnding {
    fn from(Ending { winner, cause }: Ending) -> Self {
        let cause = match cause {
            Cause::Resignation => DeclaredCause::Resignation,
            Cause::Agreement => DeclaredCause::Agreement,
            Cause::Time => DeclaredCause::Time,
            Cause::Recorded | Cause::Rule(_) => DeclaredCause::Recorded,
        };
        Self { winner: winner.map(Side::from), cause }
    }
}

impl From<DeclaredEnding> for Ending {
    fn from(DeclaredEnding { winner, cause }: DeclaredEnding) -> Self {
        // A link can say anything, such as that nobody has resigned.
        let cause = match (cause, winner) {
            (DeclaredCause::Resignation, Some(_)) => Cause::Resignation,
            (DeclaredCause::Time, Some(_)) => Cause::Time,
            (DeclaredCause::Agreement, None) => Cause::Agreement,
            _ => Cause::Recorded,
        };
        Self { winner: winner.map(Side::into), cause }
    }
}

/// Makes a position of men that were placed by hand.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Edit {
    /// Only its rules count.
    line: GameFields,
    /// By the names of their squares.
    pieces: HashMap<String, PieceView>,
    turn: Side,
    move_number: u32,
}

pub(super) fn edit(context: &mut Context, edit: Edit) -> Result<PositionView, Failure> {
    let Edit { line, pieces, turn, move_number } = edit;
    let (variant, settings) = line.spec()?.rules()?;
    let piece = |square: Square| {
        pieces.get(square.name()).map(|man| Piece { color: man.side.into(), king: man.king })
    };
    let game = Game::from_pieces(variant, settings, &piece, (turn.into(), move_number))?;
    Ok(PositionView::of(&game, None, context.language))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GetBestLines {
    line: GameFields,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BestLines {
    /// The best first.
    lines: Vec<LineView>,
}

/// One of the best moves, with the play that is expected after it. Its scores are for White.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct LineView {
    lead: i32,
    /// In thousandths.
    chances: u32,
    /// The moves until the end, if that is proven.
    proven_in: Option<u32>,
    bound: Option<Bound>,
    standstill: Option<Standstill>,
    depth: u32,
    moves: Vec<MoveView>,
}

/// Reports the lines of each depth.
pub(super) fn best_lines(
    context: &mut Context,
    GetBestLines { line }: GetBestLines,
) -> Result<BestLines, Failure> {
    let game = line.game()?;
    require_net(&game)?;
    let lines_of = |analysis: &Analysis| BestLines {
        lines: analysis.lines.iter().map(|line| LineView::of(&game, line)).collect(),
    };
    let report = context.report;
    let listener = |analysis: &Analysis| report(Report::BestLines(lines_of(analysis)));
    let limits = Limits::move_time(LONGEST_SEARCH);
    let last = Answerer::default().analyse(&game, limits, LINES, &context.cancel, &listener);
    Ok(lines_of(&last))
}

impl LineView {
    fn of(game: &Game, line: &BestLine) -> Self {
        let proven_in = match line.score {
            Score::Cp(_) => None,
            Score::Win(moves) | Score::Loss(moves) => Some(moves),
        };
        Self {
            lead: line.score.rank() * game.turn().sign(),
            chances: white_chances(game, line),
            proven_in,
            bound: Bound::of(line, game.turn() == Color::White),
            standstill: Standstill::of(line),
            depth: line.depth,
            moves: line.moves.iter().take(MOVES_SHOWN).map(MoveView::of).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use ugolki_core::search::ScoreBound;

    use super::*;

    #[test]
    fn a_bound_is_for_white_as_its_score_is() {
        let mut game = Game::default();
        for (lead, bound) in [(50, "lower"), (-50, "upper")] {
            let mut line = BestLine::new(&game, Score::Cp(50), 1, Vec::new());
            line.bound = Some(ScoreBound::Lower);
            let view = serde_json::to_value(LineView::of(&game, &line)).unwrap();
            assert_eq!((&view["lead"], &view["bound"]), (&lead.into(), &bound.into()));
            game.play(game.legal_moves()[0].to_string().as_str()).unwrap();
        }
    }
}
