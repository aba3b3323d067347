//! Reading and changing the user's files so that nothing is lost: under a lock, and with damaged ones set aside.

use std::{
    any::Any,
    ops::Deref,
    path::PathBuf,
    sync::{Mutex, PoisonError},
};

use ugolki_core::message::Message;
use ugolki_files::{Storage, StoreError};

/// Why a file's contents cannot be used.
pub enum Unreadable {
    Damaged(Message),
    /// The file's format version is above ours.
    Newer(u32),
}

/// A damaged file that was set aside.
#[derive(Clone, Debug)]
pub struct Damage {
    pub kept_as: PathBuf,
    pub cause: Message,
}

/// The user's files, in a folder or in a browser's storage.
pub struct Store {
    storage: Box<dyn Storage>,
    unreported: Mutex<Vec<Damage>>,
}

/// Holds other threads and processes off until it is dropped. Files change only through it.
pub struct Locked<'a> {
    store: &'a Store,
    _lock: Box<dyn Any>,
}

impl Store {
    pub fn new(storage: impl Storage + 'static) -> Self {
        Self { storage: Box::new(storage), unreported: Mutex::default() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.storage.path(name)
    }

    pub fn lock(&self) -> Result<Locked<'_>, StoreError> {
        Ok(Locked { store: self, _lock: self.storage.lock("lock")? })
    }

    /// Waits for other work of this name, which is too long to be done under the lock.
    pub fn take_turn(&self, work: &str) -> Result<Box<dyn Any>, StoreError> {
        self.storage.lock(&format!("lock-{work}"))
    }

    /// The damaged files met since the last call.
    pub fn take_damage(&self) -> Vec<Damage> {
        std::mem::take(&mut self.unreported.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Deref for Locked<'_> {
    type Target = dyn Storage;

    fn deref(&self) -> &Self::Target {
        self.store.storage.as_ref()
    }
}

impl Locked<'_> {
    /// Reads and parses a file. Returns `None` if it is missing, or is damaged and has now been set aside.
    pub fn load<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&[u8]) -> Result<T, Unreadable>,
    ) -> Result<Option<T>, StoreError> {
        match self.read(name)?.as_deref().map(parse).transpose() {
            Ok(value) => Ok(value),
            Err(Unreadable::Newer(format)) => Err(StoreError::Newer { path: self.path(name), format }),
            Err(Unreadable::Damaged(cause)) => {
                let aside = self.free_name(name, "damaged");
                self.rename(name, &aside)?;
                let damage = Damage { kept_as: self.path(&aside), cause };
                self.store.unreported.lock().unwrap_or_else(PoisonError::into_inner).push(damage);
                Ok(None)
            }
        }
    }

    pub fn save(&self, name: &str, bytes: &[u8]) -> Result<(), StoreError> {
        self.write(&[(name, bytes)])
    }

    pub fn has(&self, name: &str) -> bool {
        matches!(self.stamp(name), Ok(Some(_)))
    }

    /// Copies a file, if there is one, that holds more than the next change will keep.
    pub fn keep_original(&self, name: &str) -> Result<(), StoreError> {
        let Some(bytes) = self.read(name)? else { return Ok(()) };
        self.save(&self.free_name(name, "original"), &bytes)
    }

    /// `name` with `.kind-N` after it, for the first N that is not taken.
    fn free_name(&self, name: &str, kind: &str) -> String {
        (1..).map(|number| format!("{name}.{kind}-{number}")).find(|name| !self.has(name)).unwrap_or_default()
    }
}
