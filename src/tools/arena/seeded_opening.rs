//! A balanced opening that depends on nothing but the rules, a seed and a round.
//!
//! No evaluation has a say in it, so that a change to the engine never changes the openings.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use ugolki_core::rules::{Color, Game};

/// Four moves a side give millions of level positions, so that engines without chance in them rarely
/// repeat a game.
const MOVES: u32 = 4;
const ATTEMPTS: usize = 500;

/// House settings that end a game very early get a shorter opening, or none.
pub(super) fn opening(start: &Game, seed: u64, round: u32) -> Game {
    let base = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(base ^ u64::from(round));
    for moves in (1..=MOVES).rev() {
        for _ in 0..ATTEMPTS {
            if let Some(game) = play_level_moves(start.clone(), 2 * moves, &mut rng)
                && is_worth_playing(&game)
            {
                return game;
            }
        }
    }
    start.clone()
}

/// Plays random moves that lose no ground, the last of which leaves both sides equally far on.
fn play_level_moves(mut game: Game, plies: u32, rng: &mut Xoshiro256PlusPlus) -> Option<Game> {
    let track = game.track(Color::White);
    let mut lead = 0;
    let advance = |mv: &_| track.as_ref().map_or(0, |track| track.advance(mv));
    for ply in 1..=plies {
        let mut moves = game.legal_moves();
        let forwards = i64::from(game.turn().sign());
        moves.retain(|mv| advance(mv) * forwards >= 0 && (ply < plies || lead + advance(mv) == 0));
        let mv = &moves[rng.next_u64().checked_rem(moves.len() as u64)? as usize];
        lead += advance(mv);
        game.play(mv).ok()?;
    }
    Some(game)
}

fn is_worth_playing(game: &Game) -> bool {
    let board = game.board();
    let material: i32 =
        board.cells.iter().filter_map(|cell| cell.piece).map(|piece| piece.color.sign()).sum();
    let is_quiet = game.legal_moves().iter().all(|mv| mv.captured().is_empty());
    // From its own mirror image, Black can draw a race by copying.
    game.outcome().is_none() && material == 0 && is_quiet && !game.is_mirrored()
}
