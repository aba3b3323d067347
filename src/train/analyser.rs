//! The engine as training uses it: it only analyses, with no book, level or variety.

use ugolki_core::{
    engine::{Analysis, Options, Player, SearchRequest},
    rules::{Game, Move},
    search::{Limits, Signals},
};

pub(super) struct Analyser {
    options: Options,
    player: Player,
}

impl Analyser {
    pub fn new(options: Options) -> Self {
        Self { options, player: Player::default() }
    }

    /// The best line among `moves`, or among all if there are none.
    pub fn analyse(&mut self, game: &Game, moves: &[Move], nodes: u64) -> Analysis {
        self.lines(game, moves, &Limits::nodes(nodes), 1)
    }

    /// The `choices` moves that are best at first sight, less those that are over `loss` worse than the best.
    pub fn plausible_moves(&mut self, game: &Game, choices: usize, loss: i32) -> Vec<Move> {
        let lines = self.lines(game, &[], &Limits::depth(1), choices).lines;
        let best = lines.first().map_or(0, |line| line.score.rank());
        let plausible = lines.iter().filter(|line| best - line.score.rank() <= loss);
        plausible.filter_map(|line| line.moves.first().cloned()).collect()
    }

    fn lines(&mut self, game: &Game, moves: &[Move], limits: &Limits, lines: usize) -> Analysis {
        let signals = Signals::new(limits);
        let request =
            SearchRequest { moves, lines, ..SearchRequest::new(game, limits, &self.options, &signals) };
        self.player.analyst(game.variant(), game.settings(), &self.options).analyse(&request)
    }
}
