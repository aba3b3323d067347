//! Games as numbers, for training agents: each move is an action, and each position an observation.
//!
//! Both are as the side to move sees the board, so one agent can play either colour. Trained agents depend on
//! these layouts, which `docs/python.md` describes.

mod batch;
mod draughts;
mod encoded;
mod encoding;
mod race;

pub use batch::{Batch, BatchError, Step};
pub use encoded::{ActionError, Encoded, play_action, read_action};
pub use encoding::{Action, Encoding};

#[cfg(test)]
mod tests;
