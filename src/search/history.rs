//! What one thread has learned about moves.

use super::{score::MAX_PLY, tuning::*};
use crate::rules::Position;

const REPLY_SLOTS: usize = 1 << 16;

#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    /// Rises with the move's cutoffs, and falls with its failures.
    pub merit: i16,
    /// By how much the evaluation after the move has lately beaten its promise. Positions in one search
    /// are alike, so this carries the net's opinion of a move to nodes that have not tried it.
    pub surprise: i16,
}

pub(super) struct History {
    /// By side, then by packed move.
    records: Vec<Record>,
    /// The merit of a move as a reply, by a hash of it and the move before.
    replies: Box<[i16; REPLY_SLOTS]>,
    /// The packed move of the last cutoff at each ply.
    pub killers: [u16; MAX_PLY + 2],
}

impl History {
    pub fn new<P: Position>() -> Self {
        let records = vec![Record::default(); 2 * P::PACKED_MOVES];
        Self { records, replies: bytemuck::zeroed_box(), killers: [0; MAX_PLY + 2] }
    }

    #[inline(always)]
    fn index<P: Position>(position: &P, mv: P::Move) -> usize {
        position.turn().index() * P::PACKED_MOVES + usize::from(P::pack(mv))
    }

    #[inline(always)]
    fn reply_index<P: Position>(previous: u16, mv: P::Move) -> usize {
        usize::from(previous.wrapping_mul(40_503) ^ P::pack(mv))
    }

    #[inline(always)]
    pub fn record<P: Position>(&self, position: &P, mv: P::Move) -> Record {
        self.records[Self::index(position, mv)]
    }

    #[inline(always)]
    pub fn reply_merit<P: Position>(&self, previous: u16, mv: P::Move) -> i32 {
        i32::from(self.replies[Self::reply_index::<P>(previous, mv)])
    }

    /// Adds less as a merit nears its limit, so that it never overflows and old lessons fade.
    #[inline(always)]
    pub fn credit<P: Position>(&mut self, position: &P, previous: u16, mv: P::Move, bonus: i32) {
        let (index, reply_index) = (Self::index(position, mv), Self::reply_index::<P>(previous, mv));
        for merit in [&mut self.records[index].merit, &mut self.replies[reply_index]] {
            *merit += (bonus - i32::from(*merit) * bonus.abs() / HISTORY_LIMIT) as i16;
        }
    }

    /// Moves the running surprise `rate` 256ths of the way to what was just seen.
    #[inline(always)]
    pub fn observe<P: Position>(&mut self, position: &P, mv: P::Move, surprise: i32, rate: i32) {
        let running = &mut self.records[Self::index(position, mv)].surprise;
        *running +=
            ((surprise.clamp(-SURPRISE_LIMIT, SURPRISE_LIMIT) - i32::from(*running)) * rate / 256) as i16;
    }
}
