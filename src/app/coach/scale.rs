//! The coach's one scale: the chances that a score gives a person, and the verdict on losing some.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use ugolki_core::{
    engine::BestLine,
    eval::draughts::tables,
    rules::{Color, Game, Variant},
    search::Score,
};

/// Chances are in thousandths.
pub(super) const CERTAIN: u32 = 1000;
/// With chances like these, a game is as good as won.
pub(super) const DECIDED: u32 = 900;
/// The least that an inaccuracy, a mistake and a blunder lose.
const THRESHOLDS: [u32; 3] = [50, 100, 150];

/// How good a move was, by the chances that it lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Verdict {
    pub const ALL: [Self; 5] = [Self::Best, Self::Good, Self::Inaccuracy, Self::Mistake, Self::Blunder];

    pub fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }

    /// The sign that books put after such a move.
    pub fn mark(self) -> &'static str {
        match self {
            Self::Best | Self::Good => "",
            Self::Inaccuracy => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
        }
    }

    /// The number of that sign in PDN.
    pub fn glyph(self) -> Option<u8> {
        match self {
            Self::Best | Self::Good => None,
            Self::Inaccuracy => Some(6),
            Self::Mistake => Some(2),
            Self::Blunder => Some(4),
        }
    }

    /// Whether it is an inaccuracy or worse.
    pub fn is_slip(self) -> bool {
        self >= Self::Inaccuracy
    }

    /// The verdict on a move other than the best, which lost these chances.
    pub(super) fn of_lost(lost: u32) -> Self {
        Self::ALL[1 + THRESHOLDS.iter().filter(|&&grade| lost >= grade).count()]
    }
}

/// White's expected score in thousandths, with a draw as half a win, between players of middle skill.
pub(crate) fn white_chances(game: &Game, line: &BestLine) -> u32 {
    seen_by(game.turn(), own_chances(game, line))
}

/// The expected score of the side to move. Only a proven result is certain.
pub(super) fn own_chances(game: &Game, line: &BestLine) -> u32 {
    match proof(game, line) {
        Ordering::Greater => CERTAIN,
        Ordering::Less => 0,
        Ordering::Equal => {
            let odds_against = (-f64::from(line.score.rank()) / spread(game.variant())).exp();
            ((f64::from(CERTAIN) / (1.0 + odds_against)).round() as u32).clamp(1, CERTAIN - 1)
        }
    }
}

/// Turns White's chances into a side's own, or back.
pub(super) fn seen_by(color: Color, chances: u32) -> u32 {
    if color == Color::White { chances } else { CERTAIN.saturating_sub(chances) }
}

/// `Greater` for a proven win of the side to move, `Less` for a proven loss, and else `Equal`.
pub(super) fn proof(game: &Game, line: &BestLine) -> Ordering {
    match line.score {
        Score::Cp(cp) if game.variant().is_race() || cp.abs() < tables::LEAST_WIN => Ordering::Equal,
        score => score.rank().cmp(&0),
    }
}

/// The lead that gives odds of e to 1. `docs/coach.md` tells how these are fitted.
fn spread(variant: Variant) -> f64 {
    match variant.dialect() {
        Some(_) => 200.0,
        None if variant.is_big_race() => 120.0,
        None => 80.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_verdicts_begin_at_five_ten_and_fifteen_in_a_hundred() {
        let verdicts = [0, 49, 50, 99, 100, 149, 150, 1000].map(|lost| Verdict::of_lost(lost).mark());
        assert_eq!(verdicts, ["", "", "?!", "?!", "?", "?", "??", "??"]);
    }

    #[test]
    fn chances_rise_with_the_score_and_only_a_proof_is_certain() {
        for variant in Variant::all() {
            let game = Game::new(variant, Default::default());
            let scores =
                [Score::Loss(9), Score::Cp(-900), Score::Cp(0), Score::Cp(50), Score::Cp(900), Score::Win(9)];
            let chances = scores.map(|score| own_chances(&game, &BestLine::new(&game, score, 1, Vec::new())));
            assert!(chances.is_sorted_by(|one, next| one < next), "{variant}: {chances:?}");
            assert_eq!([chances[0], chances[2], chances[5]], [0, 500, 1000]);
        }
    }
}
