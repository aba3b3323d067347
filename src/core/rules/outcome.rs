//! The two sides, and how a game ends.

use std::{cmp::Ordering, fmt, ops::Not};

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// The side that starts at the bottom of the board.
    White,
    /// The side that starts at the top.
    Black,
}

impl Color {
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];

    #[inline(always)]
    #[doc(hidden)]
    pub fn index(self) -> usize {
        self as usize
    }

    /// Turns White's lead into this side's, and back.
    #[inline(always)]
    #[doc(hidden)]
    pub fn sign(self) -> i32 {
        if self == Self::White { 1 } else { -1 }
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::White => "White",
            Self::Black => "Black",
        })
    }
}

/// Why a game ended. It displays as the word that `query reason` gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// A side has all its men in its target.
    Finish,
    /// A side had a man at home after the deadline.
    HomeRule,
    /// The men in the targets were counted at the move limit.
    MoveLimit,
    /// Black was still copying White at the mirror limit.
    Mirror,
    /// The side to move has no move.
    NoMove,
    /// The same position has arisen too often.
    Repetition,
    /// A count of moves without progress has run out.
    CountedDraw,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Finish => "finish",
            Self::HomeRule => "home-rule",
            Self::MoveLimit => "move-limit",
            Self::Mirror => "mirror",
            Self::NoMove => "no-move",
            Self::Repetition => "repetition",
            Self::CountedDraw => "counted-draw",
        })
    }
}

/// The end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Color>,
    /// The rule that decided.
    pub reason: Reason,
}

impl Outcome {
    #[inline(always)]
    pub(crate) fn win(winner: Color, reason: Reason) -> Self {
        Self { winner: Some(winner), reason }
    }

    /// The side with the greater merit wins, and equal merits draw.
    #[inline(always)]
    pub(crate) fn by_merit<T: Ord>(white: T, black: T, reason: Reason) -> Self {
        let winner = match white.cmp(&black) {
            Ordering::Greater => Some(Color::White),
            Ordering::Less => Some(Color::Black),
            Ordering::Equal => None,
        };
        Self { winner, reason }
    }
}
