//! A draughts position, and what the search needs of it.

use super::{Bits, DraughtsRules, Goal, Size, SquareIndex, draws::Counters};
use crate::rules::{Color, Outcome, Position, Reason};

/// More captures than any position offers.
pub(crate) const MOST_CAPTURES: usize = 1024;

/// A move is its ends and what it takes; the route matters only in writing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DraughtsMove<S: Size> {
    pub captured: S::Bits,
    pub from: SquareIndex,
    pub to: SquareIndex,
    pub ends_as_king: bool,
    /// Tells apart captures with the same ends. It is 0 for the first of them, and for the others their index
    /// among the position's captures.
    pub(super) twin: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DraughtsPosition<S: Size> {
    /// The pieces of the side to move.
    pub ours: S::Bits,
    pub theirs: S::Bits,
    /// The kings of both sides.
    pub kings: S::Bits,
    pub counters: Counters,
    /// The plies played. The number is even when the variant's first player is to move.
    pub(super) ply: u16,
    pub(super) turn: Color,
}

impl<S: Size> DraughtsPosition<S> {
    /// `sides` are White's pieces and Black's.
    pub fn new(sides: [S::Bits; 2], kings: S::Bits, turn: Color) -> Self {
        let ours = sides[turn.index()];
        let theirs = sides[(!turn).index()];
        Self { ours, theirs, kings, counters: Counters::default(), ply: 0, turn }
    }

    #[inline(always)]
    pub fn pieces(&self, color: Color) -> S::Bits {
        if color == self.turn { self.ours } else { self.theirs }
    }

    #[inline(always)]
    pub fn men(&self, color: Color) -> S::Bits {
        self.pieces(color) & !self.kings
    }

    #[inline(always)]
    pub fn occupied(&self) -> S::Bits {
        self.ours | self.theirs
    }

    #[inline(always)]
    pub fn empty(&self) -> S::Bits {
        S::BOARD ^ self.occupied()
    }

    /// The same pieces with `color` to move. Where that is a constant, so are the directions of its men.
    #[inline(always)]
    pub fn with_turn(&self, color: Color) -> Self {
        Self { ours: self.pieces(color), theirs: self.pieces(!color), turn: color, ..*self }
    }

    /// The same position, as if no count had begun.
    pub fn with_fresh_counts(&self) -> Self {
        Self { counters: Counters::default(), ..*self }
    }
}

/// Multiplies, and folds the high half onto the low, so that every bit affects every other.
#[inline(always)]
fn mix(key: u64, word: u64) -> u64 {
    let product = u128::from(key ^ word) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

impl<S: Size> Position for DraughtsPosition<S> {
    type Rules = DraughtsRules<S>;
    type Move = DraughtsMove<S>;

    #[inline(always)]
    fn turn(&self) -> Color {
        self.turn
    }

    /// Hashing three bitboards costs less than updating a Zobrist key for each captured piece.
    #[inline(always)]
    fn key(&self, _: &DraughtsRules<S>) -> u64 {
        let mut key = [0x243F_6A88_85A3_08D3, 0x1319_8A2E_0370_7344][self.turn.index()];
        for squares in [self.kings, self.ours, self.theirs] {
            let squares: u128 = squares.into();
            key = mix(key, squares as u64);
            if S::BITS > 64 {
                key = mix(key, (squares >> 64) as u64);
            }
        }
        mix(key, 0)
    }

    #[inline(always)]
    fn key_after(&self, rules: &DraughtsRules<S>, _: u64, mv: DraughtsMove<S>) -> u64 {
        self.play(mv).key(rules)
    }

    #[inline(always)]
    fn rule_counters(&self) -> u16 {
        self.counters.digest()
    }

    #[inline(always)]
    fn for_each_move(&self, rules: &DraughtsRules<S>, visit: impl FnMut(DraughtsMove<S>)) {
        self.generate(rules, visit);
    }

    #[inline(always)]
    fn count_moves(&self, rules: &DraughtsRules<S>) -> u64 {
        self.count(rules).into()
    }

    #[inline(always)]
    fn play(&self, mv: DraughtsMove<S>) -> Self {
        let from = S::Bits::of(mv.from);
        let to = S::Bits::of(mv.to);
        let crown = if mv.ends_as_king { to } else { S::Bits::EMPTY };
        let next = Self {
            ours: self.theirs ^ mv.captured,
            theirs: self.ours ^ from ^ to,
            kings: self.kings & !(from | mv.captured) | crown,
            counters: self.counters,
            ply: self.ply.wrapping_add(1),
            turn: !self.turn,
        };
        Self { counters: self.counters_after(mv, &next), ..next }
    }

    #[inline(always)]
    fn verdict(&self, rules: &DraughtsRules<S>) -> Option<Outcome> {
        if self.ours.any() { None } else { Some(self.verdict_without_moves(rules)) }
    }

    #[inline(always)]
    fn verdict_without_moves(&self, rules: &DraughtsRules<S>) -> Outcome {
        let winner = if rules.dialect.goal == Goal::Win { !self.turn } else { self.turn };
        Outcome::win(winner, Reason::NoMove)
    }

    /// A side that the last counted move leaves without a move has not drawn.
    #[inline(always)]
    fn is_counted_draw(&self, rules: &DraughtsRules<S>) -> bool {
        self.counters != Counters::default() && self.plies_left(rules) == Some(0) && self.can_move(rules)
    }

    #[inline(always)]
    fn reversible_plies(&self) -> usize {
        self.counters.kings_only.into()
    }

    fn repetitions_to_draw(rules: &DraughtsRules<S>) -> Option<usize> {
        Some(rules.dialect.repetitions)
    }

    #[inline(always)]
    fn pack(mv: DraughtsMove<S>) -> u16 {
        let ends = S::BITS as u16 * u16::from(mv.from) + u16::from(mv.to);
        1 + if mv.twin == 0 { ends } else { (S::BITS * S::BITS) as u16 + mv.twin }
    }

    #[inline(always)]
    fn unpack(&self, rules: &DraughtsRules<S>, packed: u16) -> Option<DraughtsMove<S>> {
        let mut found = None;
        self.generate(
            rules,
            #[inline(always)]
            |mv| {
                if Self::pack(mv) == packed {
                    found = Some(mv);
                }
            },
        );
        found
    }
}
