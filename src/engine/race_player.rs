//! How a race is played: the search, counting once the sides have passed, and sporting play when it is lost.

use super::{Analysis, Options, Turn, haste, player::Strategy};
use crate::{
    eval::{
        Evaluator, Term,
        net::Inputs,
        race::{Pace, Plan, RaceEvaluator, built_in_net},
    },
    rules::{
        Color, Game, Notation, Position, Settings, TypedGame, Variant,
        race::{Ending, Geometry, RaceMove, RacePosition, RaceRules},
    },
    search::{Score, Search, Tuning, Variation},
};

/// For the beam with which a hopeless side finds its shortest race: a fifth of a millisecond.
const SPORTING_EFFORT: usize = 1500;
/// For the beam with which a race is counted for a player: a few milliseconds.
const COUNTING_EFFORT: usize = 40_000;

/// A game that is still its own mirror image at this ply is being copied.
const COPIED_PLY: u32 = 72;

/// The part of a move's time that may go to solving a pure race.
const SOLVING_SHARE: f64 = 0.6;
/// Under a depth limit, solving a race may make this many positions, doubled for each ply.
const POSITIONS_AT_DEPTH_0: u64 = 256;

pub(super) struct RacePlayer<G: Geometry> {
    search: Search<RacePosition<G>, RaceEvaluator<G>>,
}

impl<G: Geometry> RacePlayer<G> {
    pub fn new(variant: Variant, rules: RaceRules<G>, options: &Options) -> Self {
        let usual_deadline =
            !variant.has_home_rule() || rules.home_ply == 2 * Settings::default().home_deadline;
        let net = options
            .evaluation
            .net(variant, RaceEvaluator::<G>::net_shape(), built_in_net(variant.name()))
            .filter(|_| usual_deadline);
        let tuning = if G::CELLS > 64 { Tuning::WIDE_RACE } else { Tuning::RACE };
        Self { search: Search::new(rules.clone(), RaceEvaluator::new(rules, net), tuning) }
    }

    /// Once the sides have passed each other, solves both solitaires with ever wider beams, for as long
    /// as their part of the turn's limits lasts.
    fn solve_race(&self, turn: &Turn, line: &TypedGame<RacePosition<G>>, moves: &[RaceMove]) -> Option<Pace> {
        let (position, evaluator) = (&line.now, self.search.evaluator());
        if !position.sides_have_passed() || moves.len() == 1 {
            return None;
        }
        let timer = turn.timer(evaluator.moves_ahead(position));
        let by_depth = turn.limits.depth.map(|depth| POSITIONS_AT_DEPTH_0 << depth.min(32));
        let mut budget = [turn.limits.nodes, by_depth].into_iter().flatten().fold(u64::MAX, u64::min);
        let mut go_on = |made: u64| {
            budget = budget.saturating_sub(made);
            budget > 0 && !timer.has_used(SOLVING_SHARE)
        };
        evaluator.solitaire().pace(position, moves, &mut go_on)
    }

    /// Without diagonals or a mirror limit ahead, waiting for a copier gains nothing. So this races on.
    fn plan_against_copier(&self, line: &TypedGame<RacePosition<G>>, moves: &[RaceMove]) -> Option<Plan> {
        let (position, rules) = (&line.now, &line.rules);
        let copying_draws = G::ENDING == Ending::HouseRules && G::AXES.len() == 2;
        let is_copied = copying_draws
            && position.ply >= COPIED_PLY
            && position.turn() == Color::White
            && position.is_mirrored();
        let may_yet_win = (position.ply..=rules.limit_ply).contains(&rules.mirror_ply);
        (is_copied && !may_yet_win).then_some(())?;
        self.search.evaluator().solitaire().quick_plan(position, moves, SPORTING_EFFORT)
    }

    /// A lost search sits at home to put off the end. This swaps its move for one that races on, and
    /// keeps its score.
    fn race_on(plan: &Plan, lines: &mut [Variation<RaceMove>]) {
        if !plan.first_moves.contains(&lines[0].moves[0]) {
            let delaying = std::mem::replace(&mut lines[0].moves, vec![plan.first_moves[0]]);
            if let Some(twin) = lines[1..].iter_mut().find(|line| line.moves[0] == plan.first_moves[0]) {
                twin.moves = delaying;
            }
        }
    }
}

/// Replaces estimates by the count of the race. It stays an estimate, as a man can still turn back to block.
fn score_by_count(pace: &Pace, lines: &mut [Variation<RaceMove>]) {
    let mut ceiling = pace.lead;
    for line in lines {
        if let Score::Cp(cp) = &mut line.score {
            let keeps_pace = pace.plan.first_moves.contains(&line.moves[0]);
            *cp = if keeps_pace { ceiling } else { ceiling.min(*cp) };
            ceiling = *cp;
        }
    }
}

impl<G: Geometry> Strategy for RacePlayer<G> {
    fn think(&mut self, turn: &Turn) -> Option<Analysis> {
        let line = turn.game.typed::<RacePosition<G>>()?;
        let moves = turn.candidates(line);
        let sporting = turn.options.sporting;
        let pace = if sporting { self.solve_race(turn, line, &moves) } else { None };
        let copied = if sporting && pace.is_none() { self.plan_against_copier(line, &moves) } else { None };
        let plan = pace.as_ref().map(|pace| &pace.plan).or(copied.as_ref());
        let favoured = plan.map_or(&[][..], |plan| &plan.first_moves);
        self.search.evaluator_mut().haste = haste::for_turn(turn, line, self.search.evaluator());
        let mut progress = turn.search(&mut self.search, line, &moves, favoured);
        if let Some(pace) =
            pace.as_ref().filter(|pace| pace.plan.first_moves.contains(&progress.lines[0].moves[0]))
        {
            score_by_count(pace, &mut progress.lines);
        } else if sporting
            && G::ENDING == Ending::HouseRules
            && progress.lines[0].score.rank() <= self.search.evaluator().hopeless_score(&line.now)
        {
            let evaluator = self.search.evaluator();
            let plan = pace.map(|pace| pace.plan).or_else(|| {
                let urgent = evaluator.urgent_moves(&line.now, &moves);
                evaluator.solitaire().quick_plan(&line.now, &urgent, SPORTING_EFFORT)
            });
            plan.inspect(|plan| Self::race_on(plan, &mut progress.lines));
        }
        Some(turn.describe(line, &progress))
    }

    fn forget(&mut self) {
        self.search.forget();
    }

    fn moves_needed(&self, game: &Game, color: Color) -> Option<u32> {
        self.search.evaluator().solitaire().length(
            &game.typed::<RacePosition<G>>()?.now,
            color,
            COUNTING_EFFORT,
        )
    }

    fn lead(&self, game: &Game) -> Option<i32> {
        self.search.evaluator().solitaire().lead(&game.typed::<RacePosition<G>>()?.now, SPORTING_EFFORT)
    }

    fn net_inputs(&self, game: &Game) -> Option<Vec<Inputs>> {
        Some(self.search.evaluator().net_inputs(&game.typed::<RacePosition<G>>()?.now))
    }

    fn terms(&self, game: &Game) -> Option<Vec<Term>> {
        Some(self.search.evaluator().terms(&game.typed::<RacePosition<G>>()?.now))
    }
}
