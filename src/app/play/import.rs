//! Saves games from elsewhere, each only once.

use std::{
    any::Any,
    collections::{HashMap, HashSet},
};

use ugolki_core::record::Replayed;

use super::{
    GameFile, GameSummary, Identity, PlayError, SavedGames, Session, Shelf,
    saved::{GamePath, file_text},
    tags::fingerprint_of,
};

/// Waiting for the disk once for so many games, or bytes, takes hardly longer than for one.
const BATCH_GAMES: usize = 100;
const BATCH_BYTES: usize = 1 << 22;

/// Saves games in batches, and skips those that the library already has.
pub(crate) struct Importer<'a> {
    games: SavedGames<'a>,
    /// The games that were there, by fingerprint. The last of each is one that has not been removed, if any is.
    known: HashMap<u64, Vec<KnownGame>>,
    /// The same games by identity, if a backup is being restored.
    by_identity: HashMap<Identity, Vec<GamePath>>,
    /// The numbers of those that a game of the backup has matched. Each matches only one.
    matched: HashSet<u64>,
    next_id: u64,
    batch: Vec<PendingGame>,
    ids: Vec<u64>,
    /// Imports take turns, so that each knows what the others have saved.
    _turn: Box<dyn Any>,
}

/// A game that waits to be saved with its batch.
struct PendingGame {
    /// A game of a newer format has none.
    summary: Option<GameSummary>,
    path: GamePath,
    text: String,
}

#[derive(Clone, Copy)]
struct KnownGame {
    path: GamePath,
    is_study: bool,
}

impl<'a> Importer<'a> {
    pub fn new(games: SavedGames<'a>) -> Result<Self, PlayError> {
        let _turn = games.0.take_turn("import")?;
        let mut known = HashMap::<_, Vec<_>>::new();
        let mut listed = HashSet::new();
        games.each(|summary| {
            let path = GamePath { id: summary.id, is_removed: summary.shelf == Shelf::Removed };
            let alike = known.entry(summary.fingerprint).or_default();
            let index = if path.is_removed { 0 } else { alike.len() };
            alike.insert(index, KnownGame { path, is_study: summary.is_study });
            listed.insert(summary.id);
        })?;
        let folder = games.0.lock()?;
        // A game of a newer format is known by its text.
        for path in GamePath::all(&folder)?.into_iter().filter(|path| !listed.contains(&path.id)) {
            if let Ok(Some(file)) = folder.load(&path.file_name(), GameFile::read) {
                known
                    .entry(fingerprint_of(&file.text))
                    .or_default()
                    .push(KnownGame { path, is_study: false });
            }
        }
        let next_id = GamePath::next(&folder)?.id;
        Ok(Self {
            games,
            known,
            by_identity: HashMap::new(),
            matched: HashSet::new(),
            next_id,
            batch: Vec::new(),
            ids: Vec::new(),
            _turn,
        })
    }

    pub fn for_backup(games: SavedGames<'a>) -> Result<Self, PlayError> {
        let mut importer = Self::new(games)?;
        for game in games.identities()? {
            let path = GamePath { id: game.id, is_removed: game.shelf == Shelf::Removed };
            importer.by_identity.entry(game.identity).or_default().push(path);
        }
        Ok(importer)
    }

    /// Takes a game without a fault, and says whether it is new. One that was removed is brought back.
    pub fn add(&mut self, replayed: Replayed) -> Result<bool, PlayError> {
        let mut session = Session::of_record(replayed);
        let was_study = session.shelf() == Shelf::Studies;
        session.shelve(Shelf::Imported);
        session.forget_identity();
        let summary = GameSummary::of(0, &session);
        let fingerprint = summary.fingerprint;
        // A study has all the tags of its game, but does not stand for it.
        let alike = self.known.get(&fingerprint).map(Vec::as_slice).unwrap_or_default();
        let duplicate = alike.iter().rfind(|known| was_study || !known.is_study);
        match duplicate.map(|known| known.path) {
            Some(GamePath { is_removed: false, .. }) => return Ok(false),
            Some(GamePath { id, .. }) => {
                self.games.set_removed(id, false)?;
                self.ids.push(id);
            }
            None => self.push(Some(summary), file_text(&session)?, false)?,
        }
        self.known.entry(fingerprint).or_default().push(KnownGame { path: GamePath::of(0), is_study: false });
        Ok(true)
    }

    /// Takes a game of a backup as it was. Of two states of one game the later stays, and if they have gone
    /// different ways both do. Gives its number if it was here already.
    pub fn restore(&mut self, file: GameFile, is_removed: bool) -> Result<Option<u64>, PlayError> {
        let Some(session) = &file.session else {
            let known = self.claim(fingerprint_of(&file.text), false);
            if known.is_none() {
                self.push(None, file.text, is_removed)?;
            }
            return Ok(known.map(|path| path.id));
        };
        let summary = GameSummary::of(0, session);
        if let Some(path) = self.claim(summary.fingerprint, summary.is_study) {
            self.take_past(path, session, &file.text)?;
            return Ok(Some(path.id));
        }
        let known = self.merge(session, &file.text, is_removed)?;
        if known.is_none() {
            self.push(Some(summary), file.text, is_removed)?;
        }
        Ok(known)
    }

    /// A game with these contents that is here, and which no other game of the backup has matched.
    fn claim(&mut self, fingerprint: u64, is_study: bool) -> Option<GamePath> {
        let alike = self.known.get(&fingerprint)?;
        let is_free =
            |known: &&KnownGame| known.is_study == is_study && !self.matched.contains(&known.path.id);
        let path = alike.iter().rfind(is_free)?.path;
        self.matched.insert(path.id);
        Some(path)
    }

    /// A game may have gone on elsewhere, and come back to the state that it has here. Without that past, its next
    /// state would pass for another way.
    fn take_past(&self, path: GamePath, incoming: &Session, text: &str) -> Result<(), PlayError> {
        if !incoming.has_given_up_states() {
            return Ok(());
        }
        let folder = self.games.0.lock()?;
        if let Ok(here) = path.read(&folder)
            && here.identity() == incoming.identity()
            && incoming.has_come_from(&here)
            && !here.has_come_from(incoming)
        {
            path.replace(&folder, &here, text)?;
        }
        Ok(())
    }

    /// The number of an earlier or a later state of the game, if one is here. An earlier one is replaced by `text`.
    fn merge(&mut self, incoming: &Session, text: &str, is_removed: bool) -> Result<Option<u64>, PlayError> {
        let Some(paths) = self.by_identity.get_mut(&incoming.identity()) else { return Ok(None) };
        let folder = self.games.0.lock()?;
        for path in paths {
            let Ok(here) = path.read(&folder) else { continue };
            if here.has_come_from(incoming) {
                return Ok(Some(path.id));
            }
            if incoming.has_come_from(&here) && self.matched.insert(path.id) {
                path.replace(&folder, &here, text)?;
                if path.is_removed && !is_removed {
                    folder.rename(&path.file_name(), &GamePath::of(path.id).file_name())?;
                    path.is_removed = false;
                }
                self.ids.push(path.id);
                return Ok(Some(path.id));
            }
        }
        Ok(None)
    }

    /// The number of the game that has just been taken as new. It has none until its batch is saved.
    pub fn newest_number(&mut self) -> Result<Option<u64>, PlayError> {
        self.save_batch()?;
        Ok(self.ids.last().copied())
    }

    fn push(
        &mut self,
        summary: Option<GameSummary>,
        text: String,
        is_removed: bool,
    ) -> Result<(), PlayError> {
        self.batch.push(PendingGame { summary, path: GamePath { id: 0, is_removed }, text });
        let bytes: usize = self.batch.iter().map(|game| game.text.len()).sum();
        if self.batch.len() >= BATCH_GAMES || bytes >= BATCH_BYTES { self.save_batch() } else { Ok(()) }
    }

    /// Saves the last batch, and gives the numbers of the games that were added or brought up to date.
    pub fn finish(mut self) -> Result<Vec<u64>, PlayError> {
        self.save_batch()?;
        Ok(self.ids)
    }

    /// Numbers the waiting games and saves them. The lock is given up between batches so that play can go
    /// on, and a new game may have taken a number meanwhile.
    fn save_batch(&mut self) -> Result<(), PlayError> {
        let folder = self.games.0.lock()?;
        for game in &mut self.batch {
            while GamePath::of(self.next_id).is_taken(&folder) {
                self.next_id += 1;
            }
            game.path.id = self.next_id;
            self.next_id += 1;
        }
        let names: Vec<_> = self.batch.iter().map(|game| game.path.file_name()).collect();
        let files = names.iter().zip(&self.batch).map(|(name, game)| (name.as_str(), game.text.as_bytes()));
        folder.write(&files.collect::<Vec<_>>())?;
        for PendingGame { summary, path, .. } in self.batch.drain(..) {
            if let Some(summary) = summary {
                GameSummary { id: path.id, ..summary }.add_to_catalogue(&folder, path)?;
            }
            self.ids.push(path.id);
        }
        Ok(())
    }
}
