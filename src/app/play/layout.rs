//! How a board is to be drawn, as far as its cells tell.

use ugolki_core::rules::{Board, Cell};

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The cells are holes in a lattice of triangles, where a column is half a step.
    pub is_lattice: bool,
    /// A letter for each column and a number for each row name every cell.
    pub has_coordinates: bool,
    /// Every square of the rectangle is in play.
    is_full: bool,
}

impl Layout {
    pub fn of(board: &Board) -> Self {
        let is_named_by_coordinates = |cell: &Cell| {
            cell.square.name() == format!("{}{}", Self::letter(cell.square.column()), cell.square.row() + 1)
        };
        Self {
            is_lattice: board.is_star(),
            has_coordinates: board.cells.iter().all(is_named_by_coordinates),
            is_full: board.cells.len() == board.columns * board.rows,
        }
    }

    /// The letter that names a column.
    pub fn letter(column: usize) -> char {
        ('a'..).nth(column).unwrap_or('?')
    }

    /// Where only some squares are in play, they are the dark ones.
    pub fn is_dark(self, cell: &Cell) -> bool {
        !self.is_full || (cell.square.column() + cell.square.row()).is_multiple_of(2)
    }
}
