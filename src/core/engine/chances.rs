//! The chances of a win, a draw and a loss that a line has.

use super::analysis::BestLine;
use crate::{
    eval::{chances::stage, nets},
    rules::{Color, Game},
    search::Score,
};

/// In thousandths, for the side to move. Only what is proved is certain.
pub fn chances(game: &Game, line: &BestLine) -> [u32; 3] {
    let white_lead = match line.score {
        Score::Win(_) => return [1000, 0, 0],
        Score::Loss(_) => return [0, 0, 1000],
        Score::Cp(_) if line.is_proven_draw => return [0, 1000, 0],
        Score::Cp(cp) if game.turn() == Color::White => cp,
        Score::Cp(cp) => -cp,
    };
    let fit = line.fit.unwrap_or_else(|| nets::built_in_chances(game.variant()));
    let wins = fit.of_winning(stage(game), white_lead).map(|chance| ((1000.0 * chance) as u32).clamp(1, 998));
    let (win, loss) = (wins[game.turn().index()], wins[(!game.turn()).index()]);
    [win, 1000 - win - loss, loss]
}

/// From 0 to 1, with a draw as half a win.
pub(super) fn expected_score(game: &Game, line: &BestLine) -> f64 {
    let [win, draw, _] = chances(game, line);
    f64::from(2 * win + draw) / 2000.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Settings, Variant};

    #[test]
    fn every_variant_has_chances_that_rise_with_the_score_and_are_never_certain() {
        for variant in Variant::all() {
            let game = Game::new(variant, Settings::default());
            let at = |cp| chances(&game, &BestLine::new(Score::Cp(cp), 1, Vec::new()));
            assert!(at(-200)[0] < at(0)[0] && at(0)[0] < at(200)[0], "{variant}");
            assert_eq!([at(20_000), at(-20_000)], [[998, 1, 1], [1, 1, 998]], "{variant}");
        }
    }
}
