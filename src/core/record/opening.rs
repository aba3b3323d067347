//! An opening in one line, as files of openings hold it and as CuteGames passes it on.

use super::word;

/// A position and some moves, as text. Neither has been checked by the rules.
pub struct Opening {
    /// `None` is the variant's own start.
    pub fen: Option<String>,
    pub moves: String,
}

impl Opening {
    /// Reads `MOVES`, or a position that `moves MOVES` may follow: `startpos`, a FEN or an EPD.
    pub fn parse(text: &str) -> Self {
        let text = without_operations(text).unwrap_or_else(|| text.into());
        let words: Vec<&str> = text.split_whitespace().collect();
        let moves_begin = match words.first() {
            Some(first) if first.len() > 2 && word::is_like_a_move(first) && !is_position(first) => 0,
            _ => words.iter().position(|&word| word == "moves").unwrap_or(words.len()),
        };
        let (fen, moves) = words.split_at(moves_begin);
        let is_usual = fen == ["startpos"] || (fen.is_empty() && !moves.is_empty());
        // CuteGames repeats the word after an opening.
        let moves: Vec<&str> = moves.iter().copied().filter(|&word| word != "moves").collect();
        Self { fen: (!is_usual).then(|| fen.join(" ")), moves: moves.join(" ") }
    }

    /// Reads a line of a file. It may be worded as a `position` command, and may end in a comment.
    pub fn of_line(line: &str) -> Self {
        let line = line.trim_start_matches("position ");
        let position = line.strip_prefix("fen ").or(is_position(line).then_some(line));
        let bare = |text: &str| text.split(['#', ';']).next().unwrap_or_default().to_owned();
        match position {
            Some(text) => Self::parse(&bare(&without_operations(text).unwrap_or_else(|| text.into()))),
            None => Self { fen: None, moves: bare(line) },
        }
    }

    /// The operations of a line, if it is an EPD.
    pub fn operations(line: &str) -> Vec<String> {
        split_epd(line).map(|(_, operations)| operations).unwrap_or_default()
    }
}

fn is_position(text: &str) -> bool {
    let first_word = text.split_whitespace().next().unwrap_or_default();
    first_word.contains('/') || matches!(text.get(..2), Some("W:" | "B:" | "w:" | "b:" | "?:"))
}

/// An EPD's position, and its operations without what they quote.
fn split_epd(text: &str) -> Option<(String, Vec<String>)> {
    let unquoted: String = text.split('"').step_by(2).collect();
    let (first, later) = unquoted.split_once(';').filter(|(first, _)| !first.contains('#'))?;
    let words: Vec<&str> = first.split_whitespace().collect();
    let is_opcode = |pair: &[&str]| {
        let is_name = pair[1].len() > 1 && pair[1].chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        is_name && pair[1].starts_with(char::is_alphabetic) && !pair[0].ends_with(',')
    };
    let (position, first) = words.split_at(words.windows(2).position(is_opcode)? + 1);
    if first[0] == "moves" || !is_position(position[0]) {
        return None;
    }
    let operations = later.split(';').map(|operation| operation.trim().into()).chain([first.join(" ")]);
    Some((position.join(" "), operations.collect()))
}

/// An EPD as a FEN. Of its operations, only the counters `hmvc` and `fmvn` bear on a game.
fn without_operations(text: &str) -> Option<String> {
    let (mut fen, operations) = split_epd(text)?;
    let is_bare = fen.split(' ').count() == 2;
    let operand =
        |opcode: &str| operations.iter().find_map(|operation| Some(operation.strip_prefix(opcode)?.trim()));
    if fen.contains(':') {
        for (opcode, field) in [("hmvc ", ":H"), ("fmvn ", ":F")] {
            if let Some(count) = operand(opcode) {
                fen += &format!("{field}{count}");
            }
        }
    } else if is_bare || fen.ends_with(" - -") {
        let gap = if is_bare { "" } else { " 0" };
        if let Some(number) = operand("fmvn ") {
            fen += &format!("{gap} {number}");
        }
    }
    if let Some(moves) = operand("moves ") {
        fen += &format!(" moves {moves}");
    }
    Some(fen)
}
