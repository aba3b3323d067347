//! Positions and moves in Hub's spelling.
//!
//! Hub was made for 10×10. Clients stretch it to other boards by one rule: the side that moves first is
//! `W`, and plays up the board from the high numbers.

use std::collections::HashMap;

use ugolki_core::{
    excerpt::excerpt,
    rules::{Color, Game, Move, Piece, Settings, Square, Variant},
};

/// How moves number the squares of an 8×8 board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Numbering {
    /// As the position string does.
    #[default]
    Position,
    /// From the first player's side, in the variants where pydraughts 0.6 does so.
    Flipped,
}

impl Numbering {
    pub const ALL: [Self; 2] = [Self::Position, Self::Flipped];

    pub fn name(self) -> &'static str {
        match self {
            Self::Position => "position",
            Self::Flipped => "flipped",
        }
    }
}

/// Reads and writes one variant's positions and moves.
#[derive(Clone)]
pub(crate) struct Codec {
    pub variant: Variant,
    first: Color,
    /// In the order of the position string.
    squares: Vec<Square>,
    /// The same, in the order of the numbers in moves.
    numbered: Vec<Square>,
}

impl Codec {
    /// `None` unless the variant is one of draughts.
    pub fn new(variant: Variant, numbering: Numbering) -> Option<Self> {
        let dialect = variant.dialect()?;
        let mut board = Game::new(variant, Settings::default()).board();
        board.cells.sort_by_key(|cell| (board.rows - cell.square.row(), cell.square.column()));
        let own_order: Vec<Square> = board.cells.into_iter().map(|cell| cell.square).collect();
        let mut squares = own_order.clone();
        if dialect.first == Color::Black {
            squares.reverse();
        }
        let numbered = match numbering {
            Numbering::Position => squares.clone(),
            Numbering::Flipped if dialect.algebraic => {
                own_order.rchunks(board.columns / 2).flatten().copied().collect()
            }
            Numbering::Flipped => own_order,
        };
        Some(Self { variant, first: dialect.first, squares, numbered })
    }

    pub fn read_position(&self, text: &str) -> Result<Game, String> {
        let refuse = |cause: String| format!("bad position '{}': {cause}", excerpt(text));
        let given = text.chars().count();
        let needed = self.squares.len() + 1;
        if given != needed {
            return Err(refuse(format!(
                "it has {given} letters, and the variant {} needs {needed}",
                self.variant
            )));
        }
        let mut letters = text.chars();
        let turn = letters.next().filter(char::is_ascii_uppercase).and_then(|letter| self.side(letter));
        let turn = turn.ok_or_else(|| refuse("it must start with W or B".into()))?;
        let mut pieces = HashMap::new();
        for (letter, &square) in letters.zip(&self.squares).filter(|&(letter, _)| letter != 'e') {
            let color = self.side(letter).ok_or_else(|| refuse("a square is w, b, W, B or e".into()))?;
            pieces.insert(square, Piece { color, king: letter.is_ascii_uppercase() });
        }
        Game::from_pieces(
            self.variant,
            Settings::default(),
            &|square| pieces.get(&square).copied(),
            (turn, 1),
        )
        .map_err(|error| error.to_string())
    }

    pub fn write_position(&self, game: &Game) -> String {
        let cells = game.board().cells;
        let square = |square: &Square| {
            let piece = cells.iter().find(|cell| cell.square == *square).and_then(|cell| cell.piece);
            piece.map_or('e', |piece| self.letter(piece.color, piece.king))
        };
        [self.letter(game.turn(), true)].into_iter().chain(self.squares.iter().map(square)).collect()
    }

    /// `from x to x captured…`, in any order. The captured may be left out if the ends are enough.
    pub fn read_move(&self, game: &Game, text: &str) -> Result<Move, String> {
        let refuse = |cause: &str| format!("illegal move '{}': {cause}", excerpt(text));
        let square = |number: &str| self.numbered.get(number.parse::<usize>().ok()?.checked_sub(1)?);
        let squares: Option<Vec<&Square>> = text.split(['-', 'x']).map(square).collect();
        let Some([from, to, captured @ ..]) = squares.as_deref() else {
            return Err(refuse("a move is made of square numbers, as in 32-28 or 28x19x23"));
        };
        let mut readings = game.readings(&format!("{from}-{to}"));
        let takes_those = |mv: &Move| {
            mv.captured().len() == captured.len()
                && mv.captured().iter().all(|square| captured.contains(&square))
        };
        readings.retain(|mv| captured.is_empty() || takes_those(mv));
        if readings.len() == 1 || (!readings.is_empty() && !captured.is_empty()) {
            return Ok(readings.swap_remove(0));
        }
        let legal = game.legal_moves();
        let cause = if legal.is_empty() {
            "the game is over".into()
        } else if readings.is_empty() {
            format!("the moves are {}", excerpt(&self.write_moves(&legal)))
        } else {
            format!("it is ambiguous, and could be any of {}", excerpt(&self.write_moves(&readings)))
        };
        Err(refuse(&cause))
    }

    pub fn write_move(&self, mv: &Move) -> String {
        let number = |square: &Square| {
            self.numbered.iter().position(|known| known == square).map_or(0, |index| index + 1)
        };
        let ends = [mv.start(), mv.end()];
        let numbers: Vec<String> =
            ends.iter().chain(mv.captured()).map(|square| number(square).to_string()).collect();
        numbers.join(if mv.captured().is_empty() { "-" } else { "x" })
    }

    pub fn write_moves(&self, moves: &[Move]) -> String {
        moves.iter().map(|mv| self.write_move(mv)).collect::<Vec<_>>().join(" ")
    }

    fn side(&self, letter: char) -> Option<Color> {
        match letter {
            'w' | 'W' => Some(self.first),
            'b' | 'B' => Some(!self.first),
            _ => None,
        }
    }

    fn letter(&self, color: Color, capital: bool) -> char {
        let letter = if color == self.first { 'w' } else { 'b' };
        if capital { letter.to_ascii_uppercase() } else { letter }
    }
}
