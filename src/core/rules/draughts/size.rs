//! The three boards, as bitboards.
//!
//! The dark squares run from Black's back row, left to right, with one unused bit after every second
//! row. Each diagonal step is then the same shift everywhere, and a step off the side lands on an
//! unused bit.

use std::{fmt::Debug, hash::Hash};

use super::{Bits, SquareIndex};
use crate::rules::Color;

/// Up is towards Black's back row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::UpLeft, Self::UpRight, Self::DownLeft, Self::DownRight];

    #[inline(always)]
    pub fn forward(color: Color) -> [Self; 2] {
        match color {
            Color::White => [Self::UpLeft, Self::UpRight],
            Color::Black => [Self::DownLeft, Self::DownRight],
        }
    }

    #[inline(always)]
    pub fn reversed(self) -> Self {
        Self::ALL[3 - self as usize]
    }
}

/// A board's width, with the masks and shifts that follow from it.
pub trait Size: Copy + Debug + Default + Eq + Hash + Send + Sync + 'static {
    type Bits: Bits + Default + Into<u128>;

    /// The squares along one edge.
    const SIDE: usize;
    const BOARD: Self::Bits;
    /// Where White's men are crowned, and where Black's are.
    const FAR_ROWS: [Self::Bits; 2];
    const LONG_DIAGONAL: Self::Bits;

    const PER_ROW: usize = Self::SIDE / 2;
    const SQUARES: usize = Self::SIDE * Self::PER_ROW;
    /// The bits in use, with the unused ones between them.
    const BITS: usize = Self::SQUARES + Self::PER_ROW - 1;
    /// Each side's men at the start.
    const MEN: usize = (Self::PER_ROW - 1) * Self::PER_ROW;

    /// Moves every square one step. The result may hold bits off the board, so it must be masked before the next
    /// step.
    #[inline(always)]
    fn step(squares: Self::Bits, direction: Direction) -> Self::Bits {
        let short = Self::PER_ROW as u32;
        match direction {
            Direction::UpLeft => squares >> (short + 1),
            Direction::UpRight => squares >> short,
            Direction::DownLeft => squares << short,
            Direction::DownRight => squares << (short + 1),
        }
    }

    /// The square from which a step leads to `square`.
    #[inline(always)]
    fn before(square: SquareIndex, direction: Direction) -> SquareIndex {
        let short = Self::PER_ROW as SquareIndex;
        match direction {
            Direction::UpLeft => square + short + 1,
            Direction::UpRight => square + short,
            Direction::DownLeft => square - short,
            Direction::DownRight => square - short - 1,
        }
    }

    /// The dark square at `index`, counted from 0.
    #[inline(always)]
    fn square(index: usize) -> SquareIndex {
        bit(Self::SIDE, index) as SquareIndex
    }

    #[inline(always)]
    fn index(square: SquareIndex) -> usize {
        usize::from(square) - usize::from(square) / (Self::SIDE + 1)
    }

    /// The same square as the other side sees it.
    #[inline(always)]
    fn turned(square: SquareIndex) -> SquareIndex {
        (Self::BITS - 1) as SquareIndex - square
    }

    /// The column from the left, and the row from White's side.
    fn place(square: SquareIndex) -> (usize, usize) {
        let from_top = Self::index(square) / Self::PER_ROW;
        let along = Self::index(square) % Self::PER_ROW;
        (2 * along + (from_top + 1) % 2, Self::SIDE - 1 - from_top)
    }

    fn at(column: usize, row: usize) -> Option<SquareIndex> {
        let is_dark = column < Self::SIDE && row < Self::SIDE && column % 2 == row % 2;
        is_dark.then(|| Self::square((Self::SIDE - 1 - row) * Self::PER_ROW + column / 2))
    }
}

/// The bit of the dark square at `index`.
const fn bit(side: usize, index: usize) -> usize {
    index + index / side
}

/// `count` squares, `stride` bits apart, from the square at `index`; unused bits are left out.
const fn run(side: usize, index: usize, count: usize, stride: usize) -> u128 {
    let mut squares = 0u128;
    let mut next = bit(side, index);
    while (squares.count_ones() as usize) < count {
        if next % (side + 1) != side {
            squares |= 1 << next;
        }
        next += stride;
    }
    squares
}

macro_rules! size {
    ($name:ident, $side:literal, $bits:ty) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name;

        impl Size for $name {
            type Bits = $bits;

            const SIDE: usize = $side;
            const BOARD: $bits = run($side, 0, Self::SQUARES, 1) as $bits;
            const FAR_ROWS: [$bits; 2] = [
                run($side, 0, Self::PER_ROW, 1) as $bits,
                run($side, Self::SQUARES - Self::PER_ROW, Self::PER_ROW, 1) as $bits,
            ];
            const LONG_DIAGONAL: $bits = run($side, Self::PER_ROW - 1, $side, Self::PER_ROW) as $bits;
        }
    };
}

size!(Eight, 8, u64);
size!(Ten, 10, u64);
size!(Twelve, 12, u128);
