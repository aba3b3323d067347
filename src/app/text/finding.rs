//! The coach's rating of a move in words, and what it adds to a record.

use serde::{Deserialize, Serialize};
use ugolki_core::{
    record::{Record, RecordedMove, SideLine},
    rules::Move,
};

use super::{Language, say};
use crate::coach::{Rating, Remark, Stakes, Verdict};

const COACH: &str = "ugolki";
/// These set the coach's words, and its side lines, apart from an author's.
const SIGNATURE: &str = "[ugolki: ";
pub(crate) const COACHS_LINE: &str = "[ugolki]";

/// The coach's rating of one move.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
pub struct Finding {
    /// The move's place in the game, from 1.
    pub ply: usize,
    /// The move that was played.
    #[serde(rename = "move")]
    pub played: String,
    /// The best move; the played one if nothing was lost.
    pub best: String,
    /// The expected play, which begins with `best`.
    pub line: Vec<String>,
    /// The expected play, which begins with `move`.
    pub sequel: Vec<String>,
    /// What the move cost: 100 is one move of a race, or one man.
    pub loss: i32,
    /// It follows the difference between the two `chances`.
    pub verdict: Verdict,
    /// White's lead after the move, on the scale of `loss`; a proven result is ±1000.
    pub eval: i32,
    /// White's expected score after `best` and after `move`, in thousandths.
    pub chances: [u32; 2],
    /// A short key for the reason that `comment` gives, if it gives one.
    pub reason: Option<String>,
    /// The coach's words.
    pub comment: String,
}

impl Language {
    pub fn finding(self, rating: &Rating) -> Finding {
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
            reason: rating.remark.as_ref().map(|remark| remark.key().into()),
            comment: self.rating(rating),
        }
    }

    /// The verdict on a move and, for a slip, the cost, the better move and why.
    pub fn rating(self, rating: &Rating) -> String {
        let stakes = rating.stakes.map(|stakes| self.stakes(stakes));
        let verdict = format!("{}.", self.verdict(rating.verdict));
        if !rating.verdict.is_slip() {
            return stakes.unwrap_or(verdict);
        }
        let cost = stakes.unwrap_or_else(|| self.cost(rating.chances));
        let better = say!(self, "better", best = rating.best.as_str());
        let remark = rating.remark.as_ref().map(|remark| self.remark(remark));
        super::phrases::sentences([Some(verdict), Some(cost), Some(better), remark])
    }

    fn stakes(self, stakes: Stakes) -> String {
        match stakes {
            Stakes::LosesByForce => say!(self, "loses-by-force"),
            Stakes::MissesWin => say!(self, "missed-win"),
            Stakes::StillWon => say!(self, "still-won"),
            Stakes::LostAlready => say!(self, "lost-already"),
        }
    }

    /// The figure that decides the verdict. Moves or men would not: a move is worth more in a close game.
    fn cost(self, [best, played]: [u32; 2]) -> String {
        say!(self, "cost", cost = f64::from(best.abs_diff(played)) / 10.0)
    }

    fn remark(self, remark: &Remark) -> String {
        match remark {
            Remark::HomeRule => say!(self, "remark-home-rule"),
            Remark::Backwards => say!(self, "remark-backwards"),
            Remark::LongerChain { hops } => say!(self, "remark-longer-chain", hops = *hops),
            Remark::Ladder { reply } => say!(self, "remark-ladder", reply = reply.as_str()),
            Remark::Entrance { square } => say!(self, "remark-entrance", square = square.name()),
            Remark::Straggler { square } => say!(self, "remark-straggler", square = square.name()),
            Remark::MissedLadder { chain } => say!(self, "remark-missed-ladder", chain = chain.as_str()),
            Remark::ShorterMove => say!(self, "remark-shorter-move"),
            Remark::LosesMaterial { reply } => say!(self, "remark-loses-material", reply = reply.as_str()),
            Remark::MissedShot => say!(self, "remark-missed-shot"),
            Remark::WorseExchange => say!(self, "remark-worse-exchange"),
            Remark::AllowsKing => say!(self, "remark-allows-king"),
            Remark::MissedKing => say!(self, "remark-missed-king"),
            Remark::Edge { square } => say!(self, "remark-edge", square = square.name()),
            Remark::BackRow => say!(self, "remark-back-row"),
        }
    }
}

/// Gives each bad move the coach's words and lines, in place of any that it had. All that an author has
/// written stays, and a move with an author's mark gets no second one.
pub fn annotate(record: &mut Record, findings: &[Finding]) {
    for (mv, finding) in record.moves.iter_mut().zip(findings) {
        erase_own_notes(mv);
        let Some(nag) = finding.verdict.nag() else { continue };
        let mut mark = String::new();
        if mv.nags.is_empty() {
            mv.nags.push(nag);
            mark = format!("{} ", finding.verdict.mark());
        }
        mv.comment += &format!(" {SIGNATURE}{mark}{}]", finding.comment);
        mv.side_lines.push(side_line(&finding.line));
        let has_reply = finding.sequel.len() > 1;
        if has_reply {
            mv.side_lines.push(side_line(&finding.sequel));
        }
    }
    let authors = record.tag("Annotator").into_iter().flat_map(|names| names.split(", "));
    let authors = authors.filter(|name| !["", "?", COACH].contains(name));
    record.set_tag("Annotator", authors.chain([COACH]).collect::<Vec<_>>().join(", "));
}

/// Words that begin with the move's mark show that the mark is the coach's too.
fn erase_own_notes(mv: &mut RecordedMove) {
    mv.side_lines.retain(|line| !is_only_coachs(line));
    let Some((before, own)) = mv.comment.split_once(SIGNATURE) else { return };
    let Some((own, after)) = own.split_once(']') else { return };
    if own.split(' ').next() == Some(&mv.marks()) {
        mv.nags.clear();
    }
    mv.comment = [before.trim_end(), after].concat();
}

/// A line in which a person has written is theirs too.
fn is_only_coachs(line: &SideLine) -> bool {
    let is_untouched = |mv: &RecordedMove| {
        mv.nags.is_empty() && mv.comment.is_empty() && mv.side_lines.iter().all(is_only_coachs)
    };
    line.comment == COACHS_LINE && line.moves.iter().all(is_untouched)
}

fn side_line(moves: &[String]) -> SideLine {
    let recorded = |text: &String| RecordedMove { text: text.clone(), ..RecordedMove::default() };
    SideLine { comment: COACHS_LINE.into(), moves: moves.iter().map(recorded).collect() }
}
