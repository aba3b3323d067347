//! Analyses positions. It hides the concrete types of each variant behind one interface.

mod draughts;
mod draws;
mod endgames;
mod family;
mod kings;
mod race;

use family::Family;

use super::{
    analysis::{Analysis, BestLine},
    evaluation::Evaluation,
    request::SearchRequest,
};
use crate::{
    eval::Term,
    rules::{
        Game, Settings, Variant, Visitor,
        draughts::{DraughtsRules, Size},
        race::{Geometry, RaceRules},
    },
    search::Score,
};

/// Analyses games of one variant and one set of house settings, on the calling thread.
pub struct Analyst {
    variant: Variant,
    settings: Settings,
    evaluation: Evaluation,
    family: Box<dyn Family>,
}

impl Analyst {
    pub fn new(variant: Variant, settings: Settings, evaluation: &Evaluation) -> Self {
        let family = variant.visit(settings, FamilyOf { variant, evaluation });
        Self { variant, settings, evaluation: evaluation.clone(), family }
    }

    pub fn suits(&self, variant: Variant, settings: Settings, evaluation: &Evaluation) -> bool {
        self.variant == variant && self.settings == settings && self.evaluation == *evaluation
    }

    /// The best lines among the request's moves, each with the score of its own first move.
    pub fn analyse(&mut self, request: &SearchRequest) -> Analysis {
        let game = request.game;
        if let Some(outcome) = game.outcome()
            && game.legal_moves().is_empty()
        {
            let mut line = BestLine::new(game, Score::of_outcome(outcome, game.turn()), 0, Vec::new());
            line.is_proven_draw = outcome.winner.is_none();
            return Analysis { lines: vec![line], ..Analysis::default() };
        }
        self.family.analyse(request).unwrap_or_default()
    }

    /// Forgets what earlier searches have taught, other than the table.
    pub fn forget(&mut self) {
        self.family.forget();
    }

    pub fn terms(&self, game: &Game) -> Vec<Term> {
        self.family.terms(game).unwrap_or_default()
    }
}

struct FamilyOf<'a> {
    variant: Variant,
    evaluation: &'a Evaluation,
}

impl Visitor for FamilyOf<'_> {
    type Output = Box<dyn Family>;

    fn race<G: Geometry>(self, rules: RaceRules<G>) -> Self::Output {
        Box::new(race::Race::new(rules, self.evaluation.net(self.variant)))
    }

    fn draughts<S: Size>(self, rules: DraughtsRules<S>) -> Self::Output {
        Box::new(draughts::Draughts::new(self.variant, rules, self.evaluation))
    }
}
