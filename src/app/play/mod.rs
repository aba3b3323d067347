//! A person's games: clocks, undo, resigning, saving and finding them again.

mod catalogue;
mod clocks;
mod computer;
mod error;
mod identity;
mod import;
mod layout;
mod local_time;
mod saved;
mod session;
mod tags;

pub(crate) use catalogue::GameSummary;
pub use catalogue::Shelf;
pub use clocks::{Clocks, TimeControl};
pub use computer::Computer;
pub use error::PlayError;
pub use identity::Identity;
pub(crate) use import::Importer;
pub(crate) use layout::Layout;
pub(crate) use local_time::local_time;
pub(crate) use saved::GameFile;
pub use saved::SavedGames;
pub use session::Session;
pub(crate) use session::{Cause, Ending, Seat};
