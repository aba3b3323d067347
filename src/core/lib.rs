//! An engine for Corners (Ugolki), the race of nine men a side by steps and jump chains.
//!
//! [`Game`] knows the rules, [`Engine`] searches, and [`read_games`] and [`write_game`] keep records. The `ugolki` program
//! offers them over text protocols. This plays a whole game:
//!
//! ```
//! use ugolki_core::{Engine, Game, Limits, Settings};
//!
//! let mut engine = Engine::new();
//! let mut game = Game::new("corners".parse()?, Settings::default());
//! while game.outcome().is_none() {
//!     let analysis = engine.think(&game, Limits::nodes(1000));
//!     game.play(analysis.best_move().expect("the game goes on"))?;
//! }
//! assert!(game.move_number() > 30);
//! # Ok::<(), ugolki_core::RulesError>(())
//! ```

// The modules are open to the other crates of this workspace. Only the names below them are the library.
#[doc(hidden)]
pub mod cpu;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod eval;
#[doc(hidden)]
pub mod excerpt;
#[doc(hidden)]
pub mod learning;
#[doc(hidden)]
pub mod message;
#[doc(hidden)]
pub mod record;
#[doc(hidden)]
pub mod rules;
#[doc(hidden)]
pub mod search;

#[doc(inline)]
pub use engine::{Analysis, BestLine, Engine, OptionError, Stopper, Thinking};
#[doc(inline)]
pub use eval::Knowledge;
#[doc(inline)]
pub use record::{RecordError, RecordedGame, read_games, write_game};
#[doc(inline)]
pub use rules::{
    Board, Cell, Color, FenError, Finish, Game, HouseRuleError, Move, MoveError, Outcome, Piece, Reason,
    RulesError, Settings, Square, ToMove, Variant,
};
#[doc(inline)]
pub use search::{Clock, Limits, Score, ScoreBound};
