//! Where the user's games, progress and cached tables are kept, and how any file of theirs is written.

mod draft;
mod error;
mod folder;
mod locked;
mod private;
mod progress;
mod storage;

pub(crate) use draft::{Claim, Draft, refuse_if_in_use, sync};
pub(crate) use error::{StoreError, Unreadable};
pub(crate) use folder::{Folder, stamp_of};
pub(crate) use locked::{Damage, Locked, Store};
pub(crate) use progress::{Mistake, Progress};
pub(crate) use storage::{Stamp, Storage};
