//! The file to which the games are appended.

use std::{
    collections::{BTreeMap, HashSet},
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use anyhow::{Context, ensure};
use encoding_rs::{Encoding, UTF_8};
use ugolki_core::record::{Reader, Record, without_zeros};
use ugolki_files::{AppendPoint, Contents, GrowingFile};

use super::game::EVENT;

/// The file is held in memory. This is room for some 100,000 games.
const MOST_MEGABYTES: u64 = 128;

pub struct GameFile {
    file: GrowingFile,
    games: Games,
}

/// A game is known by its round, which counts the games of the file.
#[derive(Default)]
struct Games {
    /// Every game that the file has held in this run, by its round.
    all: BTreeMap<u64, String>,
    /// The rounds that the file held when it was last read.
    in_file: HashSet<u64>,
}

impl GameFile {
    /// A file that holds anything but such games is refused, and left as it is.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let mut games = Games::default();
        let file = GrowingFile::open(path, &mut games)
            .with_context(|| format!("cannot use {} for the games", path.display()))?;
        Ok(Self { file, games })
    }

    /// Gives the game its round, and appends it.
    pub fn append(&mut self, record: &mut Record) -> anyhow::Result<()> {
        let round = self.games.all.last_key_value().map_or(1, |(last, _)| last + 1);
        record.set_tag("Round", round);
        let text = record.to_string();
        self.games.all.insert(round, text.clone());
        self.file.append(text.as_bytes(), &mut self.games)
    }

    pub fn close(mut self) -> anyhow::Result<()> {
        self.file.close(&mut self.games)
    }
}

impl Contents for Games {
    const JOB_NAME: &'static str = "run";
    const ITEMS: &'static str = "games";
    const EXTENSION: &'static str = ".pdn";

    fn read(&mut self, mut file: &File) -> anyhow::Result<AppendPoint> {
        let is_small = file.metadata()?.len() <= MOST_MEGABYTES << 20;
        ensure!(is_small, "it is larger than {MOST_MEGABYTES} MB; name another file");
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let is_utf8 = Encoding::for_bom(&bytes).is_none_or(|(encoding, _)| encoding == UTF_8);
        ensure!(is_utf8, "it has been saved as UTF-16");
        let kept = without_torn_end(&bytes);
        self.in_file.clear();
        let mut is_ours = false;
        for record in Reader::new(kept) {
            let record = record?;
            is_ours |= record.tag("Event") == Some(EVENT);
            if !is_ours {
                break;
            }
            if let Some(round) = record.tag("Round").and_then(|round| round.parse::<u32>().ok()) {
                self.in_file.insert(round.into());
                self.all.entry(round.into()).or_insert_with(|| record.to_string());
            }
        }
        let is_blank = bytes.trim_ascii().is_empty();
        ensure!(is_ours || is_blank, "it holds text that is not from ugolki dxp; name another file");
        let separator = if is_blank || kept.ends_with(b"\n\n") { "" } else { "\n\n" };
        Ok(AppendPoint { length: kept.len() as u64, separator: separator.into() })
    }

    fn write_missing(&mut self, to: &mut dyn Write) -> io::Result<()> {
        for (round, text) in &self.all {
            if !self.in_file.contains(round) {
                to.write_all(text.as_bytes())?;
            }
        }
        Ok(())
    }

    fn write_every_item(&mut self, to: &mut dyn Write) -> io::Result<()> {
        self.in_file.clear();
        self.write_missing(to)
    }
}

/// A game that a power cut has torn stays, since it has no comment that could swallow the next. Only zeros and half
/// of its first line would spoil that one.
fn without_torn_end(bytes: &[u8]) -> &[u8] {
    let written = without_zeros(bytes);
    let last_line = written.iter().rposition(|&byte| byte == b'\n').map_or(0, |index| index + 1);
    let opening = format!("[Event \"{EVENT}\"]");
    if opening.as_bytes().starts_with(&written[last_line..]) { &written[..last_line] } else { written }
}
