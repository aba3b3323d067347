//! The file that a match appends its games to, and goes on from.

use std::{
    collections::HashSet,
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    path::Path,
};

use anyhow::{Context, bail, ensure};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use tempfile::SpooledTempFile;
use ugolki_core::{
    record::{Assumed, GameResult, Games, MATCH_TAG, Reader, Record, Replayed, without_zeros},
    rules::Game,
};
use ugolki_files::{AppendPoint, Contents, GrowingFile};

use super::{Plan, Summary, Tally, plan, torn};

/// No game that we write is this long.
const LONGEST_GAME: u64 = 1 << 22;
const MOST_IN_MEMORY: usize = 1 << 22;

pub struct MatchFile<'a> {
    /// The fingerprint of the games in the file.
    pub(super) fingerprint: String,
    file: GrowingFile,
    games: MatchGames<'a>,
}

/// A game's round and seats.
type GameKey = (Option<u32>, Option<[usize; 2]>);

/// The games of the file, with a copy from which it can be restored.
struct MatchGames<'a> {
    plan: &'a Plan,
    fingerprint: String,
    /// The encoding that the file's byte-order mark names. A file that was saved again as UTF-16 goes on in
    /// it.
    encoding: Option<&'static Encoding>,
    copy: SpooledTempFile,
    /// The first reading of the file fills these two, and `copy`.
    tally: Tally,
    latest_builds: Vec<Option<String>>,
    /// What the file held when it was read again after a save; `None` during the first reading.
    in_file: Option<HashSet<GameKey>>,
}

impl<'a> MatchFile<'a> {
    /// The first game of a match's file, which shows the rules that it was begun under.
    pub fn first_game(path: &Path) -> Option<Game> {
        if !path.is_file() {
            return None;
        }
        let file = File::open(path).ok()?;
        let assumed = Assumed { variant: Some(Default::default()), ..Assumed::default() };
        let first = Games::new(file, assumed).next()?.ok()?;
        (first.record.tag(MATCH_TAG).is_some() && first.record.is_closed).then_some(first.game)
    }

    /// Counts the games that the file holds into `tally`, and drops the torn end of our own last write. A file
    /// that holds anything else is refused, and left as it is.
    pub fn open(path: &Path, plan: &'a Plan, tally: &mut Tally) -> anyhow::Result<Self> {
        let mut games = MatchGames {
            plan,
            tally: std::mem::take(tally),
            latest_builds: vec![None; plan.engines.len()],
            fingerprint: plan.fingerprint(),
            encoding: None,
            copy: SpooledTempFile::new(MOST_IN_MEMORY),
            in_file: None,
        };
        let failure = || format!("cannot use {} for the games", path.display());
        let file = GrowingFile::open(path, &mut games).with_context(failure)?;
        check_builds(plan, &games.latest_builds).with_context(failure)?;
        *tally = std::mem::take(&mut games.tally);
        games.in_file = Some(HashSet::new());
        Ok(Self { fingerprint: games.fingerprint.clone(), file, games })
    }

    pub(super) fn append(&mut self, record: &Record) -> anyhow::Result<()> {
        let text = record.to_string();
        self.games.keep_copy(&text).context("cannot write to a temporary file")?;
        self.file.append(&encode(&text, self.games.encoding), &mut self.games)
    }

    pub(super) fn close(mut self) -> anyhow::Result<()> {
        self.file.close(&mut self.games)
    }
}

impl MatchGames<'_> {
    fn keep_copy(&mut self, text: &str) -> io::Result<()> {
        self.copy.seek(SeekFrom::End(0))?;
        self.copy.write_all(text.as_bytes())
    }

    /// Reads the games, and returns how many there are.
    fn read_games(&mut self, input: impl Read) -> anyhow::Result<usize> {
        if let Some(in_file) = &mut self.in_file {
            in_file.clear();
        }
        let mut count = 0;
        for record in Reader::new(input) {
            let record = record?;
            // Earlier releases put house rules that the variant lacks into the fingerprint.
            if count == 0
                && let Some(found) = record.tag(MATCH_TAG)
                && plan::agree_beside_rules(&self.fingerprint, found)
                && has_rules_of(&record, &self.plan.start)
            {
                self.fingerprint = found.into();
            }
            let game = summary(&record, self.plan, &self.fingerprint)?;
            if let Some(in_file) = &mut self.in_file {
                in_file.insert((game.round, game.seats));
            } else {
                for (seat, build) in game.seats.into_iter().flatten().zip(game.builds) {
                    self.latest_builds[seat - 1] = build.map(String::from);
                }
                self.tally.add(&game);
                self.keep_copy(&record.to_string())?;
            }
            count += 1;
        }
        Ok(count)
    }
}

impl Contents for MatchGames<'_> {
    const JOB_NAME: &'static str = "match";
    const ITEMS: &'static str = "games";
    const EXTENSION: &'static str = ".pdn";

    fn read(&mut self, mut file: &File) -> anyhow::Result<AppendPoint> {
        let mut start = Vec::new();
        file.take(3).read_to_end(&mut start)?;
        let whole_length = file.metadata()?.len();
        let mut ending = Vec::new();
        file.seek(SeekFrom::Start(whole_length.saturating_sub(LONGEST_GAME)))?;
        file.take(whole_length.min(LONGEST_GAME)).read_to_end(&mut ending)?;
        let torn = torn::length(&ending, self.plan).filter(|&torn| (torn as u64) < LONGEST_GAME).unwrap_or(0);
        let (kept, dropped) = ending.split_at(ending.len() - torn);
        let length = whole_length - torn as u64;
        file.rewind()?;
        let games = self.read_games(file.take(length))?;
        if let Some(Ok(record)) = Reader::new(without_zeros(dropped)).next()
            && let Some(found) = record.tag(MATCH_TAG)
        {
            check_settings(found, &self.fingerprint)?;
        }
        let is_blank = kept.iter().all(|byte| byte.is_ascii_whitespace() || b"\xEF\xBB\xBF".contains(byte));
        ensure!(games > 0 || is_blank, "it holds text that is not from ugolki match");
        self.encoding = Encoding::for_bom(&start).map(|(kind, _)| kind);
        let separator = match kept {
            [] | [.., b'\n', b'\n'] => "",
            [.., b'\n'] => "\n",
            _ => "\n\n",
        };
        Ok(AppendPoint { length, separator: encode(separator, self.encoding) })
    }

    fn write_missing(&mut self, to: &mut dyn Write) -> io::Result<()> {
        self.copy.rewind()?;
        for record in Reader::new(&mut self.copy) {
            let record = record?;
            let game = Summary::of(&record);
            if self.in_file.as_ref().is_some_and(|in_file| !in_file.contains(&(game.round, game.seats))) {
                to.write_all(&encode(&record.to_string(), self.encoding))?;
            }
        }
        Ok(())
    }

    fn write_every_item(&mut self, to: &mut dyn Write) -> io::Result<()> {
        self.copy.rewind()?;
        io::copy(&mut self.copy, to).map(drop)
    }
}

fn encode(text: &str, encoding: Option<&'static Encoding>) -> Vec<u8> {
    match encoding {
        Some(kind) if kind == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Some(kind) if kind == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    }
}

fn has_rules_of(record: &Record, start: &Game) -> bool {
    let game = Replayed::new(record.clone(), Default::default(), Default::default()).game;
    (game.variant(), game.settings()) == (start.variant(), start.settings())
}

/// Refuses an engine that has changed since its last game in the file. Files of earlier releases name no
/// builds, and pass.
fn check_builds(plan: &Plan, latest: &[Option<String>]) -> anyhow::Result<()> {
    if plan.mixes_builds {
        return Ok(());
    }
    for (engine, then) in plan.engines.iter().zip(latest) {
        if let Some(now) = &engine.build
            && let Some(then) = then
        {
            ensure!(now.checksum == *then, engine.changed_build_message("since its last game there"));
        }
    }
    Ok(())
}

/// The summary of a record, which must be a whole game of this match.
fn summary<'a>(record: &'a Record, plan: &'a Plan, fingerprint: &str) -> anyhow::Result<Summary<'a>> {
    let game = Summary::of(record);
    let line = record.line;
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
    // The names come from the seats, since an editor may have saved the file in a code page that spoils them.
    let name = |seat: usize| Some(plan.engines.get(seat.checked_sub(1)?)?.name.as_str());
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
