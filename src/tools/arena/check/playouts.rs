//! The positions of a few seeded games, in which the rules of moving are tried.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use ugolki_core::rules::Game;

const GAMES: u64 = 4;
/// Draughts needs this long for kings to roam and for a side to run out of moves.
const MOST_PLIES: usize = 200;
/// A race has shown its longest chains by now.
const MOST_RACE_PLIES: usize = 70;

/// The games end before any draw that a player would have to claim, on which engines rightly differ.
pub(super) fn positions(start: &Game) -> Vec<Game> {
    let plies = if start.variant().is_race() { MOST_RACE_PLIES } else { MOST_PLIES };
    let playout = |seed| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let games = std::iter::successors(Some(start.clone()), move |game| next(game, &mut rng));
        games.take(plies).take_while(|game| game.outcome().is_none() || game.legal_moves().is_empty())
    };
    (0..GAMES).flat_map(playout).collect()
}

/// Racing men go forwards, so that the sides meet and chains grow long.
fn next(game: &Game, rng: &mut Xoshiro256PlusPlus) -> Option<Game> {
    let mut moves = game.legal_moves();
    if let Some(track) = game.track(game.turn())
        && moves.iter().any(|mv| track.gain(mv) > 0)
    {
        moves.retain(|mv| track.gain(mv) > 0);
    }
    let index = rng.next_u64().checked_rem(moves.len() as u64)?;
    game.after(&moves[index as usize])
}

/// About `count` of the positions in which the game goes on, from all its stages and for both sides.
pub(super) fn sample(positions: &[Game], count: usize) -> Vec<Game> {
    let open: Vec<_> = positions.iter().filter(|game| game.outcome().is_none()).collect();
    let stride = (open.len() / count) | 1;
    open.into_iter().step_by(stride).cloned().collect()
}

/// The same position with no moves before it, as a FEN gives it.
pub(super) fn set_up(game: &Game) -> Option<Game> {
    Game::from_fen(game.variant(), game.settings(), &game.fen()).ok()
}
