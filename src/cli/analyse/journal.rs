//! The results of an analysis: appended to its file as they come, and put in order at the end.

use std::{
    collections::{HashMap, HashSet},
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use indicatif::ProgressBar;

use crate::{
    arena::{is_replaced, open_as_only_writer},
    cli::{
        BadUsage,
        output::{Force, spare_inputs},
    },
    engine::book::{Entry, Reflection, read_entries, rules_of},
    rules::Game,
    search::Limits,
    store::{self, Claim, Draft},
};

const WORK: &str = "analysis or match";

pub(super) struct Journal {
    start: Game,
    reflection: Reflection,
    /// An entry with fewer is searched again.
    lines: usize,
    /// In the order in which they came.
    entries: Vec<Entry>,
    /// Of each FEN's latest entry.
    places: HashMap<String, usize>,
    /// The FENs that have been asked for, in the order of the output.
    listed: Vec<String>,
    out: Out,
}

enum Out {
    /// What cannot be read back gets each line in its turn.
    Stream { to: Box<dyn Write>, written: usize },
    File {
        path: PathBuf,
        file: File,
        /// As we left it.
        length: u64,
    },
}

impl Journal {
    pub fn new(start: &Game, lines: usize) -> Self {
        Self {
            start: start.clone(),
            reflection: Reflection::of(start),
            lines,
            entries: Vec::new(),
            places: HashMap::new(),
            listed: Vec::new(),
            out: Out::Stream { to: Box::new(io::stdout()), written: 0 },
        }
    }

    /// Goes on from a file of this analysis. Any other is left as it is, unless it is forced.
    pub fn keep_in(
        &mut self,
        path: &Path,
        input: &Path,
        force: Force,
        limits: &Limits,
    ) -> anyhow::Result<()> {
        spare_inputs(path, &[input])?;
        let failure = || format!("cannot use {} for the analysis", path.display());
        if path.exists() && !path.is_file() {
            self.out = Out::Stream { to: Box::new(File::create(path).with_context(failure)?), written: 0 };
            return Ok(());
        }
        let mut file = open_as_only_writer(path, WORK).with_context(failure)?;
        match self
            .take_up(&mut file, |journal, entries| journal.check(entries, limits))
            .with_context(failure)?
        {
            Ok(()) => {}
            Err(_) if force.force => file.set_len(0).with_context(failure)?,
            Err(cause) => bail!(BadUsage(format!("{}: {cause}; --force replaces the whole file", failure()))),
        }
        self.out = Out::File { path: path.into(), length: file.metadata()?.len(), file };
        Ok(())
    }

    /// Holds the entries of a file in place of its own, and cuts off a torn end; or says why it does not.
    fn take_up(
        &mut self,
        file: &mut File,
        check: impl FnOnce(&Self, &[Entry]) -> Result<(), String>,
    ) -> io::Result<Result<(), String>> {
        let mut bytes = Vec::new();
        file.rewind().and_then(|()| file.read_to_end(&mut bytes))?;
        let (entries, length) =
            match read_entries(&bytes).and_then(|read| check(self, &read.0).map(|()| read)) {
                Ok(read) => read,
                Err(cause) => return Ok(Err(cause)),
            };
        if length < bytes.len() {
            file.set_len(length as u64)?;
        }
        if length > 0 && bytes[length - 1] != b'\n' {
            append(file, "\n")?;
        }
        (self.entries, self.places) = Default::default();
        entries.into_iter().for_each(|entry| self.hold(entry));
        Ok(Ok(()))
    }

    /// After an editor has saved the file, adds again the results that it has come to lack.
    fn make_whole(&mut self) -> anyhow::Result<()> {
        let Out::File { path, file, length } = &self.out else { return Ok(()) };
        let is_replaced = is_replaced(path, file);
        if !is_replaced && file.metadata()?.len() == *length {
            return Ok(());
        }
        let (path, ours) = (path.clone(), self.entries.clone());
        let mut file = if is_replaced { open_as_only_writer(&path, WORK)? } else { file.try_clone()? };
        if let Err(cause) = self.take_up(&mut file, |_, _| Ok(()))? {
            append(&mut file, &ours.iter().map(|entry| format!("\n{entry}")).collect::<String>())?;
            bail!(
                "{} was changed, and {cause}. All its results have been added again below that",
                path.display()
            );
        }
        for entry in ours {
            if self
                .entry(entry.fen())
                .is_none_or(|held| !held.has_lines(self.lines) && entry.has_lines(self.lines))
            {
                append(&mut file, &format!("{entry}\n"))?;
                self.hold(entry);
            }
        }
        self.out = Out::File { path, length: file.metadata()?.len(), file };
        Ok(())
    }

    fn check(&self, entries: &[Entry], limits: &Limits) -> Result<(), String> {
        if entries.iter().any(|entry| rules_of(&entry.game) != rules_of(&self.start)) {
            Err("it holds analysis under other rules".into())
        } else if !entries.iter().all(|entry| entry.was_searched_to(limits)) {
            Err("it holds analysis with another --nodes, --depth or --movetime".into())
        } else {
            Ok(())
        }
    }

    fn hold(&mut self, entry: Entry) {
        self.places.insert(entry.fen().into(), self.entries.len());
        self.entries.push(entry);
    }

    fn entry(&self, fen: &str) -> Option<&Entry> {
        self.places.get(fen).map(|&place| &self.entries[place])
    }

    fn knows(&self, fen: &str) -> bool {
        self.places.contains_key(fen)
    }

    /// The position, or its reflection if only that has been analysed.
    pub fn as_known(&self, game: Game) -> Game {
        let image = || self.reflection.game(&game).filter(|image| self.knows(&image.fen()));
        (!self.knows(&game.fen())).then(image).flatten().unwrap_or(game)
    }

    pub fn known(&self) -> usize {
        self.places.len()
    }

    pub fn listed(&self) -> Vec<&Entry> {
        self.listed.iter().filter_map(|fen| self.entry(fen)).collect()
    }

    /// The entries that have not been asked for this time.
    fn unlisted(&self) -> impl Iterator<Item = &Entry> {
        let listed: HashSet<&str> = self.listed.iter().map(String::as_str).collect();
        let latest = self.entries.iter().zip(0..).filter(|&(entry, place)| self.places[entry.fen()] == place);
        latest.map(|(entry, _)| entry).filter(move |entry| !listed.contains(entry.fen()))
    }

    /// Gives a position the next line of the output, and says whether its result is there.
    pub fn enlist(&mut self, fen: &str) -> bool {
        self.listed.push(fen.into());
        self.entry(fen).is_some_and(|entry| entry.has_lines(self.lines))
    }

    pub fn add(&mut self, entry: Entry, bar: &ProgressBar) -> anyhow::Result<()> {
        self.make_whole()?;
        let line = format!("{entry}\n");
        self.hold(entry);
        match &mut self.out {
            Out::File { path, file, length } => {
                *length += line.len() as u64;
                append(file, &line).with_context(|| {
                    format!(
                        "cannot write to {} (the same command goes on from what it holds)",
                        path.display()
                    )
                })
            }
            Out::Stream { to, written } => {
                while let Some(&place) = self.listed.get(*written).and_then(|fen| self.places.get(fen)) {
                    bar.suspend(|| writeln!(to, "{}", self.entries[place]))?;
                    *written += 1;
                }
                Ok(())
            }
        }
    }

    /// Nothing is lost: what was not asked for this time comes last.
    pub fn close(mut self) -> anyhow::Result<()> {
        self.make_whole()?;
        let Out::File { path, file, .. } = &self.out else { return Ok(()) };
        let ordered: Vec<&Entry> = self.listed().into_iter().chain(self.unlisted()).collect();
        if ordered.iter().map(|entry| entry.fen()).eq(self.entries.iter().map(Entry::fen)) {
            return store::sync(file).with_context(|| format!("cannot write to {}", path.display()));
        }
        let (path, text) =
            (path.clone(), ordered.iter().map(|entry| format!("{entry}\n")).collect::<String>());
        // Our own hold on the file would keep it from being replaced.
        drop(self);
        Ok(Draft::with(&path, Claim::Forced, text.as_bytes())?.commit()?)
    }
}

fn append(file: &mut File, text: &str) -> io::Result<()> {
    file.seek(SeekFrom::End(0)).and_then(|_| file.write_all(text.as_bytes()))
}
