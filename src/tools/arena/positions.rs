//! A file of openings, or of positions to analyse. Text that could change a result is read, or it is an error.

use std::io::Read;

use anyhow::{Context, anyhow, bail, ensure};
use serde_json::{Map, Value};
use ugolki_core::{
    excerpt::excerpt,
    record::{Assumed, Games, Opening, Reader, Replayed, TextLines, holds_a_move, opens_with_tag},
    rules::{Game, HOUSE_RULES, Variant},
};

const LARGEST_FILE: u64 = 64 << 20;
const MOST_POSITIONS: usize = 500_000;

/// A game, as a file names it.
pub enum Given<'a> {
    /// A position, moves, or both.
    Line(Game),
    /// A record, which has been replayed under its own tags without a fault.
    Record(&'a Replayed),
    Json(Map<String, Value>),
}

type Take<'a> = &'a mut dyn FnMut(Given) -> anyhow::Result<()>;

/// Reads PDN, or a game on each line. The `assumed` rules serve where the file states none. A title above a
/// list may be a mistyped line, so `warn` is told of it.
pub fn read_positions(
    input: impl Read,
    assumed: Assumed,
    warn: &dyn Fn(String),
    take: Take,
) -> anyhow::Result<()> {
    let (text, code_page) = without_comments(input)?;
    let variant = assumed.variant.unwrap_or_default();
    let mut count = 0;
    let mut take_within_limit = |given: Given| {
        count += 1;
        ensure!(count <= MOST_POSITIONS, "it holds more than {MOST_POSITIONS} openings or positions");
        take(given)
    };
    let read = if text.lines().any(is_pdn) {
        read_pdn(&text, Assumed { variant: Some(variant), ..assumed }, &mut take_within_limit)
    } else {
        read_list(&text, &Game::new(variant, assumed.settings), warn, &mut take_within_limit)
    };
    read.map_err(|error| match code_page {
        Some(name) => anyhow!("{error:#}; the file is not UTF-8, and its code page was guessed to be {name}"),
        None => error,
    })
}

/// The lines trimmed, and each that begins with `#` or `;` outside braces left empty; and the code page, if it
/// was guessed.
fn without_comments(input: impl Read) -> anyhow::Result<(String, Option<&'static str>)> {
    let mut input = input.take(LARGEST_FILE);
    let mut lines = TextLines::new(&mut input);
    let mut text = String::new();
    let mut previous = 0;
    let mut is_in_braces = false;
    while let Some(line) = lines.next_line()? {
        // A very long line comes in pieces, which must not pass for lines of their own.
        if line.number == previous {
            text.pop();
            text.push(' ');
        }
        let trimmed = line.text.trim();
        if is_in_braces || !trimmed.starts_with(['#', ';']) {
            text.push_str(trimmed);
            is_in_braces = ends_in_braces(trimmed, is_in_braces);
        }
        text.push('\n');
        previous = line.number;
    }
    let code_page = lines.code_page();
    ensure!(input.limit() > 0, "it is larger than {} MB", LARGEST_FILE >> 20);
    Ok((text, code_page))
}

/// Whether a comment in braces goes on after this line. A brace in a tag's value, or after `#` or `;`, opens none.
fn ends_in_braces(line: &str, mut is_in_braces: bool) -> bool {
    let mut is_in_quotes = false;
    for sign in line.chars() {
        match sign {
            _ if is_in_braces => is_in_braces = sign != '}',
            '"' => is_in_quotes = !is_in_quotes,
            _ if is_in_quotes => {}
            '{' => is_in_braces = true,
            '#' | ';' => break,
            _ => {}
        }
    }
    is_in_braces
}

/// A tag, or a later move number at the start of a line, shows that games go on across lines.
fn is_pdn(line: &str) -> bool {
    let number = line.split_once('.').and_then(|(number, _)| number.parse::<u32>().ok());
    line.starts_with('[') || opens_with_tag(line) || number.is_some_and(|number| number > 1)
}

/// Whether a line opens an object of JSON, which the reader of PDN would take for a comment.
fn is_json(line: &str) -> bool {
    let Some(inside) = line.strip_prefix('{') else { return false };
    let after_name = inside.trim_start().strip_prefix('"').and_then(|name| name.split_once('"'));
    after_name.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

fn read_pdn(text: &str, assumed: Assumed, take: Take) -> anyhow::Result<()> {
    for (line, number) in text.lines().zip(1..) {
        ensure!(!is_json(line), "line {number}: a line of JSON cannot stand among records");
    }
    for replayed in Games::new(text.as_bytes(), assumed) {
        let replayed = replayed?;
        let first_line = replayed.record.line;
        if !replayed.record.title.is_empty() {
            let above = text.lines().zip(1..first_line);
            for (line, number) in above.take_while(|(line, _)| !line.starts_with('{')) {
                check_title(line, number, replayed.game.variant())?;
            }
        }
        if let Some(fault) = replayed.fault {
            bail!(fault);
        }
        take(Given::Record(&replayed)).with_context(|| format!("line {first_line}"))?;
    }
    Ok(())
}

fn read_list(text: &str, start: &Game, warn: &dyn Fn(String), take: Take) -> anyhow::Result<()> {
    let mut lines = text.lines().zip(1..).filter(|(line, _)| !line.is_empty()).peekable();
    let mut title = None;
    while let Some((line, number)) = lines.next_if(|(line, _)| is_heading(line)) {
        check_title(line, number, start.variant())?;
        let first = title.map_or(line, |(first, _)| first);
        title = Some((first, number));
    }
    if let Some((first, last)) = title {
        warn(format!("'{}' is taken for a title, so the list begins after line {last}", excerpt(first)));
    }
    for (line, number) in lines {
        read_line(line, start).and_then(&mut *take).with_context(|| format!("line {number}"))?;
    }
    Ok(())
}

/// Whether a line could be a title above a list. A line with a move or a position in it is never one.
fn is_heading(line: &str) -> bool {
    let is_like_a_fen = line.trim_end_matches(':').contains(['/', ':']) && line.contains(char::is_numeric);
    let is_like_json = line.starts_with('{') && (line == "{}" || line.contains(':'));
    !(holds_a_move(line) || is_like_a_fen || line.contains("startpos") || is_like_json)
}

fn check_title(line: &str, number: usize, variant: Variant) -> anyhow::Result<()> {
    let is_position =
        |word: &str| word.matches('/').count() >= 7 || word.contains(":W") && word.contains(":B");
    let is_other_variant = line.parse::<Variant>().is_ok_and(|named| named != variant);
    if is_other_variant || names_a_rule(line) || line.split_whitespace().any(is_position) {
        let line = excerpt(line);
        bail!("line {number}: '{line}' would not be read; make it a tag or a flag, or put # before a title");
    }
    Ok(())
}

/// Whether text begins as if it set the variant or a house rule, in the spelling of a flag, a tag or an option.
fn names_a_rule(text: &str) -> bool {
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let mut name = String::new();
    for word in words.take(2) {
        name.push_str(word);
        let others = ["Variant", "UciVariant", "GameType", "setoption"];
        let mut known = HOUSE_RULES.iter().map(|rule| rule.tag).chain(others);
        if known.any(|known| known.eq_ignore_ascii_case(&name)) {
            return true;
        }
    }
    false
}

fn read_line(line: &str, start: &Game) -> anyhow::Result<Given<'static>> {
    if is_json(line) || line == "{}" {
        return Ok(Given::Json(serde_json::from_str(line).context("it is not one object of JSON")?));
    }
    if let Some(operation) = Opening::operations(line).iter().find(|operation| names_a_rule(operation)) {
        bail!("an EPD cannot set the rules, as in '{}'; use a flag, or a record", excerpt(operation));
    }
    let Opening { fen, moves } = Opening::of_line(line);
    let mut records = Reader::new(moves.as_bytes());
    let record = records.next().transpose()?.unwrap_or_default();
    if let Some(fault) = record.fault {
        bail!(fault.cause);
    }
    ensure!(records.next().is_none(), "it holds more than one game");
    let mut rule_tags = HOUSE_RULES.iter().map(|rule| rule.tag).chain(["Variant", "GameType", "FEN"]);
    ensure!(rule_tags.all(|tag| record.tag(tag).is_none()), "a tag must begin its line");
    let names_a_game = fen.is_some() || !record.moves.is_empty() || line.contains("startpos");
    ensure!(names_a_game, "'{}' is no position, and no list of moves", excerpt(line));
    let mut game = match fen {
        Some(fen) => Game::from_fen(start.variant(), start.settings(), &fen)?,
        None => start.clone(),
    };
    for mv in &record.moves {
        game.play(&mv.text)?;
    }
    Ok(Given::Line(game))
}
