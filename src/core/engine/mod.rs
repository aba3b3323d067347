//! The engine: it takes options, starts and stops searches, and reports what they find.
//!
//! It has four layers. An `Analyst` finds the best lines of a position. `choice` picks a move for a game
//! from them, by the level, the book and the like. A [`Player`] does whichever of the two is asked, on the
//! calling thread. An [`Engine`] runs a player on a thread of its own.

mod analysis;
mod analyst;
mod batch_worker;
pub mod bench;
pub mod book;
mod choice;
mod controller;
mod data_folder;
mod evaluation;
mod handle;
mod input_file;
mod lag;
mod level;
mod machine;
mod options;
mod player;
mod request;
mod scale;
mod search_pool;
mod setters;
pub mod table_cache;
mod thinking;
mod wdl;

pub use analysis::{Analysis, BestLine, Event};
pub use batch_worker::BatchWorker;
pub use data_folder::data_folder;
pub use handle::Engine;
pub use level::Level;
pub use machine::free_megabytes;
pub use options::{EngineOption, IDLE_PHRASES, OPTIONS, OptionError, OptionKind, Options, VARIANT_OPTION};
pub use player::Player;
pub use request::SearchRequest;
pub use thinking::{Stopper, Thinking};
