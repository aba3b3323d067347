//! The boards that the page keeps in the browser, with their side lines and notes, on their way through a backup.

use serde::{Deserialize, Serialize};

use crate::{
    play::{Identified, Identity},
    requests::{Fields, GameFields, study::StudyNode},
};

/// `G` names a game: the page knows it by its number, and a backup by its identity.
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct KeptBoard<G> {
    /// The page's name for it.
    key: String,
    /// The saved game that it is a review of.
    game: Option<G>,
    line: GameFields,
    nodes: Vec<StudyNode>,
    /// Whatever else the page keeps with it.
    #[cfg_attr(test, ts(type = "object"))]
    rest: Fields,
}

impl<G> KeptBoard<G> {
    /// Whether it has a start, and every other node comes after its parent.
    pub fn is_tree(&self) -> bool {
        !self.nodes.is_empty()
            && self.nodes.iter().enumerate().skip(1).all(|(place, node)| node.parent < place)
    }

    fn renamed<H>(self, rename: impl FnOnce(G) -> Option<H>) -> KeptBoard<H> {
        let Self { key, game, line, nodes, rest } = self;
        KeptBoard { key, game: game.and_then(rename), line, nodes, rest }
    }
}

impl KeptBoard<u64> {
    pub fn by_identity(self, games: &[Identified]) -> KeptBoard<Identity> {
        self.renamed(|id| Some(games.iter().find(|game| game.id == id)?.identity))
    }
}

impl KeptBoard<Identity> {
    pub fn by_number(self, games: &[Identified]) -> KeptBoard<u64> {
        self.renamed(|identity| Some(games.iter().find(|game| game.identity == identity)?.id))
    }
}
