//! Numbers the positions of the tables.
//!
//! Seen from the side to move, each piece is a code: one of four kinds, and a square. A position is a set
//! of codes, and its index is that set's rank in the combinatorial number system.

use crate::rules::{
    Color, Position,
    draughts::{Bits, DraughtsPosition, Size},
};

/// Five pieces on 8×8 are the most that can be solved in minutes.
pub(super) const MOST_PIECES: usize = 5;
/// The codes of 10×10. Those of 12×12 would not fit a byte.
const MOST_CODES: usize = 200;

/// `CHOOSE[k][n]` is the number of ways to pick `k` things out of `n`.
static CHOOSE: [[u32; MOST_CODES + 1]; MOST_PIECES + 1] = {
    let mut choose = [[0; MOST_CODES + 1]; MOST_PIECES + 1];
    let mut n = 0;
    while n <= MOST_CODES {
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
pub struct Scope {
    /// The most pieces, of both sides together.
    pub pieces: usize,
    pub has_men: bool,
}

impl Scope {
    /// Kings alone, which are few enough to solve in a moment.
    pub(crate) const KINGS: Self = Self { pieces: 4, has_men: false };

    /// The scopes that a file can have on a board of this width, the smallest first.
    pub fn of_files(side: usize) -> impl Iterator<Item = Self> {
        let most = match side {
            8 => MOST_PIECES,
            10 => 4,
            _ => 0,
        };
        (4..=most).map(|pieces| Self { pieces, has_men: true })
    }

    /// The kings and men of each stage, in the order of solving.
    pub fn stages(self) -> impl Iterator<Item = (usize, usize)> {
        let most_men = move |pieces| if self.has_men { pieces } else { 0 };
        (2..=self.pieces).flat_map(move |pieces| (0..=most_men(pieces)).map(move |men| (pieces - men, men)))
    }
}

/// Maps the positions of a scope to indices.
pub(super) struct Layout {
    pub scope: Scope,
    /// Where the positions of each number of pieces start.
    starts: [usize; MOST_PIECES + 2],
}

impl Layout {
    pub fn new(side: usize, scope: Scope) -> Self {
        let codes = side * side / 2 * if scope.has_men { 4 } else { 2 };
        let starts = std::array::from_fn(|pieces| {
            (0..pieces.min(scope.pieces + 1)).map(|k| CHOOSE[k][codes] as usize).sum()
        });
        Self { scope, starts }
    }

    pub fn len(&self) -> usize {
        self.starts[MOST_PIECES + 1]
    }

    /// The index of a position, if it is in the scope.
    #[inline(always)]
    pub fn find<S: Size>(&self, position: &DraughtsPosition<S>) -> Option<usize> {
        let fits = position.occupied().count() as usize <= self.scope.pieces
            && (self.scope.has_men || position.kings == position.occupied());
        fits.then(|| self.index(PieceCodes::of(position)))
    }

    #[inline(always)]
    pub fn index(&self, codes: PieceCodes) -> usize {
        let ranks = codes.iter().zip(&CHOOSE[1..]).map(|(code, choose)| choose[code]);
        self.starts[codes.len()] + ranks.sum::<u32>() as usize
    }
}

/// A position as its codes, a byte each, above a byte that counts them. The mover's kings and the
/// opponent's have the first codes, then their men in the same order.
#[derive(Clone, Copy, Default)]
pub(super) struct PieceCodes(u64);

impl PieceCodes {
    #[inline(always)]
    pub fn of<S: Size>(position: &DraughtsPosition<S>) -> Self {
        let unused_bits = (8 * size_of::<S::Bits>() - S::BITS) as u32;
        let seen =
            |set: S::Bits| if position.turn() == Color::White { set } else { set.reversed() >> unused_bits };
        let ours = seen(position.ours);
        let theirs = seen(position.theirs);
        let kings = seen(position.kings);
        let mut codes = Self::default();
        for (kind, pieces) in (0..).zip([ours & kings, theirs & kings, ours & !kings, theirs & !kings]) {
            for square in pieces.squares() {
                codes = codes.with(kind * S::SQUARES + S::index(square));
            }
        }
        codes
    }

    /// The position with White to move, if the codes make a legal one with pieces on both sides.
    #[inline(always)]
    pub fn position<S: Size>(self) -> Option<DraughtsPosition<S>> {
        let mut sides = [S::Bits::EMPTY; 2];
        let mut kings = S::Bits::EMPTY;
        for code in self.iter() {
            let side = code / S::SQUARES % 2;
            let square = S::Bits::of(S::square(code % S::SQUARES));
            let is_king = code < 2 * S::SQUARES;
            let barred = if is_king { S::Bits::EMPTY } else { S::FAR_ROWS[side] };
            if (square & (sides[0] | sides[1] | barred)).any() {
                return None;
            }
            sides[side] = sides[side] | square;
            kings = if is_king { kings | square } else { kings };
        }
        (sides[0].any() && sides[1].any()).then(|| DraughtsPosition::new(sides, kings, Color::White))
    }

    /// Visits every way to add so many kings and men, with codes higher than those that it has.
    pub fn for_each<S: Size>(self, kings: usize, men: usize, visit: &mut impl FnMut(Self)) {
        let next = self.iter().last().map_or(0, |code| code + 1);
        let first_man = 2 * S::SQUARES;
        if kings > 0 {
            for code in next..first_man {
                self.with(code).for_each::<S>(kings - 1, men, visit);
            }
        } else if men > 0 {
            for code in next.max(first_man)..2 * first_man {
                self.with(code).for_each::<S>(0, men - 1, visit);
            }
        } else {
            visit(self);
        }
    }

    #[inline(always)]
    fn len(self) -> usize {
        usize::from(self.0 as u8)
    }

    #[inline(always)]
    fn with(self, code: usize) -> Self {
        Self(self.0 >> 8 << 16 | (code << 8 | (self.len() + 1)) as u64)
    }

    /// The codes, in rising order.
    #[inline(always)]
    fn iter(self) -> impl Iterator<Item = usize> {
        (0..self.len()).rev().map(move |place| usize::from((self.0 >> (8 * (place + 1))) as u8))
    }
}
