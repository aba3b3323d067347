//! A position as something to draw, so that displays need no rules.

use std::fmt;

use super::{Color, Square};

/// What stands on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Whose it is.
    pub color: Color,
    /// Whether it has been crowned, in draughts.
    pub king: bool,
}

/// A square that is in play, and what is on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// Its name and its place.
    pub square: Square,
    /// `None` if it is empty.
    pub piece: Option<Piece>,
    /// Whose home it lies in, in a race.
    pub home: Option<Color>,
}

/// A position as something to draw. It displays as a diagram.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Board {
    /// The width of the grid on which the squares lie.
    pub columns: usize,
    /// Its height.
    pub rows: usize,
    /// The squares in play.
    pub cells: Vec<Cell>,
}

impl Board {
    /// The cell at a place of the grid, if that is in play.
    pub fn at(&self, column: usize, row: usize) -> Option<&Cell> {
        self.cells.iter().find(|cell| (cell.square.column(), cell.square.row()) == (column, row))
    }

    /// The cell whose square has this name.
    pub fn named(&self, name: &str) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.square.name() == name)
    }

    /// Whether this is the star of Chinese checkers, where columns are half a cell wide and letters name the
    /// rows.
    #[doc(hidden)]
    pub fn is_star(&self) -> bool {
        self.columns != self.rows
    }
}

impl Piece {
    fn sign(self) -> char {
        let letter = if self.king { 'K' } else { 'P' };
        if self.color == Color::White { letter } else { letter.to_ascii_lowercase() }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = if self.is_star() { "" } else { " " };
        let mut lines = Vec::new();
        for row in (0..self.rows).rev() {
            let mut line = if self.is_star() {
                format!(" {}  ", char::from(b'a' + row as u8))
            } else {
                format!("{:>2} ", row + 1)
            };
            for column in 0..self.columns {
                line.push_str(gap);
                line.push(match self.at(column, row) {
                    Some(cell) => cell.piece.map_or('.', Piece::sign),
                    None => ' ',
                });
            }
            lines.push(line.trim_end().to_owned());
        }
        if !self.is_star() {
            let mut files = String::from("   ");
            for file in ('a'..).take(self.columns) {
                files.push(' ');
                files.push(file);
            }
            lines.push(files);
        }
        f.write_str(&lines.join("\n"))
    }
}
