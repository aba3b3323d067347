//! What keeps the user's files: a folder, or a browser.

use std::{any::Any, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::StoreError;

/// Two numbers that change whenever a file does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Stamp(pub u64, pub u64);

/// A place for the user's files. A file's name may begin with one folder, as in `games/1.pdn`.
pub trait Storage: Send + Sync {
    /// Where a file is, as a message shows it.
    fn path(&self, name: &str) -> PathBuf;

    /// Holds off other threads and programs that ask for the same lock, until the answer is dropped.
    fn lock(&self, name: &str) -> Result<Box<dyn Any>, StoreError>;

    /// Gives `None` if there is no such file, as [`Self::stamp`] does.
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, StoreError>;

    fn stamp(&self, name: &str) -> Result<Option<Stamp>, StoreError>;

    /// The names within a folder, in no order.
    fn list(&self, folder: &str) -> Result<Vec<String>, StoreError>;

    /// Replaces files of one folder, each as a whole and in a way that outlasts a power cut.
    fn write(&self, files: &[(&str, &[u8])]) -> Result<(), StoreError>;

    /// Does not wait for the disk, so it is only for data that can be made again.
    fn append(&self, name: &str, bytes: &[u8]) -> Result<(), StoreError>;

    fn rename(&self, name: &str, new_name: &str) -> Result<(), StoreError>;
}
