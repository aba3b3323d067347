//! The shape of a race's board: its squares, their names and the directions between them.

use std::fmt::Debug;

use super::{Bits, Ending, Square};

/// The most axes that a board has.
pub(super) const MAX_AXES: usize = 4;

/// Two opposite directions. Going up an axis shifts the bits left.
#[derive(Clone, Copy)]
pub(crate) struct Axis<B> {
    pub shift: u32,
    /// The squares that have a neighbour up the axis.
    pub below_edge: B,
    /// The squares that have a neighbour on both sides, and so can be jumped over.
    pub inner: B,
    /// Whether going up brings White nearer to its target.
    pub advances: bool,
}

/// A board that a half turn maps onto itself, by counting its squares back from `LAST`.
pub(crate) trait Geometry: Copy + Debug + Eq + Send + Sync + 'static {
    type Bits: Bits;

    /// The number of bits, on the board or not.
    const SQUARES: usize;
    const LAST: Square = (Self::SQUARES - 1) as Square;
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
    fn rows() -> Vec<Vec<Square>>;

    /// The squares of a row that belong to White's home, given their number.
    fn home_part(row: &[Square], men: usize) -> &[Square] {
        &row[..men]
    }

    fn name(square: Square) -> String;

    /// The square written as a letter (0 for `a`) and a number (0 for `1`).
    fn square(letter: usize, number: usize) -> Option<Square>;

    /// The column and row at which to draw a square.
    fn place(square: Square) -> (usize, usize);

    /// How far a square lies from White's corner towards Black's.
    fn progress(square: Square) -> i32;

    /// How far a square lies to one side of the line between the corners.
    fn drift(square: Square) -> i32;

    /// The fewest steps between two squares.
    fn steps(from: Square, to: Square) -> i32;

    /// The image of a square in the line between the corners.
    fn reflected(square: Square) -> Square;

    /// How many squares of the board come before this one.
    #[inline(always)]
    fn cell(square: Square) -> usize {
        usize::from(square)
    }

    /// The image of a square after a half turn.
    #[inline(always)]
    fn turned(square: Square) -> Square {
        Self::LAST - square
    }

    #[inline(never)]
    fn all_turned(squares: Self::Bits) -> Self::Bits {
        Self::Bits::collect(squares.squares().map(Self::turned))
    }
}

/// The 8×8 board, with or without diagonal moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Chessboard<const DIAGONALS: bool>;

pub(crate) type Orthogonal = Chessboard<false>;
pub(crate) type Diagonal = Chessboard<true>;

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;
const RANK_1: u64 = 0xFF;
const RANK_8: u64 = RANK_1 << 56;
const RIM: u64 = FILE_A | FILE_H | RANK_1 | RANK_8;
const EVEN_SQUARES: u64 = 0x0055_0055_0055_0055;

const RANK: Axis<u64> = Axis { shift: 1, below_edge: !FILE_H, inner: !(FILE_A | FILE_H), advances: true };
const FILE: Axis<u64> = Axis { shift: 8, below_edge: !RANK_8, inner: !(RANK_1 | RANK_8), advances: true };
const DIAGONAL: Axis<u64> = Axis { shift: 9, below_edge: !(FILE_H | RANK_8), inner: !RIM, advances: true };
const ANTIDIAGONAL: Axis<u64> =
    Axis { shift: 7, below_edge: !(FILE_A | RANK_8), inner: !RIM, advances: false };

#[inline(always)]
fn file_and_rank(square: Square) -> (i32, i32) {
    (i32::from(square % 8), i32::from(square / 8))
}

impl<const DIAGONALS: bool> Geometry for Chessboard<DIAGONALS> {
    type Bits = u64;

    const SQUARES: usize = 64;
    const BOARD: u64 = !0;
    const ENDING: Ending = Ending::LastReply;
    const STRIDE: i32 = if DIAGONALS { 42 } else { 28 };
    const AXES: &'static [Axis<u64>] =
        if DIAGONALS { &[RANK, FILE, DIAGONAL, ANTIDIAGONAL] } else { &[RANK, FILE] };
    const PARITY_CLASSES: [u64; 4] = [EVEN_SQUARES, EVEN_SQUARES << 1, EVEN_SQUARES << 8, EVEN_SQUARES << 9];

    fn rows() -> Vec<Vec<Square>> {
        (0..8).map(|rank| (0..8).map(|file| rank * 8 + file).collect()).collect()
    }

    fn name(square: Square) -> String {
        [b'a' + square % 8, b'1' + square / 8].map(char::from).iter().collect()
    }

    fn square(letter: usize, number: usize) -> Option<Square> {
        (letter < 8 && number < 8).then(|| (number * 8 + letter) as Square)
    }

    fn place(square: Square) -> (usize, usize) {
        (usize::from(square % 8), usize::from(square / 8))
    }

    #[inline(always)]
    fn progress(square: Square) -> i32 {
        let (file, rank) = file_and_rank(square);
        file + rank
    }

    fn drift(square: Square) -> i32 {
        let (file, rank) = file_and_rank(square);
        (file - rank).abs()
    }

    #[inline(always)]
    fn steps(from: Square, to: Square) -> i32 {
        let (from, to) = (file_and_rank(from), file_and_rank(to));
        let (files, ranks) = ((from.0 - to.0).abs(), (from.1 - to.1).abs());
        if DIAGONALS { files.max(ranks) } else { files + ranks }
    }

    fn reflected(square: Square) -> Square {
        square % 8 * 8 + square / 8
    }
}
