//! The coach's rating of a move in words, and what it adds to a record.

use serde::{Deserialize, Serialize};

use super::{Language, say};
use crate::{
    coach::{Forced, Rating, Remark, Verdict},
    record::{Record, RecordedMove, SideLine},
    rules::{Move, Variant},
};

const COACH: &str = "ugolki";
/// These set the coach's words, and its side lines, apart from an author's.
const SIGNATURE: &str = "[ugolki: ";
const OWN_LINE: &str = "[ugolki]";

/// A rating that is all text and numbers: an object of `review --json`.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Finding {
    pub ply: usize,
    #[serde(rename = "move")]
    pub played: String,
    pub best: String,
    pub line: Vec<String>,
    pub sequel: Vec<String>,
    pub loss: i32,
    pub verdict: Verdict,
    pub eval: i32,
    pub chances: [u32; 2],
    pub comment: String,
}

impl Language {
    pub fn finding(self, variant: Variant, rating: &Rating) -> Finding {
        let written = |moves: &[Move]| moves.iter().map(Move::to_string).collect();
        Finding {
            ply: rating.ply,
            played: rating.played.to_string(),
            best: rating.best.to_string(),
            line: written(&rating.line),
            sequel: written(&rating.sequel),
            loss: rating.loss,
            verdict: rating.verdict,
            eval: rating.white_lead,
            chances: rating.chances,
            comment: self.rating(variant, rating),
        }
    }

    /// The verdict on a move and, if it could have been much better, the cost, the better move and why.
    pub fn rating(self, variant: Variant, rating: &Rating) -> String {
        let verdict = format!("{}.", self.verdict(rating.verdict));
        let cost = (rating.verdict >= Verdict::Inaccuracy).then(|| self.cost(variant, rating));
        let better =
            (rating.verdict > Verdict::Best).then(|| say!(self, "better", best = rating.best.as_str()));
        let remark = rating.remark.as_ref().map(|remark| self.remark(remark));
        super::phrases::sentences([Some(verdict), cost, better, remark])
    }

    fn cost(self, variant: Variant, rating: &Rating) -> String {
        let cost = (f64::from(rating.loss) / 10.0).round() / 10.0;
        match rating.forced {
            Some(Forced::Loss) => say!(self, "loses-by-force"),
            Some(Forced::MissedWin) => say!(self, "missed-win"),
            None if variant.is_race() => say!(self, "cost-moves", cost = cost),
            None => say!(self, "cost-men", cost = cost),
        }
    }

    fn remark(self, remark: &Remark) -> String {
        match remark {
            Remark::HomeRule => say!(self, "remark-home-rule"),
            Remark::Backwards => say!(self, "remark-backwards"),
            Remark::LongerChain { hops } => say!(self, "remark-longer-chain", hops = *hops),
            Remark::Ladder { reply } => say!(self, "remark-ladder", reply = reply.as_str()),
            Remark::Entrance { square } => say!(self, "remark-entrance", square = square.name()),
            Remark::Straggler { square } => say!(self, "remark-straggler", square = square.name()),
            Remark::LosesMen { reply } => say!(self, "remark-loses-men", reply = reply.as_str()),
            Remark::MissedShot => say!(self, "remark-missed-shot"),
        }
    }
}

/// Gives each bad move the coach's words and lines, in place of any that it had. All that an author has
/// written stays, and a move with an author's mark gets no second one.
pub(crate) fn annotate(record: &mut Record, findings: &[Finding]) {
    for (mv, finding) in record.moves.iter_mut().zip(findings) {
        erase_own_notes(mv);
        let Some(glyph) = finding.verdict.glyph() else { continue };
        let mark = if mv.nags.is_empty() { format!("{} ", finding.verdict.mark()) } else { String::new() };
        mv.nags.extend((!mark.is_empty()).then_some(glyph));
        mv.comment += &format!(" {SIGNATURE}{mark}{}]", finding.comment);
        let has_reply = finding.sequel.len() > 1;
        let lines = [Some(&finding.line), has_reply.then_some(&finding.sequel)];
        mv.side_lines.extend(lines.into_iter().flatten().map(|moves| side_line(moves)));
    }
    let authors = record.tag("Annotator").into_iter().flat_map(|names| names.split(", "));
    let authors = authors.filter(|name| !["", "?", COACH].contains(name));
    record.set_tag("Annotator", authors.chain([COACH]).collect::<Vec<_>>().join(", "));
}

/// Words that begin with the move's mark show that the mark is the coach's too.
fn erase_own_notes(mv: &mut RecordedMove) {
    mv.side_lines.retain(|line| line.comment != OWN_LINE);
    let Some((before, own)) = mv.comment.split_once(SIGNATURE) else { return };
    let Some((own, after)) = own.split_once(']') else { return };
    if own.split(' ').next() == Some(&mv.marks()) {
        mv.nags.clear();
    }
    mv.comment = [before.trim_end(), after].concat();
}

fn side_line(moves: &[String]) -> SideLine {
    let recorded = |text: &String| RecordedMove { text: text.clone(), ..RecordedMove::default() };
    SideLine { comment: OWN_LINE.into(), moves: moves.iter().map(recorded).collect() }
}
