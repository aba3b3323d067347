//! What one thread has learned, most of it about moves by their packed form.

use super::{
    NO_MOVE,
    correction::Corrections,
    score::MAX_PLY,
    tuning::{HISTORY_LIMIT, SURPRISE_LIMIT},
};
use crate::rules::{Color, Position};

const CONTINUATIONS: usize = 1 << 16;

/// What the search has learned about one move of one side.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(super) struct MoveStats {
    /// Rises with the move's cutoffs, and falls with its failures.
    pub history: i16,
    /// By how much the evaluation after the move has lately beaten its
    /// [promise](crate::eval::Evaluator::promise). Positions in one search are alike, so this carries the net's
    /// opinion of a move to nodes that have not tried it.
    pub surprise: i16,
}

/// The side to move and an earlier move, which together index the histories.
#[derive(Clone, Copy)]
pub(super) struct MoveContext {
    pub side: Color,
    /// A hash of the earlier move.
    previous: u16,
}

impl MoveContext {
    #[inline(always)]
    pub fn new(side: Color, previous: u16) -> Self {
        Self { side, previous: previous.wrapping_mul(40_503) }
    }
}

pub(super) struct History {
    /// Indexed by the packed move, and then by the side.
    stats: Box<[[MoveStats; 2]; 1 << u16::BITS]>,
    /// Continuation history: a move's history as a sequel to an earlier one, by a hash of the two.
    continuations: Box<[i16; CONTINUATIONS]>,
    /// The packed move of the last cutoff at each ply.
    pub killers: [u16; MAX_PLY + 2],
    pub corrections: Corrections,
}

impl History {
    pub fn new() -> Self {
        Self {
            stats: bytemuck::zeroed_box(),
            continuations: bytemuck::zeroed_box(),
            killers: [NO_MOVE; MAX_PLY + 2],
            corrections: Corrections::new(),
        }
    }

    pub fn clear(&mut self) {
        bytemuck::fill_zeroes(&mut self.stats[..]);
        self.continuations.fill(0);
        self.killers.fill(NO_MOVE);
        self.corrections.clear();
    }

    #[inline(always)]
    pub fn stats(&self, side: Color, packed: u16) -> MoveStats {
        self.stats[usize::from(packed)][side.index()]
    }

    #[inline(always)]
    pub fn continuation(&self, context: MoveContext, packed: u16) -> i32 {
        self.continuations[usize::from(context.previous ^ packed)].into()
    }

    /// Adds `bonus`, which may be negative, to both histories of a move.
    #[inline(always)]
    pub fn update(&mut self, context: MoveContext, packed: u16, bonus: i32) {
        let history = &mut self.stats[usize::from(packed)][context.side.index()].history;
        let continuation = &mut self.continuations[usize::from(context.previous ^ packed)];
        add_with_gravity(history, bonus, HISTORY_LIMIT);
        add_with_gravity(continuation, bonus, HISTORY_LIMIT);
    }

    /// Moves the running surprise `rate` 256ths of the way to what was just seen.
    #[inline(always)]
    pub fn update_surprise<P: Position>(&mut self, position: &P, mv: P::Move, surprise: i32, rate: i32) {
        let running = &mut self.stats[usize::from(P::pack(mv))][position.turn().index()].surprise;
        let seen = surprise.clamp(-SURPRISE_LIMIT, SURPRISE_LIMIT);
        *running += ((seen - i32::from(*running)) * rate / 256) as i16;
    }
}

/// Adds less as a history nears its limit, so that it never overflows and old lessons fade.
#[inline(always)]
pub(super) fn add_with_gravity(history: &mut i16, bonus: i32, limit: i32) {
    *history += (bonus - i32::from(*history) * bonus.abs() / limit) as i16;
}
