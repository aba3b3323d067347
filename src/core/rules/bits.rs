//! Sets of squares.

use std::{
    fmt::Debug,
    hash::Hash,
    ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr},
};

/// A square, as its bit's index.
pub(crate) type SquareIndex = u8;

/// A bitboard of any width.
pub trait Bits:
    Copy
    + Debug
    + Ord
    + Hash
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const EMPTY: Self;

    fn of(square: SquareIndex) -> Self;

    fn count(self) -> u32;

    /// The lowest square of a set that is not empty.
    fn first(self) -> SquareIndex;

    fn without_first(self) -> Self;

    /// Bit 0 changes places with the highest bit, and so on inwards.
    fn reversed(self) -> Self;

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::EMPTY
    }

    #[inline(always)]
    fn has(self, square: SquareIndex) -> bool {
        (self & Self::of(square)).any()
    }

    #[inline(always)]
    fn squares(self) -> Squares<Self> {
        Squares(self)
    }

    fn collect(squares: impl IntoIterator<Item = SquareIndex>) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | Self::of(square))
    }
}

/// The squares of a set, lowest first.
pub struct Squares<B>(B);

impl<B: Bits> Iterator for Squares<B> {
    type Item = SquareIndex;

    #[inline(always)]
    fn next(&mut self) -> Option<SquareIndex> {
        if !self.0.any() {
            return None;
        }
        let square = self.0.first();
        self.0 = self.0.without_first();
        Some(square)
    }
}

macro_rules! bits_of_a_word {
    ($word:ty) => {
        impl Bits for $word {
            const EMPTY: Self = 0;

            #[inline(always)]
            fn of(square: SquareIndex) -> Self {
                1 << (u32::from(square) % Self::BITS)
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn first(self) -> SquareIndex {
                self.trailing_zeros() as SquareIndex
            }

            #[inline(always)]
            fn without_first(self) -> Self {
                self & self.wrapping_sub(1)
            }

            #[inline(always)]
            fn reversed(self) -> Self {
                self.reverse_bits()
            }
        }
    };
}

bits_of_a_word!(u64);
bits_of_a_word!(u128);
