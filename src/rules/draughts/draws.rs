//! The counted draws: each federation's limits on play without progress.

use super::{Bits, DraughtsMove, DraughtsPosition, DraughtsRules, Size};

/// No count but that of kings' moves applies to more pieces, unless a side has a lone king.
const LARGEST_ENDING: u32 = 7;
/// With kings on both sides and so few pieces, nothing restarts the count, as on lidraughts.
const LAST_ENDING: u32 = 3;

/// Plies since each kind of progress. All stay 0 until there is a king. In the last ending, only the first starts afresh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counters {
    /// Since a capture or a man's move.
    pub kings_only: u8,
    /// In an ending with kings on both sides, since a capture.
    pub same_pieces: u8,
    /// The same, but a crowning starts it afresh too.
    pub same_balance: u8,
    /// The part of `same_balance` for which a lone king has stayed on the long diagonal.
    pub on_diagonal: u8,
}

/// When a count runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Ending {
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

/// An ending, and the moves by each side after which it is drawn.
pub(super) type Count = (Ending, u32);

pub(super) const RUSSIAN: &[Count] = &[
    (Ending::KingsOnly, 15),
    (Ending::KingsAgainstOne(3), 15),
    (Ending::Balance(2, 3), 5),
    (Ending::Balance(4, 5), 30),
    (Ending::Balance(6, 7), 60),
    (Ending::LongDiagonal(3), 5),
];
pub(super) const INTERNATIONAL: &[Count] =
    &[(Ending::KingsOnly, 25), (Ending::PiecesAgainstOne(3, 3), 16), (Ending::PiecesAgainstOne(1, 2), 5)];
pub(super) const ENGLISH: &[Count] = &[(Ending::KingsOnly, 40)];
pub(super) const POOL: &[Count] = &[(Ending::KingsAgainstOne(3), 13)];

impl Counters {
    /// All four in 16 bits: 0 when none runs, and rarely the same for two different states.
    #[inline(always)]
    pub(super) fn digest(self) -> u16 {
        let all =
            u32::from_le_bytes([self.kings_only, self.same_pieces, self.same_balance, self.on_diagonal]);
        (all.wrapping_mul(0x9E37_79B1) >> 16) as u16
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
        let (was_king, ending) = (self.kings.has(mv.from), self.is_king_ending());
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
        self.least_left(rules, |_| true)
    }

    /// The same, of the counts that nothing but a capture or a crowning could restart.
    pub fn plies_to_convert(&self, rules: &DraughtsRules<S>) -> Option<u32> {
        self.least_left(rules, |ending| match ending {
            Ending::KingsOnly => self.kings == self.occupied(),
            Ending::LongDiagonal(_) => false,
            _ => true,
        })
    }

    /// Whether a count runs that not even a capture or a crowning would restart.
    pub fn has_final_count(&self, rules: &DraughtsRules<S>) -> bool {
        self.is_last_ending() && self.least_left(rules, |ending| ending != Ending::KingsOnly).is_some()
    }

    #[inline(always)]
    fn is_last_ending(&self) -> bool {
        self.occupied().count() <= LAST_ENDING && self.both_have_kings()
    }

    #[inline(always)]
    fn least_left(&self, rules: &DraughtsRules<S>, counts: impl Fn(Ending) -> bool) -> Option<u32> {
        let mut least = None;
        for &(ending, moves) in rules.dialect.counts {
            if let Some(plies) = self.plies_in(ending).filter(|_| counts(ending)) {
                let left = (2 * moves).saturating_sub(plies.into());
                least = Some(left.min(least.unwrap_or(left)));
            }
        }
        least
    }

    /// How long `ending` has lasted, if this position is one.
    #[inline(always)]
    fn plies_in(&self, ending: Ending) -> Option<u8> {
        let (counters, hunters) = (self.counters, self.hunters());
        let (holds, plies) = match ending {
            Ending::KingsOnly => (true, counters.kings_only),
            Ending::Balance(least, most) => (
                self.is_king_ending() && (least..=most).contains(&self.occupied().count()),
                counters.same_balance,
            ),
            Ending::KingsAgainstOne(kings) => {
                ((hunters & self.kings).count() >= kings, counters.same_balance)
            }
            Ending::PiecesAgainstOne(least, most) => {
                ((least..=most).contains(&hunters.count()), counters.same_pieces)
            }
            Ending::LongDiagonal(pieces) => {
                (hunters.count() == pieces && self.lone_king_holds_diagonal(), counters.on_diagonal)
            }
        };
        holds.then_some(plies)
    }

    #[inline(always)]
    fn both_have_kings(&self) -> bool {
        (self.ours & self.kings).any() && (self.theirs & self.kings).any()
    }

    #[inline(always)]
    fn is_king_ending(&self) -> bool {
        self.both_have_kings() && (self.occupied().count() <= LARGEST_ENDING || self.hunters().any())
    }

    /// The pieces that face a lone king, if one of them is a king.
    #[inline(always)]
    fn hunters(&self) -> S::Bits {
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
    fn lone_king_holds_diagonal(&self) -> bool {
        let hunters = self.hunters();
        hunters.without_first().any() && (self.occupied() & !hunters & S::LONG_DIAGONAL).any()
    }
}
