//! In a pure race the sides have passed each other, and each is solved alone on the board. The plans give the
//! search good moves and a good estimate. They prove nothing, because a man can still turn back to block.

use crate::{
    eval::MOVE,
    rules::{
        Position,
        race::{Bits, Geometry, RaceMove, RacePosition},
    },
};

/// The shortest ways that have been found for one side to fill its target.
pub(super) struct RacePlan<B> {
    /// After each number of moves from 1, the sorted formations that lie on such a way. Each has a move
    /// that goes on from it, except the last.
    pub stages: Vec<Vec<(B, RaceMove)>>,
    /// The moves that begin such a way, the longest first; none if the side has finished.
    pub first_moves: Vec<RaceMove>,
}

impl<B: Bits> RacePlan<B> {
    pub fn length(&self) -> u32 {
        self.stages.len() as u32
    }

    /// The move to go on with, if a side that has made `moves` is still on its way.
    fn next(&self, moves: u32, men: B) -> Option<RaceMove> {
        let Some(stage) = moves.checked_sub(1) else {
            return Some(self.first_moves.first().copied().unwrap_or_default());
        };
        let formations = self.stages.get(stage as usize)?;
        let index = formations.binary_search_by_key(&men, |&(formation, _)| formation).ok()?;
        Some(formations[index].1)
    }
}

/// The plans of both sides, made at the root of a search.
pub(crate) struct PureRace<G: Geometry> {
    pub(super) root: RacePosition<G>,
    /// The plan of the side to move at the root, and then its opponent's.
    pub(super) plans: [RacePlan<G::Bits>; 2],
    /// By how much the root's mover wins the race, as a score.
    pub(super) lead: i32,
}

impl<G: Geometry> PureRace<G> {
    /// For each side, as in `plans`, its next move if it has kept to its plan.
    fn next_moves(&self, position: &RacePosition<G>) -> [Option<RaceMove>; 2] {
        let plies = position.ply - self.root.ply;
        let first = self.root.turn();
        [
            self.plans[0].next(plies.div_ceil(2), position.men(first)),
            self.plans[1].next(plies / 2, position.men(!first)),
        ]
    }

    /// The plan's move for the side to move. A man that has turned back may be in its way.
    #[inline(never)]
    pub(super) fn planned_move(&self, position: &RacePosition<G>) -> Option<RaceMove> {
        let mv = self.next_moves(position)[usize::from(position.turn() != self.root.turn())]?;
        (position.ours.has(mv.from) && position.jumps().connects(mv.from, mv.to)).then_some(mv)
    }

    /// The score is `lead` while the root's mover keeps to its plan. Once it has left the plan it can hope for
    /// no more than that, and for a move less while its opponent keeps to its own.
    #[inline(never)]
    pub(super) fn estimate(&self, position: &RacePosition<G>, score: i32) -> i32 {
        let sign = if position.turn() == self.root.turn() { 1 } else { -1 };
        match self.next_moves(position) {
            [Some(_), _] => sign * self.lead,
            [None, Some(_)] => sign * (sign * score).min(self.lead - MOVE),
            [None, None] => sign * (sign * score).min(self.lead),
        }
    }
}
