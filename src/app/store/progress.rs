//! The lessons and puzzles that the user has solved, and those to be tried again.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use ugolki_core::message::{ToMessage, errors};
use ugolki_files::StoreError;

use super::{Locked, Store, Unreadable};

const FILE: &str = "progress.json";
const FORMAT: u32 = 1;

/// What the file of progress holds. Exercises are named by their ids.
#[derive(Debug, Default, Deserialize, Serialize)]
pub struct Progress {
    solved: BTreeSet<String>,
    /// The exercises whose last try had a wrong move in it, or one that was shown.
    #[serde(default)]
    failed: BTreeSet<String>,
    /// The user's own mistakes, with the oldest first.
    #[serde(default)]
    pub mistakes: Vec<Mistake>,
}

/// A puzzle that is made of a user's own move.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Mistake {
    pub id: String,
    /// The rules and the game before it, as a request names them.
    pub line: Map<String, Value>,
    pub played: String,
    /// The date of its game.
    pub date: Option<String>,
    pub move_number: u32,
}

errors! {
    #[derive(Debug)]
    enum ProgressError {
        NoList { detail: String } = "not-progress": "it is no list of solved exercises: {detail}",
    }
}

/// Reads only the version of the file, whatever else it holds.
#[derive(Deserialize)]
struct Versioned {
    format: u32,
}

impl Progress {
    pub fn load(store: &Store) -> Result<Self, StoreError> {
        Self::read(&store.lock()?)
    }

    pub fn has_solved(&self, id: &str) -> bool {
        self.solved.contains(id)
    }

    pub fn has_failed(&self, id: &str) -> bool {
        self.failed.contains(id)
    }

    /// Changes what the file holds now, so that another window's progress is kept.
    pub fn change(store: &Store, change: impl FnOnce(&mut Self)) -> Result<(), StoreError> {
        let folder = store.lock()?;
        let mut progress = Self::read(&folder)?;
        change(&mut progress);
        let mut fields = json!(progress);
        fields["format"] = FORMAT.into();
        folder.save(FILE, format!("{fields:#}\n").as_bytes())
    }

    /// Records a try. A solved exercise stays solved, and looking at it again does not fail it.
    pub fn note(&mut self, id: &str, is_solved: bool, has_failed: bool) {
        let is_open = self.failed.remove(id) || !self.has_solved(id);
        if has_failed && is_open {
            self.failed.insert(id.into());
        }
        if is_solved {
            self.solved.insert(id.into());
        }
    }

    pub fn add_mistake(&mut self, mistake: Mistake) {
        if self.mistakes.iter().all(|known| known.id != mistake.id) {
            self.mistakes.push(mistake);
        }
    }

    /// Merges in the progress of a backup.
    pub fn absorb(&mut self, other: Self) {
        self.failed.extend(other.failed.into_iter().filter(|id| !self.solved.contains(id)));
        self.solved.extend(other.solved);
        for mistake in other.mistakes {
            self.add_mistake(mistake);
        }
    }

    fn read(folder: &Locked) -> Result<Self, StoreError> {
        let damaged = |error: serde_json::Error| {
            Unreadable::Damaged(ProgressError::NoList { detail: error.to_string() }.message())
        };
        let parse = |bytes: &[u8]| match serde_json::from_slice(bytes).map_err(damaged)? {
            Versioned { format } if format > FORMAT => Err(Unreadable::Newer(format)),
            _ => serde_json::from_slice(bytes).map_err(damaged),
        };
        Ok(folder.load(FILE, parse)?.unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, thread};

    use super::*;
    use ugolki_files::Folder;

    fn mark_solved(store: &Store, id: &str) -> Result<(), StoreError> {
        Progress::change(store, |progress| progress.note(id, true, false))
    }

    #[test]
    fn windows_that_write_at_once_keep_each_others_progress() {
        let home = tempfile::tempdir().unwrap();
        let open = || Store::new(Folder::at(home.path().into()));
        thread::scope(|scope| {
            for window in 0..8 {
                scope.spawn(move || mark_solved(&open(), &window.to_string()).unwrap());
            }
        });
        assert_eq!(Progress::load(&open()).unwrap().solved.len(), 8);
    }

    #[test]
    fn each_damaged_file_is_reported_and_kept() {
        let home = tempfile::tempdir().unwrap();
        let store = Store::new(Folder::at(home.path().into()));
        for contents in ["{\"format\": 1, \"sol", "nonsense"] {
            fs::write(home.path().join(FILE), contents).unwrap();
            mark_solved(&store, "step").unwrap();
            assert_eq!(fs::read_to_string(&store.take_damage()[0].kept_as).unwrap(), contents);
        }
        assert!(home.path().join("progress.json.damaged-2").exists());
    }

    #[test]
    fn a_newer_format_is_left_alone() {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join(FILE), "{\"format\": 2}").unwrap();
        let refusal = mark_solved(&Store::new(Folder::at(home.path().into())), "step").unwrap_err();
        assert!(matches!(refusal, StoreError::Newer { format: 2, .. }));
        assert_eq!(fs::read_to_string(home.path().join(FILE)).unwrap(), "{\"format\": 2}");
    }
}
