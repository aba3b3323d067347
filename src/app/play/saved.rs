//! The user's games: one numbered PDN file each. The file is the only copy, so every window agrees.

use std::path::PathBuf;

use ugolki_core::{
    message::ToMessage,
    record::{Assumed, FORMAT_TAG, Games, Reader, TextLines},
};
use ugolki_files::StoreError;
use web_time::UNIX_EPOCH;

use super::{Identity, PlayError, Session, Shelf, error::SavedGameError};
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
        GamePath::of(id).read(&self.0.lock()?)
    }

    pub(crate) fn load_even_if_removed(self, id: u64) -> Result<Session, PlayError> {
        let folder = self.0.lock()?;
        GamePath { id, is_removed: !folder.has(&GamePath::of(id).file_name()) }.read(&folder)
    }

    /// Runs the game's clock, makes a change and saves it, all under the lock. If that would erase more
    /// than a player's own bare moves, the game as it was is saved under a new number first.
    pub fn update(
        self,
        id: u64,
        change: impl FnOnce(&mut Session) -> Result<(), PlayError>,
    ) -> Result<Session, PlayError> {
        let folder = self.0.lock()?;
        let path = GamePath::of(id);
        let before = path.read(&folder)?;
        let mut session = before.clone();
        session.attend(UNIX_EPOCH.elapsed().unwrap_or_default());
        let outcome = change(&mut session);
        let state = |session: &Session| (session.game.plies(), session.ending());
        let has_changed = state(&session) != state(&before);
        if has_changed || session.clock_is_running() {
            let needs_copy = has_changed && before.has_more_to_lose_than(&session);
            if needs_copy {
                session.shelve(Shelf::Own);
                session.record.own_result = None;
                session.identify(Identity::random());
            } else {
                session.succeed(&before);
            }
            // The text is made first, so that a change that cannot be saved leaves no copies.
            let text = file_text(&session)?;
            session.original = if needs_copy { Some(add(&folder, &before)?) } else { None };
            path.replace(&folder, &before, &text)?;
        }
        outcome?;
        Ok(session)
    }

    /// Saves a study over the one with this number, and says whether it has. That one must be as it was `seen`, by
    /// its fingerprint, or have the same contents already.
    pub(crate) fn save_over(self, id: u64, mut study: Session, seen: Option<u64>) -> Result<bool, PlayError> {
        let folder = self.0.lock()?;
        let path = GamePath::of(id);
        let saved = path.read(&folder)?;
        if saved.fingerprint() == study.fingerprint() {
            return Ok(true);
        }
        if Some(saved.fingerprint()) != seen {
            return Ok(false);
        }
        study.succeed(&saved);
        path.replace(&folder, &saved, &file_text(&study)?)?;
        Ok(true)
    }

    /// Gives each game's number and the text of its file, in order, with whether it has been removed.
    pub fn each_text(self, mut visit: impl FnMut(u64, String, bool)) -> Result<(), PlayError> {
        let folder = self.0.lock()?;
        let mut paths = GamePath::all(&folder)?;
        paths.sort_by_key(|path| path.id);
        for path in paths {
            // A damaged file is set aside, which the store reports.
            if let Some(file) = folder.load(&path.file_name(), GameFile::read)? {
                visit(path.id, file.text, path.is_removed);
            }
        }
        Ok(())
    }

    pub fn path(self, id: u64) -> PathBuf {
        self.0.path(&GamePath::of(id).file_name())
    }

    /// Removes a game, or brings it back. Either may be asked for twice.
    pub fn set_removed(self, id: u64, is_removed: bool) -> Result<(), PlayError> {
        let folder = self.0.lock()?;
        let from = GamePath { id, is_removed: !is_removed }.file_name();
        let to = GamePath { id, is_removed }.file_name();
        if folder.has(&from) {
            folder.keep_original(&to)?;
            folder.rename(&from, &to)?;
        } else if !folder.has(&to) {
            return Err(PlayError::NoSuchGame { id });
        }
        Ok(())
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

/// Decodes a game's file, which an editor may have saved in an encoding other than UTF-8.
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
pub(super) struct GamePath {
    pub id: u64,
    pub is_removed: bool,
}

impl GamePath {
    pub fn of(id: u64) -> Self {
        Self { id, is_removed: false }
    }

    /// Lists the files of all games, with the removed ones first.
    pub fn all(folder: &Locked) -> Result<Vec<Self>, StoreError> {
        let read = |name: &String| {
            let path = Self { id: number(name)?, is_removed: name.ends_with(REMOVED) };
            (path.file_name().strip_prefix(FOLDER)?[1..] == *name).then_some(path)
        };
        let mut paths: Vec<Self> = folder.list(FOLDER)?.iter().filter_map(read).collect();
        paths.sort_unstable_by_key(|path| !path.is_removed);
        Ok(paths)
    }

    /// The path of a new game. Files that were removed or set aside keep their numbers.
    pub fn next(folder: &Locked) -> Result<Self, StoreError> {
        let highest = folder.list(FOLDER)?.iter().filter_map(|name| number(name)).max();
        Ok(Self::of(highest.unwrap_or(0) + 1))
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

    /// Saves `text` over the file of `session`. That is copied first if someone has edited it by hand, since saving
    /// would drop a title, and reword side lines.
    pub fn replace(self, folder: &Locked, session: &Session, text: &str) -> Result<(), PlayError> {
        let name = self.file_name();
        let record = &session.record;
        if !record.title.is_empty() || record.moves.iter().any(|mv| !mv.side_lines.is_empty()) {
            let is_ours = |bytes: &[u8]| Ok(file_text(session).is_ok_and(|text| text.as_bytes() == bytes));
            if folder.load(&name, is_ours)? == Some(false) {
                folder.keep_original(&name)?;
            }
        }
        Ok(folder.save(&name, text.as_bytes())?)
    }
}

fn number(name: &str) -> Option<u64> {
    name.split('.').next()?.parse::<u32>().ok().map(u64::from)
}

fn add(folder: &Locked, session: &Session) -> Result<u64, PlayError> {
    let path = GamePath::next(folder)?;
    folder.save(&path.file_name(), file_text(session)?.as_bytes())?;
    Ok(path.id)
}

/// The text of a game's file. Fails if it could not be read back, since our own tags and UTF-8 can take it
/// past a limit.
pub(super) fn file_text(session: &Session) -> Result<String, PlayError> {
    let mut record = session.to_record();
    record.set_tag(FORMAT_TAG, FORMAT);
    let text = record.to_string();
    let fault = Reader::new(text.as_bytes()).flatten().find_map(|record| record.fault);
    match fault {
        Some(fault) => Err(PlayError::Unsavable { cause: fault.cause.into() }),
        None => Ok(text),
    }
}

fn parse(bytes: &[u8]) -> Result<Session, Unreadable> {
    let damaged = |cause: &dyn ToMessage| Unreadable::Damaged(cause.message());
    let mut games = Games::new(bytes, Assumed::default());
    let replayed = games.next().ok_or_else(|| damaged(&SavedGameError::NoGame))?;
    let replayed =
        replayed.map_err(|error| damaged(&error.downcast().unwrap_or(SavedGameError::NoGame.message())))?;
    let format: Option<u32> = replayed.record.tag(FORMAT_TAG).and_then(|format| format.parse().ok());
    if let Some(format) = format
        && format > FORMAT
    {
        return Err(Unreadable::Newer(format));
    }
    if let Some(fault) = &replayed.fault {
        return Err(damaged(fault));
    }
    if format.is_none() {
        return Err(damaged(&SavedGameError::NoVersion));
    }
    if games.next().is_some() {
        return Err(damaged(&SavedGameError::ManyGames));
    }
    // A file that was cut short between two moves would otherwise pass for a shorter game.
    if !replayed.record.is_closed {
        return Err(damaged(&SavedGameError::CutShort));
    }
    Ok(Session::of_record(replayed))
}
