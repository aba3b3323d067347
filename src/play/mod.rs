//! A person's games: clocks, undo, resigning, saving and finding them again.

mod catalogue;
mod clocks;
mod computer;
mod error;
#[cfg(feature = "serve")]
mod import;
mod layout;
mod saved;
mod session;
mod tags;

pub(crate) use catalogue::{Entry, Shelf};
pub(crate) use clocks::{Clocks, TimeControl};
pub(crate) use computer::Computer;
pub(crate) use error::PlayError;
#[cfg(feature = "serve")]
pub(crate) use import::Importer;
pub(crate) use layout::Layout;
pub(crate) use saved::SavedGames;
pub(crate) use session::{Cause, Ending, Seat, Session};
