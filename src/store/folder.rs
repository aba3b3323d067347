//! The data folder, shared by every terminal and page of one user.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, BufWriter, ErrorKind, Write},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use serde::{Serialize, de::DeserializeOwned};

use super::{
    StoreError, data_folder,
    files::{free_name, replace},
    write_atomically,
};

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

    /// Much quicker, for what can be made again if the power fails.
    #[cfg(feature = "serve")]
    pub fn write_unsynced(&self, name: &str, bytes: &[u8]) -> Result<(), StoreError> {
        replace(&self.store.path(name), |file| file.write_all(bytes))
    }

    /// A file that has the new name already is copied first.
    #[cfg(feature = "serve")]
    pub fn rename(&self, name: &str, new_name: &str) -> Result<(), StoreError> {
        if self.store.path(new_name).exists() {
            self.keep_original(new_name)?;
        }
        let path = self.store.path(name);
        fs::rename(&path, self.store.path(new_name)).map_err(StoreError::io("move", &path))
    }

    /// The rows of a cache, which has one JSON value a line. Those that cannot be read are left out.
    pub fn rows<T: DeserializeOwned>(&self, name: &str) -> impl Iterator<Item = T> + use<T> {
        let file = File::open(self.store.path(name)).into_iter();
        let lines = file.flat_map(|file| BufReader::new(file).split(b'\n').map_while(Result::ok));
        lines.filter_map(|line| serde_json::from_slice(&line).ok())
    }

    pub fn add_row(&self, name: &str, row: &impl Serialize) -> Result<(), StoreError> {
        let path = self.store.path(name);
        // The line break comes first, to close a row that a crash has cut short.
        let add = || {
            let line = format!("\n{}", serde_json::to_string(row)?);
            File::options().create(true).append(true).open(&path)?.write_all(line.as_bytes())
        };
        add().map_err(StoreError::io("write", &path))
    }

    pub fn write_rows(&self, name: &str, mut rows: impl Iterator<Item: Serialize>) -> Result<(), StoreError> {
        replace(&self.store.path(name), |file| {
            let mut file = BufWriter::new(file);
            rows.try_for_each(|row| writeln!(file, "{}", serde_json::to_string(&row)?))?;
            file.flush()
        })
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
