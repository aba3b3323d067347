//! A person's game in progress: clocks, undo, resigning and saving.

mod clocks;
mod computer;
mod layout;
mod saved;
#[cfg(feature = "serve")]
mod setup;
mod sitting;
mod tags;

pub(crate) use clocks::{Clocks, TimeControl};
pub(crate) use computer::Computer;
pub(crate) use layout::Layout;
pub(crate) use saved::{PlayError, SavedGames};
#[cfg(feature = "serve")]
pub(crate) use setup::set_up;
pub(crate) use sitting::{Cause, Ending, Sitting};
