//! How a race is played: the search, and sporting play when it is lost.

use super::{Analysis, Options, Turn, player::Strategy};
use crate::{
    eval::{
        Evaluator, MOVE, Term,
        net::Inputs,
        race::{RaceEvaluator, built_in_net},
    },
    rules::{
        Color, Game, Settings, Variant,
        race::{Geometry, RaceMove, RacePosition, RaceRules},
    },
    search::{Progress, Search, Tuning},
};

/// A side this far behind no longer holds men back to block.
const HOPELESS: i32 = -5 * MOVE;
/// The beam with which a hopeless side finds its shortest race; narrow enough to cost no time to speak of.
const SPORTING_WIDTH: usize = 24;
/// The beam with which a race is counted for a player: a few milliseconds.
const COUNTING_WIDTH: usize = 400;

pub(super) struct RacePlayer<G: Geometry> {
    search: Search<RacePosition<G>, RaceEvaluator<G>>,
}

impl<G: Geometry> RacePlayer<G> {
    pub fn new(variant: Variant, rules: RaceRules<G>, options: &Options) -> Self {
        let usual_deadline = rules.home_ply == 2 * Settings::default().home_deadline;
        let net = options
            .net
            .resolve(variant, RaceEvaluator::<G>::net_shape(), built_in_net(variant.name()))
            .filter(|_| usual_deadline);
        Self { search: Search::new(rules.clone(), RaceEvaluator::new(rules, net), Tuning::RACE) }
    }

    /// A lost search sits at home to put off the end. This swaps its move for one that races on, and
    /// keeps its score.
    fn race_on(&self, position: &RacePosition<G>, moves: &[RaceMove], progress: &mut Progress<RaceMove>) {
        let solitaire = self.search.evaluator().solitaire();
        let Some(plan) = solitaire.plan(position, moves, (SPORTING_WIDTH, u32::MAX), &mut |_| true) else {
            return;
        };
        let lines = &mut progress.lines;
        if !plan.first_moves.contains(&lines[0].moves[0]) {
            let delaying = std::mem::replace(&mut lines[0].moves, vec![plan.first_moves[0]]);
            if let Some(twin) = lines[1..].iter_mut().find(|line| line.moves[0] == plan.first_moves[0]) {
                twin.moves = delaying;
            }
        }
    }
}

impl<G: Geometry> Strategy for RacePlayer<G> {
    fn think(&mut self, turn: &Turn) -> Option<Analysis> {
        let line = turn.game.line::<RacePosition<G>>()?;
        let moves = turn.candidates(line);
        let mut progress = turn.search(&mut self.search, line, &moves, &[]);
        if turn.options.sporting && progress.lines[0].score.rank() <= HOPELESS {
            self.race_on(&line.now, &moves, &mut progress);
        }
        Some(turn.describe(line, &progress))
    }

    fn forget(&mut self) {
        self.search.forget();
    }

    fn moves_needed(&self, game: &Game, color: Color) -> Option<u32> {
        self.search.evaluator().solitaire().length(
            &game.line::<RacePosition<G>>()?.now,
            color,
            COUNTING_WIDTH,
        )
    }

    fn lead(&self, game: &Game) -> Option<i32> {
        self.search.evaluator().solitaire().lead(&game.line::<RacePosition<G>>()?.now, SPORTING_WIDTH)
    }

    fn net_inputs(&self, game: &Game) -> Option<Vec<Inputs>> {
        Some(self.search.evaluator().net_inputs(&game.line::<RacePosition<G>>()?.now))
    }

    fn terms(&self, game: &Game) -> Option<Vec<Term>> {
        Some(self.search.evaluator().terms(&game.line::<RacePosition<G>>()?.now))
    }
}
