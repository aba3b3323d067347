//! How draughts is played: the common search, with this family's margins and endgame tables.

mod endgames;

use endgames::Endgames;

use super::{Analysis, Options, Turn, player::Strategy};
use crate::{
    eval::{
        Evaluator, Term,
        draughts::{DraughtsEvaluator, built_in_net},
        net::Inputs,
    },
    rules::{
        Game, Position, TypedGame, Variant,
        draughts::{DraughtsPosition, DraughtsRules, Size},
    },
    search::{Search, Tuning},
};

/// A combination can turn any score round, so little is pruned for looking bad.
const TUNING: Tuning = Tuning {
    standing_depth: 5,
    standing_margin: 30,
    standing_margin_per_ply: 30,
    razor_depth: 0,
    futility_depth: 3,
    futility_margin: 50,
    futility_margin_per_ply: 40,
    backward_depth: 0,
    late_moves: 6,
    late_moves_per_squared_ply: 32,
    reduction_base: 400,
    reduction_factor: 450,
    reduction_on_pv: 1024,
    ..Tuning::RACE
};

pub(super) struct DraughtsPlayer<S: Size> {
    search: Search<DraughtsPosition<S>, DraughtsEvaluator<S>>,
    endgames: Endgames,
}

impl<S: Size> DraughtsPlayer<S> {
    pub fn new(variant: Variant, rules: DraughtsRules<S>, options: &Options) -> Self {
        let evaluation = &options.evaluation;
        let net = evaluation.net(variant, DraughtsEvaluator::<S>::net_shape(), built_in_net(variant.name()));
        let evaluator = DraughtsEvaluator::new(rules.clone(), evaluation.knowledge, net);
        Self {
            search: Search::new(rules, evaluator, TUNING),
            endgames: Endgames::new::<S>(variant, evaluation.tables),
        }
    }
}

/// If a count has run out and play goes on, nobody is claiming it. Counting afresh keeps the search from
/// seeing a draw after every move.
fn played_on<S: Size>(line: &TypedGame<DraughtsPosition<S>>) -> Option<TypedGame<DraughtsPosition<S>>> {
    let afresh =
        || TypedGame { rules: line.rules.clone(), past: Vec::new(), now: line.now.with_fresh_counts() };
    line.now.is_counted_draw(&line.rules).then(afresh)
}

impl<S: Size> Strategy for DraughtsPlayer<S> {
    fn think(&mut self, turn: &Turn) -> Option<Analysis> {
        let line = turn.game.typed::<DraughtsPosition<S>>()?;
        let afresh = played_on(line);
        let line = afresh.as_ref().unwrap_or(line);
        let timer = turn.timer(self.search.evaluator().moves_ahead(&line.now));
        // The tables count to a capture and not to the end, so they would hide a mate.
        let tables =
            turn.limits.mate.is_none().then(|| self.endgames.tables_for(line, turn, &timer)).flatten();
        if let Some(evaluator) = self.search.evaluator().with_other_tables(tables) {
            self.search = Search::new(line.rules.clone(), evaluator, TUNING);
        }
        let progress = turn.search(&mut self.search, line, &turn.candidates(line), &[]);
        Some(turn.describe(line, &progress))
    }

    fn forget(&mut self) {
        self.search.forget();
    }

    fn net_inputs(&self, game: &Game) -> Option<Vec<Inputs>> {
        let position = &game.typed::<DraughtsPosition<S>>()?.now;
        Some(self.search.evaluator().net_inputs(position).into_iter().collect())
    }

    fn terms(&self, game: &Game) -> Option<Vec<Term>> {
        Some(self.search.evaluator().terms(&game.typed::<DraughtsPosition<S>>()?.now))
    }
}
