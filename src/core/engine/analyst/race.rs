//! The analysis of a race. Once the sides have passed each other, the common search is helped by solving
//! the race of each side alone.

use std::sync::Arc;

use super::family::{self, Family};
use crate::{
    engine::{analysis::Analysis, request::SearchRequest},
    eval::{Evaluator, Term, chances::Chances, net::Net, race::RaceEvaluator},
    rules::{
        Game,
        race::{Geometry, RacePosition, RaceRules},
    },
    search::Search,
};

/// The part of a move's time that may go to solving a pure race.
const SOLVING_SHARE: f64 = 0.6;
/// Under a depth limit, solving a race may make this many positions, doubled for each ply.
const POSITIONS_AT_DEPTH_0: u64 = 256;

pub(super) struct Race<G: Geometry> {
    search: Search<RacePosition<G>, RaceEvaluator<G>>,
    chances: Option<Chances>,
}

impl<G: Geometry> Race<G> {
    pub fn new(rules: RaceRules<G>, net: Option<Arc<Net>>) -> Self {
        let chances = net.as_ref().and_then(|net| net.chances);
        Self { search: Search::new(rules.clone(), RaceEvaluator::new(rules, net)), chances }
    }
}

impl<G: Geometry> Family for Race<G> {
    fn analyse(&mut self, request: &SearchRequest) -> Option<Analysis> {
        let game = request.game.typed::<RacePosition<G>>()?;
        let limits = request.limits;
        let timer = family::timer(request, self.search.evaluator.moves_ahead(&game.now));
        let by_depth = limits.depth.map(|depth| POSITIONS_AT_DEPTH_0 << depth.min(32));
        let mut budget = limits.nodes.unwrap_or(u64::MAX).min(by_depth.unwrap_or(u64::MAX));
        self.search.evaluator.prepare(&game.now, request.contempt, &mut |made| {
            budget = budget.saturating_sub(made);
            budget > 0 && !timer.has_used(SOLVING_SHARE)
        });
        Some(family::run(&mut self.search, game, request, timer, self.chances))
    }

    fn forget(&mut self) {
        self.search.forget();
    }

    fn terms(&self, game: &Game) -> Option<Vec<Term>> {
        Some(self.search.evaluator.terms(&game.typed::<RacePosition<G>>()?.now))
    }
}
