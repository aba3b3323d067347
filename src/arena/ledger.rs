//! The file that a match appends its games to, and goes on from.

use std::{
    collections::HashSet,
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use tempfile::SpooledTempFile;

use super::{Plan, Summary, Tally, plan, torn};
use crate::{
    record::{Assumed, GameResult, Games, MATCH_TAG, Reader, Record, Replayed},
    rules::Game,
    store,
};

/// No game that we write is this long.
const LONGEST_GAME: u64 = 1 << 22;
const MOST_IN_MEMORY: usize = 1 << 22;

pub(crate) struct Ledger<'a> {
    path: PathBuf,
    plan: &'a Plan,
    /// That of the games in the file.
    pub(super) fingerprint: String,
    file: File,
    /// As we left it; `None` for a device or a pipe, which is only written to.
    length: Option<u64>,
    /// A file that was saved again as UTF-16 goes on in it.
    marked_as: Option<&'static Encoding>,
    /// What the file lacks of a blank line at its end.
    gap: &'static str,
    /// Every game again, since an editor may save the file as it was an hour ago.
    copy: SpooledTempFile,
}

impl<'a> Ledger<'a> {
    /// The first game of a match's file, which shows the rules that it was begun under.
    pub fn first_game(path: &Path) -> Option<Game> {
        let file = path.is_file().then(|| File::open(path).ok())??;
        let first = Games::new(file, Assumed { variant: Some(Default::default()), ..Assumed::default() })
            .next()?
            .ok()?;
        (first.record.tag(MATCH_TAG).is_some() && first.record.is_closed).then_some(first.game)
    }

    /// Counts the games that the file holds into `tally`, and drops the torn end of our own last write. A file
    /// that holds anything else is refused, and left as it is.
    pub fn open(path: &Path, plan: &'a Plan, tally: &mut Tally) -> anyhow::Result<Self> {
        let mut open = || -> anyhow::Result<Self> {
            let mut ledger = Self {
                path: path.into(),
                plan,
                fingerprint: plan.fingerprint(),
                file: open_as_only_writer(path, "match")?,
                length: None,
                marked_as: None,
                gap: "",
                copy: SpooledTempFile::new(0),
            };
            let mut copy = SpooledTempFile::new(MOST_IN_MEMORY);
            if path.is_file() {
                let mut latest_builds = vec![None; plan.entrants.len()];
                ledger.recover(|record, game| {
                    for (seat, build) in game.seats.into_iter().flatten().zip(game.builds) {
                        latest_builds[seat - 1] = build.map(String::from);
                    }
                    tally.add(&game);
                    copy.write_all(record.to_string().as_bytes())
                })?;
                check_builds(plan, &latest_builds)?;
            }
            Ok(Self { copy, ..ledger })
        };
        open().with_context(|| format!("cannot use {} for the games", path.display()))
    }

    pub(super) fn append(&mut self, record: &Record) -> anyhow::Result<()> {
        if self.length.is_some() {
            self.copy.write_all(record.to_string().as_bytes()).context("cannot write to a temporary file")?;
        }
        if self.was_edited() { self.make_whole() } else { self.write(record) }
    }

    pub(super) fn close(mut self) -> anyhow::Result<()> {
        if self.was_edited() {
            self.make_whole()?;
        }
        store::sync(&self.file).with_context(|| self.write_failure())
    }

    /// One write, which is taken back if it fails halfway.
    fn write(&mut self, record: &Record) -> anyhow::Result<()> {
        let text = format!("{}{record}", std::mem::take(&mut self.gap));
        let bytes = self.encode(text);
        let mut write = || {
            let length = self.length.map(|_| self.file.seek(SeekFrom::End(0))).transpose()?;
            self.length = length.map(|length| length + bytes.len() as u64);
            self.file.write_all(&bytes).inspect_err(|_| _ = length.map(|length| self.file.set_len(length)))
        };
        write().with_context(|| self.write_failure())
    }

    fn write_failure(&self) -> String {
        format!(
            "cannot write to {} (the same command goes on from the games that it holds)",
            self.path.display()
        )
    }

    fn was_edited(&self) -> bool {
        self.length.is_some_and(|length| {
            is_replaced(&self.path, &self.file) || self.path.metadata().is_ok_and(|now| now.len() != length)
        })
    }

    /// Adds what the file now lacks. If it can no longer be read, the games go into a file beside it.
    fn make_whole(&mut self) -> anyhow::Result<()> {
        let mut copy = std::mem::replace(&mut self.copy, SpooledTempFile::new(0));
        if let Err(error) = self.add_missing(&mut copy) {
            let name = self.path.with_extension("rescued-");
            let (folder, name) = (name.parent().unwrap_or(&name), name.file_name().unwrap_or_default());
            let (mut file, rescue) =
                tempfile::Builder::new().prefix(name).suffix(".pdn").tempfile_in(folder)?.keep()?;
            copy.rewind().and_then(|()| io::copy(&mut copy, &mut file)).and_then(|_| store::sync(&file))?;
            bail!(
                "{} was changed, and {error:#}. All its games are in {}",
                self.path.display(),
                rescue.display()
            );
        }
        self.copy = copy;
        Ok(())
    }

    fn add_missing(&mut self, copy: &mut SpooledTempFile) -> anyhow::Result<()> {
        if is_replaced(&self.path, &self.file) {
            self.file = open_as_only_writer(&self.path, "match")?;
        }
        let mut held = HashSet::new();
        self.recover(|_, game| {
            held.insert((game.round, game.seats));
            Ok(())
        })?;
        copy.rewind()?;
        for record in Reader::new(copy) {
            let record = record?;
            let game = Summary::of(&record);
            if !held.contains(&(game.round, game.seats)) {
                self.write(&record)?;
            }
        }
        Ok(())
    }

    fn recover(&mut self, mut each: impl FnMut(&Record, Summary) -> io::Result<()>) -> anyhow::Result<()> {
        let (length, mut ending) = (self.file.metadata()?.len(), Vec::new());
        self.file.seek(SeekFrom::Start(length.saturating_sub(LONGEST_GAME)))?;
        (&self.file).take(LONGEST_GAME).read_to_end(&mut ending)?;
        let torn =
            torn::length(&ending, &self.plan.start).filter(|&torn| (torn as u64) < LONGEST_GAME).unwrap_or(0);
        let (kept, dropped) = ending.split_at(ending.len() - torn);
        let (mut start, mut games) = (Vec::new(), 0);
        self.file.rewind()?;
        (&self.file).take(3).read_to_end(&mut start)?;
        self.file.rewind()?;
        for record in Reader::new((&self.file).take(length - torn as u64)) {
            let record = record?;
            // Earlier releases put house rules that the variant lacks into the fingerprint.
            let is_alike = |found: &&str| {
                plan::agree_beside_rules(&self.fingerprint, found) && has_rules_of(&record, &self.plan.start)
            };
            if games == 0
                && let Some(found) = record.tag(MATCH_TAG).filter(is_alike)
            {
                self.fingerprint = found.into();
            }
            each(&record, summary(&record, self.plan, &self.fingerprint)?)?;
            games += 1;
        }
        if let Some(Ok(record)) = Reader::new(torn::without_zeros(dropped)).next()
            && let Some(found) = record.tag(MATCH_TAG)
        {
            check_settings(found, &self.fingerprint)?;
        }
        let is_blank =
            || kept.iter().all(|byte| byte.is_ascii_whitespace() || b"\xEF\xBB\xBF".contains(byte));
        ensure!(games > 0 || is_blank(), "it holds text that is not from ugolki match");
        (self.marked_as, self.length) =
            (Encoding::for_bom(&start).map(|(kind, _)| kind), Some(length - torn as u64));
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
        match self.marked_as {
            Some(kind) if kind == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some(kind) if kind == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into_bytes(),
        }
    }
}

fn has_rules_of(record: &Record, start: &Game) -> bool {
    let game = Replayed::new(record.clone(), Default::default(), Default::default()).game;
    (game.variant(), game.settings()) == (start.variant(), start.settings())
}

/// Earlier releases kept no builds, and theirs pass.
fn check_builds(plan: &Plan, latest: &[Option<String>]) -> anyhow::Result<()> {
    for (entrant, then) in plan.entrants.iter().zip(latest).filter(|_| !plan.mixes_builds) {
        let is_same =
            entrant.build.as_ref().zip(then.as_ref()).is_none_or(|(now, then)| now.checksum == *then);
        ensure!(is_same, entrant.rebuilt("since its last game there"));
    }
    Ok(())
}

/// Whether `path` no longer names `file`, as after an editor has saved it.
#[cfg(unix)]
pub(crate) fn is_replaced(path: &Path, file: &File) -> bool {
    use std::os::unix::fs::MetadataExt;
    let identity = |file: io::Result<std::fs::Metadata>| file.ok().map(|file| (file.dev(), file.ino()));
    identity(path.metadata()) != identity(file.metadata())
}

/// Windows lets nobody replace a file while we hold it.
#[cfg(not(unix))]
pub(crate) fn is_replaced(_: &Path, _: &File) -> bool {
    false
}

/// `work` is what the file is for.
#[cfg(not(windows))]
pub(crate) fn open_as_only_writer(path: &Path, work: &str) -> anyhow::Result<File> {
    let file = File::options().read(true).append(true).create(true).open(path)?;
    // Some network file systems have no locks, which is no reason not to play.
    let is_locked = path.is_file() && matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock));
    ensure!(!is_locked, "another {work} is writing to it");
    Ok(file)
}

/// Windows cannot shorten a file that is open for appending, and its locks would keep readers out too.
#[cfg(windows)]
pub(crate) fn open_as_only_writer(path: &Path, work: &str) -> anyhow::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let mut options = File::options();
    match options.read(true).write(true).create(true).truncate(false).share_mode(FILE_SHARE_READ).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => {
            bail!("another {work} is writing to it, or another program holds it")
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
