//! A race as the net sees it. Black's perspective is the board turned half round.
//!
//! There are three kinds of input:
//! - The *tracked* features are the men and the house rules. The accumulator keeps their sum from move to move.
//! - A side's *context* is one feature for its colour and the moves left before the home deadline. It changes
//!   with the ply, and so is added only when a position is scored.
//! - The *hints* are the squares that forward jumps can reach. They are found afresh for each position.

use crate::{
    eval::net::{Shape, policy_outputs},
    rules::{
        Color, Finish, Position,
        race::{Bits, Ending, Geometry, Planes, RaceMove, RacePosition, RaceRules, SquareIndex},
    },
};

/// Up to this many moves before the home deadline each count has its own context; then two share one.
const EXACT_MOVES: u32 = 12;
const CONTEXTS: u32 = 28;
/// Where each side can land after one forward jump, after two, and after three.
const HINT_PLANES: usize = 6;
/// The cells of the largest board.
const MOST_CELLS: usize = 256;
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

/// The outputs of the policy that rate a move.
#[inline(always)]
pub(super) fn outputs<G: Geometry>(mover: Color, mv: RaceMove) -> [u8; 2] {
    policy_outputs(seen::<G>(mover, mv.from), seen::<G>(mover, mv.to))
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

/// The context of the mover's perspective, and of the opponent's.
#[inline(always)]
pub(super) fn contexts<G: Geometry>(position: &RacePosition<G>, rules: &RaceRules<G>) -> [usize; 2] {
    [context(position, rules, position.turn()), context(position, rules, !position.turn())]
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

/// The hints of a position: the squares on which a side can land after one, two or three forward jumps. The mover's
/// come first, and all squares are as the mover sees them.
#[derive(Clone)]
pub(super) struct HintList {
    count: usize,
    hints: [u16; HINT_PLANES * MOST_CELLS],
}

impl Default for HintList {
    fn default() -> Self {
        Self { count: 0, hints: [0; HINT_PLANES * MOST_CELLS] }
    }
}

impl HintList {
    #[inline(always)]
    pub fn as_slice(&self) -> &[u16] {
        &self.hints[..self.count]
    }

    #[inline(always)]
    pub fn find<G: Geometry>(&mut self, position: &RacePosition<G>) {
        self.count = 0;
        self.find_for(position, position.turn(), 0);
        self.find_for(position, !position.turn(), HINT_PLANES / 2);
    }

    #[inline(always)]
    fn find_for<G: Geometry>(&mut self, position: &RacePosition<G>, color: Color, first_plane: usize) {
        let jumps = position.jumps();
        let first = jumps.hop_forwards(position.men(color), color == Color::White);
        let second = jumps.hop_forwards(first, color == Color::White);
        let third = jumps.hop_forwards(second, color == Color::White);
        self.add::<G, 6>(first, position.turn(), first_plane);
        self.add::<G, 3>(second, position.turn(), first_plane + 1);
        self.add::<G, 2>(third, position.turn(), first_plane + 2);
    }

    /// There are seldom more `landings` than `USUAL`. On a small board that many are written whether or not they are
    /// there, which costs less than a loop whose exit is mispredicted.
    #[inline(always)]
    fn add<G: Geometry, const USUAL: usize>(&mut self, mut landings: G::Bits, mover: Color, plane: usize) {
        let hint = |square| (plane * G::CELLS + seen::<G>(mover, square)) as u16;
        let mut count = self.count;
        if G::Bits::PLANES == 1 {
            let places = &mut self.hints[count..][..USUAL];
            count += USUAL.min(landings.count() as usize);
            for place in places {
                *place = hint(landings.plane(0).trailing_zeros() as SquareIndex % 64);
                landings = landings.without_first();
            }
        }
        landings.for_each_square(
            #[inline(always)]
            |square| {
                self.hints[count] = hint(square);
                count += 1;
            },
        );
        self.count = count;
    }
}
