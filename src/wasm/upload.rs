//! The file that came with a request. It may be larger than the program's memory, so `site/worker.js` reads it
//! a part at a time.

use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom};

use ugolki_app::requests::Upload;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

/// Each reading waits for the browser, so it takes much at once.
const PART_BYTES: usize = 1 << 22;

#[wasm_bindgen]
extern "C" {
    pub type HostFile;

    #[wasm_bindgen(method, getter)]
    fn size(this: &HostFile) -> f64;
    #[wasm_bindgen(method, catch)]
    fn slice(this: &HostFile, start: f64, end: f64) -> Result<Vec<u8>, JsValue>;
}

struct Cursor {
    file: HostFile,
    position: u64,
}

pub(super) fn open(file: HostFile) -> impl Upload {
    let capacity = PART_BYTES.min(file.size() as usize);
    BufReader::with_capacity(capacity, Cursor { file, position: 0 })
}

impl Read for Cursor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let end = self.position + buffer.len() as u64;
        let part = self.file.slice(self.position as f64, end as f64).or(Err(ErrorKind::NotFound))?;
        let length = part.as_slice().read(buffer)?;
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for Cursor {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let position = match target {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => (self.file.size() as u64).checked_add_signed(offset),
        };
        self.position = position.ok_or(ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
