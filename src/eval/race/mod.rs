//! The evaluation of races.

mod distance;
mod solitaire;

use distance::RaceDistance;
pub(crate) use solitaire::Solitaire;

use super::{Evaluator, MOVE, Term};
use crate::rules::{
    Color, Position,
    race::{Bits, Geometry, RaceMove, RacePosition, RaceRules},
};

/// With this few men left outside, making room in the target can decide the race.
const LAST_MEN: u32 = 2;
/// A side with more steps than this is in no danger of being left without a move.
const HEMMED_IN: u32 = 4;

pub(crate) struct RaceEvaluator<G: Geometry> {
    rules: RaceRules<G>,
    distance: RaceDistance<G>,
}

#[derive(Clone, Default)]
pub(crate) struct RaceState {
    /// The opponent's travel less the mover's.
    lead: i32,
}

impl<G: Geometry> RaceEvaluator<G> {
    pub fn new(rules: RaceRules<G>) -> Self {
        Self { distance: RaceDistance::new(&rules), rules }
    }

    pub fn solitaire(&self) -> Solitaire<'_, G> {
        Solitaire::new(&self.rules, &self.distance)
    }

    /// The worth of having the move: Black's last reply makes up for White's first move.
    #[inline(always)]
    fn tempo(position: &RacePosition<G>) -> i32 {
        if position.turn() == Color::Black { MOVE } else { 0 }
    }
}

impl<G: Geometry> Evaluator<RacePosition<G>> for RaceEvaluator<G> {
    type State = RaceState;

    fn state(&self, position: &RacePosition<G>) -> RaceState {
        let travel = |color| self.distance.travel(color, position.men(color));
        RaceState { lead: travel(!position.turn()) - travel(position.turn()) }
    }

    #[inline(always)]
    fn advance(&self, position: &RacePosition<G>, mv: RaceMove, before: &RaceState, after: &mut RaceState) {
        after.lead = -(before.lead + self.distance.gain(position.turn(), mv));
    }

    #[inline(always)]
    fn score(&self, position: &RacePosition<G>, state: &RaceState) -> i32 {
        let (us, jumps) = (position.turn(), position.jumps());
        let ours = self.distance.shape(us, position.ours, &jumps) + self.distance.lateness(position, us);
        let theirs =
            self.distance.shape(!us, position.theirs, &jumps) + self.distance.lateness(position, !us);
        state.lead + Self::tempo(position) + theirs - ours
    }

    #[inline(always)]
    fn is_quiet(&self, position: &RacePosition<G>) -> bool {
        position.outside(&self.rules, !position.turn()).any()
    }

    #[inline(always)]
    fn promise(&self, position: &RacePosition<G>, mv: RaceMove) -> i32 {
        self.distance.gain(position.turn(), mv)
    }

    #[inline(always)]
    fn is_vital(&self, position: &RacePosition<G>, mv: RaceMove) -> bool {
        let us = position.turn();
        let (home, target) = (self.rules.home(us), self.rules.target(us));
        if home.has(mv.from) {
            !home.has(mv.to) && self.distance.is_pressed(position, us)
        } else {
            target.has(mv.from) && target.has(mv.to) && position.outside(&self.rules, us).count() <= LAST_MEN
        }
    }

    #[inline(always)]
    fn soonest_end(&self, position: &RacePosition<G>) -> (i32, i32) {
        let (rules, ply, jumps) = (&self.rules, position.ply as i32, position.jumps());
        let soonest_win = |winner: Color| {
            let loser = position.men(!winner);
            if jumps.count_steps(loser) <= HEMMED_IN {
                return 0;
            }
            let moves_made = (ply + i32::from(winner == Color::White)) / 2;
            let finish = 2 * (moves_made + position.outside(rules, winner).count() as i32);
            let mirror = if rules.mirror_ply < position.ply { rules.limit_ply } else { rules.mirror_ply };
            (finish.min(rules.home_ply.min(rules.limit_ply).min(mirror) as i32) - ply).max(0)
        };
        (soonest_win(position.turn()), soonest_win(!position.turn()))
    }

    fn moves_ahead(&self, position: &RacePosition<G>) -> u32 {
        // Blocking makes a game longer than its race, and a long game needs time in hand.
        const RESERVE: u32 = 8;
        let race = self.distance.travel(position.turn(), position.ours).max(0) / MOVE;
        let to_the_limit = self.rules.limit_ply.saturating_sub(position.ply).div_ceil(2);
        (race as u32 + RESERVE).min(to_the_limit + 1)
    }

    fn terms(&self, position: &RacePosition<G>) -> Vec<Term> {
        let mut terms = self.distance.terms(position);
        terms.push(Term { name: "last reply", worth: [0, Self::tempo(position)] });
        terms
    }
}
