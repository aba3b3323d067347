//! The one front door: options in, searches started and stopped, typed events out.
//!
//! From the bottom up: an `Analyst` tells the truth about a position; `choice` picks a move for a game
//! from what it tells; a [`Player`] does whichever is asked, on the calling thread; and an [`Engine`] runs a
//! player on a thread of its own.

mod analysis;
mod analyst;
pub mod bench;
pub mod book;
mod choice;
mod controller;
mod data_folder;
mod delays;
mod evaluation;
mod forecast;
mod handle;
mod level;
mod machine;
mod options;
mod player;
mod request;
mod setters;
pub mod table_cache;
mod thinking;

pub use analysis::{Analysis, BestLine, Event};
pub use data_folder::data_folder;
pub use handle::Engine;
pub use level::Level;
pub use machine::free_megabytes;
pub use options::{EngineOption, IDLE_PHRASES, OPTIONS, OptionError, OptionKind, Options, VARIANT_OPTION};
pub use player::Player;
pub use request::SearchRequest;
pub use thinking::{Stopper, Thinking};
