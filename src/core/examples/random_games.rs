//! Plays random games through the library, and prints the moves a second.
//!
//! `cargo run --release -p ugolki-core --example random_games -- chinese-checkers`

use std::{
    env,
    error::Error,
    time::{Duration, Instant},
};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use ugolki_core::{Game, Settings, Variant};

fn main() -> Result<(), Box<dyn Error>> {
    let variant = match env::args().nth(1) {
        Some(name) => name.parse()?,
        None => Variant::default(),
    };
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut moves_played = 0;
    let began = Instant::now();
    while began.elapsed() < Duration::from_secs(1) {
        let mut game = Game::new(variant, Settings::default());
        while game.outcome().is_none() {
            let moves = game.legal_moves();
            game.play(moves.choose(&mut rng).ok_or("a game that goes on has a move")?)?;
            moves_played += 1;
        }
    }
    println!("{:.0}", f64::from(moves_played) / began.elapsed().as_secs_f64());
    Ok(())
}
