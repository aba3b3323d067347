//! Any variant's board as SVG. It holds no text but the names of squares.

use ugolki_core::rules::{Board, Cell, Color, Move, Square};

use crate::play::Layout;

/// The side of a square, and the margin that holds the coordinates.
const UNIT: f64 = 60.0;
const MARGIN: f64 = 24.0;
/// Each pair is for a light square and for a dark one.
const FIELD: [&str; 2] = ["#f0d9b5", "#b58863"];
const HOME: [&str; 2] = ["#e6bfa0", "#b5705a"];
/// White's men and Black's.
const MEN: [&str; 2] = ["#fbf7ee", "#2b2622"];
const ARROW: &str = "#1c7c46";

struct Drawing<'a> {
    board: &'a Board,
    layout: Layout,
    flip: bool,
}

/// From White's side, unless it is flipped.
pub(super) fn svg(board: &Board, flip: bool, arrows: &[Move]) -> String {
    let drawing = Drawing { board, layout: Layout::of(board), flip };
    let (across, down) = drawing.pitch();
    let extent = |count: usize, pitch: f64| (count - 1) as f64 * pitch + UNIT + 2.0 * MARGIN;
    let width = extent(board.columns, across);
    let height = extent(board.rows, down);
    let cells: String = board.cells.iter().map(|cell| drawing.cell(cell)).collect();
    let arrows: String = arrows.iter().map(|mv| drawing.arrow(mv)).collect();
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width:.0}' height='{height:.0}' viewBox='0 0 {width:.0} {height:.0}' \
         font-family='sans-serif' font-size='13' text-anchor='middle'>\
         <marker id='head' viewBox='0 0 2 2' refX='1' refY='1' markerWidth='3' markerHeight='3' orient='auto'>\
         <path d='M0 0L2 1L0 2z' fill='{ARROW}'/></marker>\
         <rect width='100%' height='100%' fill='{}'/>{cells}{}{arrows}</svg>",
        FIELD[0],
        drawing.coordinates(),
    )
}

impl Drawing<'_> {
    /// From one column to the next, and from one row.
    fn pitch(&self) -> (f64, f64) {
        if self.layout.is_lattice { (UNIT / 2.0, UNIT * 0.87) } else { (UNIT, UNIT) }
    }

    fn centre(&self, column: usize, row: usize) -> (f64, f64) {
        let (across, down) = self.pitch();
        let (x, y) = if self.flip {
            (self.board.columns - 1 - column, row)
        } else {
            (column, self.board.rows - 1 - row)
        };
        (MARGIN + UNIT / 2.0 + x as f64 * across, MARGIN + UNIT / 2.0 + y as f64 * down)
    }

    fn centre_of(&self, square: Square) -> (f64, f64) {
        self.centre(square.column(), square.row())
    }

    fn cell(&self, cell: &Cell) -> String {
        let (x, y) = self.centre_of(cell.square);
        let ground = if cell.home.is_some() { HOME } else { FIELD }[usize::from(self.layout.is_dark(cell))];
        let circle =
            |radius: u32, paint: &str| format!("<circle cx='{x:.0}' cy='{y:.0}' r='{radius}' {paint}/>");
        let mut drawn = if self.layout.is_lattice {
            circle(25, &format!("fill='{ground}'"))
        } else {
            format!(
                "<rect x='{}' y='{}' width='{UNIT}' height='{UNIT}' fill='{ground}'/>",
                x - UNIT / 2.0,
                y - UNIT / 2.0
            )
        };
        if let Some(piece) = cell.piece {
            drawn += &circle(
                22,
                &format!("fill='{}' stroke='#1a1512' stroke-width='2'", MEN[piece.color.index()]),
            );
            if piece.king {
                drawn += &circle(16, "fill='none' stroke='#d9a521' stroke-width='5'");
            }
        }
        if !self.layout.has_coordinates {
            let ink = MEN[usize::from(cell.piece.is_none_or(|piece| piece.color == Color::White))];
            drawn += &format!("<text x='{x:.0}' y='{:.0}' fill='{ink}'>{}</text>", y + 5.0, cell.square);
        }
        drawn
    }

    fn coordinates(&self) -> String {
        if !self.layout.has_coordinates {
            return String::new();
        }
        let bottom = 1.7 * MARGIN + self.board.rows as f64 * UNIT;
        let letters = (0..self.board.columns).map(|column| {
            format!(
                "<text x='{}' y='{bottom:.0}'>{}</text>",
                self.centre(column, 0).0,
                Layout::letter(column)
            )
        });
        let numbers = (0..self.board.rows).map(|row| {
            format!("<text x='{}' y='{}'>{}</text>", MARGIN / 2.0, self.centre(0, row).1 + 5.0, row + 1)
        });
        letters.chain(numbers).collect()
    }

    fn arrow(&self, mv: &Move) -> String {
        let points: String = mv
            .path()
            .iter()
            .map(|&square| self.centre_of(square))
            .map(|(x, y)| format!("{x:.0},{y:.0} "))
            .collect();
        format!(
            "<polyline points='{points}' fill='none' stroke='{ARROW}' stroke-width='8' stroke-linejoin='round' \
             opacity='0.85' marker-end='url(#head)'/>"
        )
    }
}
