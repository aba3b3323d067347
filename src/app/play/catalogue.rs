//! What a list shows of each saved game, kept in one file so that listing reads no game twice.
//!
//! It is only a cache. A row counts while its game's file has the same stamp, so games that another
//! program has added, changed or deleted are noticed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;
use ugolki_core::{excerpt::excerpt, rules::Color};
use ugolki_files::{Stamp, StoreError};

use super::{PlayError, SavedGames, Seat, Session, saved::Place};
use crate::store::Locked;

const FILE: &str = "catalogue-1.jsonl";
/// Begins each row. It rises when an entry comes to mean something else, so that the older rows are made again.
const SHAPE: u32 = 3;
const MOST_OUTDATED_ROWS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Shelf {
    Own,
    Imported,
    Studies,
    Removed,
}

#[derive(Debug, Deserialize, Serialize)]
pub struct GameSummary {
    pub id: u64,
    pub shelf: Shelf,
    /// Also when it has been removed.
    pub is_study: bool,
    pub variant: String,
    pub seats: [Seat; 2],
    pub date: Option<String>,
    pub time: Option<String>,
    pub event: Option<String>,
    pub round: Option<String>,
    pub plies: usize,
    /// With White's points first; `None` if the game is unfinished.
    pub result: Option<String>,
    pub fingerprint: u64,
}

impl GameSummary {
    pub fn of(id: u64, session: &Session) -> Self {
        let [date, time, event, round] =
            ["Date", "Time", "Event", "Round"].map(|name| session.tag(name).map(excerpt));
        let double_forfeit = session.record.double_forfeit().map(String::from);
        Self {
            id,
            shelf: session.shelf(),
            is_study: session.shelf() == Shelf::Studies,
            variant: session.game().variant().to_string(),
            seats: Color::BOTH.map(|color| session.seat(color)),
            date,
            time,
            event,
            round,
            plies: session.game().plies(),
            result: double_forfeit.or(session.ending().map(|_| session.result().to_string())),
            fingerprint: session.fingerprint(),
        }
    }

    /// Adds a row for its file as that is now.
    pub(super) fn enter(&self, folder: &Locked, place: Place) -> Result<(), StoreError> {
        // The line break comes first, to close a row that a crash has cut short.
        folder
            .append(FILE, format!("\n{}", json!((SHAPE, folder.stamp(&place.file_name())?, self))).as_bytes())
    }
}

impl SavedGames<'_> {
    /// Visits every game, in no order, and returns why the rest cannot be read.
    pub fn each(self, mut visit: impl FnMut(GameSummary)) -> Result<Vec<PlayError>, PlayError> {
        let folder = self.0.lock()?;
        let mut files = BTreeMap::new();
        let mut unreadable = Vec::new();
        for place in Place::all(&folder)? {
            match folder.stamp(&place.file_name()) {
                Ok(stamp) => files.extend(stamp.map(|stamp| (place.id, (place, stamp)))),
                Err(error) => unreadable.push(error.into()),
            }
        }
        let mut visit = |place: Place, entry: GameSummary| {
            visit(if place.is_removed { GameSummary { shelf: Shelf::Removed, ..entry } } else { entry });
        };
        let catalogue = folder.read(FILE)?.unwrap_or_default();
        let mut current = Vec::new();
        let mut outdated = 0;
        for row in catalogue.split(|&byte| byte == b'\n').filter(|row| !row.is_empty()) {
            match serde_json::from_slice::<(u32, Stamp, GameSummary)>(row) {
                Ok((SHAPE, stamp, entry)) if files.get(&entry.id).is_some_and(|&(_, now)| now == stamp) => {
                    for ((place, _), entry) in files.remove(&entry.id).into_iter().zip([entry]) {
                        visit(place, entry);
                    }
                    current.push(row);
                }
                _ => outdated += 1,
            }
        }
        if outdated > MOST_OUTDATED_ROWS {
            folder.save(FILE, &current.join(&b'\n'))?;
        }
        for (place, _) in files.into_values() {
            match place.read(&folder) {
                Ok(session) => {
                    let entry = GameSummary::of(place.id, &session);
                    entry.enter(&folder, place)?;
                    visit(place, entry);
                }
                // It has been set aside, which the store reports.
                Err(PlayError::NoSuchGame { .. }) => {}
                Err(error) => unreadable.push(error),
            }
        }
        Ok(unreadable)
    }
}
