//! Writes a user's files so that nothing is lost: replaced as a whole, or appended to.

mod draft;
mod error;
mod folder;
mod growing;
mod part;
mod private;
mod retry;
mod storage;

pub use draft::{Claim, Draft, refuse_if_in_use};
pub use error::StoreError;
pub use folder::{Folder, stamp_of};
pub use growing::{AppendPoint, Contents, GrowingFile};
pub use storage::{Stamp, Storage};
