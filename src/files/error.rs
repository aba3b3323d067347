//! Why something could not be read or kept.

use std::{
    io,
    path::{Path, PathBuf},
};

use ugolki_core::message::errors;

errors! {
    #[derive(Debug)]
    pub enum StoreError {
        NoFolder = "no-home": "there is no home folder to keep data in; set UGOLKI_HOME",
        Read { path: PathBuf, cause: io::Error } = "cannot-read": "cannot read {path}: {cause}",
        Write { path: PathBuf, cause: io::Error } = "cannot-write": "cannot write {path}: {cause}",
        Exists { path: PathBuf } = "file-exists": "{path} exists already",
        InUse { path: PathBuf } = "file-in-use": "a running match or analysis is writing to {path}",
        Newer { path: PathBuf, format: u32 } = "newer":
            "{path} was written by a newer ugolki (format {format}), and is left as it is",
    }
}

impl StoreError {
    pub fn reading(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Read { path: path.into(), cause }
    }

    pub fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Write { path: path.into(), cause }
    }
}
