//! The analysis of draughts: the common search, with endgame tables.

use super::{
    endgames::Endgames,
    family::{self, Family},
};
use crate::{
    engine::{analysis::Analysis, evaluation::Evaluation, request::SearchRequest},
    eval::{
        Evaluator, Term,
        chances::Chances,
        draughts::{DraughtsEvaluator, tables::Prober},
    },
    rules::{
        Game, Position, TypedGame, Variant,
        draughts::{DraughtsPosition, DraughtsRules, Size},
    },
    search::Search,
};

pub(super) struct Draughts<S: Size> {
    search: Search<DraughtsPosition<S>, DraughtsEvaluator<S>>,
    endgames: Endgames,
    chances: Option<Chances>,
}

impl<S: Size> Draughts<S> {
    pub fn new(variant: Variant, rules: DraughtsRules<S>, evaluation: &Evaluation) -> Self {
        let net = evaluation.net(variant);
        let chances = net.as_ref().and_then(|net| net.chances);
        let evaluator = DraughtsEvaluator::new(rules.clone(), evaluation.knowledge, net);
        Self {
            search: Search::new(rules, evaluator),
            endgames: Endgames::new::<S>(variant, evaluation.tables),
            chances,
        }
    }
}

/// If a count has run out and play goes on, nobody is claiming it. Counting afresh keeps the search from
/// seeing a draw after every move.
fn with_fresh_counts<S: Size>(
    game: &TypedGame<DraughtsPosition<S>>,
) -> Option<TypedGame<DraughtsPosition<S>>> {
    if !game.now.is_counted_draw(&game.rules) {
        return None;
    }
    Some(TypedGame { rules: game.rules.clone(), past: Vec::new(), now: game.now.with_fresh_counts() })
}

impl<S: Size> Family for Draughts<S> {
    fn analyse(&mut self, request: &SearchRequest) -> Option<Analysis> {
        let game = request.game.typed::<DraughtsPosition<S>>()?;
        let afresh = with_fresh_counts(game);
        let game = afresh.as_ref().unwrap_or(game);
        let timer = family::timer(request, self.search.evaluator.moves_ahead(&game.now));
        // The tables count to a capture and not to the end, so they would hide a mate.
        self.search.evaluator.tables = match request.limits.mate {
            Some(_) => Prober::default(),
            None => self.endgames.prober_for(game, request, &timer),
        };
        Some(family::run(&mut self.search, game, request, timer, self.chances))
    }

    fn forget(&mut self) {
        self.search.forget();
    }

    fn terms(&self, game: &Game) -> Option<Vec<Term>> {
        Some(self.search.evaluator.terms(&game.typed::<DraughtsPosition<S>>()?.now))
    }
}
