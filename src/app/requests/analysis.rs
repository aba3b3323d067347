//! The analysis board: any position, its editor and its best lines.

use std::{collections::HashMap, time::Duration};

use serde::Deserialize;
use serde_json::{Value, json};
use ugolki_core::{
    engine::{Analysis, BestLine},
    rules::{Game, Piece, Square},
    search::{Limits, Score},
};

use super::{
    Answered, Outcome, Visit,
    request::{Free, Line, Side},
    view,
};
use crate::{
    api::{Answerer, Failure},
    coach::white_chances,
};

const LINES: usize = 3;
const LONGEST_SEARCH: Duration = Duration::from_secs(20);
const MOVES_SHOWN: usize = 10;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Edit {
    line: Line,
    pieces: HashMap<String, Man>,
    turn: Side,
    move_number: u32,
}

#[derive(Deserialize)]
struct Man {
    side: Side,
    king: bool,
}

pub(super) fn position(visit: &Visit, Free { line }: Free) -> Answered {
    Ok(view::position(&line.game()?, None, visit.language))
}

pub(super) fn edit(visit: &Visit, Edit { line, pieces, turn, move_number }: Edit) -> Answered {
    let (variant, settings) = line.spec()?.rules()?;
    let piece = |square: Square| {
        pieces.get(square.name()).map(|man| Piece { color: man.side.into(), king: man.king })
    };
    let game = Game::from_pieces(variant, settings, &piece, (turn.into(), move_number))?;
    Ok(view::position(&game, None, visit.language))
}

pub(super) fn best_lines(visit: &Visit, Free { line }: Free) -> Result<Outcome, Failure> {
    let game = line.game()?;
    let limits = Limits::move_time(LONGEST_SEARCH);
    let lines = |analysis: &Analysis| json!({ "lines": analysis.lines.iter().map(|line| best_line(&game, line)).collect::<Value>() });
    let last = Answerer::default()
        .analyse(&game, limits, LINES, visit.cancel, &|analysis| (visit.tell)(lines(analysis)));
    Ok(Outcome::Answer(lines(&last)))
}

/// Scores are for White.
fn best_line(game: &Game, line: &BestLine) -> Value {
    let proven_in = match line.score {
        Score::Cp(_) => None,
        Score::Win(moves) | Score::Loss(moves) => Some(moves),
    };
    json!({
        "lead": line.score.rank() * game.turn().sign(),
        "chances": white_chances(game, line),
        "provenIn": proven_in,
        "depth": line.depth,
        "moves": line.moves.iter().take(MOVES_SHOWN).map(view::movement).collect::<Value>(),
    })
}
