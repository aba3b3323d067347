//! Correction history: by how much searches have found the evaluation wrong, for each formation of one side's men.
//!
//! The two sides of a race go their own ways for the most part. So a formation that the net misjudges is misjudged
//! against most of the opponent's formations too, and one search meets it against many of them.

use super::history::add_with_gravity;
use crate::rules::Color;

const SLOT_BITS: u32 = 14;
/// A formation's error stays within plus or minus this.
pub(super) const CORRECTION_LIMIT: i32 = 4096;

#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Slot {
    /// More bits of the formation's hash, so that it does not get the error of another.
    check: u16,
    error: i16,
}

/// The hashes of the mover's formation and of the opponent's.
#[derive(Clone, Copy, Default)]
pub(super) struct Formations([u32; 2]);

impl Formations {
    /// The same men get another hash for each colour, and by whether they are to move.
    #[inline(always)]
    pub fn new([ours, theirs]: [u64; 2], mover: Color) -> Self {
        let hash = |men: u64, role: u32| {
            let mixed = (men ^ men >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            (mixed >> 32) as u32 ^ (2 * role + mover.index() as u32) << (u32::BITS - SLOT_BITS)
        };
        Self([hash(ours, 0), hash(theirs, 1)])
    }
}

pub(super) struct Corrections(Box<[Slot; 1 << SLOT_BITS]>);

impl Corrections {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    pub fn clear(&mut self) {
        bytemuck::fill_zeroes(&mut self.0[..]);
    }

    /// The sum of both formations' errors, for the side to move.
    #[inline(always)]
    pub fn error(&self, Formations([ours, theirs]): Formations) -> i32 {
        self.error_of(ours) + self.error_of(theirs)
    }

    #[inline(always)]
    fn error_of(&self, hash: u32) -> i32 {
        let slot = self.0[index(hash)];
        i32::from(slot.error) * i32::from(slot.check == hash as u16)
    }

    /// Adds `bonus`, which may be negative, to both errors.
    #[inline(always)]
    pub fn update(&mut self, Formations(hashes): Formations, bonus: i32) {
        let bonus = bonus.clamp(-CORRECTION_LIMIT, CORRECTION_LIMIT);
        for hash in hashes {
            let mut error = self.error_of(hash) as i16;
            add_with_gravity(&mut error, bonus, CORRECTION_LIMIT);
            self.0[index(hash)] = Slot { check: hash as u16, error };
        }
    }
}

#[inline(always)]
fn index(hash: u32) -> usize {
    (hash >> (u32::BITS - SLOT_BITS)) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_follows_a_formation_against_other_opponents_but_not_into_another_role() {
        let mut corrections = Corrections::new();
        corrections.update(Formations::new([0x070707, 0xe0e0e0 << 40], Color::White), 100);
        let error = |men, mover| corrections.error(Formations::new(men, mover));
        assert_eq!(error([0x070707, 0xe0e0e0 << 40], Color::White), 200);
        assert_eq!(error([0x070707, 0xe0e0d0 << 40], Color::White), 100);
        assert_eq!(error([0x070707, 0xe0e0e0 << 40], Color::Black), 0);
        assert_eq!(error([0xe0e0e0 << 40, 0x070707], Color::White), 0);
    }

    #[test]
    fn a_full_table_seldom_gives_a_formation_the_error_of_another() {
        let mut corrections = Corrections::new();
        let formations = |number: u64| Formations::new([number, number << 32], Color::White);
        for number in 1..200_000 {
            corrections.update(formations(number), 100);
        }
        let mistaken = (200_000..210_000).filter(|&number| corrections.error(formations(number)) != 0);
        assert!(mistaken.count() < 5);
    }

    #[test]
    fn an_error_never_passes_its_limit() {
        let mut corrections = Corrections::new();
        let formations = Formations::new([1, 2], Color::Black);
        for bonus in [700, 1_000_000, -700, -1_000_000] {
            for _ in 0..100 {
                corrections.update(formations, bonus);
            }
            let error = corrections.error(formations) * bonus.signum();
            assert!((2 * CORRECTION_LIMIT - 20..=2 * CORRECTION_LIMIT).contains(&error), "{bonus}: {error}");
        }
    }
}
