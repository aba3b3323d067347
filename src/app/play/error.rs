//! Why something that a player asked for was not done.

use ugolki_core::{message::errors, record::PdnError, rules::RulesError};
use ugolki_files::StoreError;

errors! {
    #[derive(Debug)]
    pub enum PlayError {
        NoSuchGame { id: u64 } = "no-such-game": "there is no saved game {id}",
        Over = "over": "the game is over",
        Stale = "stale": "the game has moved on in another window",
        NothingToUndo = "nothing-to-undo": "there is no move to take back",
        NoAnswer = "no-answer": "the engine gave no answer",
        /// Its file would be past a limit of records.
        Unsavable { cause: Box<PdnError> } = "unsavable": "the game could not be read back: {cause}",
    } wraps {
        Store(StoreError),
        Rules(RulesError),
    }
}

errors! {
    /// What makes a record no saved game.
    #[derive(Debug)]
    pub(super) enum SavedGameError {
        NoGame = "no-game": "it holds no game",
        NoVersion = "no-version": "it has no format version",
        ManyGames = "many-games": "it holds more than one game",
        CutShort = "cut-short": "its end is missing",
    }
}
