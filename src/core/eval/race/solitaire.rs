//! The shortest way for one side to fill its target with the board to itself.
//!
//! The search is breadth-first, and keeps at each level only the `width` positions nearest to the
//! finish by race distance. A plan that it finds is always real; a wider beam may find a shorter one.

use std::collections::HashMap;

use super::{
    distance::{RaceDistance, tempo},
    plan::{PureRace, RacePlan},
};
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
/// How many positions are expanded between two calls of `go_on`.
const BETWEEN_CHECKS: usize = 32;

/// Is called with the number of positions generated since its last call, and returns false to stop the search.
type GoOn<'a> = &'a mut dyn FnMut(u64) -> bool;

/// A search that has reached the finish.
struct Solution<B> {
    /// The formations that were kept after each move; in the last, only the finished ones.
    levels: Vec<Vec<B>>,
    /// Whether nothing was dropped from the beam, so that no plan is shorter.
    proven: bool,
}

/// One side's men, with their race distance and the part of it that is travel.
#[derive(Clone, Copy)]
struct Candidate<B> {
    distance: i32,
    travel: i32,
    men: B,
}

/// Keeps the best `width` distinct formations that are offered to it.
struct Beam<B> {
    candidates: Vec<Candidate<B>>,
    width: usize,
    /// A formation with a greater distance than this is known not to be among the best.
    cutoff: i32,
}

impl<B: Bits> Beam<B> {
    fn new(width: usize) -> Self {
        Self { candidates: Vec::with_capacity(3 * width), width, cutoff: i32::MAX }
    }

    #[inline(always)]
    fn offer(&mut self, candidate: Candidate<B>) {
        if candidate.distance <= self.cutoff {
            self.candidates.push(candidate);
            if self.candidates.len() >= 3 * self.width {
                self.settle();
            }
        }
    }

    /// Sorts the beam, and cuts it down to its width.
    fn settle(&mut self) {
        self.candidates.sort_unstable_by_key(|candidate| (candidate.distance, candidate.men));
        self.candidates.dedup_by_key(|candidate| candidate.men);
        if self.candidates.len() > self.width {
            self.candidates.truncate(self.width);
            self.cutoff = self.candidates[self.width - 1].distance;
        }
    }
}

/// The beam search for one variant.
pub(super) struct Solitaire<'a, G: Geometry> {
    pub rules: &'a RaceRules<G>,
    pub distance: &'a RaceDistance<G>,
}

impl<G: Geometry> Solitaire<'_, G> {
    /// A way of at most `longest` moves for the side to move, beginning with one of `moves`.
    fn solve(
        &self,
        position: &RacePosition<G>,
        moves: &[RaceMove],
        width: usize,
        longest: u32,
        go_on: GoOn,
    ) -> Option<Solution<G::Bits>> {
        let color = position.turn();
        let longest = longest.min(LONGEST_PLAN);
        let start =
            Candidate { distance: 0, travel: self.distance.travel(color, position.ours), men: position.ours };
        let mut candidates: Vec<_> = moves.iter().map(|&mv| self.after(color, &start, mv)).collect();
        let mut solution = Solution { levels: Vec::new(), proven: true };
        for length in 1..=longest {
            let formations = || candidates.iter().map(|candidate| candidate.men);
            let finished: Vec<_> =
                formations().filter(|&men| !(men & !self.rules.target(color)).any()).collect();
            if !finished.is_empty() {
                solution.levels.push(finished);
                return Some(solution);
            }
            solution.levels.push(formations().collect());
            let mut next = Beam::new(width);
            for batch in candidates.chunks(BETWEEN_CHECKS) {
                let made = match Fast::detect() {
                    Some(fast) => self.expand(fast, color, batch, longest - length, &mut next),
                    None => self.expand(Portable, color, batch, longest - length, &mut next),
                };
                if !go_on(made) {
                    return None;
                }
            }
            next.settle();
            solution.proven &= next.cutoff == i32::MAX;
            if next.candidates.is_empty() {
                return None;
            }
            candidates = next.candidates;
        }
        None
    }

    /// Follows a solution back from the finish, which works because every move can be taken back.
    fn trace(
        &self,
        position: &RacePosition<G>,
        moves: &[RaceMove],
        solution: Solution<G::Bits>,
        go_on: GoOn,
    ) -> Option<RacePlan<G::Bits>> {
        let mut stages: Vec<Vec<(G::Bits, RaceMove)>> = Vec::new();
        for level in solution.levels.into_iter().rev() {
            // Each formation gets the move that goes on from it. The finished ones get a placeholder.
            let onward = if stages.is_empty() { Some(RaceMove::default()) } else { None };
            let mut level: HashMap<_, _> = level.into_iter().map(|men| (men, onward)).collect();
            let next_level = stages.last().map_or(&[][..], Vec::as_slice);
            for later in next_level.chunks(BETWEEN_CHECKS) {
                if !go_on(0) {
                    return None;
                }
                for &(men, _) in later {
                    let alone = RacePosition::<G> { ours: men, theirs: G::Bits::EMPTY, ..*position };
                    for back in self.moves_of(&alone) {
                        if let Some(onward) = level.get_mut(&alone.play(back).theirs) {
                            onward.get_or_insert(RaceMove { from: back.to, to: back.from });
                        }
                    }
                }
            }
            stages.push(on_the_way(level));
        }
        stages.reverse();
        let is_on_the_way =
            |&mv: &RaceMove| stages[0].iter().any(|&(men, _)| men == position.play(mv).theirs);
        let mut first_moves: Vec<_> = moves.iter().copied().filter(is_on_the_way).collect();
        let gain = |index: &usize| self.distance.gain(position.turn(), first_moves[*index]);
        let longest = (0..first_moves.len()).max_by_key(gain)?;
        first_moves.swap(0, longest);
        Some(RacePlan { stages, first_moves })
    }

    /// Solves with one beam, whose cost follows `effort` however long the race is.
    fn solve_quickly(
        &self,
        position: &RacePosition<G>,
        moves: &[RaceMove],
        effort: usize,
    ) -> Option<Solution<G::Bits>> {
        let moves_left = (self.distance.travel(position.turn(), position.ours) / MOVE).max(4) as usize;
        let width = (effort / (moves_left * position.ours.count() as usize * G::SQUARES / 64)).max(2);
        self.solve(position, moves, width, LONGEST_PLAN, &mut |_| true)
    }

    /// Those of `moves` that leave the mover's race shortest.
    pub fn quickest_moves(
        &self,
        position: &RacePosition<G>,
        moves: &[RaceMove],
        effort: usize,
    ) -> Option<Vec<RaceMove>> {
        let solution = self.solve_quickly(position, moves, effort)?;
        Some(self.trace(position, moves, solution, &mut |_| true)?.first_moves)
    }

    /// The moves that a side needs.
    pub fn length(&self, position: &RacePosition<G>, color: Color, effort: usize) -> Option<u32> {
        if !position.outside(self.rules, color).any() {
            return Some(0);
        }
        let alone = Self::alone(position, color);
        let solution = self.solve_quickly(&alone, &self.moves_of(&alone), effort)?;
        Some(solution.levels.len() as u32)
    }

    /// By how much a side wins if it is to move, and needs `ours` moves to the opponent's `theirs`.
    pub fn lead(&self, mover: Color, ours: u32, theirs: u32) -> i32 {
        MOVE * (theirs as i32 - ours as i32) + tempo(self.rules, mover)
    }

    /// Solves a pure race with ever wider beams until `go_on` refuses. There is no answer if the race
    /// would run into a deadline.
    pub fn pure_race(&self, position: &RacePosition<G>, go_on: GoOn) -> Option<PureRace<G>> {
        let us = position.turn();
        let short_of_men = |&color: &Color| position.men(color).count() < self.rules.home(color).count();
        if G::ENDING == Ending::Halma && Color::BOTH.iter().any(short_of_men) {
            return None;
        }
        let has_finished = !position.outside(self.rules, !us).any();
        let finished = has_finished.then(|| RacePlan { stages: Vec::new(), first_moves: Vec::new() });
        let mut plans = [None, finished];
        let mut proven = [false, has_finished];
        let mut trusted = false;
        for width in WIDTHS {
            for (side, start) in [*position, Self::alone(position, !us)].iter().enumerate() {
                if proven[side] || !go_on(0) {
                    continue;
                }
                // The mover wants every move that keeps the pace; of the opponent only a shorter plan matters.
                let longest = match &plans[side] {
                    Some(plan) => plan.length() - side as u32,
                    None => LONGEST_PLAN,
                };
                let moves = self.moves_of(start);
                let Some(solution) = self.solve(start, &moves, width, longest, go_on) else { continue };
                let is_proven = solution.proven;
                if let Some(plan) = self.trace(start, &moves, solution, go_on) {
                    plans[side] = Some(plan);
                    proven[side] = is_proven;
                    trusted |= side == 0 && (is_proven || width > WIDTHS[0]);
                }
            }
        }
        let [Some(ours), Some(theirs)] = plans else { return None };
        let end = position.ply + 2 * ours.length().min(theirs.length());
        let mirror_ahead = (position.ply + 1..=end).contains(&self.rules.mirror_ply);
        let at_home = Color::BOTH.iter().any(|&color| (position.men(color) & self.rules.home(color)).any());
        let undisturbed =
            end <= self.rules.limit_ply && !mirror_ahead && !(at_home && end > self.rules.home_ply);
        let lead = self.lead(us, ours.length(), theirs.length());
        (trusted && undisturbed).then_some(PureRace { root: *position, plans: [ours, theirs], lead })
    }

    /// One side on an empty board.
    fn alone(position: &RacePosition<G>, color: Color) -> RacePosition<G> {
        RacePosition { ours: position.men(color), theirs: G::Bits::EMPTY, ply: color.index() as u32 }
    }

    #[inline(never)]
    fn moves_of(&self, position: &RacePosition<G>) -> Vec<RaceMove> {
        let mut moves = Vec::with_capacity(64);
        position.for_each_move(self.rules, |mv| moves.push(mv));
        moves
    }

    /// Offers `next` each successor that could finish within `moves_left`, and counts them.
    fn expand(
        &self,
        isa: impl Isa,
        color: Color,
        candidates: &[Candidate<G::Bits>],
        moves_left: u32,
        next: &mut Beam<G::Bits>,
    ) -> u64 {
        isa.run(
            #[inline(always)]
            move || {
                let target = self.rules.target(color);
                let mut made = 0;
                for candidate in candidates {
                    Jumps::<G>::new(candidate.men).for_each_move(
                        candidate.men,
                        None,
                        #[inline(always)]
                        |from, to| {
                            let men = candidate.men ^ G::Bits::of(from) ^ G::Bits::of(to);
                            if (men & !target).count() < moves_left {
                                next.offer(self.after(color, candidate, RaceMove { from, to }));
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
    fn after(&self, color: Color, candidate: &Candidate<G::Bits>, mv: RaceMove) -> Candidate<G::Bits> {
        let men = candidate.men ^ G::Bits::of(mv.from) ^ G::Bits::of(mv.to);
        let travel = candidate.travel - self.distance.gain(color, mv);
        let distance = travel + self.distance.formation_cost(color, men, &Jumps::new(men));
        Candidate { distance, travel, men }
    }
}

/// The formations that have a move onward, sorted.
fn on_the_way<B: Bits>(level: HashMap<B, Option<RaceMove>>) -> Vec<(B, RaceMove)> {
    let mut stage: Vec<_> = level.into_iter().filter_map(|(men, onward)| Some((men, onward?))).collect();
    stage.sort_unstable_by_key(|&(men, _)| men);
    stage
}
