//! The evaluation that needs no training: a few counts for each side, and a row of weights for each
//! kind of game.

use super::MAN;
use crate::{
    eval::Term,
    rules::{
        Color, Position,
        draughts::{Bits, Direction, DraughtsPosition, DraughtsRules, Goal, Kings, Size},
    },
};

const TERMS: usize = 10;
const NAMES: [&str; TERMS] = [
    "men",
    "kings",
    "first king",
    "advancement",
    "outposts",
    "centre",
    "back row",
    "support",
    "mobility",
    "balance",
];

/// What one of each term is worth, in the order of `NAMES`.
type Weights = [i32; TERMS];

const FLYING_KINGS: Weights = [MAN, 220, 80, 1, 8, 4, 10, 2, 2, -2];
const SHORT_KINGS: Weights = [MAN, 135, 15, 1, 4, 4, 12, 2, 2, -1];
/// In the losing games, more men mean more waiting moves, and the side that runs out of them is made
/// to capture.
const LOSING: Weights = [30, 0, 0, -2, 0, 0, 0, 0, 10, 0];

pub(super) struct Handmade<S: Size> {
    weights: Weights,
    /// By side: the squares whose distance from its back row has each bit set.
    row_bits: [[S::Bits; 4]; 2],
    /// By side: the last rows before the far one.
    outposts: [S::Bits; 2],
    centre: S::Bits,
    left_half: S::Bits,
}

impl<S: Size> Handmade<S> {
    pub fn new(rules: &DraughtsRules<S>) -> Self {
        let such_that = |holds: &dyn Fn(usize, usize) -> bool| {
            S::Bits::collect(S::BOARD.squares().filter(|&square| {
                let (column, row) = S::place(square);
                holds(column, row)
            }))
        };
        let rows = |color, holds: &dyn Fn(usize) -> bool| {
            such_that(&|_, row| holds(if color == Color::White { row } else { S::SIDE - 1 - row }))
        };
        let inner = 2..S::SIDE - 2;
        Self {
            weights: match (rules.dialect.goal, rules.dialect.kings) {
                (Goal::Lose, _) => LOSING,
                (Goal::Win, Kings::Flying) => FLYING_KINGS,
                (Goal::Win, Kings::Short) => SHORT_KINGS,
            },
            row_bits: Color::BOTH.map(|color| [1, 2, 4, 8].map(|bit| rows(color, &|row| row & bit != 0))),
            outposts: Color::BOTH.map(|color| rows(color, &|row| row + 3 >= S::SIDE)),
            centre: such_that(&|column, row| inner.contains(&column) && inner.contains(&row)),
            left_half: such_that(&|column, _| column < S::PER_ROW),
        }
    }

    #[inline(always)]
    pub fn score(&self, position: &DraughtsPosition<S>, rules: &DraughtsRules<S>) -> i32 {
        let (ours, theirs) = (self.counts(position, rules), self.counts(&position.passed(), rules));
        let mut score = 0;
        for term in 0..TERMS {
            score += self.weights[term] * (ours[term] as i32 - theirs[term] as i32);
        }
        score
    }

    pub fn terms(&self, position: &DraughtsPosition<S>, rules: &DraughtsRules<S>) -> Vec<Term> {
        let counts = Color::BOTH.map(|color| {
            self.counts(&if color == position.turn() { *position } else { position.passed() }, rules)
        });
        let term = |term: usize| Term {
            name: NAMES[term],
            worth: counts.map(|counts| self.weights[term] * counts[term] as i32),
        };
        (0..TERMS).filter(|&term| self.weights[term] != 0).map(term).collect()
    }

    /// For the side to move.
    #[inline(always)]
    fn counts(&self, position: &DraughtsPosition<S>, rules: &DraughtsRules<S>) -> [u32; TERMS] {
        let us = position.turn();
        let (men, kings) = (position.men(us), position.ours & position.kings);
        let [ones, twos, fours, eights] = self.row_bits[us.index()];
        let [left, right] = Direction::forward(us);
        [
            men.count(),
            kings.count(),
            kings.any().into(),
            (men & ones).count()
                + 2 * (men & twos).count()
                + 4 * (men & fours).count()
                + 8 * (men & eights).count(),
            (men & self.outposts[us.index()]).count(),
            (position.ours & self.centre).count(),
            (men & S::FAR_ROWS[(!us).index()] & !S::LONG_DIAGONAL).count(),
            (S::step(men, left) & men).count() + (S::step(men, right) & men).count(),
            position.count_steps(rules),
            (men & self.left_half).count().abs_diff((men & !self.left_half).count()),
        ]
    }
}
