//! A square, as everything above the rules knows it.

use std::fmt;

use serde::{Serialize, Serializer};

/// As in `p16`.
const LONGEST_NAME: usize = 3;

/// A square of a variant's board. It displays as its name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
// One word is quicker to copy than five bytes.
#[repr(align(8))]
pub struct Square {
    column: u8,
    row: u8,
    /// The name in ASCII, padded with zeros.
    name: [u8; LONGEST_NAME],
}

impl Square {
    /// A square whose name is a letter (0 for `a`) and a number (0 for `1`).
    #[inline]
    pub(super) const fn lettered((column, row): (usize, usize), letter: usize, number: usize) -> Self {
        let [first, second] = digits(number + 1);
        Self { column: column as u8, row: row as u8, name: [b'a' + letter as u8, first, second] }
    }

    /// A square whose name is a number.
    #[inline]
    pub(super) fn numbered((column, row): (usize, usize), number: usize) -> Self {
        let [first, second] = digits(number);
        Self { column: column as u8, row: row as u8, name: [first, second, 0] }
    }

    /// As it is written in moves, such as `c3` or `32`.
    pub fn name(&self) -> &str {
        str::from_utf8(&self.name).unwrap_or_default().trim_end_matches('\0')
    }

    /// From 0 at the left, as White sees the board. On the star, a column is half a hole wide.
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// From 0 at White's side.
    pub fn row(self) -> usize {
        self.row.into()
    }
}

/// A number below 100 as text, padded with a zero.
#[inline]
const fn digits(number: usize) -> [u8; 2] {
    let number = number as u8;
    if number < 10 { [b'0' + number, 0] } else { [b'0' + number / 10, b'0' + number % 10] }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Square {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
