//! Why something could not be read or kept.

use std::{
    io,
    path::{Path, PathBuf},
};

use crate::rules::{Message, errors};

errors! {
    #[derive(Debug)]
    pub(crate) enum StoreError {
        NoFolder = "no-home",
        Read { path: PathBuf, cause: io::Error } = "cannot-read",
        Write { path: PathBuf, cause: io::Error } = "cannot-write",
        Exists { path: PathBuf } = "file-exists",
        InUse { path: PathBuf } = "file-in-use",
        Newer { path: PathBuf, format: u32 } = "newer",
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

/// Why a file's contents cannot be used.
pub(crate) enum Unreadable {
    Damaged(Message),
    /// The file's format version is above ours.
    Newer(u32),
}
