//! A position as something to draw, so that displays need no rules.

use std::fmt;

use super::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub color: Color,
    pub king: bool,
}

/// A square that is in play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cell {
    /// As it is written in moves.
    pub name: String,
    /// From the left, as White sees the board.
    pub column: usize,
    /// From White's side.
    pub row: usize,
    pub piece: Option<Piece>,
    /// Whose home it lies in, in a race.
    pub home: Option<Color>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub columns: usize,
    pub rows: usize,
    pub cells: Vec<Cell>,
}

impl Board {
    pub fn at(&self, column: usize, row: usize) -> Option<&Cell> {
        self.cells.iter().find(|cell| (cell.column, cell.row) == (column, row))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in (0..self.rows).rev() {
            write!(f, "{:>2} ", row + 1)?;
            for column in 0..self.columns {
                let sign = self.at(column, row).map_or(' ', |cell| match cell.piece {
                    None => '.',
                    Some(Piece { color: Color::White, king }) => {
                        if king {
                            'K'
                        } else {
                            'P'
                        }
                    }
                    Some(Piece { color: Color::Black, king }) => {
                        if king {
                            'k'
                        } else {
                            'p'
                        }
                    }
                });
                write!(f, " {sign}")?;
            }
            writeln!(f)?;
        }
        write!(f, "   ")?;
        ('a'..).take(self.columns).try_for_each(|file| write!(f, " {file}"))
    }
}
