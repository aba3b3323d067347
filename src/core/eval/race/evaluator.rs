//! The evaluator of races, which joins race distance, the net and the plans of a pure race.

use std::sync::Arc;

use super::{
    contempt::Contempt,
    distance::{RaceDistance, tempo},
    features::{self, HintList},
    plan::PureRace,
    solitaire::Solitaire,
    standstill::Standstill,
};
use crate::{
    eval::{
        Evaluator, MOVE, Term,
        net::{Accumulator, Inputs, Net, Policy, Shape},
    },
    rules::{
        Color, Finish, Notation, Position,
        race::{Bits, Ending, Geometry, MoveFilter, Planes, RaceMove, RacePosition, RaceRules},
    },
};

/// With this few men left outside, making room in the target can decide the race.
const LAST_MEN: u32 = 2;
/// Within this many plies of the move limit nothing is pruned or reduced, since the count there decides the game.
const LAST_PLIES: u32 = 4;
/// A lead of this size is taken to win the race.
const DECIDED: i32 = 3 * MOVE;
/// The factor on the leader's lateness in a decided race. It must outweigh the net, whose scores there differ
/// widely and mean little.
const LATENESS_WEIGHT: i32 = 12;
/// A side is hemmed in if it has no more steps to choose from than this. It may then be left without a move, or be
/// forced back into its home.
const HEMMED_IN: u32 = 4;

pub struct RaceEvaluator<G: Geometry> {
    rules: RaceRules<G>,
    distance: RaceDistance<G>,
    /// For each side, the moves that lose no ground.
    onward: [MoveFilter<G>; 2],
    net: Option<Arc<Net>>,
    has_policy: bool,
    /// [`Self::prepare`] sets this and the next two fields for each search. Corners ignores the contempt.
    contempt: Contempt,
    /// Each side's plan, if the sides have passed each other at the root.
    pure_race: Option<PureRace<G>>,
    /// See [`Evaluator::salt`].
    salt: u64,
}

#[derive(Clone, Default)]
pub struct RaceState {
    /// The distance that the opponent has left to travel, less the mover's.
    lead: i32,
    /// The progress of both sides since the root, as [`Contempt`] counts it.
    progress: i32,
    standstill: Standstill,
    /// These two are kept only where there is a net.
    accumulator: Accumulator,
    hints: HintList,
}

impl<G: Geometry> RaceEvaluator<G> {
    pub fn new(rules: RaceRules<G>, net: Option<Arc<Net>>) -> Self {
        let distance = RaceDistance::new(&rules);
        let onward = |color| MoveFilter::new(|from, to| distance.gain(color, RaceMove { from, to }) >= 0);
        Self {
            onward: Color::BOTH.map(onward),
            distance,
            rules,
            has_policy: net.as_deref().is_some_and(Net::has_policy),
            net,
            contempt: Contempt::default(),
            pure_race: None,
            salt: 0,
        }
    }

    /// Gets ready for a search of `root`. If the sides have passed each other, it solves each side's race alone,
    /// until `go_on` returns false. That is called with the number of positions generated.
    pub(crate) fn prepare(
        &mut self,
        root: &RacePosition<G>,
        contempt: i32,
        go_on: &mut dyn FnMut(u64) -> bool,
    ) {
        let solitaire = Solitaire { rules: &self.rules, distance: &self.distance };
        self.pure_race = if root.sides_have_passed() { solitaire.pure_race(root, go_on) } else { None };
        self.contempt = Contempt::new(root.turn(), contempt);
        // Plans and contempt make scores depend on the root. The salt keeps a search from another root, or with
        // another contempt, from finding those scores in the transposition table.
        let circumstances = u64::from(root.ply) << 32 | u64::from(contempt as u32);
        let salt = root.key(&self.rules).rotate_left(17) ^ circumstances.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        self.salt = if self.pure_race.is_some() || contempt != 0 { salt } else { 0 };
    }

    pub fn net_shape() -> Shape {
        features::shape::<G>()
    }

    /// The position as the net sees it, and its reflection where the homes allow that. [`features`] describes
    /// the three kinds of input.
    pub(crate) fn net_inputs(&self, position: &RacePosition<G>, played: RaceMove) -> Vec<Inputs> {
        let reflect = |men: G::Bits| G::Bits::collect(men.squares().map(G::reflected));
        let mut inputs = vec![self.inputs(position, played)];
        let home = self.rules.home(Color::White);
        if reflect(home) == home {
            let twin =
                RacePosition { ours: reflect(position.ours), theirs: reflect(position.theirs), ..*position };
            inputs.push(
                self.inputs(&twin, RaceMove { from: G::reflected(played.from), to: G::reflected(played.to) }),
            );
        }
        inputs
    }

    fn inputs(&self, position: &RacePosition<G>, played: RaceMove) -> Inputs {
        let us = position.turn();
        let seen_by = |color| {
            let mut features = features::tracked(position, &self.rules, color);
            features.push(features::context(position, &self.rules, color));
            features
        };
        let mut hints = HintList::default();
        hints.find(position);
        let mut moves =
            if G::ENDING == Ending::Corners { position.legal_moves(&self.rules) } else { Vec::new() };
        moves.sort_unstable_by_key(|&mv| if mv == played { i32::MIN } else { -self.distance.gain(us, mv) });
        Inputs {
            shape: Self::net_shape(),
            perspectives: [seen_by(us), seen_by(!us)],
            hints: hints.as_slice().iter().map(|&hint| hint.into()).collect(),
            base: self.distance.lead(position) + tempo(&self.rules, us),
            moves: moves.into_iter().map(|mv| features::outputs::<G>(us, mv)).collect(),
        }
    }

    #[inline(always)]
    fn net_score(&self, net: &Net, position: &RacePosition<G>, state: &RaceState) -> i32 {
        let mut hints = net.no_hints();
        for &hint in state.hints.as_slice() {
            net.add_hint(&mut hints, hint.into());
        }
        net.score(&state.accumulator, position.turn(), features::contexts(position, &self.rules), &hints)
    }

    /// Stands in for the net. It corrects the lead for how each side's men stand together, and for men that are
    /// late in leaving home.
    #[inline(always)]
    fn handmade_score(&self, position: &RacePosition<G>) -> i32 {
        let us = position.turn();
        let jumps = position.jumps();
        let ours =
            self.distance.formation_cost(us, position.ours, &jumps) + self.distance.lateness(position, us);
        let theirs = self.distance.formation_cost(!us, position.theirs, &jumps)
            + self.distance.lateness(position, !us);
        theirs - ours
    }

    /// Lowers a winning score when the leader is late in leaving home. The net misses that danger, because in
    /// training nearly every lead beyond `DECIDED` wins, whatever its size.
    #[inline(always)]
    fn less_lateness(&self, position: &RacePosition<G>, score: i32) -> i32 {
        let surplus = score.abs() - DECIDED;
        if surplus <= 0 || self.net.is_none() {
            return score;
        }
        let leader = if score > 0 { position.turn() } else { !position.turn() };
        let lateness = LATENESS_WEIGHT * self.distance.lateness(position, leader);
        // The deduction is a smooth minimum of the two: nearly all of `lateness` if the surplus is large, and
        // always less than the surplus. So the score stays beyond `DECIDED`, and a larger lead never scores less.
        score - score.signum() * lateness * surplus / (surplus + lateness)
    }

    /// Whether a side has a man at home, and at most the coming move to bring him out.
    #[inline(always)]
    fn is_at_the_deadline(&self, position: &RacePosition<G>) -> bool {
        let is_late = |color: Color, moves: u32| {
            position.moves_to_deadline(&self.rules, color) <= moves
                && (position.men(color) & self.rules.home(color)).any()
        };
        G::ENDING == Ending::Corners && (is_late(position.turn(), 1) || is_late(!position.turn(), 0))
    }

    /// The fewest plies in which `winner` could have won.
    #[inline(always)]
    fn soonest_win(&self, position: &RacePosition<G>, winner: Color) -> i32 {
        let rules = &self.rules;
        let jumps = position.jumps();
        let loser = position.men(!winner);
        if jumps.count_steps(loser) <= HEMMED_IN {
            // Such a side can lose in ways that the count below leaves out, so we claim no bound.
            return 0;
        }
        let ply = position.ply as i32;
        let moves_first = i32::from(winner == position.turn());
        let outside = position.outside(rules, winner).count() as i32;
        // Each man outside the target needs at least one move. The plies here count from the start of the game.
        let finish_ply = match rules.finish() {
            // This adds the moves that the winner has made to those that it needs. The game is judged after
            // Black's move of that number.
            Finish::LastReply => 2 * ((ply + i32::from(winner == Color::White)) / 2 + outside),
            Finish::First => ply + 2 * outside - moves_first,
            // Either side can fill a square, though the loser will not choose to.
            Finish::Filled => {
                let empty = (rules.target(winner) & jumps.empty).count() as i32;
                let moves = if G::ENDING == Ending::Corners { empty.min(outside) } else { empty };
                ply + 2 * moves - moves_first
            }
        };
        // A deadline can win the game sooner. The move limit stands in for one that cannot apply.
        let home_ply = if (loser & rules.home(!winner)).any() { rules.home_ply } else { rules.limit_ply };
        let mirror_ply = if rules.mirror_ply < position.ply { rules.limit_ply } else { rules.mirror_ply };
        let deadline_ply = home_ply.min(rules.limit_ply).min(mirror_ply) as i32;
        (finish_ply.min(deadline_ply) - ply).max(0)
    }
}

impl<G: Geometry> Evaluator<RacePosition<G>> for RaceEvaluator<G> {
    type State = RaceState;

    const LISTS_PROMISING_MOVES: bool = true;
    const NODES_BETWEEN_CHECKS: u64 = 256;

    fn state(&self, position: &RacePosition<G>, past: &[(RacePosition<G>, RaceMove)]) -> RaceState {
        let lead = self.distance.lead(position);
        let standstill = Standstill::of(past, &self.distance);
        let mut state = RaceState { lead, standstill, ..RaceState::default() };
        if let Some(net) = &self.net {
            state.hints.find(position);
            for perspective in Color::BOTH {
                for feature in features::tracked(position, &self.rules, perspective) {
                    net.add(&mut state.accumulator, perspective, feature);
                }
            }
        }
        state
    }

    #[inline(always)]
    fn advance(&self, position: &RacePosition<G>, mv: RaceMove, before: &RaceState, after: &mut RaceState) {
        let us = position.turn();
        let gain = self.distance.gain(us, mv);
        after.lead = -(before.lead + gain);
        after.standstill = before.standstill.after(us, gain);
        if G::ENDING == Ending::Halma {
            after.progress = Contempt::progress_after(before.progress, gain);
        }
        if let Some(net) = &self.net {
            after.hints.find(&position.play(mv));
            let change =
                |color| [features::man::<G>(color, us, mv.from), features::man::<G>(color, us, mv.to)];
            net.shift(
                &before.accumulator,
                &mut after.accumulator,
                [change(Color::White), change(Color::Black)],
            );
        }
    }

    #[inline(always)]
    fn score(&self, position: &RacePosition<G>, state: &RaceState) -> i32 {
        let judgement = match &self.net {
            Some(net) => self.net_score(net, position, state),
            None => self.handmade_score(position),
        };
        state.lead + tempo(&self.rules, position.turn()) + judgement
    }

    #[inline(always)]
    fn adjusted(&self, position: &RacePosition<G>, state: &RaceState, score: i32) -> i32 {
        match &self.pure_race {
            Some(pure_race) => pure_race.estimate(position, score),
            None if G::ENDING == Ending::Corners => {
                state.standstill.fade(self.less_lateness(position, score), position, &self.rules)
            }
            None => {
                state.standstill.fade(score, position, &self.rules)
                    + self.contempt.score(position.turn(), state.progress)
            }
        }
    }

    #[inline(always)]
    fn formations(&self, position: &RacePosition<G>) -> [u64; 2] {
        [position.ours.digest(), position.theirs.digest()]
    }

    fn salt(&self) -> u64 {
        self.salt
    }

    #[inline(always)]
    fn expected_move(&self, position: &RacePosition<G>) -> Option<RaceMove> {
        self.pure_race.as_ref()?.planned_move(position)
    }

    #[inline(always)]
    fn knows_the_result(&self) -> bool {
        self.pure_race.is_some()
    }

    /// When White has just finished in Corners, Black's last reply decides between a loss and a draw, and so must
    /// be searched.
    #[inline(always)]
    fn is_quiet(&self, position: &RacePosition<G>) -> bool {
        G::ENDING == Ending::Halma || position.outside(&self.rules, !position.turn()).any()
    }

    #[inline(always)]
    fn is_near_the_limit(&self, position: &RacePosition<G>) -> bool {
        position.ply + LAST_PLIES >= self.rules.limit_ply
    }

    /// The net does not see whether a man can still get out, which at the deadline decides the game.
    #[inline(always)]
    fn allows_pruning(&self, position: &RacePosition<G>) -> bool {
        self.is_quiet(position) && !self.is_near_the_limit(position) && !self.is_at_the_deadline(position)
    }

    #[inline(always)]
    fn promise(&self, position: &RacePosition<G>, mv: RaceMove) -> i32 {
        self.distance.gain(position.turn(), mv)
    }

    #[inline(always)]
    fn for_each_promising_move(&self, position: &RacePosition<G>, mut visit: impl FnMut(RaceMove)) {
        position.jumps().for_each_move(
            position.ours,
            Some(&self.onward[position.turn().index()]),
            #[inline(always)]
            |from, to| visit(RaceMove { from, to }),
        );
    }

    #[inline(always)]
    fn has_policy(&self) -> bool {
        G::ENDING == Ending::Corners && self.has_policy
    }

    #[inline(always)]
    fn policy(&self, position: &RacePosition<G>, state: &RaceState, policy: &mut Policy) {
        let Some(net) = &self.net else { return };
        let contexts = features::contexts(position, &self.rules);
        net.policy(&state.accumulator, position.turn(), contexts, state.hints.as_slice(), policy);
    }

    #[inline(always)]
    fn logit(&self, position: &RacePosition<G>, policy: &Policy, mv: RaceMove) -> i32 {
        policy.logit(features::outputs::<G>(position.turn(), mv))
    }

    #[inline(always)]
    fn is_vital(&self, position: &RacePosition<G>, mv: RaceMove) -> bool {
        let us = position.turn();
        let home = self.rules.home(us);
        let target = self.rules.target(us);
        if self.has_policy() {
            // A policy knows the usual ways out of home and into the target, but has seldom seen a trap.
            home.has(mv.from) || self.distance.can_be_trapped(position, !us)
        } else if home.has(mv.from) {
            !home.has(mv.to) && self.distance.is_pressed(position, us)
        } else {
            target.has(mv.from) && target.has(mv.to) && position.outside(&self.rules, us).count() <= LAST_MEN
        }
    }

    #[inline(always)]
    fn has_vital_moves(&self, position: &RacePosition<G>) -> bool {
        let us = position.turn();
        if self.has_policy() {
            return self.distance.can_be_trapped(position, us) || self.distance.can_be_trapped(position, !us);
        }
        position.outside(&self.rules, us).count() <= LAST_MEN || self.distance.is_pressed(position, us)
    }

    #[inline(always)]
    fn soonest_end(&self, position: &RacePosition<G>) -> (i32, i32) {
        (self.soonest_win(position, position.turn()), self.soonest_win(position, !position.turn()))
    }

    /// A line often breaks its standstill just before its end, where the search cannot see what that costs. So a
    /// standstill anywhere in it counts.
    fn standstill(
        &self,
        position: &RacePosition<G>,
        past: &[(RacePosition<G>, RaceMove)],
        first: RaceMove,
        replies: &[u16],
    ) -> Option<[u32; 2]> {
        let mut standstill = Standstill::of(past, &self.distance);
        let mut position = *position;
        let mut replies = replies.iter();
        let mut mv = first;
        loop {
            standstill = standstill.after(position.turn(), self.distance.gain(position.turn(), mv));
            position = position.play(mv);
            if let Some(count) = standstill.final_count(&position, &self.rules) {
                return Some(count);
            }
            mv = position.unpack(&self.rules, *replies.next()?)?;
        }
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
        let term_for_mover = |name, score| Term {
            name,
            worth: Color::BOTH.map(|color| if color == position.turn() { score } else { 0 }),
        };
        terms.push(term_for_mover("tempo", tempo(&self.rules, position.turn())));
        if let Some(net) = &self.net {
            let state = self.state(position, &[]);
            terms.push(term_for_mover(
                "net",
                self.net_score(net, position, &state) - self.handmade_score(position),
            ));
        }
        terms
    }
}
