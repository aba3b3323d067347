//! The bitboards of races, as planes of 64 squares that no jump leaves.

use super::{Bits, SquareIndex};

/// The most planes that a board has.
pub(super) const MAX_PLANES: usize = 4;

/// A bitboard made of one or more words, called planes. Shifts move the bits within each plane, and carry
/// nothing to the next.
pub trait Planes: Bits {
    const PLANES: usize;

    fn plane(self, index: usize) -> u64;

    fn by_plane(plane: impl Fn(usize) -> u64) -> Self;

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
    fn by_plane(plane: impl Fn(usize) -> u64) -> Self {
        plane(0)
    }
}
