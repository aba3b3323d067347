//! Win, draw and loss chances from a score, fitted to self-play by `scripts/selfplay_stats.py`.

use super::analysis::BestLine;
use crate::{rules::Game, search::Score};

/// A win has the chance `1 / (1 + e^((threshold - score) / spread))`, and a loss the same of `-score`. The
/// spread narrows as ever less can happen. Each row has the threshold, the spread at move 0, the last spread,
/// and the move by which that is reached.
const FITS: [(&str, [u16; 4]); 21] = [
    ("corners", [61, 24, 15, 45]),
    ("corners-3x4", [47, 82, 15, 60]),
    ("corners-4x3", [47, 82, 15, 60]),
    ("corners-4x4", [40, 161, 15, 80]),
    ("corners-triangle", [49, 81, 15, 47]),
    ("corners-diagonal", [67, 37, 16, 29]),
    ("corners-3x4-diagonal", [65, 54, 15, 35]),
    ("corners-4x4-diagonal", [60, 131, 15, 42]),
    ("corners-triangle-diagonal", [71, 48, 15, 30]),
    ("russian", [81, 48, 17, 39]),
    ("international", [130, 82, 23, 72]),
    ("brazilian", [120, 60, 17, 41]),
    ("canadian", [255, 386, 86, 120]),
    ("pool", [90, 46, 22, 42]),
    ("english", [125, 67, 27, 71]),
    ("italian", [136, 89, 22, 69]),
    ("giveaway", [11, 82, 15, 28]),
    ("antidraughts", [5, 440, 18, 49]),
    ("halma", [0, 184, 30, 87]),
    ("chinese-checkers", [0, 41, 23, 48]),
    ("chinese-checkers-15", [0, 119, 16, 65]),
];

const ENDING_PIECES: usize = 6;

/// In thousandths, for the side to move. Only what is proved is certain.
pub(crate) fn chances(game: &Game, line: &BestLine) -> [u32; 3] {
    let cp = match line.score {
        Score::Win(_) => return [1000, 0, 0],
        Score::Loss(_) => return [0, 0, 1000],
        Score::Cp(_) if line.is_proven_draw => return [0, 1000, 0],
        Score::Cp(cp) => f64::from(cp),
    };
    let fit = FITS.iter().find(|(name, _)| *name == game.variant().name());
    let [threshold, first, last, settled] = fit.expect("a test looks up every variant").1.map(f64::from);
    let progress = if is_ending(game) { 1.0 } else { (f64::from(game.move_number()) / settled).min(1.0) };
    let spread = first + (last - first) * progress;
    let chance = |lead: f64| ((1000.0 / (1.0 + ((threshold - lead) / spread).exp())) as u32).clamp(1, 998);
    let (win, loss) = (chance(cp), chance(-cp));
    [win, 1000 - win - loss, loss]
}

/// In thousandths of a point, with a draw as half a win.
pub(super) fn expected_score(game: &Game, line: &BestLine) -> u32 {
    let [win, draw, _] = chances(game, line);
    win + draw / 2
}

/// An ending that has been set up has a low move number, but little left to happen.
fn is_ending(game: &Game) -> bool {
    let pieces = || game.board().cells.iter().filter(|cell| cell.piece.is_some()).count();
    !game.variant().is_race() && pieces() <= ENDING_PIECES
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Settings, Variant};

    #[test]
    fn every_variant_has_chances_that_rise_with_the_score() {
        for variant in Variant::all() {
            let game = Game::new(variant, Settings::default());
            let at = |cp| chances(&game, &BestLine::new(Score::Cp(cp), 1, Vec::new()));
            assert!(at(-200)[0] < at(0)[0] && at(0)[0] == at(0)[2] && at(0)[0] < at(200)[0], "{variant}");
        }
    }
}
