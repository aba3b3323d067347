//! The results of an analysis. Their text waits in a temporary file, so that memory stays small.

use std::{
    collections::HashMap,
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
};

use anyhow::{Context, bail};
use tempfile::SpooledTempFile;
use ugolki_core::{
    engine::book::{AnalysedPosition, Subject, read_entries},
    search::Limits,
};
use ugolki_files::{AppendPoint, Contents};

use crate::cli::BadUsage;

const MOST_IN_MEMORY: usize = 1 << 24;

/// Each position gets a number when it is first seen, which is its index in `slots`.
pub(super) struct Results {
    limits: Limits,
    /// How many best lines are wanted. A result with fewer is searched again.
    lines: usize,
    numbers: HashMap<Subject, usize>,
    slots: Vec<Option<StoredResult>>,
    texts: SpooledTempFile,
    /// What has been asked for, in the order of the output.
    pub listed: Vec<usize>,
    /// The lines of the file, in their order.
    pub in_file: Vec<usize>,
}

/// Where a result's line lies in `texts`.
#[derive(Clone, Copy)]
struct StoredResult {
    start: u64,
    length: usize,
    has_all_lines: bool,
    presence: Presence,
}

/// Whether the output file has a result.
#[derive(Clone, Copy, PartialEq)]
enum Presence {
    Missing,
    /// It has one with too few lines.
    Outdated,
    Current,
}

impl Results {
    pub fn new(limits: &Limits, lines: usize) -> Self {
        Self {
            limits: limits.clone(),
            lines,
            numbers: HashMap::new(),
            slots: Vec::new(),
            texts: SpooledTempFile::new(MOST_IN_MEMORY),
            listed: Vec::new(),
            in_file: Vec::new(),
        }
    }

    pub fn number(&mut self, subject: &Subject) -> usize {
        if let Some(&number) = self.numbers.get(subject) {
            return number;
        }
        self.numbers.insert(subject.clone(), self.slots.len());
        self.slots.push(None);
        self.slots.len() - 1
    }

    pub fn count(&self) -> usize {
        self.slots.iter().flatten().count()
    }

    pub fn knows(&self, subject: &Subject) -> bool {
        self.numbers.get(subject).is_some_and(|&number| self.has(number))
    }

    pub fn has(&self, number: usize) -> bool {
        self.slots[number].is_some()
    }

    pub fn is_complete(&self, number: usize) -> bool {
        self.slots[number].is_some_and(|slot| slot.has_all_lines)
    }

    /// A result's line of JSON with its line end, or nothing if the position has no result.
    pub fn text(&mut self, number: usize) -> io::Result<Vec<u8>> {
        let Some(slot) = self.slots[number] else { return Ok(Vec::new()) };
        let mut text = vec![0; slot.length];
        self.texts.seek(SeekFrom::Start(slot.start))?;
        self.texts.read_exact(&mut text)?;
        Ok(text)
    }

    pub fn entry(&mut self, number: usize) -> anyhow::Result<AnalysedPosition> {
        AnalysedPosition::parse(&self.text(number)?)
    }

    /// Takes in a result that the file has, or is about to get, and gives its number.
    pub fn add(&mut self, mut entry: AnalysedPosition) -> anyhow::Result<usize> {
        if !entry.was_searched_to(&self.limits) {
            bail!("it holds analysis with another --nodes, --depth or --movetime");
        }
        let number = self.number(&entry.subject);
        let mut presence = Presence::Current;
        if let Some(slot) = self.slots[number] {
            let mut held = self.entry(number)?;
            // In a file that an editor has saved, the notes are as the user wants them.
            if slot.presence == Presence::Missing {
                held.clear_notes();
            }
            if slot.has_all_lines && !entry.has_lines(self.lines) {
                std::mem::swap(&mut entry, &mut held);
                presence = Presence::Outdated;
            }
            entry.keep_notes_of(&held);
        }
        let text = format!("{entry}\n");
        let start = self.texts.seek(SeekFrom::End(0))?;
        self.texts.write_all(text.as_bytes()).context("cannot write to a temporary file")?;
        let has_all_lines = entry.has_lines(self.lines);
        self.slots[number] = Some(StoredResult { start, length: text.len(), has_all_lines, presence });
        self.in_file.push(number);
        Ok(number)
    }

    /// Nothing is lost: what was not asked for this time comes last.
    pub fn in_order(&self) -> Vec<usize> {
        let mut order = self.listed.clone();
        let mut is_placed = vec![false; self.slots.len()];
        for &number in &self.listed {
            is_placed[number] = true;
        }
        order.extend((0..self.slots.len()).filter(|&number| !is_placed[number]));
        order
    }
}

impl Contents for Results {
    const JOB_NAME: &'static str = "analysis or match";
    const ITEMS: &'static str = "results";
    const EXTENSION: &'static str = ".jsonl";

    fn read(&mut self, file: &File) -> anyhow::Result<AppendPoint> {
        self.in_file.clear();
        for slot in self.slots.iter_mut().flatten() {
            slot.presence = Presence::Missing;
        }
        match read_entries(file, &mut |entry| self.add(entry).map(drop)) {
            Ok(end) => {
                let separator = if end.lacks_newline { "\n" } else { "" };
                Ok(AppendPoint { length: end.length, separator: separator.into() })
            }
            Err(error) if error.is::<io::Error>() => Err(error),
            Err(error) => bail!(BadUsage(error.to_string())),
        }
    }

    fn write_missing(&mut self, to: &mut dyn Write) -> io::Result<()> {
        for number in 0..self.slots.len() {
            if let Some(slot) = &mut self.slots[number]
                && slot.presence != Presence::Current
            {
                slot.presence = Presence::Current;
                self.in_file.push(number);
                to.write_all(&self.text(number)?)?;
            }
        }
        Ok(())
    }

    fn write_every_item(&mut self, to: &mut dyn Write) -> io::Result<()> {
        for number in self.in_order() {
            to.write_all(&self.text(number)?)?;
        }
        Ok(())
    }
}
