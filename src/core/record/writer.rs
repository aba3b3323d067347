//! Writes a record as strict PDN 3.0, in which no name or comment can pass for anything else.

use std::fmt;

use super::{Record, RecordedMove, SideLine, word::MARKS};
use crate::excerpt::is_control;

const LINE_WIDTH: usize = 79;
/// These come first, in this order.
const ROSTER: [&str; 6] = ["Event", "Site", "Date", "Round", "White", "Black"];

/// Text as a tag or a comment keeps it: with a space for each line break or other control character.
pub fn one_line(text: &str) -> String {
    text.replace(|c: char| is_control(c) || c == '\u{feff}', " ")
}

/// The standard's one escape is `\"`. A backslash is doubled only where it would else be read as an escape.
fn escaped(value: &str) -> String {
    let mut text = String::new();
    let mut chars = value.chars().peekable();
    while let Some(c) = chars.next() {
        if c == '"' || (c == '\\' && matches!(chars.peek(), None | Some('"' | '\\'))) {
            text.push('\\');
        }
        text.push(c);
    }
    text
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tags: Vec<_> = self.tags.iter().collect();
        tags.sort_by_key(|(name, _)| ROSTER.iter().position(|first| first == name).unwrap_or(ROSTER.len()));
        for (name, value) in tags {
            writeln!(f, "[{name} \"{}\"]", escaped(&one_line(value)))?;
        }
        let result = self.own_result.as_deref().unwrap_or(self.written_result());
        writeln!(f, "[Result \"{}\"]\n", escaped(&one_line(result)))?;
        let mut width = 0;
        for phrase in self.phrases() {
            let length = phrase.chars().count();
            if width > 0 {
                let fits = width + 1 + length <= LINE_WIDTH;
                f.write_str(if fits { " " } else { "\n" })?;
                width = if fits { width + 1 } else { 0 };
            }
            f.write_str(&phrase)?;
            width += length;
        }
        f.write_str("\n\n")
    }
}

impl Record {
    fn phrases(&self) -> Vec<String> {
        let mut phrases = phrases(&self.comment, &self.moves, self.first_ply);
        // The standard ends every game of draughts with a star, since `1-1` could pass for a move.
        let is_in_tag_alone = self.tag("GameType").is_some() || self.own_result.is_some();
        phrases.push(if is_in_tag_alone { "*" } else { self.written_result() }.into());
        phrases
    }
}

impl SideLine {
    /// The side line in its brackets. `first_ply` is the number of plies that come before it.
    pub(super) fn written(&self, first_ply: u32) -> String {
        match self.moves[..] {
            [] => format!("({})", self.comment),
            _ => self.phrases(first_ply).join(" "),
        }
    }

    fn phrases(&self, first_ply: u32) -> Vec<String> {
        let mut phrases = phrases(&self.comment, &self.moves, first_ply);
        if let Some(first) = phrases.first_mut() {
            first.insert(0, '(');
        }
        if let Some(last) = phrases.last_mut() {
            last.push(')');
        }
        phrases
    }
}

/// The parts of the move text that stay on one line each.
fn phrases(comment: &str, moves: &[RecordedMove], first_ply: u32) -> Vec<String> {
    let mut phrases = Vec::from_iter(braced(comment));
    let mut is_interrupted = true;
    for (mv, ply) in moves.iter().zip(first_ply..) {
        let number = match ply % 2 {
            0 => format!("{}. ", ply / 2 + 1),
            _ if is_interrupted => format!("{}... ", ply / 2 + 1),
            _ => String::new(),
        };
        phrases.push(number + &mv.text + &mv.marks());
        phrases.extend(braced(&mv.comment));
        phrases.extend(mv.side_lines.iter().flat_map(|line| line.phrases(ply)));
        is_interrupted = !mv.side_lines.is_empty();
    }
    phrases
}

impl RecordedMove {
    /// The glyphs as they are written after the move. Only the first can be a sign such as `!?`, and the
    /// rest are numbers.
    pub fn marks(&self) -> String {
        let mut text = String::new();
        for (index, &nag) in self.nags.iter().enumerate() {
            match MARKS.get(usize::from(nag).wrapping_sub(1)) {
                Some(marks) if index == 0 => text += marks,
                _ => text += &format!(" ${nag}"),
            }
        }
        text
    }

    pub fn is_annotated(&self) -> bool {
        !(self.nags.is_empty() && self.comment.is_empty() && self.side_lines.is_empty())
    }
}

/// A comment in braces, or `None` if it is empty. PDN has no escape for a brace within one, so those become
/// round brackets.
fn braced(comment: &str) -> Option<String> {
    let text = one_line(comment).replace('{', "(").replace('}', ")");
    (!text.trim().is_empty()).then(|| format!("{{{}}}", text.trim()))
}
