//! A browser's storage, as `site/host.js` offers it. That has some of the files at hand. Asked for another it
//! fails, fetches it, and has the request answered again from the start.

use std::{any::Any, io, path::PathBuf};

use ugolki_files::{Stamp, Storage, StoreError};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

#[wasm_bindgen(js_namespace = ugolkiHost)]
extern "C" {
    #[wasm_bindgen(catch)]
    fn read(name: &str) -> Result<Option<Vec<u8>>, JsValue>;
    #[wasm_bindgen(catch)]
    fn stamp(name: &str) -> Result<Option<f64>, JsValue>;
    #[wasm_bindgen(catch)]
    fn list(folder: &str) -> Result<Vec<String>, JsValue>;
    /// No bytes remove the file.
    fn write(name: &str, bytes: Option<Vec<u8>>);
    #[wasm_bindgen(catch)]
    fn append(name: &str, bytes: &[u8]) -> Result<(), JsValue>;
    pub(super) fn report(json: &str);
}

pub(super) struct Browser;

fn not_at_hand(name: &str) -> impl FnOnce(JsValue) -> StoreError {
    move |_| StoreError::Read { path: name.into(), cause: io::ErrorKind::WouldBlock.into() }
}

impl Storage for Browser {
    fn path(&self, name: &str) -> PathBuf {
        name.into()
    }

    /// Each request is one transaction, which is lock enough.
    fn lock(&self, _: &str) -> Result<Box<dyn Any>, StoreError> {
        Ok(Box::new(()))
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, StoreError> {
        read(name).map_err(not_at_hand(name))
    }

    fn stamp(&self, name: &str) -> Result<Option<Stamp>, StoreError> {
        Ok(stamp(name).map_err(not_at_hand(name))?.map(|stamp| Stamp(0, stamp as u64)))
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, StoreError> {
        list(folder).map_err(not_at_hand(folder))
    }

    fn write(&self, files: &[(&str, &[u8])]) -> Result<(), StoreError> {
        for (name, bytes) in files.iter() {
            write(name, Some(bytes.to_vec()));
        }
        Ok(())
    }

    fn append(&self, name: &str, bytes: &[u8]) -> Result<(), StoreError> {
        append(name, bytes).map_err(not_at_hand(name))
    }

    fn rename(&self, name: &str, new_name: &str) -> Result<(), StoreError> {
        write(new_name, self.read(name)?);
        write(name, None);
        Ok(())
    }
}
