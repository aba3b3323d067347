//! Plays moves as records have them: some are misspelt, and some are settled only by those that follow.

use super::RecordedMove;
use crate::rules::{Game, Move, RulesError};

const CAPTURE_SIGNS: [char; 6] = ['x', 'X', 'х', 'Х', '×', ':'];
/// No real game leaves more than a few readings open at once.
const MOST_OPEN: usize = 16;

pub(super) fn play(game: &mut Game, text: &str) -> Result<(), RulesError> {
    game.play(text).or_else(|refusal| game.play(&step_meant(game, text).ok_or(refusal)?))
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

/// Old collections of draughts write a step with `x`.
fn step_meant(game: &Game, text: &str) -> Option<Move> {
    game.variant().dialect().filter(|_| has_capture_sign(text))?;
    game.parse_move(&text.replace(CAPTURE_SIGNS, "-")).ok().filter(|mv| mv.captured().is_empty())
}

pub(super) fn could_be(game: &Game, text: &str) -> bool {
    !readings(game, text).is_empty()
}

fn readings(game: &Game, text: &str) -> Vec<Move> {
    let readings = game.readings(text);
    let has_room = game.plies() < Game::MAX_PLIES;
    if readings.is_empty() && has_room { step_meant(game, text).into_iter().collect() } else { readings }
}

/// Plays as many of `moves` from `start` as can be read in one way only.
pub(super) fn settle(start: Game, moves: &[RecordedMove]) -> Game {
    let mut open = vec![start];
    let mut settled = 0;
    for (played, mv) in (1..).zip(moves) {
        let choices: Vec<_> = open.iter().map(|game| readings(game, &mv.text)).collect();
        if !(1..=MOST_OPEN).contains(&choices.iter().map(Vec::len).sum()) {
            break;
        }
        let mut next = Vec::new();
        for (game, readings) in open.into_iter().zip(choices) {
            let copies = std::iter::repeat_n(game, readings.len());
            next.extend(copies.zip(readings).map(|(mut game, reading)| {
                game.play(&reading).expect("a reading is a legal move");
                game
            }));
        }
        open = next;
        if open.len() == 1 {
            settled = played;
        }
    }
    let mut game = open.swap_remove(0);
    game.rewind(settled);
    game
}
