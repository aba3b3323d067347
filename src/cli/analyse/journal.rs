//! Where the results of an analysis go: into its file as they come, and in order at the end.

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, bail};
use indicatif::ProgressBar;
use ugolki_core::engine::book::AnalysedPosition;
use ugolki_files::GrowingFile;

use super::results::Results;
use crate::cli::{BadUsage, output::Force};

pub(super) struct Journal {
    pub results: Results,
    out: Destination,
}

enum Destination {
    /// Standard output, a pipe or a device. It cannot be rewritten, so each result waits for its turn.
    Stream {
        to: Box<dyn Write>,
        written: usize,
    },
    File(GrowingFile),
}

impl Journal {
    /// Resumes a file that was made with the same limits, unless `force` discards it. Any other file is
    /// refused and left as it is.
    pub fn open(path: Option<&Path>, force: Force, mut results: Results) -> anyhow::Result<Self> {
        let Some(path) = path else {
            return Ok(Self { results, out: Destination::Stream { to: Box::new(io::stdout()), written: 0 } });
        };
        let failure = || format!("cannot use {} for the analysis", path.display());
        let out = if path.exists() && !path.is_file() {
            Destination::Stream { to: Box::new(File::create(path).with_context(failure)?), written: 0 }
        } else if force.force {
            Destination::File(GrowingFile::afresh(path, &mut results).with_context(failure)?)
        } else {
            match GrowingFile::open(path, &mut results) {
                Err(error) if error.is::<BadUsage>() => {
                    bail!(BadUsage(format!("{}: {error}; --force replaces the whole file", failure())))
                }
                opened => Destination::File(opened.with_context(failure)?),
            }
        };
        Ok(Self { results, out })
    }

    pub fn add(&mut self, entry: AnalysedPosition, bar: &ProgressBar) -> anyhow::Result<()> {
        let results = &mut self.results;
        let number = results.add(entry)?;
        match &mut self.out {
            Destination::File(file) => file.append(&results.text(number)?, results)?,
            Destination::Stream { to, written } => {
                while let Some(&next) = results.listed.get(*written)
                    && results.has(next)
                {
                    let text = results.text(next)?;
                    bar.suspend(|| to.write_all(&text))?;
                    *written += 1;
                }
            }
        }
        Ok(())
    }

    pub fn close(mut self) -> anyhow::Result<()> {
        match self.out {
            Destination::Stream { .. } => Ok(()),
            Destination::File(file) if self.results.in_file == self.results.in_order() => {
                file.close(&mut self.results)
            }
            Destination::File(file) => file.rewrite(&mut self.results),
        }
    }
}
