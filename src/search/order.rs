//! Move ordering: what earlier cutoffs have taught, and the moves waiting at each node.

use super::{score::MAX_PLY, tuning::HISTORY_LIMIT};
use crate::rules::{Color, Position};

/// One thread's memory of the moves that caused cutoffs.
pub(super) struct History {
    /// By side, then by packed move.
    merit: Vec<i16>,
    /// The packed move of the last cutoff at each ply.
    pub killers: [u16; MAX_PLY + 2],
}

impl History {
    pub fn new<P: Position>() -> Self {
        Self { merit: vec![0; 2 * P::PACKED_MOVES], killers: [0; MAX_PLY + 2] }
    }

    #[inline(always)]
    fn index<P: Position>(color: Color, mv: P::Move) -> usize {
        color.index() * P::PACKED_MOVES + usize::from(P::pack(mv))
    }

    #[inline(always)]
    pub fn merit<P: Position>(&self, color: Color, mv: P::Move) -> i32 {
        i32::from(self.merit[Self::index::<P>(color, mv)])
    }

    /// Adds less as the merit nears its limit, so that it never overflows and old lessons fade.
    #[inline(always)]
    pub fn credit<P: Position>(&mut self, color: Color, mv: P::Move, bonus: i32) {
        let merit = &mut self.merit[Self::index::<P>(color, mv)];
        *merit += (bonus - i32::from(*merit) * bonus.abs() / HISTORY_LIMIT) as i16;
    }
}

/// The moves of one node. Those already handed out stay at the front.
pub(super) struct MoveList<M> {
    moves: Vec<M>,
    /// Each move's rank, with its index in the low bits, so that picking is a plain maximum.
    ranks: Vec<i32>,
    pub tried: Vec<M>,
}

const INDEX_BITS: u32 = 11;
const TAKEN: i32 = i32::MIN;

impl<M: Copy> MoveList<M> {
    pub fn new() -> Self {
        Self { moves: Vec::new(), ranks: Vec::new(), tried: Vec::new() }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.moves.clear();
        self.ranks.clear();
        self.tried.clear();
    }

    /// `rank` must fit in 21 bits.
    #[inline(always)]
    pub fn push(&mut self, mv: M, rank: i32) {
        self.ranks.push(rank << INDEX_BITS | self.moves.len() as i32);
        self.moves.push(mv);
    }

    /// The best move not yet handed out. Most nodes want only a few, so nothing is sorted.
    #[inline(always)]
    pub fn pop_best(&mut self) -> Option<M> {
        let best = self.ranks.iter().copied().fold(TAKEN, i32::max);
        if best == TAKEN {
            return None;
        }
        let index = (best & ((1 << INDEX_BITS) - 1)) as usize;
        self.ranks[index] = TAKEN;
        Some(self.moves[index])
    }

    /// Drops the waiting moves that `keep` refuses.
    #[inline(always)]
    pub fn retain(&mut self, keep: impl Fn(M) -> bool) {
        for (rank, &mv) in self.ranks.iter_mut().zip(&self.moves) {
            if !keep(mv) {
                *rank = TAKEN;
            }
        }
    }
}
