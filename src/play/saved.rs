//! The user's games: one numbered PDN file each. The file is the only copy, so every window agrees.

use std::{path::PathBuf, time::UNIX_EPOCH};

use super::Session;
use crate::{
    record::{Assumed, Games},
    rules::RulesError,
    store::{Locked, Store, StoreError, Unreadable},
};

const FOLDER: &str = "games";
const FORMAT_TAG: &str = "UgolkiFormat";
const FORMAT: u32 = 1;

#[derive(Debug, thiserror::Error)]
pub(crate) enum PlayError {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error("there is no saved game {0}")]
    NoSuchGame(u64),
    #[error("the game is over")]
    Over,
    #[error("the game has moved on in another window")]
    Stale,
    #[error("there is no move to take back")]
    NothingToUndo,
    #[error("the engine gave no answer")]
    NoAnswer,
}

/// A game's number, and the game or why it cannot be read.
type Listed = (u64, Result<Session, PlayError>);

#[derive(Clone, Copy)]
pub(crate) struct SavedGames<'a>(pub &'a Store);

impl SavedGames<'_> {
    /// Saves a new game, and gives its number.
    pub fn add(self, session: &Session) -> Result<u64, PlayError> {
        let folder = self.0.lock()?;
        // Files that were set aside keep their numbers.
        let names = folder.list(FOLDER)?;
        let id = names.iter().filter_map(|name| number(name)).max().unwrap_or(0) + 1;
        folder.write(&file_name(id), written(session).as_bytes())?;
        Ok(id)
    }

    #[cfg(feature = "serve")]
    pub fn import(self, replayed: crate::record::Replayed) -> Result<u64, PlayError> {
        self.add(&Session::of_record(replayed))
    }

    /// Reads a game without touching its clocks.
    pub fn load(self, id: u64) -> Result<Session, PlayError> {
        read(&self.0.lock()?, id)
    }

    /// Runs the game's clock, makes a change and saves it, all under the lock.
    pub fn update(
        self,
        id: u64,
        change: impl FnOnce(&mut Session) -> Result<(), PlayError>,
    ) -> Result<Session, PlayError> {
        let folder = self.0.lock()?;
        let mut session = read(&folder, id)?;
        let state = |session: &Session| (session.game.plies(), session.ending());
        let before = state(&session);
        session.attend(UNIX_EPOCH.elapsed().unwrap_or_default());
        let outcome = change(&mut session);
        if session.clock_is_running() || state(&session) != before {
            if std::mem::take(&mut session.record.is_abridged) {
                folder.keep_original(&file_name(id))?;
            }
            folder.write(&file_name(id), written(&session).as_bytes())?;
        }
        outcome.map(|()| session)
    }

    /// Every game, the newest first. One that cannot be read does not hide the rest.
    pub fn all(self) -> Result<Vec<Listed>, PlayError> {
        let names = self.0.lock()?.list(FOLDER)?;
        let mut ids: Vec<u64> =
            names.iter().filter_map(|name| name.strip_suffix(".pdn")).filter_map(number).collect();
        ids.sort_unstable_by(|one, other| other.cmp(one));
        let games = ids.into_iter().map(|id| (id, self.load(id)));
        Ok(games.filter(|(_, game)| !matches!(game, Err(PlayError::NoSuchGame(_)))).collect())
    }

    pub fn path(self, id: u64) -> PathBuf {
        self.0.path(&file_name(id))
    }
}

fn file_name(id: u64) -> String {
    format!("{FOLDER}/{id}.pdn")
}

fn number(name: &str) -> Option<u64> {
    name.split('.').next()?.parse::<u32>().ok().map(u64::from)
}

fn written(session: &Session) -> String {
    let mut record = session.to_record();
    record.set_tag(FORMAT_TAG, FORMAT);
    record.to_string()
}

fn read(folder: &Locked, id: u64) -> Result<Session, PlayError> {
    folder.read(&file_name(id), parse)?.ok_or(PlayError::NoSuchGame(id))
}

fn parse(bytes: &[u8]) -> Result<Session, Unreadable> {
    let damaged = |cause: &str| Unreadable::Damaged(cause.into());
    let mut games = Games::new(bytes, Assumed::default());
    let replayed = games.next().ok_or_else(|| damaged("it holds no game"))?;
    let replayed = replayed.map_err(|error| damaged(&error.to_string()))?;
    match (replayed.record.tag(FORMAT_TAG).and_then(|format| format.parse().ok()), &replayed.fault) {
        (Some(format), _) if format > FORMAT => Err(Unreadable::Newer(format)),
        (_, Some(fault)) => Err(damaged(&fault.to_string())),
        (None, _) => Err(damaged("it has no format version")),
        _ if games.next().is_some() => Err(damaged("it holds more than one game")),
        // A file that was cut short between two moves would else pass for a shorter game.
        _ if !replayed.record.is_closed => Err(damaged("its end is missing")),
        _ => Ok(Session::of_record(replayed)),
    }
}
