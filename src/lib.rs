//! An engine for Corners (Ugolki), the race of nine men a side by steps and jump chains.
//!
//! [`Game`] knows the rules, and [`Engine`] searches. The `ugolki` program offers both over text
//! protocols.

mod arena;
mod cli;
mod coach;
mod cpu;
mod engine;
mod eval;
mod play;
mod protocol;
mod record;
mod rules;
mod search;
mod store;
mod text;
mod train;
#[cfg(feature = "serve")]
mod web;

#[doc(hidden)]
pub use cli::run as run_program;
pub use engine::{Analysis, BestLine, Engine, OptionError};
pub use rules::{Color, Game, Move, Outcome, Reason, RulesError, Settings, Variant};
pub use search::{Clock, Limits, Score};
