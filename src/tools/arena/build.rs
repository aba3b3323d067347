//! Tells one build of an engine from another, since a match must not count two of them as one.

use std::{
    fs::File,
    io::{self, BufRead, BufReader},
    path::PathBuf,
    time::SystemTime,
};

/// The files that make up an engine, as they were at one moment.
#[derive(Clone, Debug)]
pub(super) struct Build {
    /// It depends on the contents alone, so a copy on another machine has the same.
    pub checksum: String,
    files: Vec<PathBuf>,
    /// Each file's length and time of change, which are quicker to compare than the checksum.
    stamps: Vec<Option<(u64, SystemTime)>>,
}

impl Build {
    /// `None` if a file cannot be read.
    pub fn of(files: Vec<PathBuf>) -> Option<Self> {
        let stamps = stamps(&files);
        let checksum = checksum(&files).ok()?;
        Some(Self { checksum, files, stamps })
    }

    pub fn has_changed(&self) -> bool {
        stamps(&self.files) != self.stamps && checksum(&self.files).is_ok_and(|now| now != self.checksum)
    }
}

fn stamps(files: &[PathBuf]) -> Vec<Option<(u64, SystemTime)>> {
    let stamp = |path: &PathBuf| path.metadata().and_then(|file| Ok((file.len(), file.modified()?))).ok();
    files.iter().map(stamp).collect()
}

fn checksum(files: &[PathBuf]) -> io::Result<String> {
    let mut hasher = crc32fast::Hasher::new();
    for path in files {
        let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
        while let bytes @ [_, ..] = file.fill_buf()? {
            hasher.update(bytes);
            let length = bytes.len();
            file.consume(length);
        }
    }
    Ok(format!("{:08x}", hasher.finalize()))
}
