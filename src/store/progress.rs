//! The lessons and puzzles that the user has solved.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::json;

use super::{Locked, Store, StoreError, Unreadable};
use crate::rules::{Worded, errors};

const FILE: &str = "progress.json";
const FORMAT: u32 = 1;

#[derive(Debug, Default, Deserialize)]
pub(crate) struct Progress {
    solved: BTreeSet<String>,
}

errors! {
    #[derive(Debug)]
    enum ProgressError {
        NoList { detail: String } = "not-progress",
    }
}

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

    /// Adds to what the file holds now, so that another window's progress is kept.
    pub fn mark_solved(store: &Store, id: &str) -> Result<(), StoreError> {
        let folder = store.lock()?;
        let mut solved = Self::read(&folder)?.solved;
        solved.insert(id.into());
        folder.save(FILE, format!("{:#}\n", json!({ "format": FORMAT, "solved": solved })).as_bytes())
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
    use crate::store::Folder;

    #[test]
    fn windows_that_write_at_once_keep_each_others_progress() {
        let home = tempfile::tempdir().unwrap();
        let open = || Store::new(Folder::at(home.path().into()));
        thread::scope(|scope| {
            for window in 0..8 {
                scope.spawn(move || Progress::mark_solved(&open(), &window.to_string()).unwrap());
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
            Progress::mark_solved(&store, "step").unwrap();
            assert_eq!(fs::read_to_string(&store.take_damage()[0].kept_as).unwrap(), contents);
        }
        assert!(home.path().join("progress.json.damaged-2").exists());
    }

    #[test]
    fn a_newer_format_is_left_alone() {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join(FILE), "{\"format\": 2}").unwrap();
        let refusal = Progress::mark_solved(&Store::new(Folder::at(home.path().into())), "step").unwrap_err();
        assert!(matches!(refusal, StoreError::Newer { format: 2, .. }));
        assert_eq!(fs::read_to_string(home.path().join(FILE)).unwrap(), "{\"format\": 2}");
    }
}
