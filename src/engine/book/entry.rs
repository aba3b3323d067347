//! One position with its best lines, as a line of JSON.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{
    engine::{Analysis, chances},
    rules::{Game, HOUSE_RULES, StatedRules},
    search::{Limits, Score},
};

/// Every line that we write begins so.
const OPENING: &[u8] = br#"{"variant":""#;

/// It displays as its line in a file.
#[derive(Clone)]
pub(crate) struct Entry {
    /// It has no past, and is not over.
    pub game: Game,
    fields: Fields,
}

/// The names are those of the request `analyse` and its answer.
#[derive(Clone, Deserialize, Serialize)]
struct Fields {
    variant: String,
    #[serde(flatten)]
    rules: StatedRules,
    fen: String,
    #[serde(flatten)]
    effort: Effort,
    lines: Vec<Line>,
    /// What a user has added.
    #[serde(flatten)]
    notes: Map<String, Value>,
}

#[derive(Clone, PartialEq, Deserialize, Serialize)]
struct Effort {
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    movetime: Option<u64>,
}

#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Line {
    #[serde(skip_serializing_if = "Option::is_none")]
    cp: Option<i16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mate: Option<i16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wdl: Option<[u32; 3]>,
    pub depth: u32,
    pub moves: Vec<String>,
}

impl Entry {
    pub fn new(game: Game, limits: &Limits, analysis: &Analysis) -> Self {
        let lines = analysis.lines.iter().map(|line| {
            let (cp, mate) = match line.score {
                Score::Cp(cp) => (Some(cp as i16), None),
                Score::Win(moves) => (None, Some(moves as i16)),
                Score::Loss(moves) => (None, Some(-(moves as i16))),
            };
            let moves = line.moves.iter().map(ToString::to_string).collect();
            Line { cp, mate, wdl: Some(chances(&game, line)), depth: line.depth, moves }
        });
        let fields = Fields {
            variant: game.variant().to_string(),
            rules: StatedRules::of(game.variant(), game.settings()),
            fen: full_fen(&game),
            effort: Effort::of(limits),
            lines: lines.collect(),
            notes: Map::new(),
        };
        Self { game, fields }
    }

    fn parse(text: &[u8]) -> anyhow::Result<Self> {
        let mut fields: Fields = serde_json::from_slice(text)?;
        // The house rules are read from a copy of the fields, and so are among the notes too.
        fields.notes.retain(|name, _| HOUSE_RULES.iter().all(|rule| rule.field != name));
        let variant = fields.variant.parse()?;
        let game =
            Game::from_fen(variant, fields.rules.settings_for(variant, |rule| rule.field)?, &fields.fen)?;
        for line in &mut fields.lines {
            anyhow::ensure!(line.cp.is_some() != line.mate.is_some(), "a line needs either cp or mate");
            if let Some(first) = line.moves.first_mut() {
                *first = game.parse_move(first)?.to_string();
            }
        }
        fields.fen = full_fen(&game);
        Ok(Self { game, fields })
    }

    pub fn fen(&self) -> &str {
        &self.fields.fen
    }

    pub fn was_searched_to(&self, limits: &Limits) -> bool {
        self.fields.effort == Effort::of(limits)
    }

    /// Whether it has this many lines, or one for every move.
    pub fn has_lines(&self, count: usize) -> bool {
        self.fields.lines.len() >= count || self.fields.lines.len() >= self.game.legal_moves().len()
    }

    /// Those that have been searched.
    pub(super) fn lines(&self) -> impl Iterator<Item = &Line> {
        self.fields.lines.iter().filter(|line| line.depth > 0 && !line.moves.is_empty())
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(&self.fields).map_err(|_| fmt::Error)?)
    }
}

impl Effort {
    fn of(limits: &Limits) -> Self {
        let movetime = limits.move_time.map(|time| time.as_millis() as u64);
        Self { nodes: limits.nodes, depth: limits.depth, movetime }
    }
}

impl Line {
    pub fn score(&self) -> Score {
        match self.mate {
            None => Score::Cp(self.cp.unwrap_or_default().into()),
            Some(moves @ 1..) => Score::Win(moves as u32),
            Some(moves) => Score::Loss(moves.unsigned_abs().into()),
        }
    }
}

/// A FEN that keeps the count towards a draw, which bears on the truth about a position in draughts.
pub(crate) fn full_fen(game: &Game) -> String {
    match game.reversible_plies() {
        0 => game.fen(),
        plies => format!("{}:H{plies}", game.fen()),
    }
}

/// A file's entries, and its length without a last line that was cut off while we wrote it.
pub(crate) fn read_entries(bytes: &[u8]) -> Result<(Vec<Entry>, usize), String> {
    let (mut entries, mut length) = (Vec::new(), 0);
    for (line, number) in bytes.split_inclusive(|&byte| byte == b'\n').zip(1..) {
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
        match Entry::parse(text) {
            Ok(entry) => entries.push(entry),
            Err(_) if text.is_empty() => {}
            Err(_) if is_torn(line) => break,
            Err(error) => {
                return Err(format!("line {number} is not from ugolki analyse ({error})"));
            }
        }
        length += line.len();
    }
    Ok((entries, length))
}

/// After a power cut, zeros can stand in for what did not reach the disk.
fn is_torn(line: &[u8]) -> bool {
    let written = &line[..line.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    let is_unfinished = serde_json::from_slice::<Value>(written).is_err_and(|error| error.is_eof());
    !line.ends_with(b"\n") && is_unfinished && (written.starts_with(OPENING) || OPENING.starts_with(written))
}
