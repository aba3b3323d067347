//! The shortest way for one side to fill its target with the board to itself.
//!
//! The search is breadth-first, and keeps at each level only the `width` positions nearest to the
//! finish by race distance. A plan that it finds is always real; a wider beam may find a shorter one.

use super::{distance::RaceDistance, tempo};
use crate::{
    cpu::{Fast, Isa, Portable},
    eval::MOVE,
    rules::{
        Color, Position,
        race::{Bits, Ending, Geometry, Jumps, RaceMove, RacePosition, RaceRules},
    },
};

/// A beam that has not finished in this many moves never will.
const LONGEST_PLAN: u32 = 200;
/// The beams with which a pure race is solved, one after another. The first is too narrow to be trusted
/// unless it proves its plan, but its length bounds the others.
const WIDTHS: [usize; 4] = [32, 300, 2000, 12_000];
/// How many positions are expanded between two questions to the caller.
const BETWEEN_CHECKS: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    /// The number of moves that fill the target.
    pub length: u32,
    /// Moves that begin such a plan, the longest first.
    pub first_moves: Vec<RaceMove>,
    /// Nothing was dropped from the beam, so no plan is shorter.
    proven: bool,
}

/// A race in which the sides have passed each other.
pub(crate) struct Pace {
    /// For the side to move.
    pub plan: Plan,
    /// By how much it wins, as a score.
    pub lead: i32,
}

#[derive(Clone, Copy)]
struct Stage<B> {
    distance: i32,
    travel: i32,
    men: B,
    /// Which of the first moves lead here, a bit for each.
    origins: u64,
}

/// The best distinct stages offered to it.
struct Beam<B> {
    stages: Vec<Stage<B>>,
    width: usize,
    /// Stages farther than this are known not to make it.
    cutoff: i32,
}

impl<B: Bits> Beam<B> {
    fn new(width: usize) -> Self {
        Self { stages: Vec::with_capacity(3 * width), width, cutoff: i32::MAX }
    }

    #[inline(always)]
    fn offer(&mut self, stage: Stage<B>) {
        if stage.distance <= self.cutoff {
            self.stages.push(stage);
            if self.stages.len() >= 3 * self.width {
                self.settle();
            }
        }
    }

    fn settle(&mut self) {
        self.stages.sort_unstable_by_key(|stage| (stage.distance, stage.men));
        self.stages.dedup_by(|later, kept| {
            let same = later.men == kept.men;
            kept.origins |= if same { later.origins } else { 0 };
            same
        });
        if self.stages.len() > self.width {
            self.stages.truncate(self.width);
            self.cutoff = self.stages[self.width - 1].distance;
        }
    }
}

pub(crate) struct Solitaire<'a, G: Geometry> {
    rules: &'a RaceRules<G>,
    distance: &'a RaceDistance<G>,
}

impl<'a, G: Geometry> Solitaire<'a, G> {
    pub(super) fn new(rules: &'a RaceRules<G>, distance: &'a RaceDistance<G>) -> Self {
        Self { rules, distance }
    }

    /// A plan of at most `longest` moves for the side to move, beginning with one of `moves`.
    /// `go_on` is told of the positions made since its last call, and may call the search off.
    fn plan(
        &self,
        position: &RacePosition<G>,
        moves: &[RaceMove],
        (width, longest): (usize, u32),
        go_on: &mut dyn FnMut(u64) -> bool,
    ) -> Option<Plan> {
        let color = position.turn();
        let mut moves = moves.to_vec();
        moves.sort_by_key(|&mv| -self.distance.gain(color, mv));
        moves.truncate(u64::BITS as usize);

        let (mut beam, mut proven) = (Beam::new(width), true);
        let travel = self.distance.travel(color, position.ours);
        let start = Stage { distance: 0, travel, men: position.ours, origins: 0 };
        for (index, &mv) in moves.iter().enumerate() {
            beam.stages.push(Stage { origins: 1 << index, ..self.after(color, &start, mv) });
        }
        let longest = longest.min(LONGEST_PLAN);
        for length in 1..=longest {
            let finished = beam.stages.iter().filter(|stage| !(stage.men & !self.rules.target(color)).any());
            let origins = finished.fold(0, |origins, stage| origins | stage.origins);
            if origins != 0 {
                let first_moves = origins.squares().map(|index| moves[usize::from(index)]).collect();
                return Some(Plan { length, first_moves, proven });
            }
            if beam.stages.is_empty() {
                break;
            }
            let mut next = Beam::new(width);
            for stages in beam.stages.chunks(BETWEEN_CHECKS) {
                let made = match Fast::detect() {
                    Some(fast) => self.expand(fast, color, stages, longest - length, &mut next),
                    None => self.expand(Portable, color, stages, longest - length, &mut next),
                };
                go_on(made).then_some(())?;
            }
            next.settle();
            proven &= next.cutoff == i32::MAX;
            beam = next;
        }
        None
    }

    /// A plan for the side to move, by one beam whose cost follows `effort`, however long the race is.
    pub fn quick_plan(&self, position: &RacePosition<G>, moves: &[RaceMove], effort: usize) -> Option<Plan> {
        let moves_left = (self.distance.travel(position.turn(), position.ours) / MOVE).max(4) as usize;
        let width = (effort / (moves_left * position.ours.count() as usize * G::SQUARES / 64)).max(2);
        self.plan(position, moves, (width, LONGEST_PLAN), &mut |_| true)
    }

    /// The moves that a side needs.
    pub fn length(&self, position: &RacePosition<G>, color: Color, effort: usize) -> Option<u32> {
        if !position.outside(self.rules, color).any() {
            return Some(0);
        }
        let (alone, moves) = self.alone(position, color);
        self.quick_plan(&alone, &moves, effort).map(|plan| plan.length)
    }

    /// By how much the side to move wins the two solitaires, as a score.
    pub fn lead(&self, position: &RacePosition<G>, effort: usize) -> Option<i32> {
        let us = position.turn();
        Some(lead::<G>(us, self.length(position, us, effort)?, self.length(position, !us, effort)?))
    }

    /// Solves a pure race with ever wider beams until `go_on` refuses. There is no answer if the race
    /// would run into a deadline.
    pub fn pace(
        &self,
        position: &RacePosition<G>,
        moves: &[RaceMove],
        go_on: &mut dyn FnMut(u64) -> bool,
    ) -> Option<Pace> {
        let us = position.turn();
        let short_of_men = |&color: &Color| position.men(color).count() < self.rules.home(color).count();
        if G::ENDING == Ending::FullTarget && Color::BOTH.iter().any(short_of_men) {
            return None;
        }
        let (opponent, replies) = self.alone(position, !us);
        let mut plans = [(position, moves), (&opponent, &replies[..])]
            .map(|(position, moves)| (position, moves, None::<Plan>));
        let sides = if position.outside(self.rules, !us).any() { 2 } else { 1 };
        let mut trusted = false;
        for width in WIDTHS {
            for (side, (position, moves, best)) in plans[..sides].iter_mut().enumerate() {
                if best.as_ref().is_some_and(|plan| plan.proven) || !go_on(0) {
                    continue;
                }
                // The mover wants every move that keeps the pace; of the opponent only the length matters.
                let longest = best.as_ref().map_or(LONGEST_PLAN, |plan| plan.length - side as u32);
                if let Some(plan) = self.plan(position, moves, (width, longest), go_on) {
                    trusted |= side == 0 && (plan.proven || width > WIDTHS[0]);
                    *best = Some(plan);
                }
            }
        }
        let [(.., ours), (.., theirs)] = plans;
        let (plan, theirs) = (ours.filter(|_| trusted)?, if sides == 2 { theirs?.length } else { 0 });
        let end = position.ply + 2 * plan.length.min(theirs);
        let mirror_ahead = (position.ply + 1..=end).contains(&self.rules.mirror_ply);
        let at_home = Color::BOTH.iter().any(|&color| (position.men(color) & self.rules.home(color)).any());
        let undisturbed =
            end <= self.rules.limit_ply && !mirror_ahead && !(at_home && end > self.rules.home_ply);
        undisturbed.then(|| Pace { lead: lead::<G>(us, plan.length, theirs), plan })
    }

    /// One side on an empty board, and its moves there.
    fn alone(&self, position: &RacePosition<G>, color: Color) -> (RacePosition<G>, Vec<RaceMove>) {
        let alone =
            RacePosition { ours: position.men(color), theirs: G::Bits::EMPTY, ply: color.index() as u32 };
        let mut moves = Vec::new();
        alone.for_each_move(self.rules, |mv| moves.push(mv));
        (alone, moves)
    }

    /// Offers `next` each successor that could finish within `moves_left`, and counts them.
    fn expand(
        &self,
        isa: impl Isa,
        color: Color,
        stages: &[Stage<G::Bits>],
        moves_left: u32,
        next: &mut Beam<G::Bits>,
    ) -> u64 {
        isa.run(
            #[inline(always)]
            move || {
                let (target, mut made) = (self.rules.target(color), 0);
                for stage in stages {
                    Jumps::<G>::new(stage.men).for_each_move(
                        stage.men,
                        None,
                        #[inline(always)]
                        |from, to| {
                            let men = stage.men ^ G::Bits::of(from) ^ G::Bits::of(to);
                            if (men & !target).count() < moves_left {
                                next.offer(self.after(color, stage, RaceMove { from, to }));
                                made += 1;
                            }
                        },
                    );
                }
                made
            },
        )
    }

    #[inline(always)]
    fn after(&self, color: Color, stage: &Stage<G::Bits>, mv: RaceMove) -> Stage<G::Bits> {
        let men = stage.men ^ G::Bits::of(mv.from) ^ G::Bits::of(mv.to);
        let travel = stage.travel - self.distance.gain(color, mv);
        let distance = travel + self.distance.shape(color, men, &Jumps::new(men));
        Stage { distance, travel, men, origins: stage.origins }
    }
}

fn lead<G: Geometry>(mover: Color, ours: u32, theirs: u32) -> i32 {
    MOVE * (theirs as i32 - ours as i32) + tempo::<G>(mover)
}
