//! What can be said of a race without a search.

use crate::{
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

/// The moves that the loser of a finished race still needed.
pub(crate) fn winning_margin(game: &Game) -> Option<u32> {
    let winner = game.outcome().filter(|outcome| outcome.reason == Reason::Finish)?.winner?;
    moves_needed(game, !winner).filter(|&moves| moves > 0)
}

/// The moves in which a side would fill its target with the board to itself.
pub(super) fn moves_needed(game: &Game, color: Color) -> Option<u32> {
    race::count(game)?.moves_needed(color)
}
