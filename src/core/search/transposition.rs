//! The transposition table: lock-free, and shared by all threads.

use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU16, AtomicU64, Ordering::Relaxed};

use super::score::{self, PROVEN, Window};
use crate::cpu;

/// The slots in a bucket.
const WAYS: usize = 4;
/// Searches are numbered modulo this, so that the entries of old ones can be replaced first.
const AGES: u8 = 64;

/// What a stored score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

impl Bound {
    /// What a search in `window` has shown by returning `score`.
    #[inline(always)]
    pub fn of(score: i32, window: Window) -> Self {
        if score >= window.beta {
            Self::Lower
        } else if score > window.alpha {
            Self::Exact
        } else {
            Self::Upper
        }
    }

    /// Whether a `score` with this bound shows that `estimate` is off.
    #[inline(always)]
    pub fn contradicts(self, score: i32, estimate: i32) -> bool {
        self != if score > estimate { Self::Upper } else { Self::Lower }
    }
}

/// The stored result of searching one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TtEntry {
    /// The packed best move, or `NO_MOVE`.
    pub best_move: u16,
    /// Proven results count from the entry's own position.
    pub score: i16,
    pub depth: u8,
    pub bound: Bound,
    /// Whether it comes from a search for a mate, so that no pruning can have hidden one.
    pub exhaustive: bool,
}

impl TtEntry {
    pub const DEEPEST: i32 = 127;

    /// The score, if it settles a search of `depth` in a null window.
    #[inline(always)]
    pub fn cutoff(self, window: Window, depth: i32, ply: usize, exhaustive: bool) -> Option<i32> {
        let score = score::rebased(i32::from(self.score), -(ply as i32));
        let settled = match self.bound {
            Bound::Upper => score <= window.alpha,
            Bound::Lower => score >= window.beta,
            Bound::Exact => true,
        };
        let is_deep = i32::from(self.depth) >= depth && (self.exhaustive || !exhaustive);
        let is_proof = self.is_proof() && (score >= window.beta) == (score > 0);
        (window.is_null() && settled && (is_deep || is_proof)).then_some(score)
    }

    /// The score, if it clears the window by a margin, and by more for each ply that it lacks of `depth`.
    #[inline(always)]
    pub fn likely_cutoff(self, window: Window, depth: i32, margin: i32, per_ply: i32) -> Option<i32> {
        let score = i32::from(self.score);
        let margin = margin + per_ply * (depth - i32::from(self.depth)).max(0);
        let is_clear = self.bound != Bound::Upper && score - margin >= window.beta
            || self.bound != Bound::Lower && score + margin <= window.alpha;
        is_clear.then_some(score)
    }

    /// Whether it proves a win or a loss, which holds at any depth.
    #[inline(always)]
    fn is_proof(self) -> bool {
        let score = i32::from(self.score);
        score >= PROVEN && self.bound != Bound::Upper || score <= -PROVEN && self.bound != Bound::Lower
    }

    /// From the lowest bit: the move, the score and the epoch in 16 bits each, the depth in 7, `exhaustive` in
    /// 1, the bound in 2 and the age in 6.
    #[inline(always)]
    fn pack(self, epoch: u16, age: u8) -> u64 {
        let numbers = u64::from(self.best_move) | u64::from(self.score as u16) << 16 | u64::from(epoch) << 32;
        let kind = u64::from(self.exhaustive) << 55 | (self.bound as u64) << 56;
        numbers | u64::from(self.depth) << 48 | kind | u64::from(age) << 58
    }

    #[inline(always)]
    fn unpack(data: u64) -> Self {
        let bound = [Bound::Upper, Bound::Upper, Bound::Lower, Bound::Exact][(data >> 56 & 3) as usize];
        let depth = (data >> 48) as u8 & Self::DEEPEST as u8;
        let exhaustive = data >> 55 & 1 == 1;
        Self { best_move: data as u16, score: (data >> 16) as i16, depth, bound, exhaustive }
    }
}

/// What the table holds on a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ProbeResult {
    /// The packed best move of the same pieces, whatever their
    /// [counters](crate::rules::Position::rule_counters), or `NO_MOVE`.
    pub best_move: u16,
    /// This is present only if the counters agree, since a score that a deadline decided holds at no other ply.
    pub entry: Option<TtEntry>,
}

/// The place of one entry. `check` is the label xor the data, so a torn write matches nothing.
#[derive(bytemuck::Zeroable)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

const _: () = assert!(size_of::<Slot>() == 16);

impl Slot {
    /// The label and the data.
    #[inline(always)]
    fn read(&self) -> (u64, u64) {
        let data = self.data.load(Relaxed);
        (self.check.load(Relaxed) ^ data, data)
    }
}

/// What identifies a position in its bucket: 48 bits of its key, and then its rule counters.
#[inline(always)]
fn label(key: u64, counters: u16) -> u64 {
    key << u16::BITS | u64::from(counters)
}

pub(crate) struct TranspositionTable {
    slots: Box<[Slot]>,
    /// The slots to skip so that no bucket straddles two cache lines.
    offset: usize,
    buckets: usize,
    age: AtomicU8,
    /// Slots of another epoch count as empty, so that clearing takes no time. It is never 0.
    epoch: AtomicU16,
    in_memory: AtomicBool,
}

impl TranspositionTable {
    /// An empty table, if the memory can be had. Its pages are not touched yet, so this is instant.
    pub fn new(megabytes: usize) -> Option<Self> {
        let buckets = megabytes.max(1).checked_mul(1 << 20)? / size_of::<[Slot; WAYS]>();
        let slots: Box<[Slot]> = bytemuck::try_zeroed_slice_box((buckets + 1) * WAYS).ok()?;
        let offset = (slots.as_ptr().addr() / size_of::<Slot>()).wrapping_neg() % WAYS;
        Some(Self {
            slots,
            offset,
            buckets,
            age: AtomicU8::new(0),
            epoch: AtomicU16::new(1),
            in_memory: AtomicBool::new(false),
        })
    }

    pub fn clear(&self) {
        let next = self.epoch.load(Relaxed).checked_add(1);
        if next.is_none() {
            for slot in self.slots.iter() {
                slot.data.store(0, Relaxed);
            }
        }
        self.epoch.store(next.unwrap_or(1), Relaxed);
        self.age.store(0, Relaxed);
    }

    /// Writes once to every page, so that page faults do not slow the first searches. That empties a few slots. Only
    /// now may the pages be huge, since the first touch of one would cost a search milliseconds.
    pub fn prefault(&self) {
        const PAGE: usize = 4096;
        if !self.in_memory.swap(true, Relaxed) {
            cpu::prefer_huge_pages(&self.slots);
            for slot in self.slots.iter().step_by(PAGE / size_of::<Slot>()) {
                slot.data.store(0, Relaxed);
            }
        }
    }

    #[inline(always)]
    fn is_live(&self, data: u64) -> bool {
        (data >> 32) as u16 == self.epoch.load(Relaxed)
    }

    pub(super) fn begin_search(&self) {
        self.age.store((self.age.load(Relaxed) + 1) % AGES, Relaxed);
    }

    /// How many slots in a thousand the present search has written.
    pub fn hashfull(&self) -> u32 {
        let is_current = |data: u64| self.is_live(data) && (data >> 58) as u8 == self.age.load(Relaxed);
        let sample = self.slots[self.offset..].iter().take(1000);
        sample.filter(|slot| is_current(slot.data.load(Relaxed))).count() as u32
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[Slot] {
        let index = ((u128::from(key) * self.buckets as u128) >> 64) as usize;
        &self.slots[self.offset + index * WAYS..][..WAYS]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        cpu::prefetch(&self.bucket(key)[0]);
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64, counters: u16) -> ProbeResult {
        let wanted = label(key, counters);
        let mut probe = ProbeResult::default();
        for slot in self.bucket(key) {
            let (label, data) = slot.read();
            if (label ^ wanted) >> u16::BITS == 0 && self.is_live(data) {
                probe.best_move = data as u16;
                if label == wanted {
                    return ProbeResult { entry: Some(TtEntry::unpack(data)), ..probe };
                }
            }
        }
        probe
    }

    /// Replaces the position's own entry, unless that is a proof or more than `margin` plies deeper. If the
    /// position has none, it replaces the oldest and shallowest entry in its bucket.
    #[inline(always)]
    pub(super) fn store(&self, key: u64, counters: u16, entry: TtEntry, margin: i32) {
        let bucket = self.bucket(key);
        let wanted = label(key, counters);
        let age = self.age.load(Relaxed);
        let mut victim = &bucket[0];
        let mut least = i32::MAX;
        for slot in bucket {
            let (label, data) = slot.read();
            let old = TtEntry::unpack(data);
            let staleness = age.wrapping_sub((data >> 58) as u8) % AGES;
            let worth =
                if self.is_live(data) { i32::from(old.depth) - 4 * i32::from(staleness) } else { i32::MIN };
            if label == wanted && self.is_live(data) {
                let is_outranked = worth > i32::from(entry.depth) + margin && entry.bound != Bound::Exact;
                if !entry.is_proof() && (old.is_proof() || is_outranked) {
                    return;
                }
                victim = slot;
                break;
            }
            if worth < least {
                victim = slot;
                least = worth;
            }
        }
        let data = entry.pack(self.epoch.load(Relaxed), age);
        victim.check.store(wanted ^ data, Relaxed);
        victim.data.store(data, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: u64 = 0xDEAD_BEEF_0BAD_F00D;
    const ENTRY: TtEntry =
        TtEntry { best_move: 77, score: 35, depth: 9, bound: Bound::Upper, exhaustive: false };

    #[test]
    fn another_ply_gets_the_move_but_never_the_score() {
        let tt = TranspositionTable::new(1).unwrap();
        tt.store(KEY, 78, ENTRY, 0);
        assert_eq!(tt.probe(KEY, 78), ProbeResult { best_move: 77, entry: Some(ENTRY) });
        assert_eq!(tt.probe(KEY, 40), ProbeResult { best_move: 77, entry: None });
        assert_eq!(tt.probe(KEY ^ 1, 78), ProbeResult::default());
        for _ in 0..=u16::MAX {
            tt.clear();
            assert_eq!(tt.probe(KEY, 78), ProbeResult::default());
        }
    }

    #[test]
    fn a_shallow_result_replaces_neither_a_deep_one_nor_a_proof() {
        let tt = TranspositionTable::new(1).unwrap();
        let proof = TtEntry { score: 29_995, depth: 1, bound: Bound::Lower, ..ENTRY };
        for (stored, kept) in
            [(ENTRY, ENTRY), (TtEntry { depth: 2, ..ENTRY }, ENTRY), (proof, proof), (ENTRY, proof)]
        {
            tt.store(KEY, 0, stored, 2);
            assert_eq!(tt.probe(KEY, 0).entry, Some(kept));
        }
    }

    #[test]
    fn a_bound_cuts_off_only_on_its_own_side_of_the_window() {
        let cutoff = |bound, beta: i32, depth| {
            TtEntry { bound, ..ENTRY }.likely_cutoff(Window { alpha: beta - 1, beta }, depth, 8, 9)
        };
        assert_eq!([9, 10].map(|beta| cutoff(Bound::Lower, beta, 11)), [Some(35), None]);
        assert_eq!([62, 61].map(|beta| cutoff(Bound::Upper, beta, 11)), [Some(35), None]);
        // However much deeper than needed the entry is.
        assert_eq!([cutoff(Bound::Lower, 50, 1), cutoff(Bound::Upper, 20, 1)], [None; 2]);
    }

    #[test]
    fn a_pruned_search_does_not_rule_out_a_mate() {
        let window = Window { alpha: 29_990, beta: 29_991 };
        assert_eq!(ENTRY.cutoff(window, 4, 2, true), None);
        assert_eq!(TtEntry { exhaustive: true, ..ENTRY }.cutoff(window, 4, 2, true), Some(35));
    }
}
