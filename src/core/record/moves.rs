//! Plays moves as records have them: some are misspelt, and some are settled only by those that follow.

use super::RecordedMove;
use crate::rules::{Game, Move, RulesError};

const CAPTURE_SIGNS: [char; 6] = ['x', 'X', 'х', 'Х', '×', ':'];
/// No real game leaves more than a few readings open at once.
const MOST_CANDIDATES: usize = 16;

pub(super) fn play(game: &mut Game, text: &str) -> Result<(), RulesError> {
    let Err(refusal) = game.play(text) else { return Ok(()) };
    let step = step_meant(game, text).ok_or(refusal)?;
    game.play(&step)
}

/// Plays a line as far as it is legal, and gives those moves and their side lines the standard's spelling.
pub(super) fn respell(game: &mut Game, line: &mut [RecordedMove]) {
    for mv in line {
        let ply = game.plies();
        for side_line in &mut mv.side_lines {
            respell(game, &mut side_line.moves);
            game.rewind(ply);
        }
        if play(game, &mv.text).is_err() {
            return;
        }
        mv.text = game.recorded_move(ply);
    }
}

pub(super) fn has_capture_sign(text: &str) -> bool {
    text.contains(CAPTURE_SIGNS)
}

/// The step that is meant by a text with a capture sign. Old collections of draughts write steps with `x`.
fn step_meant(game: &Game, text: &str) -> Option<Move> {
    if game.variant().dialect().is_none() || !has_capture_sign(text) {
        return None;
    }
    game.parse_move(&text.replace(CAPTURE_SIGNS, "-")).ok().filter(|mv| mv.captured().is_empty())
}

pub(super) fn could_be(game: &Game, text: &str) -> bool {
    !readings(game, text).is_empty()
}

/// Every legal move that the text could stand for.
fn readings(game: &Game, text: &str) -> Vec<Move> {
    let readings = game.readings(text);
    let has_room = game.plies() < Game::MAX_PLIES;
    if readings.is_empty()
        && has_room
        && let Some(step) = step_meant(game, text)
    {
        return vec![step];
    }
    readings
}

/// Plays as many of `moves` from `start` as can be read in one way only. Each reading of an ambiguous move
/// is followed until a later move rules it out.
pub(super) fn settle(start: Game, moves: &[RecordedMove]) -> Game {
    let mut candidates = vec![start];
    let mut settled = 0;
    for (played, mv) in (1..).zip(moves) {
        let choices: Vec<_> = candidates.iter().map(|game| readings(game, &mv.text)).collect();
        if !(1..=MOST_CANDIDATES).contains(&choices.iter().map(Vec::len).sum()) {
            break;
        }
        let mut next = Vec::new();
        for (game, readings) in candidates.into_iter().zip(choices) {
            let copies = std::iter::repeat_n(game, readings.len());
            for (mut game, reading) in copies.zip(readings) {
                game.play(&reading).expect("a reading is a legal move");
                next.push(game);
            }
        }
        candidates = next;
        if candidates.len() == 1 {
            settled = played;
        }
    }
    let mut game = candidates.swap_remove(0);
    game.rewind(settled);
    game
}
