//! The engine as training uses it: plain analysis, with no manners.

use rand::{rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::{
    engine::{Analysis, Options, Player, Request},
    rules::{Game, Move},
    search::{Limits, Signals},
};

pub(super) struct Tutor {
    options: Options,
    player: Player,
}

impl Tutor {
    pub fn new(options: Options) -> Self {
        Self { options, player: Player::default() }
    }

    /// The best line among `moves`, or among all if there are none.
    pub fn analyse(&mut self, game: &Game, moves: &[Move], nodes: u64) -> Analysis {
        self.lines(game, moves, &Limits::nodes(nodes), 1)
    }

    /// One of the `choices` moves that are best at first sight.
    pub fn plausible_move(
        &mut self,
        game: &Game,
        choices: usize,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Option<Move> {
        self.lines(game, &[], &Limits::depth(1), choices).lines.choose(rng)?.moves.first().cloned()
    }

    fn lines(&mut self, game: &Game, moves: &[Move], limits: &Limits, lines: usize) -> Analysis {
        let signals = Signals::new(limits);
        let request = Request { moves, lines, ..Request::new(game, limits, &self.options, &signals) };
        self.player.analyst(game.variant(), game.settings(), &self.options).analyse(&request)
    }
}
