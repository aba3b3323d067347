//! Turns the scores of one position into the chances of a win, a draw and a loss.

use crate::{
    eval::{
        chances::{Chances, stage},
        nets,
    },
    rules::{Color, Game, Variant},
};

/// What the chances depend on beside the score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct WdlModel {
    variant: Variant,
    turn: Color,
    stage: u32,
    /// The model of the net that gave the scores. Without it, the built-in net's is used.
    chances: Option<Chances>,
}

impl WdlModel {
    pub fn new(game: &Game, chances: Option<Chances>) -> Self {
        Self { variant: game.variant(), turn: game.turn(), stage: stage(game), chances }
    }

    /// The chances in thousandths, for the side to move. An estimate is never certain.
    pub fn wdl(self, cp: i32) -> [u32; 3] {
        let chances = self.chances.unwrap_or_else(|| nets::built_in_chances(self.variant));
        let wins = chances.of_winning(self.stage, self.turn.sign() * cp);
        let thousandths = |color: Color| ((1000.0 * wins[color.index()]) as u32).clamp(1, 998);
        let win = thousandths(self.turn);
        let loss = thousandths(!self.turn);
        [win, 1000 - win - loss, loss]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_variant_has_chances_that_rise_with_the_score_and_are_never_certain() {
        for variant in Variant::all() {
            let wdl_model = WdlModel { variant, turn: Color::White, stage: 1, chances: None };
            let at = |cp| wdl_model.wdl(cp);
            assert!(at(-200)[0] < at(0)[0] && at(0)[0] < at(200)[0], "{variant}");
            assert_eq!([at(20_000), at(-20_000)], [[998, 1, 1], [1, 1, 998]], "{variant}");
        }
    }
}
