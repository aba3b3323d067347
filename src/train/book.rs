//! Openings whose score lies within a band: level ones for a fair match, or sharp ones for fewer draws.

use std::{collections::HashSet, ops::RangeInclusive};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use ugolki_core::{engine::Options, rules::Game, search::Score};

use super::analyser::Analyser;

/// Each move is one of this many best at first sight.
const PLAUSIBLE_MOVES: usize = 10;
/// A search this short sorts out most candidates.
const SCREENING_NODES: u64 = 1000;
/// After this many candidates in a row that do not fit, the band is taken to be out of reach.
const MOST_ATTEMPTS: usize = 2000;

/// Gives openings until it finds no more.
pub struct BookGenerator {
    start: Game,
    plies: usize,
    /// The allowed size of either side's lead.
    lead: RangeInclusive<i32>,
    nodes: u64,
    seen: HashSet<String>,
    analyser: Analyser,
    rng: Xoshiro256PlusPlus,
}

impl BookGenerator {
    pub fn new(start: Game, plies: usize, lead: RangeInclusive<i32>, nodes: u64, seed: u64) -> Self {
        let mut options = Options::default();
        // Tables are on one machine and not on another.
        options.evaluation.tables = false;
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self { start, plies, lead, nodes, seen: HashSet::new(), analyser: Analyser::new(options), rng }
    }

    fn candidate(&mut self) -> Option<Game> {
        let mut game = self.start.clone();
        for _ in 0..self.plies {
            let moves = self.analyser.plausible_moves(&game, PLAUSIBLE_MOVES, i32::MAX);
            game.play(moves.choose(&mut self.rng)?).ok()?;
        }
        if game.outcome().is_some() || game.is_mirrored() || !self.seen.insert(game.fen()) {
            return None;
        }
        for nodes in [SCREENING_NODES.min(self.nodes), self.nodes] {
            let analysis = self.analyser.analyse(&game, &[], nodes);
            let Score::Cp(cp) = analysis.lines.first()?.score else { return None };
            if !self.lead.contains(&cp.abs()) {
                return None;
            }
        }
        Some(game)
    }
}

impl Iterator for BookGenerator {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        (0..MOST_ATTEMPTS).find_map(|_| self.candidate())
    }
}
