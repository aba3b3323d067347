//! The 16×16 board of Halma and the star of Chinese checkers.

use super::{Bits, Ending, Geometry, SquareIndex, geometry::Axis, wide::Wide};
use crate::rules::Square;

/// Both boards are points `(x, y)` of a lattice, where `y` is the row. In the star, `(0, 0)` is the
/// middle hole, and each row starts half a hole to the right of the row below.
#[derive(Clone, Copy)]
enum Lattice {
    Square,
    Star,
}

/// The middle hole's bit.
const STAR_MIDDLE: i32 = 32;

/// Where a square lies on its board.
#[derive(Clone, Copy)]
struct Site {
    x: i8,
    y: i8,
    /// How many squares come before it, row by row.
    cell: u8,
    square: Square,
}

static HALMA_SITES: [Site; 256] = Lattice::Square.sites();
static STAR_SITES: [Site; 256] = Lattice::Star.sites();

/// Each parity class has a plane to itself, in which it is a board of half the size. So a chain of jumps
/// is traced within one word, as it is in Corners.
const fn plane_and_bit(x: i32, y: i32) -> (i32, i32) {
    ((x & 1) + 2 * (y & 1), 8 * (y >> 1) + (x >> 1))
}

/// Every point of either board is one of the first `POINTS` of these, which go row by row.
const fn nth_point(index: i32) -> (i32, i32) {
    (index % 24 - 8, index / 24 - 8)
}

const POINTS: i32 = 24 * 24;

impl Lattice {
    const fn square(self, x: i32, y: i32) -> Option<usize> {
        let z = -x - y;
        let (plane, bit) = plane_and_bit(x, y);
        match self {
            Self::Square if 0 <= x && x < 16 && 0 <= y && y < 16 => Some((64 * plane + bit) as usize),
            // The star is two triangles.
            Self::Star if x <= 4 && y <= 4 && z <= 4 || x >= -4 && y >= -4 && z >= -4 => {
                Some((64 * plane + STAR_MIDDLE + bit) as usize)
            }
            _ => None,
        }
    }

    /// The square at a point that is known to be on the board.
    fn at(self, x: i32, y: i32) -> SquareIndex {
        self.square(x, y).unwrap_or(0) as SquareIndex
    }

    /// The square at a point, which has `in_row` others to its left.
    const fn describe(self, x: i32, y: i32, in_row: usize) -> Square {
        match self {
            Self::Square => Square::lettered((x as usize, y as usize), x as usize, y as usize),
            Self::Star => {
                let row = (y + 8) as usize;
                Square::lettered(((2 * x + y + 12) as usize, row), row, in_row)
            }
        }
    }

    const fn sites(self) -> [Site; 256] {
        let mut sites = [Site { x: 0, y: 0, cell: 0, square: Square::lettered((0, 0), 0, 0) }; 256];
        let mut point = 0;
        let mut cell = 0;
        let mut in_row = 0;
        while point < POINTS {
            let (x, y) = nth_point(point);
            if let Some(square) = self.square(x, y) {
                let described = self.describe(x, y, in_row);
                sites[square] = Site { x: x as i8, y: y as i8, cell: cell as u8, square: described };
                cell += 1;
                in_row += 1;
            } else {
                in_row = 0;
            }
            point += 1;
        }
        sites
    }

    /// The squares that have a square at each of `offsets`, and lie in the parity `class`, if one is given.
    const fn select(self, offsets: [(i32, i32); 2], class: Option<i32>) -> Wide {
        let mut set = Wide::EMPTY;
        let mut point = 0;
        while point < POINTS {
            let (x, y) = nth_point(point);
            let [one, other] = offsets;
            let in_class = match class {
                Some(class) => class == plane_and_bit(x, y).0,
                None => true,
            };
            if let Some(square) = self.square(x, y)
                && in_class
                && self.square(x + one.0, y + one.1).is_some()
                && self.square(x + other.0, y + other.1).is_some()
            {
                set = set.with(square);
            }
            point += 1;
        }
        set
    }

    const fn class(self, class: Option<i32>) -> Wide {
        self.select([(0, 0); 2], class)
    }

    const fn classes(self) -> [Wide; 4] {
        [self.class(Some(0)), self.class(Some(1)), self.class(Some(2)), self.class(Some(3))]
    }

    /// The axis whose step up is `(x, y)`.
    const fn axis(self, x: i32, y: i32, advances: bool) -> Axis<Wide> {
        let mut shifts = [0; 4];
        let mut plane = 0;
        while plane < 4 {
            shifts[plane as usize] = plane_and_bit(plane % 2 + x, plane / 2 + y).1;
            plane += 1;
        }
        Axis {
            leap: plane_and_bit(2 * x, 2 * y).1 as u32,
            crossing: plane_and_bit(x, y).0 as usize,
            shifts,
            below_edge: self.select([(x, y); 2], None),
            inner: self.select([(x, y), (-x, -y)], None),
            advances,
        }
    }

    fn row(self, y: i32) -> Vec<SquareIndex> {
        (-8..16).filter_map(|x| self.square(x, y)).map(|square| square as SquareIndex).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Halma;

impl Halma {
    #[inline(always)]
    fn point(square: SquareIndex) -> (i32, i32) {
        let Site { x, y, .. } = HALMA_SITES[usize::from(square)];
        (x.into(), y.into())
    }
}

impl Geometry for Halma {
    type Bits = Wide;

    const SQUARES: usize = 256;
    const BOARD: Wide = Lattice::Square.class(None);
    const AXES: &'static [Axis<Wide>] = &[
        Lattice::Square.axis(1, 0, true),
        Lattice::Square.axis(0, 1, true),
        Lattice::Square.axis(1, 1, true),
        Lattice::Square.axis(-1, 1, false),
    ];
    const PARITY_CLASSES: [Wide; 4] = Lattice::Square.classes();
    const ENDING: Ending = Ending::Halma;
    const STRIDE: i32 = 60;

    fn rows() -> Vec<Vec<SquareIndex>> {
        (0..16).map(|y| Lattice::Square.row(y)).collect()
    }

    #[inline]
    fn describe(square: SquareIndex) -> Square {
        HALMA_SITES[usize::from(square)].square
    }

    #[inline]
    fn is_step(from: SquareIndex, to: SquareIndex) -> bool {
        from / 64 != to / 64
    }

    fn square(letter: usize, number: usize) -> Option<SquareIndex> {
        (letter < 16 && number < 16).then(|| Lattice::Square.at(letter as i32, number as i32))
    }

    #[inline(always)]
    fn progress(square: SquareIndex) -> i32 {
        let (x, y) = Self::point(square);
        x + y
    }

    fn drift(square: SquareIndex) -> i32 {
        let (x, y) = Self::point(square);
        (x - y).abs()
    }

    fn steps(from: SquareIndex, to: SquareIndex) -> i32 {
        let from = Self::point(from);
        let to = Self::point(to);
        (from.0 - to.0).abs().max((from.1 - to.1).abs())
    }

    fn reflected(square: SquareIndex) -> SquareIndex {
        let (x, y) = Self::point(square);
        Lattice::Square.at(y, x)
    }

    #[inline(always)]
    fn cell(square: SquareIndex) -> usize {
        HALMA_SITES[usize::from(square)].cell.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Star;

impl Star {
    #[inline(always)]
    fn point(square: SquareIndex) -> (i32, i32) {
        let Site { x, y, .. } = STAR_SITES[usize::from(square)];
        (x.into(), y.into())
    }

    /// Half holes to the right of the middle.
    fn across(square: SquareIndex) -> i32 {
        let (x, y) = Self::point(square);
        2 * x + y
    }
}

impl Geometry for Star {
    type Bits = Wide;

    const SQUARES: usize = 256;
    const BOARD: Wide = Lattice::Star.class(None);
    const CELLS: usize = 121;
    const AXES: &'static [Axis<Wide>] =
        &[Lattice::Star.axis(1, 0, false), Lattice::Star.axis(0, 1, true), Lattice::Star.axis(-1, 1, true)];
    const PARITY_CLASSES: [Wide; 4] = Lattice::Star.classes();
    const ENDING: Ending = Ending::Halma;
    const STRIDE: i32 = 36;

    fn rows() -> Vec<Vec<SquareIndex>> {
        (-8..=8).map(|y| Lattice::Star.row(y)).collect()
    }

    fn home_part(row: &[SquareIndex], men: usize) -> &[SquareIndex] {
        &row[(row.len() - men) / 2..][..men]
    }

    #[inline]
    fn describe(square: SquareIndex) -> Square {
        STAR_SITES[usize::from(square)].square
    }

    #[inline]
    fn is_step(from: SquareIndex, to: SquareIndex) -> bool {
        from / 64 != to / 64
    }

    fn square(letter: usize, number: usize) -> Option<SquareIndex> {
        (-8..=8)
            .filter_map(|x| Lattice::Star.square(x, letter as i32 - 8))
            .nth(number)
            .map(|square| square as SquareIndex)
    }

    #[inline(always)]
    fn progress(square: SquareIndex) -> i32 {
        Self::point(square).1 + 8
    }

    fn drift(square: SquareIndex) -> i32 {
        Self::across(square).abs()
    }

    fn steps(from: SquareIndex, to: SquareIndex) -> i32 {
        let from = Self::point(from);
        let to = Self::point(to);
        let x = from.0 - to.0;
        let y = from.1 - to.1;
        x.abs().max(y.abs()).max((x + y).abs())
    }

    fn reflected(square: SquareIndex) -> SquareIndex {
        let (x, y) = Self::point(square);
        Lattice::Star.at(-x - y, y)
    }

    #[inline(always)]
    fn cell(square: SquareIndex) -> usize {
        STAR_SITES[usize::from(square)].cell.into()
    }

    fn turned(square: SquareIndex) -> SquareIndex {
        let (x, y) = Self::point(square);
        Lattice::Star.at(-x, -y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Stored nets depend on this numbering.
    #[test]
    fn the_squares_of_halma_are_counted_row_by_row() {
        for (cell, square) in Halma::rows().concat().into_iter().enumerate() {
            assert_eq!((Halma::cell(square), Halma::place(square)), (cell, (cell % 16, cell / 16)));
            assert_eq!(Halma::cell(Halma::turned(square)), 255 - cell);
            assert_eq!(Halma::place(Halma::reflected(square)), (cell / 16, cell % 16));
        }
    }

    #[test]
    fn every_hole_of_the_star_is_found_by_its_point_and_its_name() {
        let lengths: Vec<usize> = Star::rows().iter().map(Vec::len).collect();
        assert_eq!(lengths, [1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1]);
        assert!(Star::rows().concat().into_iter().map(Star::cell).eq(0..Star::CELLS));
        assert_eq!(Star::BOARD.count() as usize, Star::CELLS);
        for (letter, row) in Star::rows().into_iter().enumerate() {
            for (number, &hole) in row.iter().enumerate() {
                let (x, y) = Star::point(hole);
                assert_eq!(Lattice::Star.square(x, y), Some(usize::from(hole)));
                assert_eq!(
                    (Star::name(hole), Star::square(letter, number)),
                    (format!("{}{}", char::from(b'a' + letter as u8), number + 1), Some(hole))
                );
                assert_eq!(Star::reflected(hole), row[row.len() - 1 - number]);
                assert_eq!(Star::point(Star::turned(hole)), (-x, -y));
            }
        }
    }
}
