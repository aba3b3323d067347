//! The transposition table: lock-free, and shared by all threads.

use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU16, AtomicU64, Ordering::Relaxed};

use super::score::{self, Window};
use crate::cpu;

const WAYS: usize = 2;
const AGES: u8 = 64;

/// What a stored score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    AtMost = 1,
    AtLeast = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    /// The packed best move, or 0.
    pub best: u16,
    /// Proven results count from the entry's own position.
    pub score: i16,

    pub depth: u8,
    pub bound: Bound,
}

impl Entry {
    /// The score, if it settles a search of `depth` in `window`.
    #[inline(always)]
    pub fn cutoff(self, window: Window, depth: i32, ply: usize) -> Option<i32> {
        let score = score::rebased(i32::from(self.score), -(ply as i32));
        let settled = match self.bound {
            Bound::AtMost => score <= window.alpha,
            Bound::AtLeast => score >= window.beta,
            Bound::Exact => true,
        };
        (settled && i32::from(self.depth) >= depth).then_some(score)
    }

    #[inline(always)]
    fn pack(self, epoch: u16, age: u8) -> u64 {
        let numbers = u64::from(self.best) | u64::from(self.score as u16) << 16 | u64::from(epoch) << 32;
        numbers | u64::from(self.depth) << 48 | (self.bound as u64) << 56 | u64::from(age) << 58
    }

    #[inline(always)]
    fn unpack(data: u64) -> Self {
        let bound = [Bound::AtMost, Bound::AtMost, Bound::AtLeast, Bound::Exact][(data >> 56 & 3) as usize];
        Self { best: data as u16, score: (data >> 16) as i16, depth: (data >> 48) as u8, bound }
    }
}

/// What the table knows of a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Known {
    /// The packed best move of the same men on any occasion, or 0.
    pub best: u16,
    /// Present only on the same occasion, so that a deadline's verdict never reaches another ply.
    pub entry: Option<Entry>,
}

/// What must agree, beside the men, for a score to hold: the position's clock and the evaluator's stamp.
#[derive(Clone, Copy)]
pub(super) struct Occasion {
    pub clock: u16,
    pub stamp: u16,
}

/// The label is stored xor the data, so a torn write matches nothing.
#[derive(bytemuck::Zeroable)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

const _: () = assert!(size_of::<Slot>() == 16);

impl Slot {
    #[inline(always)]
    fn read(&self) -> (u64, u64) {
        let data = self.data.load(Relaxed);
        (self.check.load(Relaxed) ^ data, data)
    }
}

/// The bits of a label that depend on the key alone.
const MEN: u64 = 0x0000_FFFF_FFFF_0000;

/// 48 bits of key, the top of them mixed with the stamp, and then the clock.
#[inline(always)]
fn label(key: u64, occasion: Occasion) -> u64 {
    (key ^ u64::from(occasion.stamp) << 32) << 16 | u64::from(occasion.clock)
}

pub(crate) struct Table {
    slots: Box<[Slot]>,
    /// The slots to skip so that no bucket straddles two cache lines.
    offset: usize,
    buckets: usize,
    age: AtomicU8,
    /// Slots of another epoch count as empty, so that clearing takes no time. It is never 0.
    epoch: AtomicU16,
    in_memory: AtomicBool,
}

impl Table {
    /// An empty table, if the memory can be had. Its pages are not touched yet, so this is instant.
    pub fn new(megabytes: usize) -> Option<Self> {
        let buckets = megabytes.max(1).checked_mul(1 << 20)? / size_of::<[Slot; WAYS]>();
        let slots: Box<[Slot]> = bytemuck::try_zeroed_slice_box((buckets + 1) * WAYS).ok()?;
        let offset = slots.as_ptr().addr() / size_of::<Slot>() % WAYS;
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
            self.slots.iter().for_each(|slot| slot.data.store(0, Relaxed));
        }
        self.epoch.store(next.unwrap_or(1), Relaxed);
        self.age.store(0, Relaxed);
    }

    /// Writes once to every page, which would else slow the first searches. That empties a few slots.
    pub fn bring_into_memory(&self) {
        const PAGE: usize = 4096;
        if !self.in_memory.swap(true, Relaxed) {
            self.slots.iter().step_by(PAGE / size_of::<Slot>()).for_each(|slot| slot.data.store(0, Relaxed));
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
    pub fn permille_full(&self) -> u32 {
        let is_current = |data: u64| self.is_live(data) && (data >> 58) as u8 == self.age.load(Relaxed);
        self.slots[self.offset..].iter().take(1000).filter(|slot| is_current(slot.data.load(Relaxed))).count()
            as u32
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
    pub(super) fn probe(&self, key: u64, occasion: Occasion) -> Known {
        let (wanted, mut known) = (label(key, occasion), Known::default());
        for slot in self.bucket(key) {
            let (label, data) = slot.read();
            if (label ^ wanted) & MEN == 0 && self.is_live(data) {
                known.best = data as u16;
                if label == wanted {
                    return Known { entry: Some(Entry::unpack(data)), ..known };
                }
            }
        }
        known
    }

    /// Replaces the position's own entry, or else the oldest and shallowest in its bucket.
    #[inline(always)]
    pub(super) fn store(&self, key: u64, occasion: Occasion, entry: Entry) {
        let (wanted, age, bucket) = (label(key, occasion), self.age.load(Relaxed), self.bucket(key));
        let (mut victim, mut least) = (&bucket[0], i32::MAX);
        for slot in bucket {
            let (label, data) = slot.read();
            let staleness = age.wrapping_sub((data >> 58) as u8) % AGES;
            let worth = if !self.is_live(data) {
                i32::MIN + 1
            } else if label == wanted {
                i32::MIN
            } else {
                i32::from((data >> 48) as u8) - 4 * i32::from(staleness)
            };
            if worth < least {
                (victim, least) = (slot, worth);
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

    #[test]
    fn another_ply_or_stamp_gets_the_move_but_never_the_score() {
        let table = Table::new(1).unwrap();
        let entry = Entry { best: 77, score: -29_990, depth: 9, bound: Bound::Exact };
        let key = 0xDEAD_BEEF_0BAD_F00D;
        let occasion = Occasion { clock: 78, stamp: 0 };
        table.store(key, occasion, entry);
        assert_eq!(table.probe(key, occasion), Known { best: 77, entry: Some(entry) });
        for (clock, stamp) in [(40, 0), (78, 1), (40, 78 ^ 40)] {
            assert_eq!(table.probe(key, Occasion { clock, stamp }), Known { best: 77, entry: None });
        }
        assert_eq!(table.probe(key ^ 1, occasion), Known::default());
        for _ in 0..=u16::MAX {
            table.clear();
            assert_eq!(table.probe(key, occasion), Known::default());
        }
    }
}
