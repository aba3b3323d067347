//! The positions that some thread is searching, so that the others can turn to another move first.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::move_picker::Picked;

const SLOTS: usize = 512;
/// A node puts off no more moves than this.
const MOST_DEFERRED: usize = 4;

/// A lost or a stale mark only changes the order of moves, so nothing is locked.
pub(super) struct BusyNodes([AtomicU32; SLOTS]);

impl Default for BusyNodes {
    fn default() -> Self {
        Self(bytemuck::Zeroable::zeroed())
    }
}

impl BusyNodes {
    #[inline(always)]
    pub fn mark(&self, key: u64) -> Mark<'_> {
        Mark { slot: &self.0[key as usize % SLOTS], value: (key >> 32) as u32 }
    }
}

/// The mark that says that one position is busy.
#[derive(Clone, Copy)]
pub(super) struct Mark<'a> {
    slot: &'a AtomicU32,
    value: u32,
}

impl Mark<'_> {
    #[inline(always)]
    pub fn is_set(self) -> bool {
        self.slot.load(Relaxed) == self.value
    }

    #[inline(always)]
    pub fn set(self) {
        self.slot.store(self.value, Relaxed);
    }

    #[inline(always)]
    pub fn clear(self) {
        self.slot.store(0, Relaxed);
    }
}

/// The moves that a node has put off until it has tried all the others.
#[derive(Default)]
pub(super) struct Deferred<M> {
    moves: [Picked<M>; MOST_DEFERRED],
    count: usize,
    resumed: usize,
}

impl<M: Copy> Deferred<M> {
    /// Returns whether the move could be put off.
    #[inline(always)]
    pub fn put_off(&mut self, picked: Picked<M>) -> bool {
        if self.is_resumed() || self.count == MOST_DEFERRED {
            return false;
        }
        self.moves[self.count] = picked;
        self.count += 1;
        true
    }

    #[inline(always)]
    pub fn resume(&mut self) -> Option<Picked<M>> {
        let picked = *self.moves[..self.count].get(self.resumed)?;
        self.resumed += 1;
        Some(picked)
    }

    #[inline(always)]
    pub fn is_resumed(&self) -> bool {
        self.resumed > 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_move_that_is_put_off_comes_back_once_and_in_order() {
        let picked = |mv| Picked { mv, ..Picked::default() };
        let mut deferred = Deferred::<usize>::default();
        assert!((0..MOST_DEFERRED).all(|mv| deferred.put_off(picked(mv))));
        assert!(!deferred.put_off(picked(MOST_DEFERRED)));
        let resumed = std::iter::from_fn(|| deferred.resume()).map(|picked| picked.mv);
        assert!(resumed.eq(0..MOST_DEFERRED));

        let mut deferred = Deferred::<usize>::default();
        assert!(deferred.put_off(picked(1)) && deferred.resume().is_some());
        assert!(!deferred.put_off(picked(1)), "a move that is still busy must now be searched");
    }
}
