//! The counted draws: each federation's limits on play without progress.

use super::{Bits, DraughtsMove, DraughtsPosition, DraughtsRules, Size};

/// With more pieces than this, only the count of kings' moves applies, unless a side has a lone king.
const LARGEST_ENDING: u32 = 7;
/// With kings on both sides and so few pieces, nothing restarts the count, as on lidraughts.
const LAST_ENDING: u32 = 3;

/// The plies since each kind of progress. All stay 0 until there is a king. In an ending of `LAST_ENDING`
/// pieces, only `kings_only` ever starts afresh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// The plies since a capture or a man's move.
    pub kings_only: u8,
    /// The plies since a capture, in an ending with kings on both sides.
    pub same_pieces: u8,
    /// The same, but a crowning starts it afresh too.
    pub same_balance: u8,
    /// The part of `same_balance` for which a lone king has stayed on the long diagonal.
    pub on_diagonal: u8,
}

/// The condition under which a count of moves runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Condition {
    /// Only kings move, and nothing is captured.
    KingsOnly,
    /// Both sides have kings, with this many pieces in all, and nothing is captured or crowned.
    Balance(u32, u32),
    /// This many kings, or more, face a lone king.
    KingsAgainstOne(u32),
    /// This many pieces, one of them a king, face a lone king. A crowning does not restart the count.
    PiecesAgainstOne(u32, u32),
    /// This many pieces, one of them a king, face a lone king that keeps to the long diagonal.
    LongDiagonal(u32),
}

impl Condition {
    /// The index of its counter in `Counters::plies`.
    #[inline(always)]
    fn counter(self) -> usize {
        match self {
            Self::KingsOnly => 0,
            Self::PiecesAgainstOne(..) => 1,
            Self::Balance(..) | Self::KingsAgainstOne(_) => 2,
            Self::LongDiagonal(_) => 3,
        }
    }
}

/// A condition, and the moves by each side after which it draws the game.
pub(super) type DrawCount = (Condition, u32);

pub(super) const RUSSIAN: &[DrawCount] = &[
    (Condition::KingsOnly, 15),
    (Condition::KingsAgainstOne(3), 15),
    (Condition::Balance(2, 3), 5),
    (Condition::Balance(4, 5), 30),
    (Condition::Balance(6, 7), 60),
    (Condition::LongDiagonal(3), 5),
];
pub(super) const INTERNATIONAL: &[DrawCount] = &[
    (Condition::KingsOnly, 25),
    (Condition::PiecesAgainstOne(3, 3), 16),
    (Condition::PiecesAgainstOne(1, 2), 5),
];
pub(super) const ENGLISH: &[DrawCount] = &[(Condition::KingsOnly, 40)];
pub(super) const POOL: &[DrawCount] = &[(Condition::KingsAgainstOne(3), 13)];

impl Counters {
    #[inline(always)]
    pub fn plies(self) -> [u8; 4] {
        [self.kings_only, self.same_pieces, self.same_balance, self.on_diagonal]
    }

    /// A hash of the four counters. It is 0 when none runs, and rarely the same for two different states.
    #[inline(always)]
    pub(super) fn digest(self) -> u16 {
        (u32::from_le_bytes(self.plies()).wrapping_mul(0x9E37_79B1) >> 16) as u16
    }
}

impl<S: Size> DraughtsPosition<S> {
    /// The counters of `next`, which `mv` leads to.
    #[inline(always)]
    pub(super) fn counters_after(&self, mv: DraughtsMove<S>, next: &Self) -> Counters {
        if !self.kings.any() {
            return Counters::default();
        }
        let is_last = self.is_last_ending() && next.both_have_kings();
        if mv.captured.any() && !is_last {
            return Counters::default();
        }
        let tick = |plies: u8, runs: bool| if runs { plies.saturating_add(1) } else { 0 };
        let was_king = self.kings.has(mv.from);
        let ending = self.is_king_ending();
        let balanced = is_last || ending && was_king == mv.ends_as_king;
        Counters {
            kings_only: tick(self.counters.kings_only, was_king && !mv.captured.any()),
            same_pieces: tick(self.counters.same_pieces, ending),
            same_balance: tick(self.counters.same_balance, balanced),
            on_diagonal: tick(
                self.counters.on_diagonal,
                balanced && self.lone_king_holds_diagonal() && next.lone_king_holds_diagonal(),
            ),
        }
    }

    /// The counters of this position, if kings have made its last `plies`. Whether a lone king kept to the
    /// long diagonal meanwhile is not known.
    pub(super) fn counters_after_kings_moves(&self, plies: u8) -> Counters {
        let in_ending = if self.is_king_ending() { plies } else { 0 };
        Counters { kings_only: plies, same_pieces: in_ending, same_balance: in_ending, on_diagonal: 0 }
    }

    /// The plies until the first of the running counts runs out, if nothing restarts it.
    #[inline(always)]
    pub fn plies_left(&self, rules: &DraughtsRules<S>) -> Option<u32> {
        let mut least = None;
        for &(ending, moves) in rules.dialect.counts {
            if self.is_in(ending) {
                let left = (2 * moves).saturating_sub(self.counters.plies()[ending.counter()].into());
                least = Some(left.min(least.unwrap_or(left)));
            }
        }
        least
    }

    /// For each of `Counters::plies`, the value at which it draws this position, or 0 if it cannot.
    pub fn limits(&self, rules: &DraughtsRules<S>) -> [u8; 4] {
        let mut limits = [0; 4];
        for &(ending, moves) in rules.dialect.counts {
            let limit = &mut limits[ending.counter()];
            if self.is_in(ending) && (*limit == 0 || 2 * moves < u32::from(*limit)) {
                *limit = 2 * moves as u8;
            }
        }
        // An ending's count has run at least as long as that of kings' moves. So if its limit is no higher, it
        // always draws first.
        let [kings_only, same_pieces, same_balance, _] = &mut limits;
        if (1..=*kings_only).contains(same_pieces.max(same_balance)) {
            *kings_only = 0;
        }
        limits
    }

    #[inline(always)]
    fn is_last_ending(&self) -> bool {
        self.occupied().count() <= LAST_ENDING && self.both_have_kings()
    }

    #[inline(always)]
    fn is_in(&self, ending: Condition) -> bool {
        let stronger_side = self.stronger_side();
        match ending {
            Condition::KingsOnly => true,
            Condition::Balance(least, most) => {
                self.is_king_ending() && (least..=most).contains(&self.occupied().count())
            }
            Condition::KingsAgainstOne(kings) => (stronger_side & self.kings).count() >= kings,
            Condition::PiecesAgainstOne(least, most) => (least..=most).contains(&stronger_side.count()),
            Condition::LongDiagonal(pieces) => {
                stronger_side.count() == pieces && self.lone_king_holds_diagonal()
            }
        }
    }

    #[inline(always)]
    fn both_have_kings(&self) -> bool {
        (self.ours & self.kings).any() && (self.theirs & self.kings).any()
    }

    #[inline(always)]
    fn is_king_ending(&self) -> bool {
        self.both_have_kings() && (self.occupied().count() <= LARGEST_ENDING || self.stronger_side().any())
    }

    /// The pieces that face a lone king, if one of them is a king.
    #[inline(always)]
    fn stronger_side(&self) -> S::Bits {
        if !self.both_have_kings() {
            S::Bits::EMPTY
        } else if !self.ours.without_first().any() {
            self.theirs
        } else if !self.theirs.without_first().any() {
            self.ours
        } else {
            S::Bits::EMPTY
        }
    }

    #[inline(always)]
    pub fn lone_king_holds_diagonal(&self) -> bool {
        let stronger_side = self.stronger_side();
        stronger_side.without_first().any() && (self.occupied() & !stronger_side & S::LONG_DIAGONAL).any()
    }
}
