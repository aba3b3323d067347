//! A race in which neither side gets any further is worth what the move limit would make of it.
//!
//! A side that waits has too many ways to do so for a position ever to come again within a search. So this
//! counts the plies since either side last came nearer to its target than it had been before.

use super::distance::RaceDistance;
use crate::{
    eval::MOVE,
    rules::{
        Color, Position,
        race::{Bits, Geometry, RaceMove, RacePosition, RaceRules},
    },
};

/// Less travel than this is no progress, though it adds up.
const LEAST_PROGRESS: i32 = 8;
/// After this many plies without progress, the score starts to fade towards the result at the move limit.
const GRACE_PLIES: i32 = 4;
/// The plies that the fading takes.
const FADE: i32 = 6;
/// Waiting fades the score even if progress follows, by one part in so many for each ply. Else a side could
/// always promise to move on at the horizon, and never do it.
const LONGEST_WAIT: i32 = 24;
/// What it is worth to have more men in the target. It is an estimate, since the other side can still move on.
const WIN_ON_COUNT: i32 = 3 * MOVE;

/// How long a race has gone without progress.
#[derive(Clone, Copy, Default)]
pub(super) struct Standstill {
    /// For each side, how much more travel it has than at its best.
    given_up: [i32; 2],
    plies: i32,
    /// The plies of standstill since the root of the search.
    waited: i32,
}

impl Standstill {
    /// The state after the moves of a game.
    pub fn of<G: Geometry>(past: &[(RacePosition<G>, RaceMove)], distance: &RaceDistance<G>) -> Self {
        let mut standstill = Self::default();
        for &(position, mv) in past {
            standstill = standstill.after(position.turn(), distance.gain(position.turn(), mv));
        }
        Self { waited: 0, ..standstill }
    }

    /// After a move by `mover` that lessens its travel by `gain`.
    #[inline(always)]
    pub fn after(mut self, mover: Color, gain: i32) -> Self {
        let given_up = &mut self.given_up[mover.index()];
        let is_progress = gain - *given_up >= LEAST_PROGRESS;
        *given_up = if is_progress { 0 } else { *given_up - gain };
        self.plies = if is_progress { 0 } else { self.plies + 1 };
        self.waited += i32::from(self.plies > GRACE_PLIES);
        self
    }

    pub fn plies(self) -> i32 {
        self.plies
    }

    /// The men that White and Black have in their targets, once the wait has lasted so long that only they count.
    pub fn final_count<G: Geometry>(
        self,
        position: &RacePosition<G>,
        rules: &RaceRules<G>,
    ) -> Option<[u32; 2]> {
        if self.plies < GRACE_PLIES + FADE || awaits_deadline(position, rules) {
            return None;
        }
        Some(Color::BOTH.map(|color| arrived(position, rules, color)))
    }

    /// Moves `score` towards what the move limit would make of the position, the more the longer the wait has
    /// been.
    #[inline(always)]
    pub fn fade<G: Geometry>(self, score: i32, position: &RacePosition<G>, rules: &RaceRules<G>) -> i32 {
        if self.waited == 0 && self.plies <= GRACE_PLIES || awaits_deadline(position, rules) {
            return score;
        }
        let us = position.turn();
        let verdict = WIN_ON_COUNT * arrived(position, rules, us).cmp(&arrived(position, rules, !us)) as i32;
        let share = ((self.plies - GRACE_PLIES) * LONGEST_WAIT / FADE).max(self.waited).min(LONGEST_WAIT);
        score + (verdict - score) * share / LONGEST_WAIT
    }
}

#[inline(always)]
fn arrived<G: Geometry>(position: &RacePosition<G>, rules: &RaceRules<G>, color: Color) -> u32 {
    (position.men(color) & rules.target(color)).count()
}

/// Whether the home rule will end the waiting before the move limit does.
#[inline(always)]
fn awaits_deadline<G: Geometry>(position: &RacePosition<G>, rules: &RaceRules<G>) -> bool {
    let at_home = |color| position.men(color) & rules.home(color);
    rules.home_ply <= rules.limit_ply && (at_home(Color::White) | at_home(Color::Black)).any()
}
