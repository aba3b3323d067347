//! Positions, moves, ratings and games as the page is sent them. `page/types.d.ts` describes the same shapes.

use serde_json::{Value, json};
use ugolki_core::rules::{Board, Color, Game, Move, Variant};

use crate::{
    api::GameSpec,
    play::{Ending, GameSummary, Layout},
    text::{Finding, Language, side},
};

/// A set-up position can have too many routes to list, and then each capture keeps at least its usual one.
const MOST_PROBES: usize = 2000;

pub(super) fn position(game: &Game, ending: Option<Ending>, language: Language) -> Value {
    let is_over = ending.is_some() || game.outcome().is_some();
    let moves = if is_over { Vec::new() } else { game.legal_moves() };
    let first = game.rewound(0);
    let mut before = game.clone();
    json!({
        "line": GameSpec::of(game),
        "board": board(&game.board()),
        "fen": game.fen(),
        "turn": side(game.turn()),
        "moveNumber": game.move_number(),
        "firstNumber": first.move_number(),
        "opensSecond": first.turn() != game.first_player(),
        "over": is_over,
        "status": language.status(game, ending),
        "warning": language.warning(game, game.turn()).filter(|_| !is_over),
        "goal": language.goal(game),

        "rules": language.house_rules(game),
        "legal": moves.iter().map(|mv| choice(game, mv, MOST_PROBES / moves.len())).collect::<Value>(),
        "last": game.history().last().filter(|_| before.undo()).map(|mv| choice(&before, mv, 0)),
    })
}

pub(super) fn movement(mv: &Move) -> Value {
    json!({ "text": mv.as_str(), "route": mv.path(), "captured": mv.captured() })
}

/// A legal move, with every route by which it can be entered, and the landings that crown its man.
fn choice(game: &Game, mv: &Move, probes: usize) -> Value {
    let mut choice = movement(mv);
    if game.variant().is_race() {
        return choice;
    }
    let routes = game.routes(mv, probes);
    choice["crowns"] = json!(routes.iter().filter_map(|route| game.crowning(mv, route)).collect::<Vec<_>>());
    choice["routes"] = json!(routes);
    choice
}

/// `before` is the game in which the move was played.
pub(super) fn rating(finding: &Finding, before: &Game) -> Value {
    let [played, best] =
        [&finding.played, &finding.best].map(|text| before.parse_move(text).ok().as_ref().map(movement));
    json!({
        "ply": finding.ply,
        "side": side(before.turn()),
        "played": played,
        "best": best,
        "line": finding.line,
        "sequel": finding.sequel,
        "verdict": finding.verdict,
        "mark": finding.verdict.mark(),
        "lead": finding.eval,
        "chances": finding.chances,
        "comment": finding.comment,
    })
}

pub(super) fn summary(entry: &GameSummary, language: Language) -> Value {
    json!({
        "id": entry.id,
        "shelf": entry.shelf,
        "date": entry.date,
        "time": entry.time,
        "event": entry.event,
        "round": entry.round,
        "variant": entry.variant.parse::<Variant>().ok().map(|variant| language.variant(variant)),
        "players": for_each_side(|color| language.seat(&entry.seats[color.index()], color).into()),
        "plies": entry.plies,
        "result": entry.result,
    })
}

pub(super) fn for_each_side(value: impl Fn(Color) -> Value) -> Value {
    json!({ "white": value(Color::White), "black": value(Color::Black) })
}

fn board(board: &Board) -> Value {
    let layout = Layout::of(board);
    let cells = board.cells.iter().map(|cell| {
        json!({
            "name": cell.square,
            "column": cell.square.column(),
            "row": cell.square.row(),
            "dark": layout.is_dark(cell),
            "home": cell.home.map(side),
            "piece": cell.piece.map(|piece| json!({ "side": side(piece.color), "king": piece.king })),
        })
    });
    json!({
        "columns": board.columns,
        "rows": board.rows,
        "lattice": layout.is_lattice,
        "letters": layout.has_coordinates.then(|| (0..board.columns).map(Layout::letter).collect::<Vec<_>>()),
        "cells": cells.collect::<Value>(),
    })
}
