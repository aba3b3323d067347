//! The file that a match appends its games to, and goes on from.

use std::{
    fs::{File, TryLockError},
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};

use super::{Plan, Summary, Tally, plan, tags::EVENT};
use crate::record::{Reader, Record};

/// No line that we write is this long, and no game is.
const LONGEST_LINE: u64 = 1 << 20;
const LONGEST_GAME: u64 = 1 << 24;

pub(crate) struct Ledger {
    path: PathBuf,
    file: File,
    /// A device or a pipe is only written to.
    is_file: bool,
}

impl Ledger {
    /// Counts the games that the file holds into `tally`, and drops a last one that was cut off. A file
    /// that holds anything else is refused, and left as it is.
    pub fn open(path: &Path, plan: &Plan, tally: &mut Tally) -> anyhow::Result<Self> {
        let mut open = || -> anyhow::Result<Self> {
            let file = File::options().read(true).append(true).create(true).open(path)?;
            let mut ledger = Self { path: path.into(), is_file: file.metadata()?.is_file(), file };
            if ledger.is_file {
                // Some network file systems have no locks, which is no reason not to play.
                let is_locked = matches!(ledger.file.try_lock(), Err(TryLockError::WouldBlock));
                ensure!(!is_locked, "another match is writing to it");
                ledger.recover(&plan.fingerprint(), tally)?;
            }
            Ok(ledger)
        };
        open().with_context(|| format!("cannot use {} for the games", path.display()))
    }

    /// One write, which is taken back if it fails halfway.
    pub(super) fn append(&mut self, record: &Record) -> anyhow::Result<()> {
        let length = self.file.metadata().map(|metadata| metadata.len());
        let written = self.file.write_all(record.to_string().as_bytes());
        if let (Err(_), Ok(length), true) = (&written, length, self.is_file) {
            self.file.set_len(length).ok();
        }
        written.with_context(|| self.write_failure())
    }

    pub(super) fn close(self) -> anyhow::Result<()> {
        if self.is_file { self.file.sync_data().with_context(|| self.write_failure()) } else { Ok(()) }
    }

    fn write_failure(&self) -> String {
        format!(
            "cannot write to {} (the same command goes on from the games that it holds)",
            self.path.display()
        )
    }

    fn recover(&mut self, fingerprint: &str, tally: &mut Tally) -> anyhow::Result<()> {
        let end = end_of_whole_games(BufReader::new(&self.file))?;
        self.file.rewind()?;
        for record in Reader::new((&self.file).take(end)) {
            let record = record?;
            check_origin(&record, record.tag("Match"), fingerprint)?;
            if let Some(fault) = record.fault {
                bail!(fault);
            }
            tally.add(&Summary::of(&record));
        }
        let mut tail = Vec::new();
        self.file.seek(SeekFrom::Start(end))?;
        (&self.file).take(LONGEST_GAME).read_to_end(&mut tail)?;
        check_tail(&tail, fingerprint)?;
        let wanted: &[u8] = if end == 0 { b"" } else { b"\n\n" };
        if tail != wanted {
            self.file.set_len(end)?;
            self.file.write_all(wanted)?;
        }
        Ok(())
    }
}

fn check_origin(record: &Record, found: Option<&str>, fingerprint: &str) -> anyhow::Result<()> {
    let Some(found) = found else { bail!("the game at line {} is not from ugolki match", record.line) };
    let difference = plan::difference(fingerprint, found);
    ensure!(found == fingerprint, "it holds games from different settings ({difference}); name another file");
    Ok(())
}

/// What follows the last whole game may be dropped only if it is the beginning of one of ours.
fn check_tail(tail: &[u8], fingerprint: &str) -> anyhow::Result<()> {
    let text = String::from_utf8_lossy(tail);
    // After a power cut, a file can end in zeros.
    let text = text.trim_end_matches('\0').trim();
    let opening = format!("[Event \"{EVENT}\"]");
    let is_ours =
        opening.starts_with(text) || (text.starts_with(&opening) && text.matches("\n[Event ").count() == 0);
    ensure!(is_ours && (tail.len() as u64) < LONGEST_GAME, "it holds text that is not from ugolki match");
    match Reader::new(text.as_bytes()).next() {
        Some(Ok(record)) if record.tag("Match").is_some() => {
            check_origin(&record, record.tag("Match"), fingerprint)
        }
        _ => Ok(()),
    }
}

/// The offset just after the last result or star that closes a game. Our games have a comment before it.
fn end_of_whole_games(mut input: impl BufRead) -> io::Result<u64> {
    let (mut line, mut result, mut offset, mut end) = (Vec::new(), Vec::new(), 0, 0);
    while input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? > 0 {
        let text = line.trim_ascii_end();
        if let Some(value) = text.strip_prefix(b"[Result \"").and_then(|rest| rest.strip_suffix(b"\"]")) {
            result = value.to_vec();
        } else if let Some(before) =
            text.strip_suffix(&result[..]).or(text.strip_suffix(b"*")).filter(|_| !result.is_empty())
            && (before.is_empty() || before.ends_with(b"} "))
        {
            end = offset + text.len() as u64;
        }
        offset += line.len() as u64;
        line.clear();
    }
    Ok(end)
}
