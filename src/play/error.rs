//! Why something that a player asked for was not done.

use crate::{
    record::PdnError,
    rules::{RulesError, errors},
    store::StoreError,
};

errors! {
    #[derive(Debug)]
    pub(crate) enum PlayError {
        NoSuchGame { id: u64 } = "no-such-game",
        Over = "over",
        Stale = "stale",
        NothingToUndo = "nothing-to-undo",
        NoAnswer = "no-answer",
        /// Its file would be past a limit of records.
        Unsavable { cause: Box<PdnError> } = "unsavable",
    } wraps {
        Store(StoreError),
        Rules(RulesError),
    }
}

errors! {
    /// What makes a record no saved game.
    #[derive(Debug)]
    pub(super) enum SavedGameError {
        NoGame = "no-game",
        NoVersion = "no-version",
        ManyGames = "many-games",
        CutShort = "cut-short",
    }
}
