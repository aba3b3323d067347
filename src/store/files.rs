//! Where the data lives, and how a file is replaced.

use std::{
    env, fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use etcetera::BaseStrategy;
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
    let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let write = || {
        fs::create_dir_all(folder)?;
        let mut draft = NamedTempFile::new_in(folder)?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        Ok(())
    };
    write().map_err(StoreError::io("write", path))
}
