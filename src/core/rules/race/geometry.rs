//! The shape of a race's board: its squares, their names and the directions between them.

use std::fmt::Debug;

use super::{Bits, Ending, Planes, SquareIndex, planes::MAX_PLANES};
use crate::rules::{Color, Square};

/// The most axes that a board has.
pub(super) const MAX_AXES: usize = 4;

/// A line along which men move. Its two directions are called up and down.
#[derive(Clone, Copy)]
pub struct Axis<B> {
    /// A jump up the axis shifts the bits this far left.
    pub leap: u32,
    /// A step either way changes the number of the plane by these bits.
    pub crossing: usize,
    /// A step up the axis from each plane shifts the bits this far left, or right if it is negative.
    pub shifts: [i32; MAX_PLANES],
    /// The squares that have a neighbour up the axis.
    pub below_edge: B,
    /// The squares that have a neighbour on both sides, and so can be jumped over.
    pub inner: B,
    /// Whether going up brings White nearer to its target.
    pub advances: bool,
}

#[inline(always)]
fn shifted(plane: u64, shift: i32) -> u64 {
    if shift >= 0 { plane << shift } else { plane >> -shift }
}

impl<B: Planes> Axis<B> {
    /// `squares` moved one step up. Those on the edge give wrong bits, which the caller must mask.
    #[inline(always)]
    pub fn up(&self, squares: B) -> B {
        B::from_fn(
            #[inline(always)]
            |index| shifted(squares.plane(index ^ self.crossing), self.shifts[index ^ self.crossing]),
        )
    }

    /// `squares` moved one step down. Those on the edge give wrong bits, which the caller must mask.
    #[inline(always)]
    pub fn down(&self, squares: B) -> B {
        B::from_fn(
            #[inline(always)]
            |index| shifted(squares.plane(index ^ self.crossing), -self.shifts[index]),
        )
    }

    /// The next square up the axis, from one below the edge.
    #[inline(always)]
    pub fn above(&self, square: SquareIndex) -> SquareIndex {
        let shift = self.shifts[usize::from(square / 64) % B::PLANES];
        (square ^ (64 * self.crossing as SquareIndex)).wrapping_add_signed(shift as i8)
    }
}

impl Axis<u64> {
    const fn flat(shift: u32, below_edge: u64, inner: u64, advances: bool) -> Self {
        let shifts = [shift as i32; MAX_PLANES];
        Self { leap: 2 * shift, crossing: 0, shifts, below_edge, inner, advances }
    }
}

/// A board that a half turn maps onto itself.
pub trait Geometry: Copy + Debug + Eq + Send + Sync + 'static {
    type Bits: Planes;

    /// The number of bits, on the board or not.
    const SQUARES: usize;
    const BOARD: Self::Bits;
    /// The number of squares on the board.
    const CELLS: usize = Self::SQUARES;
    const AXES: &'static [Axis<Self::Bits>];
    /// The four sets of squares that no jump leaves.
    const PARITY_CLASSES: [Self::Bits; 4];
    /// How the games on this board end.
    const ENDING: Ending;
    /// The progress of an average move in good play, in tenths.
    const STRIDE: i32;

    /// The squares of each row, from White's side and from the left.
    fn rows() -> Vec<Vec<SquareIndex>>;

    /// The squares of a row that belong to White's home, given their number.
    fn home_part(row: &[SquareIndex], men: usize) -> &[SquareIndex] {
        &row[..men]
    }

    /// A square with its name and its place.
    fn describe(square: SquareIndex) -> Square;

    fn name(square: SquareIndex) -> String {
        Self::describe(square).to_string()
    }

    /// The square written as a letter (0 for `a`) and a number (0 for `1`).
    fn square(letter: usize, number: usize) -> Option<SquareIndex>;

    /// The column and row at which to draw a square.
    fn place(square: SquareIndex) -> (usize, usize) {
        let square = Self::describe(square);
        (square.column(), square.row())
    }

    /// How far a square lies from White's corner towards Black's.
    fn progress(square: SquareIndex) -> i32;

    /// Grows by one with each step that `color` takes towards its target.
    fn progress_of(color: Color, square: SquareIndex) -> i32 {
        Self::progress(if color == Color::White { square } else { Self::turned(square) })
    }

    /// How far a square lies to one side of the line between the corners.
    fn drift(square: SquareIndex) -> i32;

    /// The fewest steps between two squares.
    fn steps(from: SquareIndex, to: SquareIndex) -> i32;

    /// Whether a legal move is a step. A jump keeps the parity of both coordinates, and a step does not.
    fn is_step(from: SquareIndex, to: SquareIndex) -> bool;

    /// The image of a square in the line between the corners.
    fn reflected(square: SquareIndex) -> SquareIndex;

    /// How many squares of the board come before this one, row by row.
    #[inline(always)]
    fn cell(square: SquareIndex) -> usize {
        usize::from(square)
    }

    /// The image of a square after a half turn.
    #[inline(always)]
    fn turned(square: SquareIndex) -> SquareIndex {
        (Self::SQUARES - 1) as SquareIndex - square
    }

    #[inline(never)]
    fn all_turned(squares: Self::Bits) -> Self::Bits {
        Self::Bits::collect(squares.squares().map(Self::turned))
    }
}

/// The 8×8 board, with or without diagonal moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chessboard<const DIAGONALS: bool>;

pub type Orthogonal = Chessboard<false>;
pub(crate) type Diagonal = Chessboard<true>;

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;
const RANK_1: u64 = 0xFF;
const RANK_8: u64 = RANK_1 << 56;
const RIM: u64 = FILE_A | FILE_H | RANK_1 | RANK_8;
const EVEN_SQUARES: u64 = 0x0055_0055_0055_0055;

const RANK: Axis<u64> = Axis::flat(1, !FILE_H, !(FILE_A | FILE_H), true);
const FILE: Axis<u64> = Axis::flat(8, !RANK_8, !(RANK_1 | RANK_8), true);
const DIAGONAL: Axis<u64> = Axis::flat(9, !(FILE_H | RANK_8), !RIM, true);
const ANTIDIAGONAL: Axis<u64> = Axis::flat(7, !(FILE_A | RANK_8), !RIM, false);

#[inline(always)]
fn file_and_rank(square: SquareIndex) -> (i32, i32) {
    (i32::from(square % 8), i32::from(square / 8))
}

impl<const DIAGONALS: bool> Geometry for Chessboard<DIAGONALS> {
    type Bits = u64;

    const SQUARES: usize = 64;
    const BOARD: u64 = !0;
    const ENDING: Ending = Ending::Corners;
    const STRIDE: i32 = if DIAGONALS { 42 } else { 28 };
    const AXES: &'static [Axis<u64>] =
        if DIAGONALS { &[RANK, FILE, DIAGONAL, ANTIDIAGONAL] } else { &[RANK, FILE] };
    const PARITY_CLASSES: [u64; 4] = [EVEN_SQUARES, EVEN_SQUARES << 1, EVEN_SQUARES << 8, EVEN_SQUARES << 9];

    fn rows() -> Vec<Vec<SquareIndex>> {
        (0..8).map(|rank| (0..8).map(|file| rank * 8 + file).collect()).collect()
    }

    #[inline]
    fn describe(square: SquareIndex) -> Square {
        let column = usize::from(square % 8);
        let row = usize::from(square / 8);
        Square::lettered((column, row), column, row)
    }

    #[inline]
    fn is_step(from: SquareIndex, to: SquareIndex) -> bool {
        // The lowest bit of the file, and that of the rank.
        (from ^ to) & 0b001_001 != 0
    }

    fn square(letter: usize, number: usize) -> Option<SquareIndex> {
        (letter < 8 && number < 8).then(|| (number * 8 + letter) as SquareIndex)
    }

    #[inline(always)]
    fn progress(square: SquareIndex) -> i32 {
        let (file, rank) = file_and_rank(square);
        file + rank
    }

    fn drift(square: SquareIndex) -> i32 {
        let (file, rank) = file_and_rank(square);
        (file - rank).abs()
    }

    #[inline(always)]
    fn steps(from: SquareIndex, to: SquareIndex) -> i32 {
        let from = file_and_rank(from);
        let to = file_and_rank(to);
        let files = (from.0 - to.0).abs();
        let ranks = (from.1 - to.1).abs();
        if DIAGONALS { files.max(ranks) } else { files + ranks }
    }

    fn reflected(square: SquareIndex) -> SquareIndex {
        square % 8 * 8 + square / 8
    }
}
