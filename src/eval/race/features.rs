//! A race as the net sees it. Black's view is the board turned half round.

use crate::{
    eval::net::Shape,
    rules::{
        Color, Position,
        race::{Bits, Geometry, Planes, RacePosition, RaceRules, SquareIndex},
    },
};

/// Up to this many moves before the home deadline each count has its own context; then two share one.
const EXACT_MOVES: u32 = 12;
const CONTEXTS: u32 = 28;
/// Where each side can land after one forward jump, after two, and after more.
const HINT_PLANES: usize = 6;

pub(super) fn shape<G: Geometry>() -> Shape {
    Shape { features: 2 * G::CELLS + 2 * CONTEXTS as usize, hints: HINT_PLANES * G::CELLS }
}

#[inline(always)]
fn seen<G: Geometry>(view: Color, square: SquareIndex) -> usize {
    if view == Color::White { G::cell(square) } else { G::CELLS - 1 - G::cell(square) }
}

#[inline(always)]
pub(super) fn man<G: Geometry>(view: Color, owner: Color, square: SquareIndex) -> usize {
    usize::from(owner != view) * G::CELLS + seen::<G>(view, square)
}

pub(super) fn men<G: Geometry>(position: &RacePosition<G>, view: Color) -> impl Iterator<Item = usize> {
    Color::BOTH
        .into_iter()
        .flat_map(move |owner| position.men(owner).squares().map(move |square| man::<G>(view, owner, square)))
}

/// The view's colour, and the moves that it has left before the home deadline.
#[inline(always)]
pub(super) fn context<G: Geometry>(position: &RacePosition<G>, rules: &RaceRules<G>, view: Color) -> usize {
    let moves = (rules.home_ply.saturating_sub(position.ply) + u32::from(view == Color::Black)) / 2;
    let bucket = moves.min((moves + EXACT_MOVES) / 2).min(CONTEXTS - 1);
    2 * G::CELLS + 2 * bucket as usize + view.index()
}

#[inline(always)]
pub(super) fn for_each_hint<G: Geometry>(position: &RacePosition<G>, mut visit: impl FnMut(usize)) {
    let (mover, jumps) = (position.turn(), position.jumps());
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
