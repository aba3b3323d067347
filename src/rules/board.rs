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

    /// Whether columns are half a cell wide, and letters name the rows.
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
        let draw = |row: usize| {
            let label = if self.is_star() {
                format!(" {} ", char::from(b'a' + row as u8))
            } else {
                format!("{:>2}", row + 1)
            };
            let sign = |column| self.at(column, row).map_or(' ', |cell| cell.piece.map_or('.', Piece::sign));
            (0..self.columns)
                .fold(label + " ", |line, column| format!("{line}{gap}{}", sign(column)))
                .trim_end()
                .to_owned()
        };
        let mut lines: Vec<String> = (0..self.rows).rev().map(draw).collect();
        if !self.is_star() {
            lines.push(('a'..).take(self.columns).fold("   ".into(), |line, file| format!("{line} {file}")));
        }
        f.write_str(&lines.join("\n"))
    }
}
