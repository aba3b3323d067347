//! The moves waiting at one node.

const INDEX_BITS: u32 = 11;
/// Ranks are held within this, either way.
const RANK_LIMIT: i32 = 1 << 17;
/// Taken off the rank of a futile move, which puts it after all others.
const FUTILE: i32 = 4 * RANK_LIMIT;
const TAKEN: i32 = i32::MIN;

pub(super) struct MoveList<M> {
    moves: Vec<M>,
    /// Each move's rank, with its index in the low bits, so that picking is a plain maximum.
    ranks: Vec<i32>,
    /// The moves that have been searched without a cutoff.
    pub tried: Vec<M>,
}

impl<M: Copy> MoveList<M> {
    pub fn new() -> Self {
        Self { moves: Vec::new(), ranks: Vec::new(), tried: Vec::new() }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.clear_waiting();
        self.tried.clear();
    }

    #[inline(always)]
    pub fn clear_waiting(&mut self) {
        self.moves.clear();
        self.ranks.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, mv: M) {
        self.moves.push(mv);
    }

    /// Gives each move a rank, and says whether it is futile.
    #[inline(always)]
    pub fn rank(&mut self, judge: impl Fn(M) -> (i32, bool)) {
        self.moves.truncate(1 << INDEX_BITS);
        self.ranks.resize(self.moves.len(), TAKEN);
        for (index, (slot, &mv)) in self.ranks.iter_mut().zip(&self.moves).enumerate() {
            let (rank, futile) = judge(mv);
            *slot = (rank.clamp(-RANK_LIMIT, RANK_LIMIT) - FUTILE * i32::from(futile)) << INDEX_BITS
                | index as i32;
        }
    }

    /// The best move not yet handed out. Most nodes want only a few, so nothing is sorted.
    #[inline(always)]
    pub fn pop_best(&mut self, skip_futile: bool) -> Option<M> {
        let mut best = TAKEN;
        for &rank in &self.ranks {
            best = best.max(rank);
        }
        if best == TAKEN || skip_futile && best >> INDEX_BITS < -RANK_LIMIT {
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
            *rank = if keep(mv) { *rank } else { TAKEN };
        }
    }
}
