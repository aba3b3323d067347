//! Openings whose score lies within a band: level ones for a fair match, or sharp ones for fewer draws.

use std::{collections::HashSet, ops::RangeInclusive};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use ugolki_core::{
    engine::Options,
    rules::{Game, Settings, Variant},
    search::Score,
};

use super::tutor::Tutor;

/// Each move is one of this many best at first sight.
const PLAUSIBLE_MOVES: usize = 10;
/// A search this short sorts out most candidates.
const FIRST_LOOK: u64 = 1000;
/// After this many candidates in a row that do not fit, the band is taken to be out of reach.
const PATIENCE: usize = 2000;

/// Gives openings until it finds no more.
pub struct Book {
    start: Game,
    plies: usize,
    /// For either side.
    lead: RangeInclusive<i32>,
    nodes: u64,
    seen: HashSet<String>,
    tutor: Tutor,
    rng: Xoshiro256PlusPlus,
}

impl Book {
    pub fn new(
        (variant, settings): (Variant, Settings),
        plies: usize,
        lead: RangeInclusive<i32>,
        nodes: u64,
        seed: u64,
    ) -> Self {
        let mut options = Options::default();
        // Tables are on one machine and not on another.
        options.evaluation.tables = false;
        let start = Game::new(variant, settings);
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self { start, plies, lead, nodes, seen: HashSet::new(), tutor: Tutor::new(options), rng }
    }

    fn candidate(&mut self) -> Option<Game> {
        let mut game = self.start.clone();
        for _ in 0..self.plies {
            game.play(self.tutor.plausible_moves(&game, PLAUSIBLE_MOVES, i32::MAX).choose(&mut self.rng)?)
                .ok()?;
        }
        let is_open = game.outcome().is_none() && !game.is_mirrored() && self.seen.insert(game.fen());
        let nodes = [FIRST_LOOK.min(self.nodes), self.nodes];
        let fits = |nodes: u64| {
            let lines = self.tutor.analyse(&game, &[], nodes).lines;
            matches!(lines.first().map(|line| line.score), Some(Score::Cp(cp)) if self.lead.contains(&cp.abs()))
        };
        (is_open && nodes.into_iter().all(fits)).then_some(game)
    }
}

impl Iterator for Book {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        (0..PATIENCE).find_map(|_| self.candidate())
    }
}
