//! The one front door: options in, searches started and stopped, typed events out.
//!
//! From the bottom up: an `Analyst` tells the truth about a position; `choice` picks a move for a game
//! from what it tells; a [`Player`] does whichever is asked, on the calling thread; and an [`Engine`] runs a
//! player on a thread of its own.

mod analysis;
mod analyst;
pub(crate) mod bench;
pub(crate) mod book;
mod chances;
mod choice;
mod controller;
mod delays;
mod evaluation;
mod handle;
mod level;
mod machine;
mod options;
mod player;
mod request;
pub(crate) mod table_cache;
mod thinking;

pub(crate) use analysis::Event;
pub use analysis::{Analysis, BestLine};
pub(crate) use chances::chances;
pub use handle::Engine;
pub(crate) use level::Level;
pub(crate) use machine::free_megabytes;
pub use options::OptionError;
pub(crate) use options::{EngineOption, IDLE_PHRASES, OPTIONS, OptionKind, Options, VARIANT_OPTION};
pub(crate) use player::Player;
pub(crate) use request::Request;
pub use thinking::{Stopper, Thinking};
