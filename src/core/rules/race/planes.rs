//! The bitboards of races, as one or more words of 64 squares.
//!
//! The 8×8 board is one word. A big board has four, one for each parity of column and row. A jump moves a man by
//! two squares and keeps both parities, so a chain of jumps never leaves its word.

use super::{Bits, SquareIndex};

/// The most planes that a board has.
pub(super) const MAX_PLANES: usize = 4;

/// A bitboard made of one or more words, called planes. Shifts move the bits within each plane, and carry
/// nothing to the next.
pub trait Planes: Bits {
    const PLANES: usize;

    fn plane(self, index: usize) -> u64;

    /// The bitboard whose plane at each index is `word_at(index)`.
    fn from_fn(word_at: impl Fn(usize) -> u64) -> Self;

    /// One word that depends on every square.
    #[inline(always)]
    fn digest(self) -> u64 {
        let mut digest: u64 = 0;
        for index in 0..Self::PLANES {
            digest = digest.wrapping_mul(0x2545_F491_4F6C_DD1D).rotate_left(23) ^ self.plane(index);
        }
        digest
    }

    /// Visits the same squares as [`Bits::squares`], more quickly.
    #[inline(always)]
    fn for_each_square(self, mut visit: impl FnMut(SquareIndex)) {
        for index in 0..Self::PLANES {
            for bit in self.plane(index).squares() {
                visit(square_at(index, bit));
            }
        }
    }
}

#[inline(always)]
pub(super) fn square_at(plane: usize, bit: SquareIndex) -> SquareIndex {
    64 * plane as SquareIndex + bit
}

impl Planes for u64 {
    const PLANES: usize = 1;

    #[inline(always)]
    fn plane(self, _: usize) -> u64 {
        self
    }

    #[inline(always)]
    fn from_fn(word_at: impl Fn(usize) -> u64) -> Self {
        word_at(0)
    }
}
