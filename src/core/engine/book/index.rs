//! Finds a book's positions in their concrete type. By way of FENs, a large book would take minutes to link.

use std::collections::HashMap;

use super::Reflection;
use crate::rules::{
    Game, Notation, Position, Visitor,
    draughts::{DraughtsPosition, DraughtsRules, Size},
    race::{Bits, Geometry, RacePosition, RaceRules, SquareIndex},
};

/// Positions under one set of rules, numbered in the order in which they came.
pub(super) trait Index: Send + Sync {
    /// It takes the place of an earlier one that is the same, or is its reflection.
    fn push(&mut self, game: &Game);

    fn find(&self, game: &Game) -> Option<usize>;

    /// Each legal move of a position, in the order of [`Game::legal_moves`]; none if another has taken its place.
    fn exits(&self, place: usize, listed: &[&str]) -> Vec<Exit>;
}

pub(super) struct Exit {
    /// Which of the listed moves it is.
    pub line: Option<usize>,
    pub child: Option<usize>,
}

pub(super) fn new(game: &Game, reflection: &Reflection) -> Box<dyn Index> {
    game.variant().visit(game.settings(), IndexOf(reflection))
}

type Mirror<P> = Box<dyn Fn(&P) -> Option<P> + Send + Sync>;

struct Typed<P: Notation> {
    rules: P::Rules,
    mirror: Mirror<P>,
    /// What a FEN tells beside the pieces and the turn.
    count: fn(&P) -> u64,
    positions: Vec<P>,
    places: HashMap<u64, usize>,
}

impl<P: Notation> Typed<P> {
    fn boxed(rules: P::Rules, mirror: Mirror<P>, count: fn(&P) -> u64) -> Box<dyn Index> {
        Box::new(Self { rules, mirror, count, positions: Vec::new(), places: HashMap::new() })
    }

    fn key(&self, position: &P) -> u64 {
        position.key(&self.rules) ^ (self.count)(position).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }

    fn place(&self, position: &P) -> Option<usize> {
        self.places.get(&self.key(position)).copied()
    }
}

impl<P: Notation> Index for Typed<P> {
    fn push(&mut self, game: &Game) {
        let position = game.typed::<P>().expect("a tree holds one variant").now;
        for either in (self.mirror)(&position).into_iter().chain([position]) {
            self.places.insert(self.key(&either), self.positions.len());
        }
        self.positions.push(position);
    }

    /// After a king's move, a repetition may matter, of which no entry knows. That also keeps cycles out.
    fn find(&self, game: &Game) -> Option<usize> {
        if game.plies() > 0 && game.reversible_plies() > 0 {
            return None;
        }
        self.place(&game.typed::<P>()?.now)
    }

    fn exits(&self, place: usize, listed: &[&str]) -> Vec<Exit> {
        let position = &self.positions[place];
        if self.place(position) != Some(place) {
            return Vec::new();
        }
        let listed: Vec<_> = listed.iter().map(|text| position.read_move(&self.rules, text).ok()).collect();
        let mut moves = position.legal_moves(&self.rules);
        moves.sort_by_cached_key(|&mv| P::place_in_list(mv));
        let exit = |mv: P::Move| {
            let next = position.play(mv);
            let child = if next.reversible_plies() == 0 { self.place(&next) } else { None };
            Exit { line: listed.iter().position(|&first| first == Some(mv)), child }
        };
        moves.into_iter().map(exit).collect()
    }
}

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
        Typed::boxed(rules, Box::new(mirror), |position| position.ply.into())
    }

    fn draughts<S: Size>(self, rules: DraughtsRules<S>) -> Self::Output {
        let count = |position: &DraughtsPosition<S>| position.reversible_plies() as u64;
        Typed::boxed(rules, Box::new(|_| None), count)
    }
}
