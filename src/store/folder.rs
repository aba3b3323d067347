//! The data folder, shared by every terminal and page of one user.

use std::{
    fs::{self, File},
    io::ErrorKind,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use super::{StoreError, data_folder, write_atomically};

/// Why a file's contents cannot be used.
pub(crate) enum Unreadable {
    Damaged(String),
    /// The file's format version is above ours.
    Newer(u32),
}

/// A damaged file that was set aside.
#[derive(Clone, Debug)]
pub(crate) struct Damage {
    pub kept_as: PathBuf,
    pub cause: String,
}

pub(crate) struct Store {
    folder: PathBuf,
    unreported: Mutex<Vec<Damage>>,
}

/// Holds other threads and processes off until it is dropped. Files change only through it.
pub(crate) struct Locked<'a> {
    store: &'a Store,
    _lock: File,
}

impl Store {
    pub fn open() -> Result<Self, StoreError> {
        data_folder().map(Self::at)
    }

    pub fn at(folder: PathBuf) -> Self {
        Self { folder, unreported: Mutex::default() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub fn lock(&self) -> Result<Locked<'_>, StoreError> {
        let path = self.path("lock");
        let take = || {
            fs::create_dir_all(&self.folder)?;
            // Windows cannot lock a file that is open only for appending.
            let lock = File::options().create(true).write(true).truncate(false).open(&path)?;
            lock.lock().map(|()| lock)
        };
        Ok(Locked { store: self, _lock: take().map_err(StoreError::io("lock", &path))? })
    }

    /// The damaged files met since the last call.
    pub fn take_damage(&self) -> Vec<Damage> {
        std::mem::take(&mut self.unreported.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Locked<'_> {
    /// `None` if the file is missing, or is damaged and has now been set aside.
    pub fn read<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&[u8]) -> Result<T, Unreadable>,
    ) -> Result<Option<T>, StoreError> {
        let path = self.store.path(name);
        let bytes = match fs::read(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
            other => other.map_err(StoreError::io("read", &path))?,
        };
        match parse(&bytes) {
            Ok(value) => Ok(Some(value)),
            Err(Unreadable::Newer(format)) => Err(StoreError::Newer { path, format }),
            Err(Unreadable::Damaged(cause)) => self.set_aside(&path, cause).map(|()| None),
        }
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<(), StoreError> {
        write_atomically(&self.store.path(name), bytes)
    }

    /// Copies a file that holds more than the next write will keep.
    pub fn keep_original(&self, name: &str) -> Result<(), StoreError> {
        let path = self.store.path(name);
        write_atomically(
            &free_name(&path, "original"),
            &fs::read(&path).map_err(StoreError::io("read", &path))?,
        )
    }

    /// The names of the files in a subfolder, in no order.
    pub fn list(&self, subfolder: &str) -> Result<Vec<String>, StoreError> {
        let path = self.store.path(subfolder);
        match fs::read_dir(&path) {
            Ok(files) => Ok(files.flatten().filter_map(|file| file.file_name().into_string().ok()).collect()),
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            Err(cause) => Err(StoreError::io("read", &path)(cause)),
        }
    }

    fn set_aside(&self, path: &Path, cause: String) -> Result<(), StoreError> {
        let kept_as = free_name(path, "damaged");
        fs::rename(path, &kept_as).map_err(StoreError::io("set aside", path))?;
        self.store.unreported.lock().unwrap_or_else(PoisonError::into_inner).push(Damage { kept_as, cause });
        Ok(())
    }
}

/// `path` with `.kind-N` after it, for the first N that is not taken.
fn free_name(path: &Path, kind: &str) -> PathBuf {
    let numbered = |number: u32| {
        let mut name = path.as_os_str().to_owned();
        name.push(format!(".{kind}-{number}"));
        PathBuf::from(name)
    };
    numbered((1..).find(|&number| !numbered(number).exists()).unwrap_or(0))
}
