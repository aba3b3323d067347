//! Saves games from elsewhere, each only once.

use std::{any::Any, collections::HashMap};

use super::{
    Entry, PlayError, SavedGames, Session, Shelf,
    saved::{Place, written},
};
use crate::record::Replayed;

/// Waiting for the disk once for so many games, or bytes, takes hardly longer than for one.
const BATCH_GAMES: usize = 100;
const BATCH_BYTES: usize = 1 << 22;

pub(crate) struct Importer<'a> {
    games: SavedGames<'a>,
    /// By fingerprint, with the number of the game if it has been removed.
    known: HashMap<u64, Option<u64>>,
    next_id: u64,
    batch: Vec<(Entry, String)>,
    ids: Vec<u64>,
    /// Imports take turns, so that each knows what the others have saved.
    _turn: Box<dyn Any>,
}

impl<'a> Importer<'a> {
    pub fn new(games: SavedGames<'a>) -> Result<Self, PlayError> {
        let (_turn, mut known) = (games.0.take_turn("import")?, HashMap::new());
        games.each(|entry| {
            let removed = known.entry(entry.fingerprint).or_insert(Some(entry.id));
            removed.take_if(|_| entry.shelf != Shelf::Removed);
        })?;
        let next_id = Place::next(&games.0.lock()?)?.id;
        Ok(Self { games, known, next_id, batch: Vec::new(), ids: Vec::new(), _turn })
    }

    /// Takes a game without a fault, and says whether it is new. One that was removed is brought back.
    pub fn add(&mut self, replayed: Replayed) -> Result<bool, PlayError> {
        let mut session = Session::of_record(replayed);
        session.set_imported(true);
        let entry = Entry::of(0, &session);
        let fingerprint = entry.fingerprint;
        match self.known.get(&fingerprint) {
            Some(None) => return Ok(false),
            Some(&Some(id)) => self.games.set_removed(id, false).map(|()| self.ids.push(id))?,
            None => self.batch.push((entry, written(&session)?)),
        }
        self.known.insert(fingerprint, None);
        let bytes: usize = self.batch.iter().map(|(_, text)| text.len()).sum();
        if self.batch.len() >= BATCH_GAMES || bytes >= BATCH_BYTES {
            self.save_batch()?;
        }
        Ok(true)
    }

    /// The numbers of the new games, which are all on the disk by now.
    pub fn finish(mut self) -> Result<Vec<u64>, PlayError> {
        self.save_batch().map(|()| self.ids)
    }

    /// The lock is given up between batches, so that play goes on, and may take a number.
    fn save_batch(&mut self) -> Result<(), PlayError> {
        let folder = self.games.0.lock()?;
        for (entry, _) in &mut self.batch {
            while Place::of(self.next_id).is_taken(&folder) {
                self.next_id += 1;
            }
            entry.id = self.next_id;
            self.next_id += 1;
        }
        let names: Vec<_> = self.batch.iter().map(|(entry, _)| Place::of(entry.id).file_name()).collect();
        let files = names.iter().zip(&self.batch).map(|(name, (_, text))| (name.as_str(), text.as_bytes()));
        folder.write(&files.collect::<Vec<_>>())?;
        for (entry, _) in self.batch.drain(..) {
            entry.enter(&folder, Place::of(entry.id))?;
            self.ids.push(entry.id);
        }
        Ok(())
    }
}
