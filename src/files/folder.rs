//! The data folder, shared by every terminal and page of one user.

use std::{
    any::Any,
    collections::HashSet,
    fs,
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
    time::UNIX_EPOCH,
};

use ugolki_core::engine::data_folder;

use super::{Claim, Draft, Stamp, Storage, StoreError, draft::sync_folder_of, part, private, retry};

/// What an earlier release, or a copy from a backup, may have left open to other users. The folder itself may
/// hold more than ours, and so is left as its owner made it.
const OWN_NAMES: [&str; 7] =
    ["games", "reviews", "tables", "catalogue-1.jsonl", "progress.json", "lock", "token"];

pub struct Folder {
    root: PathBuf,
    /// The folders whose abandoned drafts have been cleared away. A library is too large to list at each save.
    cleared: Mutex<HashSet<PathBuf>>,
}

impl Folder {
    /// The user's data folder, which may not exist yet.
    pub fn of_user() -> Result<Self, StoreError> {
        data_folder().map(Self::at).ok_or(StoreError::NoFolder)
    }

    pub fn at(path: PathBuf) -> Self {
        for name in OWN_NAMES {
            private::close_to_others(&path.join(name));
        }
        Self { root: path, cleared: Mutex::default() }
    }

    /// The path of a file that is about to be written. Its folder is made, and cleared of abandoned drafts.
    pub fn make_way_for(&self, name: &str) -> Result<PathBuf, StoreError> {
        let path = self.path(name);
        let folder = path.parent().unwrap_or(&self.root);
        private::make_folder(folder).map_err(StoreError::writing(&path))?;
        if self.cleared.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.into()) {
            part::clear_away(folder, None);
        }
        Ok(path)
    }

    /// Calls `read` on a file, and gives `None` if there is no such file.
    fn if_present<T>(
        &self,
        name: &str,
        read: impl Fn(&Path) -> io::Result<T>,
    ) -> Result<Option<T>, StoreError> {
        let path = self.path(name);
        match retry::while_held(|| read(&path)) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
            other => other.map(Some).map_err(StoreError::reading(&path)),
        }
    }
}

impl Storage for Folder {
    fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    fn lock(&self, name: &str) -> Result<Box<dyn Any>, StoreError> {
        let path = self.make_way_for(name)?;
        // Windows cannot lock a file that is open only for appending.
        let opened =
            retry::while_held(|| private::options().create(true).write(true).truncate(false).open(&path));
        let file = opened.map_err(StoreError::writing(&path))?;
        file.lock().map_err(StoreError::writing(&path))?;
        Ok(Box::new(file))
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, StoreError> {
        self.if_present(name, |path| fs::read(path))
    }

    fn stamp(&self, name: &str) -> Result<Option<Stamp>, StoreError> {
        self.if_present(name, stamp_of)
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, StoreError> {
        let Some(files) = self.if_present(folder, |path| fs::read_dir(path))? else { return Ok(Vec::new()) };
        let mut names = Vec::new();
        for file in files.flatten() {
            match file.file_name().into_string() {
                Ok(name) if part::is_draft(&name) => part::remove_if_abandoned(&file.path()),
                Ok(name) => names.push(name),
                Err(_) => {}
            }
        }
        Ok(names)
    }

    fn write(&self, files: &[(&str, &[u8])]) -> Result<(), StoreError> {
        let mut drafts = Vec::new();
        for (name, bytes) in files {
            drafts.push(Draft::with(&self.make_way_for(name)?, Claim::Private, bytes)?);
        }
        Draft::commit_all(drafts)
    }

    fn append(&self, name: &str, bytes: &[u8]) -> Result<(), StoreError> {
        let path = self.make_way_for(name)?;
        let opened = retry::while_held(|| private::options().create(true).append(true).open(&path));
        opened.and_then(|mut file| file.write_all(bytes)).map_err(StoreError::writing(&path))
    }

    fn rename(&self, name: &str, new_name: &str) -> Result<(), StoreError> {
        let path = self.path(new_name);
        retry::while_held(|| fs::rename(self.path(name), &path))
            .and_then(|()| sync_folder_of(&path))
            .map_err(StoreError::writing(&path))
    }
}

/// A file's length, and the time of its last change.
pub fn stamp_of(path: &Path) -> io::Result<Stamp> {
    let file = fs::metadata(path)?;
    let modified = file.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
    Ok(Stamp(file.len(), modified.as_nanos() as u64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_killed_import_left_is_cleared_away_by_a_listing_or_a_save() {
        let home = tempfile::tempdir().unwrap();
        let left = home.path().join("games/.17.pdn.a1B2c3.part");
        fs::create_dir(home.path().join("games")).unwrap();
        let folder = Folder::at(home.path().into());
        fs::write(&left, "half").unwrap();
        assert!(folder.list("games").unwrap().is_empty());
        assert!(!left.exists());
        fs::write(&left, "half").unwrap();
        folder.write(&[("games/18.pdn", b"*")]).unwrap();
        assert!(!left.exists());
    }
}
