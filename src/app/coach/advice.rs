//! What can be said of a race without a search.

use ugolki_core::{
    eval::race,
    rules::{Color, Game, HomeRule, Reason},
};

/// The warning begins while this many moves could still be spent elsewhere.
const SPARE_MOVES: i32 = 6;

/// The state of the home rule, once it is time for a side to think of it.
pub(crate) fn home_warning(game: &Game, color: Color) -> Option<HomeRule> {
    let rule = game.track(color)?.home_rule()?;
    (game.outcome().is_none() && rule.moves_left > 0 && rule.spare_moves() <= SPARE_MOVES).then_some(rule)
}

/// How many moves Black has left to stop copying White, once that limit is near.
pub(crate) fn mirror_warning(game: &Game) -> Option<u32> {
    if !game.variant().has_home_rule() {
        return None;
    }
    let limit = game.settings().mirror_limit;
    let moves_left = (limit + 1).checked_sub(game.move_number())?;
    let mut before_white = game.clone();
    let is_copying = (game.turn() == Color::White || before_white.undo()) && before_white.is_mirrored();
    let is_near = (1..=SPARE_MOVES).contains(&(moves_left as i32));
    (game.outcome().is_none() && is_copying && is_near).then_some(moves_left)
}

/// The moves that the loser of a finished race still needed.
pub(crate) fn winning_margin(game: &Game) -> Option<u32> {
    let winner = game.outcome().filter(|outcome| outcome.reason == Reason::Finish)?.winner?;
    moves_needed(game, !winner).filter(|&moves| moves > 0)
}

/// The moves in which a side would fill its target with the board to itself.
pub(super) fn moves_needed(game: &Game, color: Color) -> Option<u32> {
    race::count(game)?.moves_needed(color)
}
