//! Gives each family of games its strategy.

use super::{Options, draughts_player::DraughtsPlayer, player::Strategy, race_player::RacePlayer};
use crate::rules::{
    Settings, Variant, Visitor,
    draughts::{DraughtsRules, Size},
    race::{Geometry, RaceRules},
};

pub(super) fn for_variant(variant: Variant, settings: Settings, options: &Options) -> Box<dyn Strategy> {
    variant.visit(settings, Hire { variant, options })
}

struct Hire<'a> {
    variant: Variant,
    options: &'a Options,
}

impl Visitor for Hire<'_> {
    type Output = Box<dyn Strategy>;

    fn race<G: Geometry>(self, rules: RaceRules<G>) -> Self::Output {
        Box::new(RacePlayer::new(self.variant, rules, self.options))
    }

    fn draughts<S: Size>(self, rules: DraughtsRules<S>) -> Self::Output {
        Box::new(DraughtsPlayer::new(self.variant, rules, self.options))
    }
}
