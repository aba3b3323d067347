//! Positions, moves and ratings as the page is sent them. `page/types.d.ts` describes the same shapes.

use serde_json::{Value, json};

use crate::{
    api::GameSpec,
    coach::Rating,
    play::{Ending, Layout},
    rules::{Board, Color, Game, Move, Variant},
    text::{Language, side},
};

pub(super) fn position(game: &Game, ending: Option<Ending>, language: Language) -> Value {
    let is_over = ending.is_some() || game.outcome().is_some();
    let moves = if is_over { Vec::new() } else { game.legal_moves() };
    let mut first = game.clone();
    while first.undo() {}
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
        "legal": moves.iter().map(movement).collect::<Value>(),
        "last": game.history().last().map(movement),
    })
}

pub(super) fn movement(mv: &Move) -> Value {
    json!({ "text": mv.as_str(), "route": mv.path(), "captured": mv.captured })
}

pub(super) fn rating(rating: &Rating, variant: Variant, language: Language) -> Value {
    json!({
        "ply": rating.ply,
        "side": side(rating.color),
        "played": movement(&rating.played),
        "best": movement(&rating.best),
        "verdict": rating.verdict.name(),
        "mark": rating.verdict.mark(),
        "lead": rating.white_lead,
        "comment": language.rating(variant, rating),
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
