//! Self-play data for the nets: games, and the samples that are made from them.

mod samples;
mod selfplay;

use serde::{Deserialize, Serialize};

pub(crate) use samples::SampleWriter;
pub(crate) use selfplay::SelfPlay;

/// A self-play game from its variant's starting position, stored as one line of JSON.
#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Episode {
    pub variant: String,
    pub moves: Vec<String>,
    /// For each move, what the position before it was worth to the mover.
    pub scores: Vec<i32>,
    /// The plies whose score owes nothing to the rest of the game: the move was not the search's own,
    /// or the result was already proven.
    pub breaks: Vec<usize>,
}
