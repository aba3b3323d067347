//! The analysis board: any position, its editor and its best lines.

use std::{collections::HashMap, time::Duration};

use axum::{Json, response::Response};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    request::{Side, Visit},
    view,
};
use crate::{
    api::{Answerer, GameSpec},
    coach::white_chances,
    engine::{Analysis, BestLine},
    rules::{Color, Game, Piece, Square},
    search::{Limits, Score},
};

const LINES: usize = 3;
const LONGEST_SEARCH: Duration = Duration::from_secs(20);
const MOVES_SHOWN: usize = 10;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Edit {
    line: GameSpec,
    pieces: HashMap<String, Man>,
    turn: Side,
    move_number: u32,
}

#[derive(Deserialize)]
struct Man {
    side: Side,
    king: bool,
}

pub(super) async fn position(visit: Visit, Json(line): Json<GameSpec>) -> Response {
    visit.answer(move |visit| Ok(Json(view::position(&line.game()?, None, visit.language)))).await
}

pub(super) async fn edit(visit: Visit, Json(edit): Json<Edit>) -> Response {
    let work = move |visit: &Visit| {
        let (variant, settings) = edit.line.rules()?;
        let piece = |square: Square| {
            edit.pieces.get(square.name()).map(|man| Piece { color: man.side.into(), king: man.king })
        };
        let game = Game::from_pieces(variant, settings, &piece, (edit.turn.into(), edit.move_number))?;
        Ok(Json(view::position(&game, None, visit.language)))
    };
    visit.answer(work).await
}

pub(super) async fn analyse(visit: Visit, Json(line): Json<GameSpec>) -> Response {
    let work = move |_: &Visit, cancel, send: &(dyn Fn(Value) + Sync)| {
        let game = line.game()?;
        let report = |analysis: &Analysis| {
            send(
                json!({ "lines": analysis.lines.iter().map(|line| best_line(&game, line)).collect::<Value>() }),
            );
        };
        report(&Answerer::default().analyse(
            &game,
            Limits::move_time(LONGEST_SEARCH),
            LINES,
            &cancel,
            &report,
        ));
        Ok(())
    };
    visit.stream(work).await
}

/// Scores are for White.
fn best_line(game: &Game, line: &BestLine) -> Value {
    let proven_in = match line.score {
        Score::Cp(_) => None,
        Score::Win(moves) | Score::Loss(moves) => Some(moves),
    };
    json!({
        "lead": if game.turn() == Color::White { line.score.rank() } else { -line.score.rank() },
        "chances": white_chances(game, line),
        "provenIn": proven_in,
        "depth": line.depth,
        "moves": line.moves.iter().take(MOVES_SHOWN).map(view::movement).collect::<Value>(),
    })
}
