//! Settles a move that has several readings by the moves that follow it.

use super::RecordedMove;
use crate::rules::Game;

/// No real game leaves more than a few readings open at once.
const MOST_OPEN: usize = 16;

/// Plays as many of `moves` from `start` as can be read in one way only.
pub(super) fn settle(start: Game, moves: &[RecordedMove]) -> Game {
    let (mut open, mut settled) = (vec![start], 0);
    for (played, mv) in (1..).zip(moves) {
        let readings: Vec<_> = open.iter().map(|game| game.readings(&mv.text)).collect();
        if !(1..=MOST_OPEN).contains(&readings.iter().map(Vec::len).sum()) {
            break;
        }
        let mut next = Vec::new();
        for (game, readings) in open.into_iter().zip(readings) {
            let copies = std::iter::repeat_n(game, readings.len());
            next.extend(copies.zip(readings).map(|(mut game, reading)| {
                game.play(reading.as_str()).expect("a reading is a legal move");
                game
            }));
        }
        open = next;
        if open.len() == 1 {
            settled = played;
        }
    }
    let mut game = open.swap_remove(0);
    while game.plies() > settled && game.undo() {}
    game
}
