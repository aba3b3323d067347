//! The user's games: one numbered PDN file each. The file is the only copy, so every window agrees.

use std::path::PathBuf;

use ugolki_core::{
    message::ToMessage,
    record::{Assumed, FORMAT_TAG, Games, Reader, TextLines},
};
use ugolki_files::StoreError;
use web_time::UNIX_EPOCH;

use super::{PlayError, Session, Shelf, error::SavedGameError};
use crate::store::{Locked, Store, Unreadable};

const FOLDER: &str = "games";
const REMOVED: &str = ".removed";

const FORMAT: u32 = 1;

#[derive(Clone, Copy)]
pub struct SavedGames<'a>(pub &'a Store);

impl SavedGames<'_> {
    /// Saves a new game, and gives its number.
    pub fn save_new(self, session: &Session) -> Result<u64, PlayError> {
        add(&self.0.lock()?, session)
    }

    /// Reads a game without touching its clocks.
    pub fn load(self, id: u64) -> Result<Session, PlayError> {
        Place::of(id).read(&self.0.lock()?)
    }

    /// Runs the game's clock, makes a change and saves it, all under the lock. If that would erase more
    /// than a player's own bare moves, the game as it was is saved under a new number first.
    pub fn update(
        self,
        id: u64,
        change: impl FnOnce(&mut Session) -> Result<(), PlayError>,
    ) -> Result<Session, PlayError> {
        let folder = self.0.lock()?;
        let place = Place::of(id);
        let before = place.read(&folder)?;
        let mut session = before.clone();
        session.attend(UNIX_EPOCH.elapsed().unwrap_or_default());
        let outcome = change(&mut session);
        let state = |session: &Session| (session.game.plies(), session.ending());
        let has_changed = state(&session) != state(&before);
        if has_changed || session.clock_is_running() {
            let forks = has_changed && before.has_more_to_lose_than(&session);
            if forks {
                session.shelve(Shelf::Own);
                session.record.own_result = None;
            }
            // Made first, so that a change that cannot be saved leaves no copies.
            let text = written(&session)?;
            session.original = forks.then(|| add(&folder, &before)).transpose()?;
            place.keep_handwriting(&folder, &before)?;
            folder.save(&place.file_name(), text.as_bytes())?;
        }
        outcome.map(|()| session)
    }

    /// Saves a study over the one that it was opened as, unless that has changed since; else under a new number.
    pub fn save_study(self, study: &Session, opened: Option<(u64, u64)>) -> Result<u64, PlayError> {
        let folder = self.0.lock()?;
        let kept = opened.and_then(|(id, fingerprint)| {
            Some((id, Place::of(id).read(&folder).ok().filter(|kept| kept.fingerprint() == fingerprint)?))
        });
        let Some((id, kept)) = kept.filter(|(_, kept)| kept.shelf() == Shelf::Studies) else {
            return add(&folder, study);
        };
        let text = written(study)?;
        Place::of(id).keep_handwriting(&folder, &kept)?;
        Ok(folder.save(&Place::of(id).file_name(), text.as_bytes()).map(|()| id)?)
    }

    /// Gives the text of every game's file in the order of their numbers, with whether it has been removed.
    pub fn each_text(self, mut visit: impl FnMut(String, bool)) -> Result<(), PlayError> {
        let folder = self.0.lock()?;
        let mut places = Place::all(&folder)?;
        places.sort_by_key(|place| place.id);
        for place in places {
            // A damaged file is set aside, which the store reports.
            if let Some(file) = folder.load(&place.file_name(), GameFile::read)? {
                visit(file.text, place.is_removed);
            }
        }
        Ok(())
    }

    pub fn path(self, id: u64) -> PathBuf {
        self.0.path(&Place::of(id).file_name())
    }

    /// Removes a game, or brings it back. Either may be asked for twice.
    pub fn set_removed(self, id: u64, is_removed: bool) -> Result<(), PlayError> {
        let folder = self.0.lock()?;
        let [from, to] = [!is_removed, is_removed].map(|is_removed| Place { id, is_removed }.file_name());
        match [&from, &to].map(|name| folder.has(name)) {
            [true, _] => Ok(folder.keep_original(&to).and_then(|()| folder.rename(&from, &to))?),
            [false, true] => Ok(()),
            [false, false] => Err(PlayError::NoSuchGame { id }),
        }
    }
}

/// A game's file as it travels in a backup.
pub(crate) struct GameFile {
    pub(super) text: String,
    /// `None` if it has a newer format.
    pub(super) session: Option<Session>,
}

impl GameFile {
    pub fn read(bytes: &[u8]) -> Result<Self, Unreadable> {
        let session = match parse(bytes) {
            Ok(session) => Some(session),
            Err(Unreadable::Newer(_)) => None,
            Err(damage) => return Err(damage),
        };
        Ok(Self { text: text_of(bytes), session })
    }
}

/// An editor may have saved it in another encoding than UTF-8.
fn text_of(bytes: &[u8]) -> String {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let mut lines = TextLines::new(bytes);
    let mut text = String::new();
    while let Ok(Some(line)) = lines.next_line() {
        text += &line.text;
        text.push('\n');
    }
    text
}

/// Where a game's file is.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub id: u64,
    pub is_removed: bool,
}

impl Place {
    pub fn of(id: u64) -> Self {
        Self { id, is_removed: false }
    }

    /// The removed games come first.
    pub fn all(folder: &Locked) -> Result<Vec<Self>, StoreError> {
        let read = |name: &String| {
            let place = Self { id: number(name)?, is_removed: name.ends_with(REMOVED) };
            (place.file_name().strip_prefix(FOLDER)?[1..] == *name).then_some(place)
        };
        let mut places: Vec<Self> = folder.list(FOLDER)?.iter().filter_map(read).collect();
        places.sort_unstable_by_key(|place| !place.is_removed);
        Ok(places)
    }

    /// Files that were removed or set aside keep their numbers.
    pub fn next(folder: &Locked) -> Result<Self, StoreError> {
        Ok(Self::of(folder.list(FOLDER)?.iter().filter_map(|name| number(name)).max().unwrap_or(0) + 1))
    }

    pub fn is_taken(self, folder: &Locked) -> bool {
        [false, true].into_iter().any(|is_removed| folder.has(&Self { is_removed, ..self }.file_name()))
    }

    pub fn file_name(self) -> String {
        format!("{FOLDER}/{}.pdn{}", self.id, if self.is_removed { REMOVED } else { "" })
    }

    pub fn read(self, folder: &Locked) -> Result<Session, PlayError> {
        folder.load(&self.file_name(), parse)?.ok_or(PlayError::NoSuchGame { id: self.id })
    }

    /// Copies the file of `session` if someone has added a title, which a write drops, or side lines, which
    /// it rewords.
    fn keep_handwriting(self, folder: &Locked, session: &Session) -> Result<(), PlayError> {
        let name = self.file_name();
        let record = &session.record;
        if record.had_title || record.moves.iter().any(|mv| !mv.side_lines.is_empty()) {
            let is_ours = |bytes: &[u8]| Ok(written(session).is_ok_and(|text| text.as_bytes() == bytes));
            if folder.load(&name, is_ours)? == Some(false) {
                folder.keep_original(&name)?;
            }
        }
        Ok(())
    }
}

fn number(name: &str) -> Option<u64> {
    name.split('.').next()?.parse::<u32>().ok().map(u64::from)
}

fn add(folder: &Locked, session: &Session) -> Result<u64, PlayError> {
    let place = Place::next(folder)?;
    folder.save(&place.file_name(), written(session)?.as_bytes())?;
    Ok(place.id)
}

/// A game's file, if that can be read again. Our own tags, and UTF-8, can take it past a limit.
pub(super) fn written(session: &Session) -> Result<String, PlayError> {
    let mut record = session.to_record();
    record.set_tag(FORMAT_TAG, FORMAT);
    let text = record.to_string();
    let fault = Reader::new(text.as_bytes()).flatten().find_map(|record| record.fault);
    fault.map_or(Ok(text), |fault| Err(PlayError::Unsavable { cause: fault.cause.into() }))
}

fn parse(bytes: &[u8]) -> Result<Session, Unreadable> {
    let damaged = |cause: &dyn ToMessage| Unreadable::Damaged(cause.message());
    let mut games = Games::new(bytes, Assumed::default());
    let replayed = games.next().ok_or_else(|| damaged(&SavedGameError::NoGame))?;
    let replayed =
        replayed.map_err(|error| damaged(&error.downcast().unwrap_or(SavedGameError::NoGame.message())))?;
    match (replayed.record.tag(FORMAT_TAG).and_then(|format| format.parse().ok()), &replayed.fault) {
        (Some(format), _) if format > FORMAT => Err(Unreadable::Newer(format)),
        (_, Some(fault)) => Err(damaged(fault)),
        (None, _) => Err(damaged(&SavedGameError::NoVersion)),
        _ if games.next().is_some() => Err(damaged(&SavedGameError::ManyGames)),
        // A file that was cut short between two moves would else pass for a shorter game.
        _ if !replayed.record.is_closed => Err(damaged(&SavedGameError::CutShort)),
        _ => Ok(Session::of_record(replayed)),
    }
}
