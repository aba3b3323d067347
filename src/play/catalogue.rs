//! What a list shows of each saved game, kept in one file so that listing reads no game twice.
//!
//! It is only a cache. A row counts while its game's file has the same stamp, so games that another
//! program has added, changed or deleted are noticed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{PlayError, SavedGames, Seat, Session, saved::Place};
use crate::{
    rules::{Color, excerpt},
    store::{Locked, Stamp},
};

/// Rows of another shape get a file with another number.
const FILE: &str = "catalogue-1.jsonl";
const MOST_OUTDATED_ROWS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Shelf {
    Own,
    Imported,
    Removed,
}

#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Entry {
    pub id: u64,
    pub shelf: Shelf,
    pub variant: String,
    pub seats: [Seat; 2],
    pub date: Option<String>,
    pub event: Option<String>,
    pub round: Option<String>,
    pub plies: usize,
    /// With White's points first; `None` if the game is unfinished.
    pub result: Option<String>,
    pub(super) fingerprint: u64,
}

impl Entry {
    pub fn of(id: u64, session: &Session) -> Self {
        let [date, event, round] = ["Date", "Event", "Round"].map(|name| session.tag(name).map(excerpt));
        Self {
            id,
            shelf: if session.is_imported() { Shelf::Imported } else { Shelf::Own },
            variant: session.game().variant().to_string(),
            seats: Color::BOTH.map(|color| session.seat(color)),
            date,
            event,
            round,
            plies: session.game().plies(),
            result: session.ending().map(|_| session.result().to_string()),
            fingerprint: session.fingerprint(),
        }
    }
}

impl SavedGames<'_> {
    /// Visits every game, in no order, and returns why the rest cannot be read.
    pub fn each(self, mut visit: impl FnMut(Entry)) -> Result<Vec<PlayError>, PlayError> {
        let folder = self.0.lock()?;
        let (mut files, mut unreadable) = (BTreeMap::new(), Vec::new());
        for place in Place::all(&folder)? {
            match Stamp::of(&self.0.path(&place.file_name())) {
                Ok(stamp) => drop(files.insert(place.id, (place, stamp))),
                Err(error) => unreadable.push(error.into()),
            }
        }
        let mut visit = |place: Place, entry: Entry| {
            visit(if place.is_removed { Entry { shelf: Shelf::Removed, ..entry } } else { entry });
        };
        let (mut unlisted, mut outdated) = (files.clone(), 0);
        for (stamp, entry) in folder.rows::<(Stamp, Entry)>(FILE) {
            match take_current(&mut unlisted, stamp, &entry) {
                Some(place) => visit(place, entry),
                None => outdated += 1,
            }
        }
        if outdated > MOST_OUTDATED_ROWS {
            let rows = folder.rows::<(Stamp, Entry)>(FILE);
            let current = rows.filter(|(stamp, entry)| take_current(&mut files, *stamp, entry).is_some());
            folder.write_rows(FILE, current)?;
        }
        for (place, _) in unlisted.into_values() {
            match place.read(&folder) {
                Ok(session) => visit(place, self.enter(&folder, place, Entry::of(place.id, &session))?),
                // It has been set aside, which the store reports.
                Err(PlayError::NoSuchGame(_)) => {}
                Err(error) => unreadable.push(error),
            }
        }
        Ok(unreadable)
    }

    /// Adds a row for the file as it is now.
    pub(super) fn enter(self, folder: &Locked, place: Place, entry: Entry) -> Result<Entry, PlayError> {
        folder.add_row(FILE, &(Stamp::of(&self.0.path(&place.file_name()))?, &entry))?;
        Ok(entry)
    }
}

/// Strikes a row's file off, if the row is true of it.
fn take_current(files: &mut BTreeMap<u64, (Place, Stamp)>, stamp: Stamp, entry: &Entry) -> Option<Place> {
    files.get(&entry.id).filter(|(_, now)| *now == stamp)?;
    files.remove(&entry.id).map(|(place, _)| place)
}
