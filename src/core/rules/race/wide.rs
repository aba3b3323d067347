//! A bitboard of 256 squares.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::{Bits, Planes, SquareIndex, planes::MAX_PLANES};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Wide([u64; MAX_PLANES]);

impl Planes for Wide {
    const PLANES: usize = MAX_PLANES;

    #[inline(always)]
    fn plane(self, index: usize) -> u64 {
        self.0[index]
    }

    #[inline(always)]
    fn from_fn(word_at: impl Fn(usize) -> u64) -> Self {
        Self([word_at(0), word_at(1), word_at(2), word_at(3)])
    }
}

impl Wide {
    pub const fn with(mut self, square: usize) -> Self {
        self.0[square / 64] |= 1 << (square % 64);
        self
    }
}

macro_rules! plane_by_plane {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Wide {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_fn(|i| self.0[i].$method(other.0[i]))
            }
        }
    )*};
}

plane_by_plane!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Wide {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::from_fn(|i| !self.0[i])
    }
}

impl Shl<u32> for Wide {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self::from_fn(|i| self.0[i] << bits)
    }
}

impl Shr<u32> for Wide {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self::from_fn(|i| self.0[i] >> bits)
    }
}

/// Each square alone. A table, because a word chosen at run time would force the set through memory.
static SINGLES: [Wide; 256] = {
    let mut singles = [Wide::EMPTY; 256];
    let mut square = 0;
    while square < 256 {
        singles[square] = Wide::EMPTY.with(square);
        square += 1;
    }
    singles
};

impl Bits for Wide {
    const EMPTY: Self = Self([0; 4]);

    #[inline(always)]
    fn of(square: SquareIndex) -> Self {
        SINGLES[usize::from(square)]
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.0[0].count_ones() + self.0[1].count_ones() + self.0[2].count_ones() + self.0[3].count_ones()
    }

    #[inline(always)]
    fn first(self) -> SquareIndex {
        let half = |low: u64, high: u64| (u128::from(high) << 64 | u128::from(low)).trailing_zeros();
        let low = half(self.0[0], self.0[1]);
        let high = half(self.0[2], self.0[3]);
        (low + if low == 128 { high } else { 0 }) as SquareIndex
    }

    #[inline(always)]
    fn without_first(self) -> Self {
        let (first, borrow) = self.0[0].overflowing_sub(1);
        let (second, borrow) = self.0[1].overflowing_sub(borrow.into());
        let (third, borrow) = self.0[2].overflowing_sub(borrow.into());
        self & Self([first, second, third, self.0[3].wrapping_sub(borrow.into())])
    }

    fn reversed(self) -> Self {
        Self::from_fn(|i| self.0[3 - i].reverse_bits())
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] != 0
    }

    #[inline(always)]
    fn has(self, square: SquareIndex) -> bool {
        self.0[usize::from(square / 64)] >> (square % 64) & 1 == 1
    }
}
