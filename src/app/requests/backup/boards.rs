//! The boards that the page keeps in the browser, with their side lines and notes, on their way through a backup.

use serde::{Deserialize, Serialize};

use crate::requests::{Fields, GameFields, study::StudyNode};

#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct KeptBoard {
    /// The page's name for it.
    key: String,
    /// The number of the saved game that it is a review of.
    pub game: Option<u64>,
    line: GameFields,
    nodes: Vec<StudyNode>,
    /// Whatever else the page keeps with it.
    #[cfg_attr(test, ts(type = "object"))]
    rest: Fields,
}

impl KeptBoard {
    /// Whether it has a start, and every other node comes after its parent.
    pub fn is_tree(&self) -> bool {
        !self.nodes.is_empty()
            && self.nodes.iter().enumerate().skip(1).all(|(place, node)| node.parent < place)
    }
}
