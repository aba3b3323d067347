//! The evaluation of races.

mod distance;
mod features;
mod haste;
mod solitaire;

use std::sync::Arc;

use distance::RaceDistance;
pub(crate) use haste::Haste;
pub(crate) use solitaire::{Pace, Plan, Solitaire};

use super::{
    Evaluator, MOVE, Term,
    net::{Accumulator, Inputs, Net, Shape},
};
use crate::rules::{
    Color, Position,
    race::{Bits, Ending, Geometry, MoveFilter, Planes, RaceMove, RacePosition, RaceRules},
};

const LEAST_HOPELESS: i32 = 5 * MOVE / 2;
/// With this few men left outside, making room in the target can decide the race.
const LAST_MEN: u32 = 2;
/// A side with more steps than this is in no danger of being left without a move.
const HEMMED_IN: u32 = 4;

pub(crate) struct RaceEvaluator<G: Geometry> {
    rules: RaceRules<G>,
    distance: RaceDistance<G>,
    /// For each side, the moves that lose no ground.
    onward: [MoveFilter<G>; 2],
    net: Option<Arc<Net>>,
    /// Set before each search. Corners ignores it.
    pub haste: Haste,
}

#[derive(Clone, Default)]
pub(crate) struct RaceState {
    /// The opponent's travel less the mover's.
    lead: i32,
    /// Of both sides since the root, as [`Haste`] counts it.
    progress: i32,
    /// Whether the net applies: it has seen only full sides, and few routs.
    learned: bool,
    accumulator: Accumulator,
}

impl<G: Geometry> RaceEvaluator<G> {
    pub fn new(rules: RaceRules<G>, net: Option<Arc<Net>>) -> Self {
        let distance = RaceDistance::new(&rules);
        let onward = |color| MoveFilter::new(|from, to| distance.gain(color, RaceMove { from, to }) >= 0);
        Self { onward: Color::BOTH.map(onward), distance, rules, net, haste: Haste::default() }
    }

    pub fn net_shape() -> Shape {
        features::shape::<G>()
    }

    /// The position as the net sees it, and its reflection where the homes allow that.
    pub fn net_inputs(&self, position: &RacePosition<G>) -> Vec<Inputs> {
        let reflect = |men: G::Bits| G::Bits::collect(men.squares().map(G::reflected));
        let twin =
            RacePosition { ours: reflect(position.ours), theirs: reflect(position.theirs), ..*position };
        let home = self.rules.home(Color::White);
        let inputs = |position: &RacePosition<G>| {
            let view = |color| {
                features::men(position, color)
                    .chain([features::context(position, &self.rules, color)])
                    .collect()
            };
            let mut hints = Vec::new();
            features::for_each_hint(position, |hint| hints.push(hint));
            let base = self.lead(position) + tempo::<G>(position.turn());
            Inputs {
                shape: Self::net_shape(),
                views: [view(position.turn()), view(!position.turn())],
                hints,
                base,
            }
        };
        [position, &twin].into_iter().take(if reflect(home) == home { 2 } else { 1 }).map(inputs).collect()
    }

    /// The opponent's travel less the mover's.
    pub fn lead(&self, position: &RacePosition<G>) -> i32 {
        self.distance.travel(!position.turn(), position.theirs)
            - self.distance.travel(position.turn(), position.ours)
    }

    /// A net has seen few routs, and in one it can wall its own last man in at home.
    fn is_rout_with_men_at_home(&self, position: &RacePosition<G>) -> bool {
        const ROUT: i32 = 8 * MOVE;
        let lead = self.lead(position);
        let leader = if lead > 0 { position.turn() } else { !position.turn() };
        G::ENDING == Ending::HouseRules
            && lead.abs() >= ROUT
            && (position.men(leader) & self.rules.home(leader)).any()
    }

    #[inline(always)]
    fn net(&self, state: &RaceState) -> Option<&Net> {
        self.net.as_deref().filter(|_| state.learned)
    }

    #[inline(always)]
    fn net_score(&self, net: &Net, position: &RacePosition<G>, accumulator: &Accumulator) -> i32 {
        let (us, mut hints) = (position.turn(), net.no_hints());
        features::for_each_hint(
            position,
            #[inline(always)]
            |hint| net.add_hint(&mut hints, hint),
        );
        let contexts =
            [features::context(position, &self.rules, us), features::context(position, &self.rules, !us)];
        net.score(accumulator, us, contexts, &hints)
    }

    /// What race distance adds to travel when there is no net.
    #[inline(always)]
    fn plain_score(&self, position: &RacePosition<G>) -> i32 {
        let (us, jumps) = (position.turn(), position.jumps());
        let ours = self.distance.shape(us, position.ours, &jumps) + self.distance.lateness(position, us);
        let theirs =
            self.distance.shape(!us, position.theirs, &jumps) + self.distance.lateness(position, !us);
        theirs - ours
    }

    /// The score at which the side to move has no hope left. The longer its race, the more can still happen.
    pub fn hopeless_score(&self, position: &RacePosition<G>) -> i32 {
        -(self.distance.travel(position.turn(), position.ours) / 3).max(LEAST_HOPELESS)
    }

    /// The moves of men at home if the deadline presses them, and otherwise all of `moves`.
    pub fn urgent_moves(&self, position: &RacePosition<G>, moves: &[RaceMove]) -> Vec<RaceMove> {
        let (home, pressed) =
            (self.rules.home(position.turn()), self.distance.is_pressed(position, position.turn()));
        let urgent: Vec<_> = moves.iter().copied().filter(|mv| pressed && home.has(mv.from)).collect();
        if urgent.is_empty() { moves.to_vec() } else { urgent }
    }

    /// The travel that is left to both sides together.
    pub fn travel_left(&self, position: &RacePosition<G>) -> i32 {
        Color::BOTH.into_iter().map(|color| self.distance.travel(color, position.men(color))).sum()
    }

    pub fn solitaire(&self) -> Solitaire<'_, G> {
        Solitaire::new(&self.rules, &self.distance)
    }
}

impl<G: Geometry> Evaluator<RacePosition<G>> for RaceEvaluator<G> {
    type State = RaceState;

    const SIFTS_MOVES: bool = G::Bits::PLANES > 1;

    fn state(&self, position: &RacePosition<G>) -> RaceState {
        let is_full = |color| position.men(color).count() == self.rules.home(color).count();
        let learned = Color::BOTH.into_iter().all(is_full) && !self.is_rout_with_men_at_home(position);
        let mut state = RaceState { lead: self.lead(position), learned, ..RaceState::default() };
        if let Some(net) = self.net(&state) {
            for view in Color::BOTH {
                features::men(position, view)
                    .for_each(|feature| net.add(&mut state.accumulator, view, feature));
            }
        }
        state
    }

    #[inline(always)]
    fn advance(&self, position: &RacePosition<G>, mv: RaceMove, before: &RaceState, after: &mut RaceState) {
        let us = position.turn();
        let gain = self.distance.gain(us, mv);
        after.lead = -(before.lead + gain);
        after.learned = before.learned;
        if G::ENDING == Ending::FullTarget {
            after.progress = Haste::progress_after(before.progress, gain);
        }
        if let Some(net) = self.net(before) {
            let change = |view| [features::man::<G>(view, us, mv.from), features::man::<G>(view, us, mv.to)];
            net.shift(
                &before.accumulator,
                &mut after.accumulator,
                [change(Color::White), change(Color::Black)],
            );
        }
    }

    #[inline(always)]
    fn score(&self, position: &RacePosition<G>, state: &RaceState) -> i32 {
        let correction = match self.net(state) {
            Some(net) => self.net_score(net, position, &state.accumulator),
            None => self.plain_score(position),
        };
        let haste = match G::ENDING {
            Ending::FullTarget => self.haste.score(position.turn(), state.progress),
            Ending::HouseRules => 0,
        };
        state.lead + tempo::<G>(position.turn()) + correction + haste
    }

    #[inline(always)]
    fn stamp(&self) -> u16 {
        if G::ENDING == Ending::FullTarget { self.haste.stamp } else { 0 }
    }

    #[inline(always)]
    fn is_quiet(&self, position: &RacePosition<G>) -> bool {
        G::ENDING == Ending::FullTarget || position.outside(&self.rules, !position.turn()).any()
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
    fn has_vital_moves(&self, position: &RacePosition<G>) -> bool {
        position.outside(&self.rules, position.turn()).count() <= LAST_MEN
            || self.distance.is_pressed(position, position.turn())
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
            let finish = match G::ENDING {
                Ending::HouseRules => 2 * (moves_made + position.outside(rules, winner).count() as i32),
                // Either side can fill a square, though the loser will not choose to.
                Ending::FullTarget => {
                    ply + 2 * (rules.target(winner) & jumps.empty).count() as i32
                        - i32::from(winner == position.turn())
                }
            };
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
        let movers = |name, score| Term {
            name,
            worth: Color::BOTH.map(|color| if color == position.turn() { score } else { 0 }),
        };
        terms.push(movers("tempo", tempo::<G>(position.turn())));
        let state = self.state(position);
        if let Some(net) = self.net(&state) {
            terms.push(movers(
                "net",
                self.net_score(net, position, &state.accumulator) - self.plain_score(position),
            ));
        }
        terms
    }
}

/// The net that the engine carries for a variant.
pub(crate) fn built_in_net(variant: &str) -> Option<&'static [u8]> {
    Some(match variant {
        "corners" => include_bytes!("nets/corners.net"),
        "corners-3x4" => include_bytes!("nets/corners-3x4.net"),
        "corners-4x4" => include_bytes!("nets/corners-4x4.net"),
        "corners-triangle" => include_bytes!("nets/corners-triangle.net"),
        "corners-diagonal" => include_bytes!("nets/corners-diagonal.net"),
        "corners-3x4-diagonal" => include_bytes!("nets/corners-3x4-diagonal.net"),
        "corners-4x4-diagonal" => include_bytes!("nets/corners-4x4-diagonal.net"),
        "corners-triangle-diagonal" => include_bytes!("nets/corners-triangle-diagonal.net"),
        "chinese-checkers" => include_bytes!("nets/chinese-checkers.net"),
        "chinese-checkers-15" => include_bytes!("nets/chinese-checkers-15.net"),
        "halma" => include_bytes!("nets/halma.net"),
        _ => return None,
    })
}

/// The worth of having the move when both sides need equally many. In Corners, Black's last reply makes
/// that a draw with White to move.
#[inline(always)]
fn tempo<G: Geometry>(mover: Color) -> i32 {
    match (G::ENDING, mover) {
        (Ending::HouseRules, Color::White) => 0,
        (Ending::HouseRules, Color::Black) => MOVE,
        (Ending::FullTarget, _) => MOVE / 2,
    }
}
