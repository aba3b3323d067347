//! Numbers the positions of the tables.
//!
//! Seen from the side to move, each piece is one of 128 codes: a kind and a square. A position is a set
//! of codes, and its index is that set's rank in the combinatorial number system.

use super::MOST_PIECES;
use crate::rules::{
    Color, Position,
    draughts::{Bits, DraughtsPosition, Size},
};

const SQUARES: u8 = 32;
/// The mover's kings and the opponent's come first, then their men in the same order.
const KING_CODES: u8 = 2 * SQUARES;
const CODES: u8 = 4 * SQUARES;

/// `CHOOSE[k][n]` ways to pick `k` of `n`.
static CHOOSE: [[u32; CODES as usize + 1]; MOST_PIECES + 1] = {
    let mut choose = [[0; CODES as usize + 1]; MOST_PIECES + 1];
    let mut n = 0;
    while n <= CODES as usize {
        choose[0][n] = 1;
        let mut k = 1;
        while n > 0 && k <= MOST_PIECES {
            choose[k][n] = choose[k][n - 1] + choose[k - 1][n - 1];
            k += 1;
        }
        n += 1;
    }
    choose
};

/// Which positions a table holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Small enough to solve in a moment.
    KingsOnly,
    All,
}

pub(super) struct Layout {
    pub scope: Scope,
    /// Where the positions of each number of pieces start; the last is the end.
    starts: [usize; MOST_PIECES + 2],
}

impl Layout {
    pub fn new(scope: Scope) -> Self {
        let codes = usize::from(if scope == Scope::All { CODES } else { KING_CODES });
        let starts = std::array::from_fn(|pieces| (0..pieces).map(|k| CHOOSE[k][codes] as usize).sum());
        Self { scope, starts }
    }

    pub fn len(&self) -> usize {
        self.starts[MOST_PIECES + 1]
    }

    #[inline(always)]
    pub fn index(&self, setup: Setup) -> usize {
        let ranks = setup.codes().zip(&CHOOSE[1..]).map(|(code, choose)| choose[usize::from(code)]);
        self.starts[usize::from(setup.len)] + ranks.sum::<u32>() as usize
    }
}

/// A position as its codes: a byte each, the highest code in the lowest byte.
#[derive(Clone, Copy, Default)]
pub(super) struct Setup {
    codes: u32,
    len: u8,
}

impl Setup {
    #[inline(always)]
    pub fn of<S: Size>(position: &DraughtsPosition<S>) -> Self {
        let unused_bits = (8 * size_of::<S::Bits>() - S::BITS) as u32;
        let seen =
            |set: S::Bits| if position.turn() == Color::White { set } else { set.reversed() >> unused_bits };
        let (ours, theirs, kings) = (seen(position.ours), seen(position.theirs), seen(position.kings));
        let mut setup = Self::default();
        for (kind, pieces) in (0..).zip([ours & kings, theirs & kings, ours & !kings, theirs & !kings]) {
            for square in pieces.squares() {
                setup = setup.with(kind * SQUARES + S::index(square) as u8);
            }
        }
        setup
    }

    /// With White to move, if the codes are a position that has pieces on both sides.
    #[inline(always)]
    pub fn position<S: Size>(self) -> Option<DraughtsPosition<S>> {
        let (mut sides, mut kings) = ([S::Bits::EMPTY; 2], S::Bits::EMPTY);
        for code in self.codes() {
            let (side, square) =
                (usize::from(code / SQUARES % 2), S::Bits::of(S::square(usize::from(code % SQUARES))));
            let barred = if code < KING_CODES { S::Bits::EMPTY } else { S::FAR_ROWS[side] };
            if (square & (sides[0] | sides[1] | barred)).any() {
                return None;
            }
            sides[side] = sides[side] | square;
            kings = if code < KING_CODES { kings | square } else { kings };
        }
        (sides[0].any() && sides[1].any()).then(|| DraughtsPosition::new(sides, kings, Color::White))
    }

    /// Visits every way to add so many kings and men with codes higher than those it has.
    pub fn for_each(self, kings: usize, men: usize, visit: &mut impl FnMut(Self)) {
        let next = self.codes().last().map_or(0, |code| code + 1);
        match (kings, men) {
            (0, 0) => visit(self),
            (0, _) => {
                (next.max(KING_CODES)..CODES).for_each(|code| self.with(code).for_each(0, men - 1, visit))
            }
            _ => (next..KING_CODES).for_each(|code| self.with(code).for_each(kings - 1, men, visit)),
        }
    }

    #[inline(always)]
    fn with(self, code: u8) -> Self {
        Self { codes: self.codes << 8 | u32::from(code), len: self.len + 1 }
    }

    /// In rising order.
    #[inline(always)]
    fn codes(self) -> impl Iterator<Item = u8> {
        (0..self.len).rev().map(move |place| (self.codes >> (8 * place)) as u8)
    }
}
