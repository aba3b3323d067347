//! A square, as everything above the rules knows it.

use std::fmt;

use serde::{Serialize, Serializer};

/// As in `p16`.
const LONGEST_NAME: usize = 3;

/// A square of a variant's board. It displays as its name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Square {
    column: u8,
    row: u8,
    /// Padded with zeros.
    name: [u8; LONGEST_NAME],
}

impl Square {
    pub(super) fn new((column, row): (usize, usize), name: &str) -> Self {
        let name = std::array::from_fn(|index| name.as_bytes().get(index).copied().unwrap_or(0));
        Self { column: column as u8, row: row as u8, name }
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
