//! What a list shows of each saved game, kept in one file so that listing reads no game twice.
//!
//! It is only a cache. A row counts while its game's file has the same stamp, so games that another
//! program has added, changed or deleted are noticed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;
use ugolki_core::{excerpt::excerpt, rules::Color};
use ugolki_files::{Stamp, StoreError};

use super::{PlayError, SavedGames, Seat, Session, saved::GamePath};
use crate::store::Locked;

const FILE: &str = "catalogue-1.jsonl";
/// Each row begins with this. Raise it when a field changes its meaning, and the older rows are made again.
const ROW_VERSION: u32 = 4;
const MOST_OUTDATED_ROWS: usize = 100;

/// The part of the library in which a game is listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Shelf {
    Own,
    Imported,
    Studies,
    Removed,
}

/// What a list shows of one saved game.
#[derive(Debug, Deserialize, Serialize)]
pub struct GameSummary {
    pub id: u64,
    pub shelf: Shelf,
    /// This stays true after the study has been removed.
    pub is_study: bool,
    pub variant: String,
    pub seats: [Seat; 2],
    pub date: Option<String>,
    pub time: Option<String>,
    pub event: Option<String>,
    pub site: Option<String>,
    pub round: Option<String>,
    pub plies: usize,
    /// The result with White's points first, or `None` if the game is unfinished.
    pub result: Option<String>,
    pub fingerprint: u64,
}

impl GameSummary {
    pub fn of(id: u64, session: &Session) -> Self {
        let [date, time, event, site, round] =
            ["Date", "Time", "Event", "Site", "Round"].map(|name| session.tag(name).map(excerpt));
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
            site,
            round,
            plies: session.game().plies(),
            result: double_forfeit.or(session.ending().map(|_| session.result().to_string())),
            fingerprint: session.fingerprint(),
        }
    }

    /// Appends a row to the catalogue, with the present stamp of the game's file.
    pub(super) fn add_to_catalogue(&self, folder: &Locked, path: GamePath) -> Result<(), StoreError> {
        let stamp = folder.stamp(&path.file_name())?;
        let row = json!((ROW_VERSION, stamp, self));
        // The line break comes first, to close a row that a crash has cut short.
        folder.append(FILE, format!("\n{row}").as_bytes())
    }
}

impl SavedGames<'_> {
    /// Visits every game, in no order, and returns why the rest cannot be read.
    pub fn each(self, mut visit: impl FnMut(GameSummary)) -> Result<Vec<PlayError>, PlayError> {
        let folder = self.0.lock()?;
        let mut files = BTreeMap::new();
        let mut unreadable = Vec::new();
        for path in GamePath::all(&folder)? {
            match folder.stamp(&path.file_name()) {
                Ok(Some(stamp)) => {
                    files.insert(path.id, (path, stamp));
                }
                Ok(None) => {}
                Err(error) => unreadable.push(error.into()),
            }
        }
        let mut visit = |path: GamePath, summary: GameSummary| {
            visit(if path.is_removed { GameSummary { shelf: Shelf::Removed, ..summary } } else { summary });
        };
        let catalogue = folder.read(FILE)?.unwrap_or_default();
        let mut current = Vec::new();
        let mut outdated = 0;
        for row in catalogue.split(|&byte| byte == b'\n').filter(|row| !row.is_empty()) {
            if let Ok((ROW_VERSION, stamp, summary)) =
                serde_json::from_slice::<(u32, Stamp, GameSummary)>(row)
                && let Some(&(path, file_stamp)) = files.get(&summary.id)
                && file_stamp == stamp
            {
                files.remove(&summary.id);
                visit(path, summary);
                current.push(row);
            } else {
                outdated += 1;
            }
        }
        if outdated > MOST_OUTDATED_ROWS {
            folder.save(FILE, &current.join(&b'\n'))?;
        }
        // The files that are left have no current row.
        for (path, _) in files.into_values() {
            match path.read(&folder) {
                Ok(session) => {
                    let summary = GameSummary::of(path.id, &session);
                    summary.add_to_catalogue(&folder, path)?;
                    visit(path, summary);
                }
                // It has been set aside, which the store reports.
                Err(PlayError::NoSuchGame { .. }) => {}
                Err(error) => unreadable.push(error),
            }
        }
        Ok(unreadable)
    }
}
