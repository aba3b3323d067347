//! Where the user's games, progress and cached tables are kept, and how any file of theirs is written.

mod draft;
mod error;
mod folder;
#[cfg(not(target_family = "wasm"))]
mod growing;
mod locked;
mod part;
mod private;
mod progress;
mod retry;
mod storage;

pub(crate) use draft::{Claim, Draft, refuse_if_in_use, without_zeros};
pub(crate) use error::{StoreError, Unreadable};
pub(crate) use folder::{Folder, stamp_of};
#[cfg(not(target_family = "wasm"))]
pub(crate) use growing::{Contents, Ending, GrowingFile};
pub(crate) use locked::{Damage, Locked, Store};
pub(crate) use progress::{Mistake, Progress};
pub(crate) use storage::{Stamp, Storage};
