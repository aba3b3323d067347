//! The pieces of PDN that lie within one line. Each reader returns what it read, and the rest.

use super::GameResult;
use crate::rules::is_dash;

/// The marks of glyphs 1 to 6.
pub(super) const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];
/// The signs for who stands better, with their glyphs.
const ASSESSMENTS: [(&str, u8); 16] = [
    ("=", 10),
    ("∞", 13),
    ("+=", 14),
    ("+/=", 14),
    ("⩲", 14),
    ("=+", 15),
    ("=/+", 15),
    ("⩱", 15),
    ("±", 16),
    ("+/-", 16),
    ("∓", 17),
    ("-/+", 17),
    ("+-", 18),
    ("+--", 20),
    ("-+", 19),
    ("--+", 21),
];
/// Annotators give a side a second move in a row with this.
pub(super) const PASS: &str = "--";
/// Russian books end a won line with one of these.
const CROSSES: [char; 4] = ['x', 'X', 'х', 'Х'];

fn split_while(text: &str, keep: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !keep(c)).unwrap_or(text.len()))
}

pub(super) fn digits(text: &str) -> (&str, &str) {
    split_while(text, |c| c.is_ascii_digit())
}

/// Reads `[Name`, and returns the name and what follows it.
fn tag_name(text: &str) -> Option<(&str, &str)> {
    let inside = text.trim_start().strip_prefix('[')?.trim_start();
    Some(split_while(inside, |c| c.is_alphanumeric() || c == '_')).filter(|(name, _)| !name.is_empty())
}

/// Reads `[Name "`, and returns the name and what follows the quote.
pub(super) fn tag_start(text: &str) -> Option<(&str, &str)> {
    tag_name(text).and_then(|(name, rest)| Some((name, rest.trim_start().strip_prefix('"')?)))
}

/// Reads the start of a tag that some databases export without quotes: `[Name `, or an empty `[Name]`.
fn bare_tag_start(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = tag_name(text).filter(|(name, _)| name.starts_with(char::is_alphabetic))?;
    let is_last = |after: &str| after.trim_start().chars().next().is_none_or(|next| next == '[');
    let is_tag = rest.starts_with(char::is_whitespace) || rest.strip_prefix(']').is_some_and(is_last);
    is_tag.then_some((name, rest))
}

/// Reads `[Name value]`, and returns the name, the value and the rest.
pub(super) fn bare_tag(text: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = bare_tag_start(text)?;
    let (value, rest) = rest.split_once(']').filter(|(value, _)| !value.contains('['))?;
    Some((name, value.trim().trim_matches(['\'', '“', '”', '«', '»']), rest))
}

/// Reads `3x4>`, with which ugolki.net names the files and ranks of a home, and returns those and the rest.
pub(super) fn home_size(text: &str) -> Option<([usize; 2], &str)> {
    let (files, rest) = digits(text);
    let (ranks, rest) = digits(rest.strip_prefix('x')?);
    Some(([files.parse().ok()?, ranks.parse().ok()?], rest.strip_prefix('>')?))
}

pub fn opens_with_tag(line: &str) -> bool {
    tag_start(line).or(bare_tag_start(line)).is_some() || home_size(line.trim_start()).is_some()
}

/// Reads a tag's value, up to and including `"]`. Many programs leave quotes and backslashes unescaped.
pub(super) fn tag_value(text: &str) -> Option<(String, &str)> {
    let closed = |index: usize| text[index + 1..].trim_start().strip_prefix(']');
    let mut value = String::new();
    let mut chars = text.char_indices().peekable();
    while let Some((index, c)) = chars.next() {
        match c {
            '\\' => {
                let escaped = chars.next_if(|(_, next)| matches!(next, '"' | '\\'));
                value.push(escaped.map_or(c, |(_, next)| next));
            }
            '"' if closed(index).is_some() => return Some((value, closed(index)?)),
            _ => value.push(c),
        }
    }
    text.trim_end().strip_suffix("\"]").map(|raw| (raw.into(), ""))
}

/// Reads `12.`, `12...` or `12)`, and returns whether it opens a game's first move.
pub(super) fn move_number(text: &str) -> Option<(bool, &str)> {
    let (number, rest) = digits(text);
    let (dots, rest) = split_while(rest, |c| matches!(c, '.' | '…'));
    let rest = if dots.is_empty() { rest.strip_prefix(')')? } else { rest };
    if number.is_empty() {
        return None;
    }
    let is_first = number == "1" && dots.len() <= 1;
    Some((is_first, rest))
}

fn is_dash_or_colon(c: char) -> bool {
    is_dash(c) || matches!(c, ':' | '×')
}

fn is_separator(c: char) -> bool {
    is_dash_or_colon(c) || CROSSES.contains(&c)
}

fn bare_word(text: &str) -> (&str, &str) {
    split_while(text, |c| !c.is_whitespace() && !"{}()[];,$!?*".contains(c))
}

/// Reads `+-` and the like, and returns its glyph.
pub(super) fn assessment(text: &str) -> Option<(u8, &str)> {
    let (signs, rest) = split_while(text, is_assessment_sign);
    let signs = signs.replace(is_dash, "-");
    ASSESSMENTS.iter().find(|(known, _)| *known == signs).map(|&(_, nag)| (nag, rest))
}

fn is_assessment_sign(c: char) -> bool {
    is_dash(c) || "+=/±∓∞⩲⩱".contains(c)
}

/// Reads two dashes that stand alone.
pub(super) fn pass(text: &str) -> Option<&str> {
    let (word, rest) = bare_word(text);
    (word.chars().count() == PASS.len() && word.chars().all(is_dash)).then_some(rest)
}

/// Reads a move or a result, and drops the spaces of `1- 7` or `c2 - d2`.
pub(super) fn word(text: &str) -> (String, &str) {
    let mut word = String::new();
    let (mut next, mut rest) = bare_word(text);
    loop {
        let signs = next.trim_end_matches(is_assessment_sign).len();
        if signs > 0 && assessment(&next[signs..]).is_some() {
            return (without_ending(word + &next[..signs]), rest);
        }
        word.push_str(next);
        let after;
        (next, after) = bare_word(rest.trim_start());
        let is_open = word.ends_with(is_separator) && next.starts_with(char::is_alphanumeric);
        let goes_on = next.starts_with(is_separator) && word.ends_with(|c: char| c.is_ascii_digit());
        let has_won = word.ends_with(CROSSES) && GameResult::parse(next).is_some();
        if !(is_open || goes_on) || has_won || assessment(next).is_some() || pass(next).is_some() {
            return (without_ending(word), rest);
        }
        rest = after;
    }
}

/// Drops the signs that books put after a move, such as `+`, `#` or a cross.
fn without_ending(mut word: String) -> String {
    let bare = word.trim_end_matches(['.', '+', '#', '=']);
    let uncrossed = bare.strip_suffix(CROSSES).filter(|rest| rest.is_empty() || is_like_a_move(rest));
    word.truncate(uncrossed.unwrap_or(bare).len());
    word
}

/// Reads `!`, `?!` and the like, and returns their glyph if they have one.
pub(super) fn marks(text: &str) -> (Option<u8>, &str) {
    let (marks, rest) = split_while(text, |c| matches!(c, '!' | '?'));
    let index = MARKS.iter().position(|&known| known == marks);
    (index.map(|index| index as u8 + 1), rest)
}

/// Whether a word could be a move of some variant.
pub(super) fn is_like_a_move(word: &str) -> bool {
    let is_short = |run: &str| run.chars().count() <= 2;
    let has_digit = word.contains(|c: char| c.is_ascii_digit());
    has_digit
        && word.contains(|c: char| !c.is_ascii_digit())
        && word.chars().all(|c| c.is_alphanumeric() || is_dash_or_colon(c))
        && word.split(|c: char| !c.is_ascii_digit()).all(is_short)
        && word.split(|c: char| !c.is_alphabetic() || is_separator(c)).all(is_short)
}

/// Whether a line at the top of a file is words for people, and no part of a game.
pub(super) fn is_title(line: &str) -> bool {
    let line = line.trim_start();
    let (first, _) = word(move_number(line).map_or(line, |(_, rest)| rest.trim_start()));
    let is_markup =
        line.starts_with(['{', '*', '%', ';']) || line.starts_with("/FEN") || opens_with_tag(line);
    !(is_markup || is_like_a_move(&first) || GameResult::parse(&first).is_some())
}

pub fn holds_a_move(line: &str) -> bool {
    line.split([' ', '\t', '.', ',']).any(is_like_a_move)
}

/// The rest of `hop`, if it goes on from the square on which `capture` ended. No opponent can move from
/// there, so the two are one move.
pub(super) fn next_hop<'a>(capture: &str, hop: &'a str) -> Option<&'a str> {
    let (_, landing) = capture.rsplit_once('x')?;
    let (start, rest) = hop.split_once('x')?;
    (landing == start).then_some(rest)
}

/// XBoard writes the man's letter before every move, as in `Pb3d3`.
pub(super) fn without_piece_letter(word: &str) -> &str {
    match word.as_bytes() {
        [b'P', b'a'..=b'h', b'1'..=b'8', _, ..] => &word[1..],
        _ => word,
    }
}
