//! Where the user's games and progress are kept.

mod files;
mod progress;

pub use files::Store;
pub(crate) use files::{Damage, Locked, Unreadable};
pub(crate) use progress::Mistake;
pub use progress::Progress;
