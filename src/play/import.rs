//! Saves games from elsewhere, each only once.

use std::{any::Any, collections::HashMap};

use super::{
    Entry, PlayError, SavedGames, Session, Shelf,
    saved::{Place, written},
};
use crate::{record::Replayed, rules::Game};

/// Waiting for the disk once for so many games, or bytes, takes hardly longer than for one.
const BATCH_GAMES: usize = 100;
const BATCH_BYTES: usize = 1 << 22;

pub(crate) struct Importer<'a> {
    games: SavedGames<'a>,
    /// The games that were there, by fingerprint. The last of each is one that has not been removed, if any is.
    known: HashMap<u64, Vec<Place>>,
    /// The same games, by the date and time at which they were begun here.
    begun: HashMap<[String; 2], Vec<Place>>,
    next_id: u64,
    batch: Vec<(Entry, Place, String)>,
    ids: Vec<u64>,
    /// Imports take turns, so that each knows what the others have saved.
    _turn: Box<dyn Any>,
}

impl<'a> Importer<'a> {
    pub fn new(games: SavedGames<'a>) -> Result<Self, PlayError> {
        let (_turn, mut known) = (games.0.take_turn("import")?, HashMap::<_, Vec<_>>::new());
        let mut begun = HashMap::<_, Vec<_>>::new();
        games.each(|entry| {
            let (alike, is_removed) =
                (known.entry(entry.fingerprint).or_default(), entry.shelf == Shelf::Removed);
            let place = Place { id: entry.id, is_removed };
            alike.insert(if is_removed { 0 } else { alike.len() }, place);
            beginning(&entry).into_iter().for_each(|moment| begun.entry(moment).or_default().push(place));
        })?;
        let next_id = Place::next(&games.0.lock()?)?.id;
        Ok(Self { games, known, begun, next_id, batch: Vec::new(), ids: Vec::new(), _turn })
    }

    /// Takes a game without a fault, and says whether it is new. One that was removed is brought back.
    pub fn add(&mut self, replayed: Replayed) -> Result<bool, PlayError> {
        let mut session = Session::of_record(replayed);
        session.shelve(Shelf::Imported);
        let entry = Entry::of(0, &session);
        let fingerprint = entry.fingerprint;
        match self.known.get(&fingerprint).and_then(|alike| alike.last().copied()) {
            Some(Place { is_removed: false, .. }) => return Ok(false),
            Some(Place { id, .. }) => self.games.set_removed(id, false).map(|()| self.ids.push(id))?,
            None => self.push(entry, &session, false)?,
        }
        self.known.insert(fingerprint, vec![Place::of(0)]);
        Ok(true)
    }

    /// Takes a game of a backup as it was, and says whether it is new. Each game here answers for one of those.
    pub fn restore(&mut self, session: &Session, is_removed: bool) -> Result<bool, PlayError> {
        let entry = Entry::of(0, session);
        let is_new = self.known.get_mut(&entry.fingerprint).and_then(Vec::pop).is_none()
            && !self.has_gone_on(&entry, session)?;
        if is_new {
            self.push(entry, session, is_removed)?;
        }
        Ok(is_new)
    }

    /// Whether an unfinished game of one's own is here already, and has been played on or ended since.
    fn has_gone_on(&self, entry: &Entry, earlier: &Session) -> Result<bool, PlayError> {
        let is_open = entry.shelf == Shelf::Own && entry.result.is_none();
        let Some(places) = beginning(entry).filter(|_| is_open).and_then(|moment| self.begun.get(&moment))
        else {
            return Ok(false);
        };
        let folder = self.games.0.lock()?;
        let essence = |game: &Game| (game.variant(), game.settings(), game.fen(), game.history());
        Ok(places.iter().filter_map(|place| place.read(&folder).ok()).any(|later| {
            let is_later = later.game().plies() > entry.plies || later.ending().is_some();
            let game = later.game().rewound(entry.plies);
            is_later && later.computer == earlier.computer && essence(&game) == essence(earlier.game())
        }))
    }

    fn push(&mut self, entry: Entry, session: &Session, is_removed: bool) -> Result<(), PlayError> {
        self.batch.push((entry, Place { id: 0, is_removed }, written(session)?));
        let bytes: usize = self.batch.iter().map(|(.., text)| text.len()).sum();
        if self.batch.len() >= BATCH_GAMES || bytes >= BATCH_BYTES { self.save_batch() } else { Ok(()) }
    }

    /// The numbers of the new games, which are all on the disk by now.
    pub fn finish(mut self) -> Result<Vec<u64>, PlayError> {
        self.save_batch().map(|()| self.ids)
    }

    /// The lock is given up between batches, so that play goes on, and may take a number.
    fn save_batch(&mut self) -> Result<(), PlayError> {
        let folder = self.games.0.lock()?;
        for (entry, place, _) in &mut self.batch {
            while Place::of(self.next_id).is_taken(&folder) {
                self.next_id += 1;
            }
            (entry.id, place.id) = (self.next_id, self.next_id);
            self.next_id += 1;
        }
        let names: Vec<_> = self.batch.iter().map(|(_, place, _)| place.file_name()).collect();
        let files = names.iter().zip(&self.batch).map(|(name, (.., text))| (name.as_str(), text.as_bytes()));
        folder.write(&files.collect::<Vec<_>>())?;
        for (entry, place, _) in self.batch.drain(..) {
            entry.enter(&folder, place)?;
            self.ids.push(entry.id);
        }
        Ok(())
    }
}

fn beginning(entry: &Entry) -> Option<[String; 2]> {
    let is_own = matches!(entry.shelf, Shelf::Own | Shelf::Removed);
    Some([entry.date.clone()?, entry.time.clone()?]).filter(|_| is_own)
}
