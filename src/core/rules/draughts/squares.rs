//! The names of squares: numbers, or letters and rows as in chess.

use super::{Bits, DraughtsRules, Size, SquareIndex};
use crate::rules::Square;

impl<S: Size> DraughtsRules<S> {
    /// The column from the left and the row from White's side, as the players see the board.
    pub(super) fn place(&self, square: SquareIndex) -> (usize, usize) {
        let (column, row) = S::place(square);
        (self.column(column), row)
    }

    /// A square's number in numeric notation, which starts from 1 on Black's back row.
    pub(super) fn number(&self, square: SquareIndex) -> usize {
        self.along_row(S::index(square)) + 1
    }

    pub(super) fn numbered(&self, number: usize) -> Option<SquareIndex> {
        (1..=S::SQUARES).contains(&number).then(|| S::square(self.along_row(number - 1)))
    }

    pub(super) fn name(&self, square: SquareIndex) -> String {
        self.square(square).to_string()
    }

    pub(super) fn letter(&self, square: SquareIndex) -> char {
        char::from(b'a' + self.place(square).0 as u8)
    }

    pub(crate) fn square(&self, index: SquareIndex) -> Square {
        let (column, row) = self.place(index);
        if self.dialect.algebraic {
            Square::lettered((column, row), column, row)
        } else {
            Square::numbered((column, row), self.number(index))
        }
    }

    /// The squares of a set, in the order in which a FEN lists them.
    pub(super) fn in_order(&self, squares: S::Bits) -> Vec<SquareIndex> {
        let mut squares: Vec<SquareIndex> = squares.squares().collect();
        if self.dialect.algebraic {
            squares.sort_unstable_by_key(|&square| self.place(square));
        } else {
            squares.sort_unstable_by_key(|&square| self.number(square));
        }
        squares
    }

    /// Reads `22` or `c3`, in lower case.
    pub(super) fn read_square(&self, name: &str) -> Option<SquareIndex> {
        let number = |digits: &str| if digits.starts_with('+') { None } else { digits.parse::<usize>().ok() };
        let [letter @ b'a'..=b'z', ..] = name.as_bytes() else {
            return self.numbered(number(name)?);
        };
        let column = usize::from(letter - b'a');
        let row = number(&name[1..])?.checked_sub(1)?;
        if column < S::SIDE { S::at(self.column(column), row) } else { None }
    }

    /// Reads a square, or the bare letter of the short notation, which stands for its whole column.
    pub(super) fn read_squares(&self, name: &str) -> Option<S::Bits> {
        match *name.as_bytes() {
            [letter @ b'a'..=b'z'] if usize::from(letter - b'a') < S::SIDE => {
                let column = self.column(usize::from(letter - b'a'));
                Some(S::Bits::collect((0..S::SIDE).filter_map(|row| S::at(column, row))))
            }
            _ => self.read_square(name).map(S::Bits::of),
        }
    }

    /// Turns the players' column into the bitboard's, and back.
    fn column(&self, column: usize) -> usize {
        if self.dialect.mirrored { S::SIDE - 1 - column } else { column }
    }

    /// The same for a square's index.
    fn along_row(&self, index: usize) -> usize {
        let along = index % S::PER_ROW;
        if self.dialect.mirrored { index - along + S::PER_ROW - 1 - along } else { index }
    }
}
