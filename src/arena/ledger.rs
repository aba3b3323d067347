//! The file that a match appends its games to, and goes on from.

use std::{
    fs::File,
    io::{Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use encoding_rs::{Encoding, UTF_16LE};

use super::{Plan, Summary, Tally, plan, torn};
use crate::record::{GameResult, Reader, Record};

/// No game that we write is this long.
const LONGEST_GAME: u64 = 1 << 22;

pub(crate) struct Ledger {
    path: PathBuf,
    file: File,
    /// A device or a pipe is only written to.
    is_file: bool,
    /// A file that was saved again as UTF-16 goes on in it.
    utf16: Option<&'static Encoding>,
    /// What the file lacks of a blank line at its end.
    gap: &'static str,
}

impl Ledger {
    /// Counts the games that the file holds into `tally`, and drops the torn end of our own last write. A file
    /// that holds anything else is refused, and left as it is.
    pub fn open(path: &Path, plan: &Plan, tally: &mut Tally) -> anyhow::Result<Self> {
        let mut open = || -> anyhow::Result<Self> {
            let file = open_as_only_writer(path)?;
            let mut ledger = Self { path: path.into(), is_file: path.is_file(), file, utf16: None, gap: "" };
            if ledger.is_file {
                ledger.recover(plan, tally)?;
            }
            Ok(ledger)
        };
        open().with_context(|| format!("cannot use {} for the games", path.display()))
    }

    /// One write, which is taken back if it fails halfway.
    pub(super) fn append(&mut self, record: &Record) -> anyhow::Result<()> {
        let text = format!("{}{record}", std::mem::take(&mut self.gap));
        let bytes = self.encode(text);
        let mut write = || {
            let length = self.is_file.then(|| self.file.seek(SeekFrom::End(0))).transpose()?;
            self.file.write_all(&bytes).inspect_err(|_| _ = length.map(|length| self.file.set_len(length)))
        };
        write().with_context(|| self.write_failure())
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

    fn recover(&mut self, plan: &Plan, tally: &mut Tally) -> anyhow::Result<()> {
        let (length, fingerprint) = (self.file.metadata()?.len(), plan.fingerprint());
        let mut ending = Vec::new();
        self.file.seek(SeekFrom::Start(length.saturating_sub(LONGEST_GAME)))?;
        (&self.file).take(LONGEST_GAME).read_to_end(&mut ending)?;
        let torn =
            torn::length(&ending, &plan.start).filter(|&torn| (torn as u64) < LONGEST_GAME).unwrap_or(0);
        let (kept, dropped) = ending.split_at(ending.len() - torn);
        if let Some(Ok(record)) = Reader::new(torn::without_zeros(dropped)).next()
            && let Some(found) = record.tag("Match")
        {
            check_settings(found, &fingerprint)?;
        }
        self.file.rewind()?;
        let mut records = Reader::new((&self.file).take(length - torn as u64));
        for record in &mut records {
            let record = record?;
            tally.add(&summary(&record, plan, &fingerprint)?);
        }
        let is_blank =
            || kept.iter().all(|byte| byte.is_ascii_whitespace() || b"\xEF\xBB\xBF".contains(byte));
        ensure!(tally.games() > 0 || is_blank(), "it holds text that is not from ugolki match");
        self.utf16 = records.utf16();
        self.gap = match kept {
            [] | [.., b'\n', b'\n'] => "",
            [.., b'\n'] => "\n",
            _ => "\n\n",
        };
        if torn > 0 {
            self.file.set_len(length - torn as u64)?;
        }
        Ok(())
    }

    fn encode(&self, text: String) -> Vec<u8> {
        match self.utf16 {
            None => text.into_bytes(),
            Some(kind) if kind == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some(_) => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

#[cfg(not(windows))]
fn open_as_only_writer(path: &Path) -> anyhow::Result<File> {
    let file = File::options().read(true).append(true).create(true).open(path)?;
    // Some network file systems have no locks, which is no reason not to play.
    let is_locked = path.is_file() && matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock));
    ensure!(!is_locked, "another match is writing to it");
    Ok(file)
}

/// Windows cannot shorten a file that is open for appending, and its locks would keep readers out too.
#[cfg(windows)]
fn open_as_only_writer(path: &Path) -> anyhow::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let mut options = File::options();
    match options.read(true).write(true).create(true).truncate(false).share_mode(FILE_SHARE_READ).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => {
            bail!("another match is writing to it, or another program holds it")
        }
        opened => Ok(opened?),
    }
}

/// What counts of a record, which must be a whole game of this match.
fn summary<'a>(record: &'a Record, plan: &'a Plan, fingerprint: &str) -> anyhow::Result<Summary<'a>> {
    let (game, line) = (Summary::of(record), record.line);
    let Some(found) = game.fingerprint else { bail!("the text at line {line} is not from ugolki match") };
    check_settings(found, fingerprint)?;
    let advice = "mend or remove it, or name another file";
    if let Some(fault) = &record.fault {
        bail!("{fault}; {advice}");
    }
    let is_whole = record.is_closed && record.result != GameResult::Unfinished;
    ensure!(
        is_whole,
        "the game at line {line} has no end, and has been changed since it was written; {advice}"
    );
    // Seats outlast a code page that cannot spell the names.
    let name = |seat: usize| Some(plan.entrants.get(seat.checked_sub(1)?)?.name.as_str());
    let names = game.seats.filter(|[white, black]| white != black && game.round.is_some());
    let names = names.and_then(|[white, black]| Some([name(white)?, name(black)?]));
    let names = names
        .with_context(|| format!("the game at line {line} has lost its Round or its Seats; {advice}"))?;
    Ok(Summary { names, ..game })
}

fn check_settings(found: &str, fingerprint: &str) -> anyhow::Result<()> {
    let difference = plan::difference(fingerprint, found);
    ensure!(found == fingerprint, "it holds games from different settings ({difference}); name another file");
    Ok(())
}
