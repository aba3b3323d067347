//! Where the user's games and progress are kept.

mod locked;
mod progress;

pub use locked::Store;
pub(crate) use locked::{Damage, Locked, Unreadable};
pub(crate) use progress::Mistake;
pub use progress::Progress;
