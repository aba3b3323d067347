//! One position with its best lines, as a line of JSON.

use std::{
    fmt,
    io::{BufRead, BufReader, Read},
};

use anyhow::{bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::subject::{Past, Subject, full_fen};
use crate::{
    engine::Analysis,
    record::without_zeros,
    rules::{Game, HOUSE_RULES, StatedRules},
    search::{Limits, Score},
};

/// Every line that we write begins so.
const LINE_START: &[u8] = br#"{"variant":""#;

/// A position with its best lines. It displays as its line in a file.
pub struct AnalysedPosition {
    pub subject: Subject,
    pub(super) game: Game,
    fields: Fields,
}

/// The JSON of an entry. The names are those of the request `analyse` and its answer.
#[derive(Clone, Deserialize, Serialize)]
struct Fields {
    variant: String,
    #[serde(flatten)]
    rules: StatedRules,
    fen: String,
    #[serde(rename = "reachedBy", skip_serializing_if = "Option::is_none")]
    reached_by: Option<Box<Past>>,
    #[serde(flatten)]
    limits: SearchLimits,
    lines: Vec<StoredLine>,
    /// What a user has added.
    #[serde(flatten)]
    notes: Map<String, Value>,
}

/// The limits under which the position was searched.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
struct SearchLimits {
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    movetime: Option<u64>,
}

#[derive(Clone, Deserialize, Serialize)]
pub(super) struct StoredLine {
    #[serde(skip_serializing_if = "Option::is_none")]
    cp: Option<i16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mate: Option<i16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wdl: Option<[u32; 3]>,
    /// These two are only passed on. A user may have added a field of the same name, so any value is read.
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    standstill: Option<Value>,
    pub depth: u32,
    pub moves: Vec<String>,
    #[serde(flatten)]
    notes: Map<String, Value>,
}

impl StoredLine {
    /// A `bound` or a `standstill` that no search could have written is a user's note, and gets a name of its own.
    fn tell_notes_from_findings(&mut self) {
        if let Some(note) = self.bound.take_if(|bound| bound != "lower" && bound != "upper") {
            add_note(&mut self.notes, "bound-2", &note);
        }
        if let Some(note) = self.standstill.take_if(|count| !count["white"].is_u64()) {
            add_note(&mut self.notes, "standstill-2", &note);
        }
    }
}

impl AnalysedPosition {
    /// `game` must be the game of `subject`.
    pub fn new(subject: Subject, game: Game, limits: &Limits, analysis: &Analysis) -> Self {
        let lines = analysis.lines.iter().map(|line| {
            let (cp, mate) = match line.score {
                Score::Cp(cp) => (Some(cp as i16), None),
                Score::Win(moves) => (None, Some(moves as i16)),
                Score::Loss(moves) => (None, Some(-(moves as i16))),
            };
            let moves = line.moves.iter().map(ToString::to_string).collect();
            StoredLine {
                cp,
                mate,
                wdl: Some(line.wdl()),
                bound: line.bound.map(|bound| bound.name().into()),
                standstill: line.standstill.map(|[white, black]| json!({"white": white, "black": black})),
                depth: line.depth,
                moves,
                notes: Map::new(),
            }
        });
        let fields = Fields {
            variant: game.variant().to_string(),
            rules: StatedRules::of(game.variant(), game.settings()),
            fen: subject.fen.to_string(),
            reached_by: subject.reached_by.clone(),
            limits: SearchLimits::of(limits),
            lines: lines.collect(),
            notes: Map::new(),
        };
        Self { subject, game, fields }
    }

    pub fn parse(text: &[u8]) -> anyhow::Result<Self> {
        let mut fields: Fields = serde_json::from_slice(text)?;
        // The house rules are read from a copy of the fields, and so are among the notes too.
        fields.notes.retain(|name, _| HOUSE_RULES.iter().all(|rule| rule.field != name));
        fields.lines.iter_mut().for_each(StoredLine::tell_notes_from_findings);
        let variant = fields.variant.parse()?;
        let settings = fields.rules.settings_for(variant, |rule| rule.field)?;
        let mut game = Game::from_fen(variant, settings, &fields.fen)?;
        let subject = Subject { reached_by: fields.reached_by.clone(), ..Subject::of_fen(&game) };
        if subject.reached_by.is_some() {
            game = subject.game()?;
            ensure!(full_fen(&game) == *subject.fen, "reachedBy does not lead to its fen");
        }
        for line in &mut fields.lines {
            ensure!(line.cp.is_some() != line.mate.is_some(), "a line needs either cp or mate");
            if let Some(first) = line.moves.first_mut() {
                *first = game.parse_move(first)?.to_string();
            }
        }
        Ok(Self { subject, game, fields })
    }

    /// Takes over all that a user has added to another entry for the same position.
    pub fn keep_notes_of(&mut self, other: &Self) {
        for (name, value) in &other.fields.notes {
            add_note(&mut self.fields.notes, name, value);
        }
        for old in other.fields.lines.iter().filter(|line| !line.notes.is_empty()) {
            match self.fields.lines.iter_mut().find(|new| new.moves.first() == old.moves.first()) {
                Some(new) => {
                    for (name, value) in &old.notes {
                        add_note(&mut new.notes, name, value);
                    }
                }
                None => add_note(&mut self.fields.notes, "formerLine", &serde_json::json!(old)),
            }
        }
    }

    pub fn clear_notes(&mut self) {
        self.fields.notes.clear();
        for line in &mut self.fields.lines {
            line.notes.clear();
        }
    }

    pub fn was_searched_to(&self, limits: &Limits) -> bool {
        self.fields.limits == SearchLimits::of(limits)
    }

    /// Whether it has this many lines, or one for every move.
    pub fn has_lines(&self, count: usize) -> bool {
        self.fields.lines.len() >= count || self.fields.lines.len() >= self.game.legal_moves().len()
    }

    /// The lines that have been searched.
    pub(super) fn lines(&self) -> impl Iterator<Item = &StoredLine> {
        self.fields.lines.iter().filter(|line| line.depth > 0 && !line.moves.is_empty())
    }
}

impl fmt::Display for AnalysedPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(&self.fields).map_err(|_| fmt::Error)?)
    }
}

impl SearchLimits {
    fn of(limits: &Limits) -> Self {
        let movetime = limits.move_time.map(|time| time.as_millis() as u64);
        Self { nodes: limits.nodes, depth: limits.depth, movetime }
    }
}

impl StoredLine {
    pub fn score(&self) -> Score {
        match self.mate {
            None => Score::Cp(self.cp.unwrap_or_default().into()),
            Some(moves @ 1..) => Score::Win(moves as u32),
            Some(moves) => Score::Loss(moves.unsigned_abs().into()),
        }
    }
}

/// Adds a note. If its name is taken by another value, a number is put after the name.
fn add_note(notes: &mut Map<String, Value>, name: &str, value: &Value) {
    for number in 1.. {
        let name = if number == 1 { name.into() } else { format!("{name}-{number}") };
        if notes.entry(name).or_insert_with(|| value.clone()) == value {
            return;
        }
    }
}

/// How a file of entries ends.
pub struct End {
    /// Its length in bytes, without a last line that was cut off while we wrote it.
    pub length: u64,
    pub lacks_newline: bool,
}

/// Gives each entry of a file to `take`. Empty lines are skipped, and so is a last line that was cut off.
pub fn read_entries(
    input: impl Read,
    take: &mut dyn FnMut(AnalysedPosition) -> anyhow::Result<()>,
) -> anyhow::Result<End> {
    let mut input = BufReader::new(input);
    let mut end = End { length: 0, lacks_newline: false };
    let mut line = Vec::new();
    for number in 1.. {
        line.clear();
        if input.read_until(b'\n', &mut line)? == 0 {
            break;
        }
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        match AnalysedPosition::parse(text) {
            Ok(entry) => take(entry)?,
            Err(_) if text.is_empty() => {}
            Err(_) if is_torn(&line) => break,
            Err(error) => bail!("line {number} is not from ugolki analyse ({error})"),
        }
        end.length += line.len() as u64;
        end.lacks_newline = !line.ends_with(b"\n");
    }
    Ok(end)
}

/// Whether this is the beginning of one of our lines, which a crash has cut off.
fn is_torn(line: &[u8]) -> bool {
    let written = without_zeros(line);
    let is_unfinished = serde_json::from_slice::<Value>(written).is_err_and(|error| error.is_eof());
    !line.ends_with(b"\n")
        && is_unfinished
        && (written.starts_with(LINE_START) || LINE_START.starts_with(written))
}
