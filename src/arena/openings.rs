//! The opening of each round: from a seed, or from a file.

use std::io::Read;

use anyhow::{anyhow, bail, ensure};
use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{seeded_opening, words};
use crate::{
    record::{Assumed, Games, Opening, Reader, TextLines, holds_a_move, opens_with_tag},
    rules::{Game, excerpt},
};

const LARGEST_FILE: u64 = 64 << 20;
const MOST_OPENINGS: usize = 500_000;

pub(crate) enum Openings {
    Seeded(u64),
    /// Never empty. They are taken in order, and from the top again when they run out.
    Listed(Vec<Game>),
}

/// Which part of a file is used, and in which order.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Selection {
    /// How much of each opening is played.
    plies: Option<usize>,
    /// How many openings are passed over at first.
    skipped: usize,
    /// The seed, if they are shuffled.
    shuffled: Option<u64>,
}

impl Selection {
    /// Reads the words that follow the name of the file.
    pub fn parse(given: &[String], seed: u64) -> Result<Self, String> {
        let mut selection = Self::default();
        let set = |word: &String| {
            match words::split(word)? {
                (key @ "plies", value) => selection.plies = Some(words::whole(key, value)?),
                (key @ "start", value) => selection.skipped = (words::positive(key, value)? - 1) as usize,
                ("order", "sequential") => selection.shuffled = None,
                ("order", "random") => selection.shuffled = Some(seed),
                (key @ "order", value) => return Err(words::bad_value(key, value, "sequential or random")),
                // The file shows its own form.
                ("format", _) => {}
                (key, _) => return Err(words::unknown(key, "file, format, order, plies and start")),
            }
            Ok(())
        };
        given.iter().try_for_each(set).map(|()| selection).map_err(|cause| format!("--openings: {cause}"))
    }

    fn arrange(self, games: &mut [Game]) {
        if let Some(seed) = self.shuffled {
            // The library's shuffle may change between its versions, and a match must outlive those.
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
            (1..games.len()).for_each(|last| games.swap(last, (rng.next_u64() % (last as u64 + 1)) as usize));
        }
        games.rotate_left(self.skipped % games.len());
    }
}

impl Openings {
    /// Reads PDN, or a position or a list of moves on each line, by the rules of `start`. A title above a list
    /// may be a mistyped line, so `warn` is told of it.
    pub fn list(
        input: impl Read,
        start: &Game,
        selection: Selection,
        warn: &dyn Fn(String),
    ) -> anyhow::Result<Vec<Game>> {
        let (text, code_page) = without_comments(input)?;
        Self::of_text(&text, start, selection, warn).map_err(|error| match code_page {
            Some(name) => {
                anyhow!("{error}; the file is not UTF-8, and its code page was guessed to be {name}")
            }
            None => error,
        })
    }

    fn of_text(
        text: &str,
        start: &Game,
        selection: Selection,
        warn: &dyn Fn(String),
    ) -> anyhow::Result<Vec<Game>> {
        let plies = selection.plies.unwrap_or(usize::MAX);
        let mut games: Vec<Game> = if text.lines().any(is_pdn) {
            from_pdn(text, start, plies).take(MOST_OPENINGS + 1).collect::<anyhow::Result<_>>()?
        } else {
            let mut given = text.lines().zip(1..).filter(|(line, _)| !line.is_empty()).peekable();
            let mut title = std::iter::from_fn(|| given.next_if(|(line, _)| is_heading(line)));
            if let Some((line, number)) = title.next() {
                let (line, last) = (excerpt(line), title.last().map_or(number, |(_, last)| last));
                warn(format!("'{line}' is taken for a title, so the list begins after line {last}"));
            }
            let read = |(line, number): (&str, usize)| {
                from_line(line, start, plies).map_err(|cause| anyhow!("line {number}: {cause}"))
            };
            given.map(read).take(MOST_OPENINGS + 1).collect::<anyhow::Result<_>>()?
        };
        ensure!(games.len() <= MOST_OPENINGS, "it holds more than {MOST_OPENINGS} openings");
        ensure!(!games.is_empty(), "it holds no opening");
        selection.arrange(&mut games);
        Ok(games)
    }

    /// The rounds in which every opening has its turn. A seed runs out only under rules that end a game at once.
    pub(super) fn cycle(&self) -> u64 {
        match self {
            Self::Seeded(_) => 100,
            Self::Listed(games) => games.len() as u64,
        }
    }

    /// Rounds count from 1.
    pub(super) fn for_round(&self, start: &Game, round: u32) -> Game {
        match self {
            Self::Seeded(seed) => seeded_opening::opening(start, *seed, round),
            Self::Listed(games) => games[(round as usize - 1) % games.len()].clone(),
        }
    }
}

/// The lines trimmed, and each that begins with `#` or `;` left empty; and the code page, if it was guessed.
fn without_comments(input: impl Read) -> anyhow::Result<(String, Option<&'static str>)> {
    let mut input = input.take(LARGEST_FILE);
    let (mut lines, mut text) = (TextLines::new(&mut input), String::new());
    while let Some(line) = lines.next_line()? {
        let line = line.text.trim();
        text.extend([if line.starts_with(['#', ';']) { "" } else { line }, "\n"]);
    }
    let code_page = lines.code_page();
    ensure!(input.limit() > 0, "it is larger than {} MB", LARGEST_FILE >> 20);
    Ok((text, code_page))
}

/// A tag, or a later move number at the start of a line, shows that games go on across lines.
fn is_pdn(line: &str) -> bool {
    let number = line.split_once('.').and_then(|(number, _)| number.parse::<u32>().ok());
    line.starts_with('[') || opens_with_tag(line) || number.is_some_and(|number| number > 1)
}

/// Words for people above a list. A line with a move or a position in it is never passed over.
fn is_heading(line: &str) -> bool {
    !(holds_a_move(line)
        || line.trim_end_matches(':').contains(['/', ':']) && line.contains(char::is_numeric)
        || line.contains("startpos"))
}

fn from_pdn(text: &str, start: &Game, plies: usize) -> impl Iterator<Item = anyhow::Result<Game>> {
    let assumed = Assumed { variant: Some(start.variant()), settings: start.settings() };
    Games::new(text.as_bytes(), assumed).map(move |replayed| {
        let replayed = replayed?;
        let (line, game) = (replayed.record.line, replayed.game);
        if let Some(fault) = replayed.fault {
            bail!(fault);
        }
        let (found, wanted) = (game.variant(), start.variant());
        ensure!(
            found == wanted,
            "line {line}: this is a game of {found}, and not of {wanted}; see --variant"
        );
        let moves = game.history().into_iter().take(plies).map(|mv| mv.to_string());
        played(start, Some(&game.start_fen()), moves).map_err(|cause| anyhow!("line {line}: {cause}"))
    })
}

fn from_line(line: &str, start: &Game, plies: usize) -> anyhow::Result<Game> {
    let Opening { fen, moves } = Opening::of_line(line);
    let record = Reader::new(moves.as_bytes()).next().transpose()?.unwrap_or_default();
    if let Some(fault) = record.fault {
        bail!(fault.cause);
    }
    played(start, fen.as_deref(), record.moves.into_iter().take(plies).map(|mv| mv.text))
}

fn played(start: &Game, fen: Option<&str>, mut moves: impl Iterator<Item = String>) -> anyhow::Result<Game> {
    let mut game = match fen {
        Some(fen) => Game::from_fen(start.variant(), start.settings(), fen)?,
        None => start.clone(),
    };
    moves.try_for_each(|text| game.play(&text))?;
    ensure!(game.outcome().is_none(), "the game is over, which leaves nothing to play or to analyse");
    Ok(game)
}
