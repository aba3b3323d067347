//! Finds a book's positions by their hash keys. If that went by way of FENs, a large book would take
//! minutes to link.

use std::collections::HashMap;

use super::Reflection;
use crate::rules::{
    Game, Notation, Position, Visitor,
    draughts::{DraughtsPosition, DraughtsRules, Size},
    race::{Bits, Geometry, RacePosition, RaceRules, SquareIndex},
};

/// Positions under one set of rules, numbered in the order in which they came.
pub(super) trait Index: Send + Sync {
    /// Adds a position. It replaces an earlier one that is the same, or is its reflection.
    fn push(&mut self, game: &Game);

    fn find(&self, game: &Game) -> Option<usize>;

    /// An edge for each legal move of a position, in the order of [`Game::legal_moves`]. `listed` are the
    /// moves that the search gave. A position that has been replaced has no edges.
    fn edges(&self, id: usize, listed: &[&str]) -> Vec<Edge>;
}

/// Where a legal move leads.
pub(super) struct Edge {
    /// Which of the listed moves it is.
    pub line: Option<usize>,
    /// The position after it, if the book has that.
    pub child: Option<usize>,
}

pub(super) fn new(game: &Game, reflection: &Reflection) -> Box<dyn Index> {
    game.variant().visit(game.settings(), IndexOf(reflection))
}

type Mirror<P> = Box<dyn Fn(&P) -> Option<P> + Send + Sync>;

struct TypedIndex<P: Notation> {
    rules: P::Rules,
    mirror: Mirror<P>,
    /// The counter that a FEN gives beside the pieces and the turn: the ply, or the count towards a draw.
    count: fn(&P) -> u64,
    positions: Vec<P>,
    ids: HashMap<u64, usize>,
}

impl<P: Notation> TypedIndex<P> {
    fn boxed(rules: P::Rules, mirror: Mirror<P>, count: fn(&P) -> u64) -> Box<dyn Index> {
        Box::new(Self { rules, mirror, count, positions: Vec::new(), ids: HashMap::new() })
    }

    fn key(&self, position: &P) -> u64 {
        position.key(&self.rules) ^ (self.count)(position).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }

    fn id(&self, position: &P) -> Option<usize> {
        self.ids.get(&self.key(position)).copied()
    }
}

impl<P: Notation> Index for TypedIndex<P> {
    fn push(&mut self, game: &Game) {
        let position = game.typed::<P>().expect("a tree holds one variant").now;
        let id = self.positions.len();
        if let Some(image) = (self.mirror)(&position) {
            self.ids.insert(self.key(&image), id);
        }
        self.ids.insert(self.key(&position), id);
        self.positions.push(position);
    }

    /// Nothing is found after a king's move, since a repetition may then matter and no entry knows of it.
    /// That also keeps cycles out of the tree.
    fn find(&self, game: &Game) -> Option<usize> {
        if game.plies() > 0 && game.reversible_plies() > 0 {
            return None;
        }
        self.id(&game.typed::<P>()?.now)
    }

    fn edges(&self, id: usize, listed: &[&str]) -> Vec<Edge> {
        let position = &self.positions[id];
        if self.id(position) != Some(id) {
            return Vec::new();
        }
        let listed: Vec<_> = listed.iter().map(|text| position.read_move(&self.rules, text).ok()).collect();
        let mut moves = position.legal_moves(&self.rules);
        moves.sort_by_cached_key(|&mv| P::place_in_list(mv));
        let edge = |mv: P::Move| {
            let next = position.play(mv);
            let child = if next.reversible_plies() == 0 { self.id(&next) } else { None };
            Edge { line: listed.iter().position(|&first| first == Some(mv)), child }
        };
        moves.into_iter().map(edge).collect()
    }
}

/// Makes the index for a variant's own type of position.
struct IndexOf<'a>(&'a Reflection);

impl Visitor for IndexOf<'_> {
    type Output = Box<dyn Index>;

    fn race<G: Geometry>(self, rules: RaceRules<G>) -> Self::Output {
        let by_name: HashMap<String, SquareIndex> =
            G::BOARD.squares().map(|index| (G::name(index), index)).collect();
        let mut images = Vec::new();
        for (square, image) in self.0.pairs() {
            images.resize(G::SQUARES, 0);
            images[usize::from(by_name[square.name()])] = by_name[image.name()];
        }
        let mirror = move |position: &RacePosition<G>| {
            if images.is_empty() {
                return None;
            }
            let image =
                |men: G::Bits| G::Bits::collect(men.squares().map(|index| images[usize::from(index)]));
            Some(RacePosition {
                ours: image(position.ours),
                theirs: image(position.theirs),
                ply: position.ply,
            })
        };
        TypedIndex::boxed(rules, Box::new(mirror), |position| position.ply.into())
    }

    fn draughts<S: Size>(self, rules: DraughtsRules<S>) -> Self::Output {
        let count = |position: &DraughtsPosition<S>| position.reversible_plies() as u64;
        TypedIndex::boxed(rules, Box::new(|_| None), count)
    }
}
