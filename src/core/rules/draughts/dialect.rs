//! The rules in which the variants of draughts differ, as one constant for each variant.

use super::{
    Bits, Size,
    draws::{self, DrawCount},
};
use crate::rules::Color;

/// The squares along one edge of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Width {
    Eight = 8,
    Ten = 10,
    Twelve = 12,
}

/// Whether a king moves any distance along a diagonal, or one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kings {
    Flying,
    Short,
}

/// Which captures a player may choose among.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Precedence {
    Any,
    MostPieces,
    /// The capture must take the most pieces. Ties go to a capture by a king, then to the one that takes the
    /// most kings, and then to the one that takes a king earliest.
    Italian,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// A side with no move loses.
    Win,
    /// A side with no move wins.
    Lose,
}

/// The rules and the notation of one variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dialect {
    pub width: Width,
    /// The side that moves first.
    pub first: Color,
    pub goal: Goal,
    pub kings: Kings,
    pub(super) men_capture_backwards: bool,
    pub(super) men_capture_kings: bool,
    /// A man that reaches the far row goes on capturing as a king. Without this it goes on as a man, if
    /// it can capture backwards.
    pub crowns_in_passing: bool,
    pub(super) precedence: Precedence,
    /// A position that arises this often is a draw.
    pub(super) repetitions: usize,
    /// The limits on moves without progress.
    pub(super) counts: &'static [DrawCount],
    /// Whether a1 is a light square. Only names and pictures are mirrored; the bitboards are not.
    pub mirrored: bool,
    /// Whether squares are written as in chess, and not as numbers.
    pub algebraic: bool,
    pub capture_sign: char,
    /// The number of PDN's `GameType` tag.
    pub game_type: u32,
}

pub(crate) const RUSSIAN: Dialect = Dialect {
    width: Width::Eight,
    first: Color::White,
    goal: Goal::Win,
    kings: Kings::Flying,
    men_capture_backwards: true,
    men_capture_kings: true,
    crowns_in_passing: true,
    precedence: Precedence::Any,
    repetitions: 3,
    counts: draws::RUSSIAN,
    mirrored: false,
    algebraic: true,
    capture_sign: ':',
    game_type: 25,
};

pub(crate) const BRAZILIAN: Dialect = Dialect {
    crowns_in_passing: false,
    precedence: Precedence::MostPieces,
    capture_sign: 'x',
    game_type: 26,
    ..RUSSIAN
};

pub(crate) const INTERNATIONAL: Dialect =
    Dialect { width: Width::Ten, counts: draws::INTERNATIONAL, algebraic: false, game_type: 20, ..BRAZILIAN };

pub(crate) const CANADIAN: Dialect = Dialect { width: Width::Twelve, game_type: 27, ..INTERNATIONAL };

pub(crate) const POOL: Dialect = Dialect {
    first: Color::Black,
    precedence: Precedence::Any,
    counts: draws::POOL,
    algebraic: false,
    game_type: 23,
    ..BRAZILIAN
};

pub(crate) const ENGLISH: Dialect = Dialect {
    kings: Kings::Short,
    men_capture_backwards: false,
    counts: draws::ENGLISH,
    game_type: 21,
    ..POOL
};

pub(crate) const ITALIAN: Dialect = Dialect {
    first: Color::White,
    men_capture_kings: false,
    precedence: Precedence::Italian,
    repetitions: 4,
    mirrored: true,
    game_type: 22,
    ..ENGLISH
};

pub(crate) const GIVEAWAY: Dialect = Dialect { goal: Goal::Lose, ..RUSSIAN };

/// As lidraughts plays it, with no counted draw.
pub(crate) const ANTIDRAUGHTS: Dialect =
    Dialect { goal: Goal::Lose, game_type: 98, counts: &[], ..INTERNATIONAL };

/// A dialect on its board, with its switches as masks, so that the hot path need not branch on them.
#[derive(Clone)]
pub struct DraughtsRules<S: Size> {
    pub dialect: Dialect,
    /// For each side and direction, this is the whole board if men capture that way, and else empty.
    pub(super) men_jump_from: [[S::Bits; 4]; 2],
    /// Where a king is safe from men.
    pub(super) kings_immune: S::Bits,
    /// For each side, the squares where a man is crowned in the middle of a capture.
    pub(super) passing_crowns: [S::Bits; 2],
}

impl<S: Size> DraughtsRules<S> {
    pub fn new(dialect: &Dialect) -> Self {
        let only_if = |holds: bool, squares: S::Bits| if holds { squares } else { S::Bits::EMPTY };
        let ahead = S::BOARD;
        let behind = only_if(dialect.men_capture_backwards, S::BOARD);
        Self {
            dialect: *dialect,
            men_jump_from: [[ahead, ahead, behind, behind], [behind, behind, ahead, ahead]],
            kings_immune: only_if(!dialect.men_capture_kings, S::BOARD),
            passing_crowns: S::FAR_ROWS.map(|row| only_if(dialect.crowns_in_passing, row)),
        }
    }

    /// The same rules, for a message that names squares in the way that a user's text does.
    pub(super) fn naming(&self, algebraic: bool) -> Self {
        Self::new(&Dialect { algebraic, ..self.dialect })
    }

    #[inline(always)]
    pub fn kings_fly(&self) -> bool {
        self.dialect.kings == Kings::Flying
    }
}
