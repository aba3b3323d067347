//! The evaluation that needs no training: a few counts for each side, and a row of weights for each
//! kind of game.

use crate::{
    eval::{Knowledge, Term},
    rules::{
        Color, Position,
        draughts::{Bits, Direction, DraughtsPosition, DraughtsRules, Goal, Kings, Size},
    },
};

const TERMS: usize = 13;
const NAMES: [&str; TERMS] = [
    "men",
    "kings",
    "first king",
    "advancement",
    "outposts",
    "runaways",
    "centre",
    "back row",
    "support",
    "mobility",
    "safe steps",
    "threats",
    "balance",
];
/// Men and kings.
const MATERIAL_TERMS: usize = 2;
/// The rows before the far one in which a man is an outpost, or a runaway if nothing can stop it.
const LAST_ROWS: usize = 3;

/// What one of each term is worth on a full board, and on an empty one, in the order of `NAMES`.
type Weights = [[i32; TERMS]; 2];

#[rustfmt::skip]
const FLYING_KINGS: Weights = [
    [ 100, 200,  60, -2,   2, 120,  3,  10,   1,  1,  1,  15, -2],
    [ 110, 160, 130,  5,   8,  50,  1,   3,   4,  1,  6,   5, -4],
];
#[rustfmt::skip]
const SHORT_KINGS: Weights = [
    [ 100, 130,  20, -1,   2,  20,  4,  14,   3,  0,  3,  10, -1],
    [ 120, 170,  15,  3,   2,  10,  4,   0,   0,  1,  2,   5,  0],
];
/// In the losing games, men are no burden until late, and what counts then is a store of safe moves.
#[rustfmt::skip]
const LOSING: Weights = [
    [   0, -90, -70, -5, -20,   0,  8,   0, -10, -8,  2, -20,  3],
    [ -70, -10,  90,  4,   0,   0,  5, -10,  32, 12, 22,   0, -8],
];

#[derive(Clone)]
pub(super) struct Handmade<S: Size> {
    weights: Weights,
    /// What a man and a king are worth, if nothing else counts.
    material_alone: Option<[i32; MATERIAL_TERMS]>,
    /// For each side and each bit, the squares whose distance from that side's back row has the bit set.
    row_bits: [[S::Bits; 4]; 2],
    last_rows: [S::Bits; 2],
    centre: S::Bits,
    left_half: S::Bits,
}

impl<S: Size> Handmade<S> {
    pub fn new(rules: &DraughtsRules<S>, knowledge: Knowledge) -> Self {
        let such_that = |holds: &dyn Fn(usize, usize) -> bool| {
            S::Bits::collect(S::BOARD.squares().filter(|&square| {
                let (column, row) = S::place(square);
                holds(column, row)
            }))
        };
        let rows = |color, holds: &dyn Fn(usize) -> bool| {
            such_that(&|_, row| holds(if color == Color::White { row } else { S::SIDE - 1 - row }))
        };
        let (weights, material) = match (rules.dialect.goal, rules.dialect.kings) {
            (Goal::Lose, _) => (LOSING, [-100, -100]),
            (Goal::Win, Kings::Flying) => (FLYING_KINGS, [100, 300]),
            (Goal::Win, Kings::Short) => (SHORT_KINGS, [100, 140]),
        };
        let inner = 2..S::SIDE - 2;
        Self {
            weights,
            material_alone: (knowledge == Knowledge::Material).then_some(material),
            row_bits: Color::BOTH.map(|color| [1, 2, 4, 8].map(|bit| rows(color, &|row| row & bit != 0))),
            last_rows: Color::BOTH.map(|color| rows(color, &|row| row + 1 + LAST_ROWS >= S::SIDE)),
            centre: such_that(&|column, row| inner.contains(&column) && inner.contains(&row)),
            left_half: such_that(&|column, _| column < S::PER_ROW),
        }
    }

    #[inline(always)]
    pub fn score(&self, position: &DraughtsPosition<S>, rules: &DraughtsRules<S>) -> i32 {
        if let Some([man, king]) = self.material_alone {
            let lead = |kind| (position.ours & kind).count() as i32 - (position.theirs & kind).count() as i32;
            return man * lead(!position.kings) + king * lead(position.kings);
        }
        let white = self.counts(&position.with_turn(Color::White), rules);
        let black = self.counts(&position.with_turn(Color::Black), rules);
        let mut full = 0;
        let mut empty = 0;
        for term in 0..TERMS {
            let lead = white[term] as i32 - black[term] as i32;
            full += self.weights[0][term] * lead;
            empty += self.weights[1][term] * lead;
        }
        blend(position, full, empty) * position.turn().sign()
    }

    /// The parts of the score. What rounding leaves over goes to the first, so that they add up to the score.
    pub fn terms(&self, position: &DraughtsPosition<S>, rules: &DraughtsRules<S>) -> Vec<Term> {
        let counts = Color::BOTH.map(|color| self.counts(&position.with_turn(color), rules));
        let worth = |term: usize, count: i32| match self.material_alone {
            Some(material) => material[term] * count,
            None => blend(position, self.weights[0][term] * count, self.weights[1][term] * count),
        };
        let shown = if self.material_alone.is_some() { MATERIAL_TERMS } else { TERMS };
        let term =
            |term| Term { name: NAMES[term], worth: counts.map(|counts| worth(term, counts[term] as i32)) };
        let mut terms: Vec<Term> = (0..shown).map(term).collect();
        let lead: i32 = terms.iter().map(|term| term.worth[0] - term.worth[1]).sum();
        terms[0].worth[0] += self.score(&position.with_turn(Color::White), rules) - lead;
        terms
    }

    /// How many of each term the side to move has, in the order of `NAMES`.
    #[inline(always)]
    fn counts(&self, position: &DraughtsPosition<S>, rules: &DraughtsRules<S>) -> [u32; TERMS] {
        let us = position.turn();
        let men = position.men(us);
        let kings = position.ours & position.kings;
        let [ones, twos, fours, eights] = self.row_bits[us.index()];
        let [left, right] = Direction::forward(us);
        let [safe_left, safe_right] = position.safe_steps(rules);
        let outposts = men & self.last_rows[us.index()];
        [
            men.count(),
            kings.count(),
            kings.any().into(),
            (men & ones).count()
                + 2 * (men & twos).count()
                + 4 * (men & fours).count()
                + 8 * (men & eights).count(),
            outposts.count(),
            if outposts.any() { (outposts & !guarded(position)).count() } else { 0 },
            (position.ours & self.centre).count(),
            (men & S::FAR_ROWS[(!us).index()] & !S::LONG_DIAGONAL).count(),
            (S::step(men, left) & men).count() + (S::step(men, right) & men).count(),
            position.count_steps(rules),
            safe_left.count() + safe_right.count(),
            position.prey_of_men(rules).count(),
            (men & self.left_half).count().abs_diff((men & !self.left_half).count()),
        ]
    }
}

/// The squares that lie ahead of the opponent's pieces, as far as `LAST_ROWS`.
#[inline(always)]
fn guarded<S: Size>(position: &DraughtsPosition<S>) -> S::Bits {
    let [left, right] = Direction::forward(!position.turn());
    let mut reach = position.theirs;
    for _ in 0..LAST_ROWS {
        reach = reach | (S::step(reach, left) | S::step(reach, right)) & S::BOARD;
    }
    reach
}

/// Weighs the scores for a full board and an empty one by how many pieces are left.
#[inline(always)]
fn blend<S: Size>(position: &DraughtsPosition<S>, full: i32, empty: i32) -> i32 {
    let left = position.occupied().count() as i32;
    let all = 2 * S::MEN as i32;
    (full * left + empty * (all - left)) / all
}
