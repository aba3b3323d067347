//! An engine for Corners (Ugolki), the race of nine men a side by steps and jump chains.
//!
//! [`Game`] knows the rules, [`Engine`] searches, and [`read_games`] and [`write_game`] keep records. The `ugolki` program
//! offers them over text protocols. This plays a whole game:
//!
//! ```
//! use ugolki::{Engine, Game, Limits, Settings};
//!
//! let (mut engine, mut game) = (Engine::new(), Game::new("corners".parse()?, Settings::default()));
//! while game.outcome().is_none() {
//!     let analysis = engine.think(&game, Limits::nodes(1000));
//!     game.play(analysis.best_move().expect("the game goes on").as_str())?;
//! }
//! assert!(game.move_number() > 30);
//! # Ok::<(), ugolki::RulesError>(())
//! ```

// WebAssembly leaves out the program, and a build with no server the page, and each is all that uses some of the rest.
#![cfg_attr(any(target_family = "wasm", not(feature = "serve")), allow(dead_code, unused_imports))]

mod api;
#[cfg(any(feature = "serve", target_family = "wasm"))]
mod app;
#[cfg(not(target_family = "wasm"))]
mod arena;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod coach;
mod cpu;
mod engine;
mod eval;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
#[path = "../tests/fuzz/parsers.rs"]
pub mod fuzzing;
mod play;
#[cfg(not(target_family = "wasm"))]
mod protocol;
mod record;
mod rules;
mod search;
mod store;
mod text;
#[cfg(not(target_family = "wasm"))]
mod train;
#[cfg(target_family = "wasm")]
mod wasm;
#[cfg(all(feature = "serve", not(target_family = "wasm")))]
mod web;

#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use cli::run as run_program;
pub use engine::{Analysis, BestLine, Engine, OptionError, Stopper, Thinking};
pub use record::{RecordError, RecordedGame, read_games, write_game};
pub use rules::{
    Board, Cell, Color, FenError, Finish, Game, HouseRuleError, Move, MoveError, Outcome, Piece, Reason,
    RulesError, Settings, Square, Variant,
};
pub use search::{Clock, Limits, Score};
