//! Saves games from elsewhere, each only once.

use std::collections::HashSet;

use super::{
    Entry, PlayError, SavedGames, Session, Shelf,
    saved::{Place, written},
};
use crate::record::Replayed;

pub(crate) struct Importer<'a> {
    games: SavedGames<'a>,
    fingerprints: HashSet<u64>,
    next_id: u64,
}

impl<'a> Importer<'a> {
    /// A game that has been removed may be imported again.
    pub fn new(games: SavedGames<'a>) -> Result<Self, PlayError> {
        let mut fingerprints = HashSet::new();
        games.each(|entry| {
            fingerprints.extend((entry.shelf != Shelf::Removed).then_some(entry.fingerprint))
        })?;
        Ok(Self { games, fingerprints, next_id: Place::next(&games.0.lock()?)?.id })
    }

    /// The number of a game without a fault; `None` if it is there already.
    pub fn add(&mut self, replayed: Replayed) -> Result<Option<u64>, PlayError> {
        let mut session = Session::of_record(replayed);
        session.set_imported(true);
        let entry = Entry::of(self.next_id, &session);
        if self.fingerprints.contains(&entry.fingerprint) {
            return Ok(None);
        }
        let text = written(&session)?;
        // The lock is given up between games, so that play goes on, and may take a number.
        let folder = self.games.0.lock()?;
        while self.games.has(self.next_id) {
            self.next_id += 1;
        }
        let place = Place::of(self.next_id);
        folder.write_unsynced(&place.file_name(), text.as_bytes())?;
        self.fingerprints.insert(entry.fingerprint);
        Ok(Some(self.games.enter(&folder, place, Entry { id: place.id, ..entry })?.id))
    }
}
