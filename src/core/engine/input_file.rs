//! Opens a file that an option names.

use std::fs::{self, File};

/// Refuses a file of more than `largest` bytes, and anything that is not a plain file.
pub(super) fn open(path: &str, largest: u64) -> Result<File, String> {
    // Opening a pipe or a device could wait for ever.
    let metadata = fs::metadata(path).map_err(|error| error.to_string())?;
    if !metadata.is_file() {
        return Err("it is not a file".into());
    }
    if metadata.len() > largest {
        return Err(format!("it is larger than {} MB", largest >> 20));
    }
    File::open(path).map_err(|error| error.to_string())
}
