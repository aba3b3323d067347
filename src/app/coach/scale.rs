//! Turns the engine's scores into a human player's chances, and grades a move by how far it lowers them.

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
/// The least drop in chances that makes a move an inaccuracy, a mistake and a blunder.
const THRESHOLDS: [u32; 3] = [50, 100, 150];

/// How good a move was, by how far it lowered the mover's chances.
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

    /// That sign's number in PDN: its numeric annotation glyph, or NAG.
    pub fn nag(self) -> Option<u8> {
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

    /// The verdict on a move other than the best, which lowered the mover's chances by `lost` thousandths.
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
        Proof::Win => CERTAIN,
        Proof::Loss => 0,
        Proof::Unproven => {
            let odds_against = (-f64::from(line.score.rank()) / spread(game.variant())).exp();
            ((f64::from(CERTAIN) / (1.0 + odds_against)).round() as u32).clamp(1, CERTAIN - 1)
        }
    }
}

/// Turns White's chances into a side's own, or back.
pub(super) fn seen_by(color: Color, chances: u32) -> u32 {
    if color == Color::White { chances } else { CERTAIN.saturating_sub(chances) }
}

/// What a line proves for the side to move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Proof {
    Win,
    Loss,
    Unproven,
}

pub(super) fn proof(game: &Game, line: &BestLine) -> Proof {
    match line.score {
        Score::Win(_) => Proof::Win,
        Score::Loss(_) => Proof::Loss,
        Score::Cp(_) if game.variant().is_race() => Proof::Unproven,
        // The endgame tables of draughts give a sure result as a very large score, and not as a mate.
        Score::Cp(cp) if cp >= tables::LEAST_WIN => Proof::Win,
        Score::Cp(cp) if cp <= -tables::LEAST_WIN => Proof::Loss,
        Score::Cp(_) => Proof::Unproven,
    }
}

/// The lead that gives odds of e to 1. `docs/coach.md` tells how these are fitted.
fn spread(variant: Variant) -> f64 {
    const CORNERS: f64 = 80.0;
    const BIG_RACE: f64 = 120.0;
    const DRAUGHTS: f64 = 200.0;
    if variant.is_big_race() {
        BIG_RACE
    } else if variant.is_race() {
        CORNERS
    } else {
        DRAUGHTS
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
