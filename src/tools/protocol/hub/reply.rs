//! What an engine says in Hub.

use ugolki_core::{engine::Analysis, search::Score};

use super::{Codec, Message};

/// pydraughts fails on a bare `done`, and knows this as the null move.
const NO_MOVE: &str = "0-0";
/// Scores in hundredths of a man: a proven win is this less its plies, and estimates stay below `PROVEN`.
const WIN: i32 = 10_000;
const PROVEN: i32 = 9_000;

pub(super) fn identity() -> Message {
    let id = Message::new("id").with("name", "Ugolki").with("version", env!("CARGO_PKG_VERSION"));
    id.with("author", "the Ugolki developers")
}

pub(super) fn error(cause: &str) -> Message {
    Message::new("error").with("message", cause)
}

fn write_score(score: Score) -> String {
    let hundredths = match score {
        Score::Cp(cp) => cp.clamp(1 - PROVEN, PROVEN - 1),
        Score::Win(moves) => WIN - (2 * moves as i32 - 1).max(0),
        Score::Loss(moves) => 2 * moves as i32 - WIN,
    };
    format!("{:.2}", f64::from(hundredths) / 100.0)
}

pub(crate) fn read_score(men: &str) -> Option<Score> {
    let hundredths = (men.parse::<f64>().ok().filter(|men| men.is_finite())? * 100.0).round() as i32;
    let plies = (WIN as u32).saturating_sub(hundredths.unsigned_abs());
    Some(match hundredths {
        PROVEN.. => Score::Win(plies.div_ceil(2)),
        _ if hundredths <= -PROVEN => Score::Loss(plies / 2),
        _ => Score::Cp(hundredths),
    })
}

/// The best line comes last, since a client that knows of only one keeps the last that it saw.
pub(super) fn info(analysis: &Analysis, codec: &Codec) -> impl Iterator<Item = Message> {
    analysis.lines.iter().enumerate().rev().map(move |(index, line)| {
        let info = Message::new("info").with("depth", line.depth);
        let info = if analysis.lines.len() > 1 { info.with("multipv", index + 1) } else { info };
        let info = info
            .with("score", write_score(line.score))
            .with("nodes", analysis.nodes)
            .with("time", format!("{:.3}", analysis.time.as_secs_f64()))
            .with("nps", format!("{:.1}", analysis.nodes_per_second() as f64 / 1e6));
        let info = match line.bound {
            Some(bound) => info.with("bound", bound.name()),
            None => info,
        };
        if line.moves.is_empty() { info } else { info.with("pv", codec.write_moves(&line.moves)) }
    })
}

pub(super) fn done(analysis: &Analysis, codec: &Codec) -> Message {
    let best = analysis.best_move().map_or(NO_MOVE.into(), |mv| codec.write_move(mv));
    let done = Message::new("done").with("move", best);
    match analysis.ponder_move() {
        Some(reply) => done.with("ponder", codec.write_move(reply)),
        None => done,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_in_men_and_read_back() {
        for (score, text) in [(Score::Cp(-35), "-0.35"), (Score::Win(2), "99.97"), (Score::Loss(2), "-99.96")]
        {
            assert_eq!((write_score(score).as_str(), read_score(text)), (text, Some(score)));
        }
    }
}
