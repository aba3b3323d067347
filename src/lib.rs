//! An engine for Corners (Ugolki), the race of nine men a side by steps and jump chains.
//!
//! [`Game`] knows the rules, [`Engine`] searches, and [`read_games`] and [`write_game`] keep records. The `ugolki` program
//! offers them over text protocols. This plays a whole game:
//!
//! ```
//! use ugolki::{Engine, Game, Limits, Settings};
//!
//! let mut engine = Engine::new();
//! let mut game = Game::new("corners".parse()?, Settings::default());
//! while game.outcome().is_none() {
//!     let analysis = engine.think(&game, Limits::nodes(1000));
//!     game.play(analysis.best_move().expect("the game goes on"))?;
//! }
//! assert!(game.move_number() > 30);
//! # Ok::<(), ugolki::RulesError>(())
//! ```
//!
//! All of the library comes from the crate `ugolki-core`, which a program may use alone to build much less.

mod cli;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
#[path = "../tests/fuzz/parsers.rs"]
pub mod fuzzing;
#[cfg(feature = "serve")]
mod web;

#[doc(hidden)]
pub use cli::run as run_program;
pub use ugolki_core::*;
