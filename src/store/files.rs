//! Where the data lives, and how a file is replaced.

use std::{
    env,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("there is no home folder to keep data in; set UGOLKI_HOME")]
    NoFolder,
    #[error("cannot {action} {}: {cause}", path.display())]
    Io { action: &'static str, path: PathBuf, cause: io::Error },
    #[error("{} was written by a newer ugolki (format {format}), and is left as it is", path.display())]
    Newer { path: PathBuf, format: u32 },
}

impl StoreError {
    pub(super) fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { action, path: path.into(), cause }
    }
}

/// `UGOLKI_HOME`, or else `ugolki` in the system's folder for users' data. It may not exist yet.
pub(crate) fn data_folder() -> Result<PathBuf, StoreError> {
    match env::var_os("UGOLKI_HOME").filter(|home| !home.is_empty()) {
        Some(home) => Ok(home.into()),
        None => Ok(etcetera::choose_base_strategy().or(Err(StoreError::NoFolder))?.data_dir().join("ugolki")),
    }
}

/// Replaces a file, making its folders first. A reader, even after a crash, sees the old or the new.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    replace(path, |file| file.write_all(bytes).and_then(|()| file.sync_all()))
}

/// The same, from what `fill` writes. Unless that syncs the file, a power cut may leave it empty.
pub(super) fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), StoreError> {
    let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let write = || {
        fs::create_dir_all(folder)?;
        let mut draft = NamedTempFile::new_in(folder)?;
        fill(draft.as_file_mut())?;
        draft.persist(path)?;
        Ok(())
    };
    write().map_err(StoreError::io("write", path))
}

/// `path` with `.kind-N` after it, for the first N that is not taken.
pub(super) fn free_name(path: &Path, kind: &str) -> PathBuf {
    let numbered = |number: u32| {
        let mut name = path.as_os_str().to_owned();
        name.push(format!(".{kind}-{number}"));
        PathBuf::from(name)
    };
    numbered((1..).find(|&number| !numbered(number).exists()).unwrap_or(0))
}

/// A file's length and the time of its last change, which show whether it is still the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct Stamp(u64, u64);

impl Stamp {
    pub fn of(path: &Path) -> Result<Self, StoreError> {
        let read = || {
            let file = fs::metadata(path)?;
            let changed = file.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
            Ok(Self(file.len(), changed.as_nanos() as u64))
        };
        read().map_err(StoreError::io("read", path))
    }
}
