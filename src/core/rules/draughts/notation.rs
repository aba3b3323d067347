//! Draughts moves as text, and the board as a picture.

use super::{Bits, DraughtsMove, DraughtsPosition, DraughtsRules, Size, SquareIndex, fen, routes::Fit};
use crate::rules::{
    Board, Cell, Color, FenError, Move, MoveError, Notation, Piece, Position, Square,
    moves::{Capture, MoveKind},
    spelling,
};

/// A move as it was written. In the short notation an end may be a whole column.
struct WrittenMove<S: Size> {
    from: S::Bits,
    between: Vec<SquareIndex>,
    to: S::Bits,
    /// Whether it has the sign of a capture. A capture may be written as a step, but not the reverse.
    captures: bool,
}

impl<S: Size> Notation for DraughtsPosition<S> {
    fn start(rules: &DraughtsRules<S>) -> Self {
        let black = S::Bits::collect((0..S::MEN).map(S::square));
        let white = S::Bits::collect(black.squares().map(S::turned));
        Self::new([white, black], S::Bits::EMPTY, rules.dialect.first)
    }

    fn read(rules: &DraughtsRules<S>, text: &str) -> Result<Self, FenError> {
        fen::read(rules, text)
    }

    /// The move number is left out, since a FEN of draughts has none.
    fn arranged(
        rules: &DraughtsRules<S>,
        pieces: &dyn Fn(Square) -> Option<Piece>,
        turn: Color,
        _: u32,
    ) -> Self {
        let squares_where = |test: &dyn Fn(Piece) -> bool| {
            S::Bits::collect(
                S::BOARD.squares().filter(|&index| pieces(rules.square(index)).is_some_and(test)),
            )
        };
        Self::new(
            Color::BOTH.map(|color| squares_where(&|piece| piece.color == color)),
            squares_where(&|piece| piece.king),
            turn,
        )
    }

    fn write(&self, rules: &DraughtsRules<S>) -> String {
        fen::write(self, rules)
    }

    fn move_number(&self) -> u32 {
        u32::from(self.ply / 2) + 1
    }

    /// Text that is the whole route of one capture and only the ends of a longer one means the former.
    fn read_move(&self, rules: &DraughtsRules<S>, text: &str) -> Result<DraughtsMove<S>, MoveError> {
        let written = WrittenMove::read(rules, text)?;
        let fits = self.fits(rules, &written);
        let names_squares = written.from.count() == 1 && written.to.count() == 1;
        let as_written = || rules.naming(!text.trim_start().starts_with(|c: char| c.is_ascii_digit()));
        match fits[..] {
            [] => Err(self.illegality(&as_written(), &written)),
            [(_, mv)] => Ok(mv),
            [(Fit::Whole, mv), (Fit::Partial, _), ..] if names_squares => Ok(mv),
            _ => {
                let readings: Vec<_> = fits.iter().map(|&(_, mv)| mv).collect();
                Err(MoveError::Ambiguous { moves: self.described(&as_written(), &readings) })
            }
        }
    }

    fn readings(&self, rules: &DraughtsRules<S>, text: &str) -> Vec<DraughtsMove<S>> {
        let Ok(written) = WrittenMove::read(rules, text) else { return Vec::new() };
        self.fits(rules, &written).into_iter().map(|(_, mv)| mv).collect()
    }

    fn describe(&self, rules: &DraughtsRules<S>, mv: DraughtsMove<S>) -> Move {
        let squares =
            |indices: Vec<SquareIndex>| indices.into_iter().map(|index| rules.square(index)).collect();
        let kind = if mv.captured.any() {
            MoveKind::Capture(Box::new(Capture {
                sign: rules.dialect.capture_sign,
                path: squares(self.route(rules, mv)),
                captured: squares(rules.in_order(mv.captured)),
            }))
        } else {
            MoveKind::Step
        };
        Move::new([rules.square(mv.from), rules.square(mv.to)], kind, Self::pack(mv))
    }

    /// PDN wants a capture's ends alone, unless another capture has the same ends.
    fn record(&self, rules: &DraughtsRules<S>, mv: DraughtsMove<S>) -> String {
        let mut sign = '-';
        let mut has_twin = false;
        if mv.captured.any() {
            sign = rules.dialect.capture_sign;
            self.for_each_move(rules, |other| {
                has_twin |= other != mv && (other.from, other.to) == (mv.from, mv.to)
            });
        }
        if has_twin {
            self.describe(rules, mv).to_string()
        } else {
            format!("{}{sign}{}", rules.name(mv.from), rules.name(mv.to))
        }
    }

    fn board(&self, rules: &DraughtsRules<S>) -> Board {
        let cell = |square| {
            let owner = Color::BOTH.into_iter().find(|&color| self.pieces(color).has(square));
            let piece = owner.map(|color| Piece { color, king: self.kings.has(square) });
            Cell { square: rules.square(square), piece, home: None }
        };
        Board { columns: S::SIDE, rows: S::SIDE, cells: S::BOARD.squares().map(cell).collect() }
    }

    fn is_mirrored(&self) -> bool {
        S::Bits::collect(self.ours.squares().map(S::turned)) == self.theirs
    }
}

impl<S: Size> DraughtsPosition<S> {
    /// The legal moves that fit what was written, the best fit first.
    fn fits(&self, rules: &DraughtsRules<S>, written: &WrittenMove<S>) -> Vec<(Fit, DraughtsMove<S>)> {
        let mut fits = Vec::new();
        self.for_each_move(rules, |mv| {
            if written.from.has(mv.from) && written.to.has(mv.to) && (mv.captured.any() || !written.captures)
            {
                fits.push((self.fit(rules, mv, &written.between), mv));
            }
        });
        fits.retain(|&(fit, _)| fit != Fit::None);
        fits.sort_by_cached_key(|&(fit, _)| usize::from(fit != Fit::Whole));
        fits
    }

    /// The reason why no legal move fits what was written.
    fn illegality(&self, rules: &DraughtsRules<S>, written: &WrittenMove<S>) -> MoveError {
        let side = self.turn;
        let mut moves = self.legal_moves(rules);
        let first = written.from.first();
        let is_square = written.from.count() == 1;
        let from = if is_square { rules.name(first) } else { rules.letter(first).into() };
        if is_square && !self.ours.has(first) {
            return MoveError::NoPiece { side, square: from };
        }
        if self.must_capture(rules) {
            return MoveError::MustCapture { side, moves: self.described(rules, &moves) };
        }
        if written.captures {
            return MoveError::NoCapture { side };
        }
        moves.retain(|mv| written.from.has(mv.from));
        if moves.is_empty() {
            MoveError::Stuck { side, from }
        } else {
            MoveError::OnlyOthers { side, from, moves: self.described(rules, &moves) }
        }
    }

    fn described(&self, rules: &DraughtsRules<S>, moves: &[DraughtsMove<S>]) -> Vec<Move> {
        moves.iter().map(|&mv| self.describe(rules, mv)).collect()
    }
}

impl<S: Size> WrittenMove<S> {
    fn read(rules: &DraughtsRules<S>, text: &str) -> Result<Self, MoveError> {
        let text = spelling::plain(text);
        let names = split(text.trim_end_matches(['!', '?']));
        let Some([from, between @ .., to]) = names.as_deref() else {
            let example = if rules.dialect.algebraic { "c3-d4" } else { "22-18" };
            return Err(MoveError::BadNotation { example });
        };
        let refusal = |name: &str| MoveError::NotAPlayingSquare { text: name.into() };
        let square = |name: &&str| rules.read_square(name).ok_or_else(|| refusal(name));
        Ok(Self {
            from: rules.read_squares(from).ok_or_else(|| refusal(from))?,
            between: between.iter().map(square).collect::<Result<_, _>>()?,
            to: rules.read_squares(to).ok_or_else(|| refusal(to))?,
            captures: text.contains([':', 'x']),
        })
    }
}

/// The names in a move: each is a letter, digits, or both, and a sign may stand between two.
fn split(text: &str) -> Option<Vec<&str>> {
    let mut names = Vec::new();
    let mut rest = text;
    loop {
        let letters = usize::from(matches!(rest.bytes().next()?, b'a'..=b'w'));
        let length = letters + rest[letters..].bytes().take_while(u8::is_ascii_digit).count();
        let (name, after) = rest.split_at(length);
        if name.is_empty() {
            return None;
        }
        names.push(name);
        if after.is_empty() {
            return Some(names);
        }
        rest = after.strip_prefix(['-', ':', 'x']).unwrap_or(after);
    }
}
