//! Any variant's board, drawn for a terminal: in colour where that shows, and else in plain signs.

use std::io;

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, Style};
use ugolki_app::play::Layout;
use ugolki_core::rules::{Board, Cell, Color, Game, Piece, Square};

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
pub(super) fn show(game: &Game, viewer: Color, marked: &[Square]) -> io::Result<()> {
    let board = game.board();
    let picture = Picture {
        layout: Layout::of(&board),
        board,
        last_move: game.history().pop().map(|mv| mv.path().to_vec()).unwrap_or_default(),
        marked,
        viewer,
        in_colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
    };
    print(format_args!("\n{}\n", picture.lines().join("\n")))
}

struct Picture<'a> {
    board: Board,
    layout: Layout,
    last_move: Vec<Square>,
    marked: &'a [Square],
    viewer: Color,
    in_colour: bool,
}

impl Picture<'_> {
    fn lines(&self) -> Vec<String> {
        let rows = self.as_seen(self.board.rows).into_iter().rev();
        let mut lines: Vec<String> = rows.map(|row| self.row(row).trim_end().into()).collect();
        if self.layout.has_coordinates {
            let letters = self.as_seen(self.board.columns).into_iter().map(Layout::letter);
            lines.push(format!("     {}", letters.map(String::from).collect::<Vec<_>>().join("  ")));
        }
        lines
    }

    fn as_seen(&self, count: usize) -> Vec<usize> {
        if self.viewer == Color::White { (0..count).collect() } else { (0..count).rev().collect() }
    }

    /// Where the edges cannot name the cells, a key to their names stands beside each row.
    fn row(&self, row: usize) -> String {
        let cells: Vec<_> =
            self.as_seen(self.board.columns).into_iter().map(|column| self.board.at(column, row)).collect();
        let drawn: String = cells.iter().map(|&cell| self.square(cell)).collect();
        if self.layout.has_coordinates {
            return format!("{:>3} {drawn}", row + 1);
        }
        let names = cells.iter().map(|cell| cell.map_or("", |cell| cell.square.name()));
        if self.layout.is_lattice {
            let names: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
            let first = names.first().unwrap_or(&"");
            let last = names.last().unwrap_or(&"");
            return format!("{first:>4} {drawn} {last}");
        }
        format!("  {drawn}   {}", names.map(|name| format!("{name:>3}")).collect::<String>())
    }

    fn square(&self, cell: Option<&Cell>) -> String {
        let sign = cell.map_or(' ', |cell| self.sign(cell));
        let text = if self.layout.is_lattice { format!("{sign} ") } else { format!(" {sign} ") };
        let ink = cell.and_then(|cell| cell.piece).map_or(LABELS, |piece| MEN[piece.color.index()]);
        let style = Style::new().fg_color(Some(Ansi256Color(ink).into()));
        let style = style.bg_color(Some(Ansi256Color(self.ground(cell)).into()));
        if self.in_colour { format!("{style}{text}{style:#}") } else { text }
    }

    fn sign(&self, cell: &Cell) -> char {
        match cell.piece {
            Some(Piece { king, .. }) if self.in_colour => ['●', '♛'][usize::from(king)],
            Some(Piece { color, king }) => [['w', 'W'], ['b', 'B']][color.index()][usize::from(king)],
            None if self.marked.contains(&cell.square) => '*',
            None if self.layout.is_lattice || !self.in_colour => '.',
            None => ' ',
        }
    }

    fn ground(&self, cell: Option<&Cell>) -> u8 {
        let Some(cell) = cell else {
            return FIELD[usize::from(self.layout.is_lattice)];
        };
        let shades = match () {
            () if self.marked.contains(&cell.square) => MARKED,
            () if self.last_move.contains(&cell.square) => LAST_MOVE,
            () if cell.home.is_some() => HOME,
            () => FIELD,
        };
        shades[usize::from(self.layout.is_dark(cell))]
    }
}
