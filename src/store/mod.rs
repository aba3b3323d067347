//! The user's games, progress and cached tables, written atomically.

mod files;
mod folder;
mod progress;

pub(crate) use files::{Stamp, StoreError, data_folder, write_atomically};
pub(crate) use folder::{Damage, Locked, Store, Unreadable};
pub(crate) use progress::Progress;
