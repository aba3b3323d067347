//! Any variant's board, drawn for a terminal: in colour where that shows, and else in plain signs.

use std::io;

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, Style};
use ugolki_app::requests::view::{BoardView, CellView, PieceView, PositionView, Side};

use crate::cli::output::print;

/// Each pair is for a light square and for a dark one.
const FIELD: [u8; 2] = [180, 137];
const HOME: [u8; 2] = [174, 131];
const LAST_MOVE: [u8; 2] = [143, 100];
const MARKED: [u8; 2] = [74, 67];
/// White's men and Black's.
const MEN: [u8; 2] = [231, 16];
const LABELS: u8 = 238;

/// Shows the board from `viewer`'s side, with the last move and the `marked` squares picked out.
pub(super) fn show(position: &PositionView, viewer: Side, marked: &[String]) -> io::Result<()> {
    let diagram = Diagram {
        board: &position.board,
        last_move: position.last.as_ref().map_or(&[], |mv| &mv.route),
        marked,
        viewer,
        in_colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
    };
    print(format_args!("\n{}\n", diagram.lines().join("\n")))
}

struct Diagram<'a> {
    board: &'a BoardView,
    last_move: &'a [String],
    marked: &'a [String],
    viewer: Side,
    in_colour: bool,
}

impl Diagram<'_> {
    fn lines(&self) -> Vec<String> {
        let rows = self.as_seen(self.board.rows).into_iter().rev();
        let mut lines: Vec<String> = rows.map(|row| self.row(row).trim_end().into()).collect();
        if let Some(letters) = &self.board.letters {
            let letters = self.as_seen(letters.len()).into_iter().map(|column| letters[column].to_string());
            lines.push(format!("     {}", letters.collect::<Vec<_>>().join("  ")));
        }
        lines
    }

    fn as_seen(&self, count: usize) -> Vec<usize> {
        if self.viewer == Side::White { (0..count).collect() } else { (0..count).rev().collect() }
    }

    /// Where the edges cannot name the cells, a key to their names stands beside each row.
    fn row(&self, row: usize) -> String {
        let cell_at = |column| self.board.cells.iter().find(|cell| cell.column == column && cell.row == row);
        let cells: Vec<_> = self.as_seen(self.board.columns).into_iter().map(cell_at).collect();
        let drawn: String = cells.iter().map(|&cell| self.square(cell)).collect();
        if self.board.letters.is_some() {
            return format!("{:>3} {drawn}", row + 1);
        }
        let names = cells.iter().map(|cell| cell.map_or("", |cell| &cell.name));
        if self.board.lattice {
            let names: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
            let first = names.first().unwrap_or(&"");
            let last = names.last().unwrap_or(&"");
            return format!("{first:>4} {drawn} {last}");
        }
        format!("  {drawn}   {}", names.map(|name| format!("{name:>3}")).collect::<String>())
    }

    fn square(&self, cell: Option<&CellView>) -> String {
        let sign = cell.map_or(' ', |cell| self.sign(cell));
        let text = if self.board.lattice { format!("{sign} ") } else { format!(" {sign} ") };
        let ink = cell.and_then(|cell| cell.piece).map_or(LABELS, |piece| MEN[piece.side as usize]);
        let style = Style::new().fg_color(Some(Ansi256Color(ink).into()));
        let style = style.bg_color(Some(Ansi256Color(self.ground(cell)).into()));
        if self.in_colour { format!("{style}{text}{style:#}") } else { text }
    }

    fn sign(&self, cell: &CellView) -> char {
        match cell.piece {
            Some(PieceView { king, .. }) if self.in_colour => ['●', '♛'][usize::from(king)],
            Some(PieceView { side, king }) => [['w', 'W'], ['b', 'B']][side as usize][usize::from(king)],
            None if self.marked.contains(&cell.name) => '*',
            None if self.board.lattice || !self.in_colour => '.',
            None => ' ',
        }
    }

    fn ground(&self, cell: Option<&CellView>) -> u8 {
        let Some(cell) = cell else {
            return FIELD[usize::from(self.board.lattice)];
        };
        let shades = if self.marked.contains(&cell.name) {
            MARKED
        } else if self.last_move.contains(&cell.name) {
            LAST_MOVE
        } else if cell.home.is_some() {
            HOME
        } else {
            FIELD
        };
        shades[usize::from(cell.dark)]
    }
}
