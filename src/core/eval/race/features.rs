//! A race as the net sees it. Black's perspective is the board turned half round.
//!
//! There are three kinds of input:
//! - The *tracked* features are the men and the house rules. The accumulator keeps their sum from move to move.
//! - A side's *context* is one feature for its colour and the moves left before the home deadline. It changes
//!   with the ply, and so is added only when a position is scored.
//! - The *hints* are the squares that forward jumps can reach. They are found afresh for each position.

use crate::{
    eval::net::Shape,
    rules::{
        Color, Finish, Position,
        race::{Bits, Ending, Geometry, Planes, RacePosition, RaceRules, SquareIndex},
    },
};

/// Up to this many moves before the home deadline each count has its own context; then two share one.
const EXACT_MOVES: u32 = 12;
const CONTEXTS: u32 = 28;
/// Where each side can land after one forward jump, after two, and after three.
const HINT_PLANES: usize = 6;
/// The features of the house rules, which follow the contexts in Corners. There is one for each colour and each
/// finish but the usual one, and one for having no deadline.
pub(crate) const RULE_FEATURES: usize = 5;

pub(super) fn shape<G: Geometry>() -> Shape {
    let rules = if G::ENDING == Ending::Corners { RULE_FEATURES } else { 0 };
    Shape { features: first_rule::<G>() + rules, hints: HINT_PLANES * G::CELLS }
}

fn first_rule<G: Geometry>() -> usize {
    2 * G::CELLS + 2 * CONTEXTS as usize
}

/// A square's cell as `perspective` sees it.
#[inline(always)]
fn seen<G: Geometry>(perspective: Color, square: SquareIndex) -> usize {
    if perspective == Color::White { G::cell(square) } else { G::CELLS - 1 - G::cell(square) }
}

#[inline(always)]
pub(super) fn man<G: Geometry>(perspective: Color, owner: Color, square: SquareIndex) -> usize {
    usize::from(owner != perspective) * G::CELLS + seen::<G>(perspective, square)
}

/// All that the accumulator sums: the men, and the house rules.
pub(super) fn tracked<G: Geometry>(
    position: &RacePosition<G>,
    rules: &RaceRules<G>,
    perspective: Color,
) -> Vec<usize> {
    let mut features = Vec::new();
    for owner in Color::BOTH {
        features.extend(position.men(owner).squares().map(|square| man::<G>(perspective, owner, square)));
    }
    if G::ENDING == Ending::Corners {
        match rules.finish() {
            Finish::LastReply => {}
            Finish::First => features.push(first_rule::<G>() + perspective.index()),
            Finish::Filled => features.push(first_rule::<G>() + 2 + perspective.index()),
        }
        if !rules.has_deadline() {
            features.push(first_rule::<G>() + RULE_FEATURES - 1);
        }
    }
    features
}

/// The perspective's colour, and the moves that it has left before the home deadline.
#[inline(always)]
pub(super) fn context<G: Geometry>(
    position: &RacePosition<G>,
    rules: &RaceRules<G>,
    perspective: Color,
) -> usize {
    let moves = position.moves_to_deadline(rules, perspective);
    let bucket = moves.min((moves + EXACT_MOVES) / 2).min(CONTEXTS - 1);
    2 * G::CELLS + 2 * bucket as usize + perspective.index()
}

/// Visits the index of each hint: a square on which a side can land after one, two or three forward jumps. The
/// mover's hints come first, and all squares are as the mover sees them.
#[inline(always)]
pub(super) fn for_each_hint<G: Geometry>(position: &RacePosition<G>, mut visit: impl FnMut(usize)) {
    let mover = position.turn();
    let jumps = position.jumps();
    for (side, color) in [mover, !mover].into_iter().enumerate() {
        let mut landings = position.men(color);
        for hop in 0..HINT_PLANES / 2 {
            landings = jumps.hop_forwards(landings, color == Color::White);
            landings.for_each_square(
                #[inline(always)]
                |square| visit((side * HINT_PLANES / 2 + hop) * G::CELLS + seen::<G>(mover, square)),
            );
        }
    }
}
