//! Reads what an engine says, for the side of the conversation that drives it.

use ugolki_core::search::Score;

/// A line from an engine, as far as a match needs to understand it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EngineLine<'a> {
    /// The name of an option that it has.
    Option(String),
    /// `uciok` or `ugiok`.
    UciOk,
    Ready,
    /// The score of its best line, and the depth if it gave one.
    Score(Score, Option<u32>),
    Error(&'a str),
    /// Any other `info string`.
    InfoString(&'a str),
    BestMove(&'a str),
    Other,
}

impl<'a> EngineLine<'a> {
    pub fn parse(line: &'a str) -> Self {
        if let Some(cause) = line.strip_prefix("info string error:") {
            return Self::Error(cause.trim());
        }
        if let Some(remark) = line.strip_prefix("info string ") {
            return Self::InfoString(remark.trim());
        }
        let mut words = line.split_whitespace();
        match words.next() {
            Some("uciok" | "ugiok") => Self::UciOk,
            Some("readyok") => Self::Ready,
            Some("bestmove") => Self::BestMove(words.next().unwrap_or_default()),
            Some("option") => {
                Self::Option(words.skip(1).take_while(|&word| word != "type").collect::<Vec<_>>().join(" "))
            }
            Some("info") => {
                let fields: Vec<&str> = words.take_while(|&word| word != "pv" && word != "string").collect();
                info(&fields).unwrap_or(Self::Other)
            }
            _ => Self::Other,
        }
    }
}

fn info(fields: &[&str]) -> Option<EngineLine<'static>> {
    let number = |name| fields.windows(2).find(|pair| pair[0] == name)?[1].parse::<i16>().ok();
    if number("multipv").is_some_and(|rank| rank > 1) {
        return None;
    }
    let score = match number("mate") {
        Some(moves @ 1..) => Score::Win(moves.unsigned_abs().into()),
        Some(moves) => Score::Loss(moves.unsigned_abs().into()),
        None => {
            let cp = fields.windows(2).find(|pair| pair[0] == "cp")?[1];
            Score::Cp(cp.parse().ok()?)
        }
    };
    Some(EngineLine::Score(score, number("depth").and_then(|depth| depth.try_into().ok())))
}
