//! Draughts as the net sees it. Black's perspective is the board turned half round.

use crate::{
    eval::net::Shape,
    rules::{
        Color, Position,
        draughts::{Bits, DraughtsPosition, DraughtsRules, Size, SquareIndex},
    },
};

/// A perspective's context is its number of pieces, and which sides have kings.
const fn contexts<S: Size>() -> usize {
    4 * (S::MEN + 1)
}

/// For each side, the squares that its men can step to without being taken at once; and the mover's
/// pieces that the opponent's men threaten.
const HINT_PLANES: usize = 3;

pub(super) fn shape<S: Size>() -> Shape {
    Shape { features: 4 * S::BITS + contexts::<S>(), hints: HINT_PLANES * S::BITS }
}

/// A square as `perspective` sees it.
#[inline(always)]
fn seen<S: Size>(perspective: Color, square: SquareIndex) -> usize {
    usize::from(if perspective == Color::White { square } else { S::turned(square) })
}

/// The feature of one piece.
#[inline(always)]
pub(super) fn piece<S: Size>(perspective: Color, owner: Color, is_king: bool, square: SquareIndex) -> usize {
    (2 * usize::from(is_king) + usize::from(owner != perspective)) * S::BITS + seen::<S>(perspective, square)
}

pub(super) fn pieces<S: Size>(
    position: &DraughtsPosition<S>,
    perspective: Color,
) -> impl Iterator<Item = usize> {
    Color::BOTH.into_iter().flat_map(move |owner| {
        let squares = position.pieces(owner).squares();
        squares.map(move |square| piece::<S>(perspective, owner, position.kings.has(square), square))
    })
}

#[inline(always)]
pub(super) fn context<S: Size>(position: &DraughtsPosition<S>, perspective: Color) -> usize {
    let own = position.pieces(perspective);
    let other = position.pieces(!perspective);
    let crowned = 2 * usize::from((own & position.kings).any()) + usize::from((other & position.kings).any());
    4 * S::BITS + 4 * own.count() as usize + crowned
}

#[inline(always)]
pub(super) fn for_each_hint<S: Size>(
    position: &DraughtsPosition<S>,
    rules: &DraughtsRules<S>,
    mut visit: impl FnMut(usize),
) {
    // Each branch knows its colours, and so its directions, when it is compiled.
    let planes = match position.turn() {
        Color::White => hint_planes(position, rules, Color::White),
        Color::Black => hint_planes(position, rules, Color::Black),
    };
    for (plane, squares) in planes.into_iter().enumerate() {
        for square in squares.squares() {
            visit(plane * S::BITS + seen::<S>(position.turn(), square));
        }
    }
}

#[inline(always)]
fn hint_planes<S: Size>(
    position: &DraughtsPosition<S>,
    rules: &DraughtsRules<S>,
    mover: Color,
) -> [S::Bits; HINT_PLANES] {
    let ours = position.with_turn(mover);
    let theirs = position.with_turn(!mover);
    let [a, b] = ours.safe_steps(rules);
    let [c, d] = theirs.safe_steps(rules);
    [a | b, c | d, theirs.prey_of_men(rules)]
}
