//! The moves waiting at each node of the line that a thread is searching.

use std::ops::Range;

/// The low bits of a rank hold the move's index in its list.
const INDEX_BITS: u32 = 11;
const MOST_MOVES: usize = 1 << INDEX_BITS;
/// Each node's ranks are padded to whole vectors.
const LANES: usize = 8;
/// Ranks are clamped to plus or minus this.
const RANK_LIMIT: i32 = 1 << 17;
/// Taken off the rank of a futile move, which puts it after all others.
const FUTILE: i32 = 4 * RANK_LIMIT;
/// The rank of a move that has been handed out or dropped, and of the padding.
const TAKEN: i32 = i32::MIN;

#[derive(Default)]
pub(super) struct MoveStack<M> {
    moves: Vec<M>,
    /// Each move's rank, with its index in the low bits, so that picking is a plain maximum.
    ranks: Vec<i32>,
    top: usize,
}

/// A node's moves, while they are being generated.
pub(super) struct MoveList<'a, M> {
    moves: &'a mut [M],
    ranks: &'a mut [i32],
    top: &'a mut usize,
    count: usize,
}

impl<M: Copy + Default> MoveStack<M> {
    #[inline(always)]
    pub fn top(&self) -> usize {
        self.top
    }

    #[inline(always)]
    pub fn truncate(&mut self, top: usize) {
        self.top = top;
    }

    /// Begins a list at `start`, in place of all that lies above it.
    #[inline(always)]
    pub fn list_from(&mut self, start: usize) -> MoveList<'_, M> {
        if self.moves.len() < start + MOST_MOVES {
            self.grow(start + 2 * MOST_MOVES);
        }
        self.top = start;
        let moves = &mut self.moves[start..][..MOST_MOVES];
        let ranks = &mut self.ranks[start..][..MOST_MOVES + LANES];
        MoveList { moves, ranks, top: &mut self.top, count: 0 }
    }

    #[cold]
    fn grow(&mut self, length: usize) {
        self.moves.resize(length, M::default());
        self.ranks.resize(length + LANES, TAKEN);
    }

    /// The best move of a list that has not been handed out. Most nodes want only a few, so nothing is sorted.
    #[inline(always)]
    pub fn pop_best(&mut self, list: Range<usize>, skip_futile: bool) -> Option<M> {
        let mut lanes = [TAKEN; LANES];
        for ranks in self.ranks[list.clone()].as_chunks::<LANES>().0 {
            for lane in 0..LANES {
                lanes[lane] = lanes[lane].max(ranks[lane]);
            }
        }
        let mut best = TAKEN;
        for lane in lanes {
            best = best.max(lane);
        }
        if best == TAKEN || skip_futile && best >> INDEX_BITS < -RANK_LIMIT {
            return None;
        }
        let index = list.start + best as usize % MOST_MOVES;
        self.ranks[index] = TAKEN;
        Some(self.moves[index])
    }

    /// Drops the waiting moves of a list that `keep` refuses.
    #[inline(always)]
    pub fn retain(&mut self, list: Range<usize>, keep: impl Fn(M) -> bool) {
        for index in list {
            if self.ranks[index] != TAKEN && !keep(self.moves[index]) {
                self.ranks[index] = TAKEN;
            }
        }
    }
}

impl<M: Copy> MoveList<'_, M> {
    #[inline(always)]
    pub fn push(&mut self, mv: M) {
        self.push_if(mv, true);
    }

    /// This has no branch, which would often be mispredicted.
    #[inline(always)]
    pub fn push_if(&mut self, mv: M, is_wanted: bool) {
        self.moves[self.count % MOST_MOVES] = mv;
        self.count += usize::from(is_wanted);
    }

    #[inline(always)]
    pub fn retain(&mut self, keep: impl Fn(M) -> bool) {
        for index in 0..std::mem::take(&mut self.count).min(MOST_MOVES) {
            let mv = self.moves[index];
            self.push_if(mv, keep(mv));
        }
    }

    /// Ranks the moves, and returns where the list lies on the stack. `score` gives each move's rank, whether it
    /// is futile, and whether it is to be left out.
    #[inline(always)]
    pub fn rank(self, score: impl Fn(M) -> (i32, bool, bool)) -> Range<usize> {
        let count = self.count.min(MOST_MOVES);
        for index in 0..count {
            let (rank, is_futile, is_left_out) = score(self.moves[index]);
            let rank = rank.clamp(-RANK_LIMIT, RANK_LIMIT) - FUTILE * i32::from(is_futile);
            self.ranks[index] = if is_left_out { TAKEN } else { rank << INDEX_BITS | index as i32 };
        }
        self.ranks[count..count + LANES].fill(TAKEN);
        let start = *self.top;
        *self.top += count.next_multiple_of(LANES);
        start..*self.top
    }
}
