//! Plays a line of moves out, to look at the position where it ends.

use ugolki_core::rules::{Game, Move};

/// The game after `moves`, or `None` if one of them is illegal.
pub(super) fn end_of(game: &Game, moves: &[Move]) -> Option<Game> {
    let mut end = game.clone();
    for mv in moves {
        end.play(mv).ok()?;
    }
    Some(end)
}

pub(super) fn must_capture(game: &Game) -> bool {
    game.legal_moves().first().is_some_and(|mv| !mv.captured().is_empty())
}
