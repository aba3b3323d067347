//! Saves games from elsewhere, each only once.

use std::{
    any::Any,
    collections::{HashMap, HashSet},
};

use ugolki_core::{record::Replayed, rules::Game};

use super::{
    GameFile, GameSummary, PlayError, SavedGames, Session, Shelf,
    saved::{Place, written},
    tags::fingerprint_of,
};

/// Waiting for the disk once for so many games, or bytes, takes hardly longer than for one.
const BATCH_GAMES: usize = 100;
const BATCH_BYTES: usize = 1 << 22;

pub(crate) struct Importer<'a> {
    games: SavedGames<'a>,
    /// The games that were there, by fingerprint. The last of each is one that has not been removed, if any is.
    known: HashMap<u64, Vec<Known>>,
    /// The same games, by the date and time at which they were begun here.
    begun: HashMap<[String; 2], Vec<Place>>,
    next_id: u64,
    /// A game of a newer format has no entry.
    batch: Vec<(Option<GameSummary>, Place, String)>,
    ids: Vec<u64>,
    /// Imports take turns, so that each knows what the others have saved.
    _turn: Box<dyn Any>,
}

#[derive(Clone, Copy)]
struct Known {
    place: Place,
    is_study: bool,
}

impl<'a> Importer<'a> {
    pub fn new(games: SavedGames<'a>) -> Result<Self, PlayError> {
        let _turn = games.0.take_turn("import")?;
        let mut known = HashMap::<_, Vec<_>>::new();
        let mut begun = HashMap::<_, Vec<_>>::new();
        let mut listed = HashSet::new();
        games.each(|entry| {
            let place = Place { id: entry.id, is_removed: entry.shelf == Shelf::Removed };
            let alike = known.entry(entry.fingerprint).or_default();
            let index = if place.is_removed { 0 } else { alike.len() };
            alike.insert(index, Known { place, is_study: entry.is_study });
            if let Some(moment) = beginning(&entry) {
                begun.entry(moment).or_default().push(place);
            }
            listed.insert(entry.id);
        })?;
        let folder = games.0.lock()?;
        // A game of a newer format is known by its text.
        for place in Place::all(&folder)?.into_iter().filter(|place| !listed.contains(&place.id)) {
            if let Ok(Some(file)) = folder.load(&place.file_name(), GameFile::read) {
                known.entry(fingerprint_of(&file.text)).or_default().push(Known { place, is_study: false });
            }
        }
        let next_id = Place::next(&folder)?.id;
        Ok(Self { games, known, begun, next_id, batch: Vec::new(), ids: Vec::new(), _turn })
    }

    /// Takes a game without a fault, and says whether it is new. One that was removed is brought back.
    pub fn add(&mut self, replayed: Replayed) -> Result<bool, PlayError> {
        let mut session = Session::of_record(replayed);
        let was_study = session.shelf() == Shelf::Studies;
        session.shelve(Shelf::Imported);
        let entry = GameSummary::of(0, &session);
        let fingerprint = entry.fingerprint;
        // A study has all the tags of its game, but does not stand for it.
        let mut alike = self.known.get(&fingerprint).into_iter().flatten();
        match alike.rfind(|known| was_study || !known.is_study).map(|known| known.place) {
            Some(Place { is_removed: false, .. }) => return Ok(false),
            Some(Place { id, .. }) => self.games.set_removed(id, false).map(|()| self.ids.push(id))?,
            None => self.push(Some(entry), written(&session)?, false)?,
        }
        self.known.entry(fingerprint).or_default().push(Known { place: Place::of(0), is_study: false });
        Ok(true)
    }

    /// Takes a game of a backup as it was, unless it is here already.
    pub fn restore(&mut self, file: GameFile, is_removed: bool) -> Result<(), PlayError> {
        let Some(session) = &file.session else {
            let is_known = self.claim(fingerprint_of(&file.text), false);
            return if is_known { Ok(()) } else { self.push(None, file.text, is_removed) };
        };
        let entry = GameSummary::of(0, session);
        if self.claim(entry.fingerprint, entry.is_study) || self.has_gone_on(&entry, session)? {
            return Ok(());
        }
        self.push(Some(entry), file.text, is_removed)
    }

    /// Whether such a game is here. Each answers for only one of a backup's.
    fn claim(&mut self, fingerprint: u64, is_study: bool) -> bool {
        let Some(alike) = self.known.get_mut(&fingerprint) else { return false };
        let index = alike.iter().rposition(|known| known.is_study == is_study);
        index.map(|index| alike.remove(index)).is_some()
    }

    /// Whether an unfinished game of one's own is here already, and has been played on or ended since.
    fn has_gone_on(&self, entry: &GameSummary, earlier: &Session) -> Result<bool, PlayError> {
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

    fn push(&mut self, entry: Option<GameSummary>, text: String, is_removed: bool) -> Result<(), PlayError> {
        self.batch.push((entry, Place { id: 0, is_removed }, text));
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
        for (_, place, _) in &mut self.batch {
            while Place::of(self.next_id).is_taken(&folder) {
                self.next_id += 1;
            }
            place.id = self.next_id;
            self.next_id += 1;
        }
        let names: Vec<_> = self.batch.iter().map(|(_, place, _)| place.file_name()).collect();
        let files = names.iter().zip(&self.batch).map(|(name, (.., text))| (name.as_str(), text.as_bytes()));
        folder.write(&files.collect::<Vec<_>>())?;
        for (entry, place, _) in self.batch.drain(..) {
            if let Some(entry) = entry {
                GameSummary { id: place.id, ..entry }.enter(&folder, place)?;
            }
            self.ids.push(place.id);
        }
        Ok(())
    }
}

fn beginning(entry: &GameSummary) -> Option<[String; 2]> {
    let is_own = matches!(entry.shelf, Shelf::Own | Shelf::Removed);
    Some([entry.date.clone()?, entry.time.clone()?]).filter(|_| is_own)
}
