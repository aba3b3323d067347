//! Counts the moves of a race as a player would, with each side alone on the board.

use super::{distance::RaceDistance, solitaire::Solitaire, standstill::Standstill};
use crate::rules::{
    Color, Game, Move, Notation, Position, TypedGame, Visitor,
    draughts::{DraughtsRules, Size},
    race::{Bits, Geometry, RacePosition, RaceRules},
};

/// The effort of a beam search that takes a fifth of a millisecond, and of one that takes a few milliseconds.
const ROUGH: usize = 1500;
const CAREFUL: usize = 40_000;

/// What can be counted in the present position of a race, whatever its board.
pub trait RaceCount {
    /// The moves in which a side would fill its target.
    fn moves_needed(&self, color: Color) -> Option<u32>;

    /// Roughly the score by which the side to move would win.
    fn lead(&self) -> Option<i32>;

    /// For how many plies neither side has got any further.
    fn standstill(&self) -> u32;

    /// Those of `moves` that leave the mover's race shortest. If the deadline presses, its men at home
    /// come first.
    fn quickest_moves(&self, moves: &[Move]) -> Vec<Move>;
}

/// The counts for a game's present position, or `None` if the game is no race.
pub fn count(game: &Game) -> Option<Box<dyn RaceCount + '_>> {
    game.variant().visit(game.settings(), CountOf(game))
}

struct CountOf<'a>(&'a Game);

impl<'a> Visitor for CountOf<'a> {
    type Output = Option<Box<dyn RaceCount + 'a>>;

    fn race<G: Geometry>(self, rules: RaceRules<G>) -> Self::Output {
        Some(Box::new(TypedCount { game: self.0.typed()?, distance: RaceDistance::new(&rules) }))
    }

    fn draughts<S: Size>(self, _: DraughtsRules<S>) -> Self::Output {
        None
    }
}

struct TypedCount<'a, G: Geometry> {
    game: &'a TypedGame<RacePosition<G>>,
    distance: RaceDistance<G>,
}

impl<G: Geometry> TypedCount<'_, G> {
    fn solitaire(&self) -> Solitaire<'_, G> {
        Solitaire { rules: &self.game.rules, distance: &self.distance }
    }
}

impl<G: Geometry> RaceCount for TypedCount<'_, G> {
    fn moves_needed(&self, color: Color) -> Option<u32> {
        self.solitaire().length(&self.game.now, color, CAREFUL)
    }

    fn lead(&self) -> Option<i32> {
        let solitaire = self.solitaire();
        let us = self.game.now.turn();
        let length = |color| solitaire.length(&self.game.now, color, ROUGH);
        Some(solitaire.lead(us, length(us)?, length(!us)?))
    }

    fn standstill(&self) -> u32 {
        Standstill::of(&self.game.past, &self.distance).plies() as u32
    }

    fn quickest_moves(&self, moves: &[Move]) -> Vec<Move> {
        let TypedGame { now, rules, .. } = self.game;
        let mut moves: Vec<_> = moves.iter().filter_map(|mv| self.game.find(mv)).collect();
        let home = rules.home(now.turn());
        if self.distance.is_pressed(now, now.turn()) && moves.iter().any(|mv| home.has(mv.from)) {
            moves.retain(|mv| home.has(mv.from));
        }
        let quickest = self.solitaire().quickest_moves(now, &moves, ROUGH).unwrap_or_default();
        quickest.into_iter().map(|mv| now.describe(rules, mv)).collect()
    }
}
