//! A person's game in progress: clocks, undo, resigning and saving.

mod clocks;
mod computer;
mod layout;
mod saved;
mod session;
mod tags;

pub(crate) use clocks::{Clocks, TimeControl};
pub(crate) use computer::Computer;
pub(crate) use layout::Layout;
pub(crate) use saved::{PlayError, SavedGames};
pub(crate) use session::{Cause, Ending, Session};
