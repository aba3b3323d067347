//! Plays the engine against itself, with enough chance in the games to show the net a wide world.

use std::time::Instant;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::Episode;
use crate::{
    engine::{Analysis, Options, Player, Turn},
    eval::MOVE,
    rules::{Color, Game, Move, Square},
    search::{Limits, Score, Signals},
};

/// A game opens with up to this many plies of chance.
const LONGEST_OPENING: usize = 12;
/// The share of later moves that are left to chance.
const WANDERING: f64 = 0.04;
/// A chance move is one of this many best at first sight, except for a share that are any move at all.
const PLAUSIBLE_MOVES: usize = 7;
const WILD_SHARE: f64 = 0.2;
/// The share of games in which one side never moves one of its men from home.
const SITTING_SHARE: f64 = 0.03;
/// A game ends after this many proven scores, or this many plies.
const PROVEN_PLIES: usize = 8;
const LONGEST_GAME: usize = 300;
/// What a proven win counts for in a game that has no margin of victory.
const PLAIN_WIN: i32 = 6 * MOVE;

pub(crate) struct SelfPlay {
    options: Options,
    /// The same, but for the best few lines.
    wide_options: Options,
    player: Player,
    nodes: u64,
    rng: Xoshiro256PlusPlus,
}

impl SelfPlay {
    pub fn new(mut options: Options, nodes: u64, seed: u64) -> Self {
        options.sporting = false;
        let mut wide_options = options.clone();
        wide_options.lines = PLAUSIBLE_MOVES;
        let player = Player::new(options.variant, options.settings, &options);
        Self { options, wide_options, player, nodes, rng: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    pub fn play(&mut self) -> Episode {
        let mut game = Game::new(self.options.variant, self.options.settings);
        let mut episode =
            Episode { variant: game.variant().to_string(), moves: vec![], scores: vec![], breaks: vec![] };
        let opening = self.rng.random_range(2..=LONGEST_OPENING);
        let sitter = if self.rng.random_bool(SITTING_SHARE) { self.pick_man_at_home(&game) } else { None };
        let mut proven = 0;
        while game.outcome().is_none() && proven < PROVEN_PLIES && episode.moves.len() < LONGEST_GAME {
            let ply = episode.moves.len();
            let analysis = self.think(&game, &Limits::nodes(self.nodes), false);
            let (Some(best), Some(line)) = (analysis.best_move(), analysis.lines.first()) else { break };
            let wanders = ply < opening || self.rng.random_bool(WANDERING);
            let mut mv = if wanders { self.chance_move(&game) } else { None }.unwrap_or_else(|| best.clone());
            if let Some((_, square)) =
                sitter.as_ref().filter(|(color, square)| *color == game.turn() && mv.start() == *square)
            {
                mv = self.best_sparing(&game, *square).unwrap_or(mv);
            }
            let is_proven = !matches!(line.score, Score::Cp(_));
            proven += usize::from(is_proven);
            if is_proven || mv != *best {
                episode.breaks.push(ply);
            }
            episode.scores.push(self.worth(&game, line.score));
            if game.play(mv.as_str()).is_err() {
                break;
            }
            episode.moves.push(mv.to_string());
        }
        episode
    }

    fn think(&mut self, game: &Game, limits: &Limits, wide: bool) -> Analysis {
        let (options, signals) =
            (if wide { &self.wide_options } else { &self.options }, &Signals::new(limits));
        self.player.think(&Turn {
            game,
            limits,
            options,
            signals,
            began: Instant::now(),
            pool: None,
            report: None,
        })
    }

    /// A proven result counts by its margin, which is what ties the net's scores to moves of the race.
    fn worth(&self, game: &Game, score: Score) -> i32 {
        let lead = || self.player.lead(game);
        match score {
            Score::Cp(cp) => cp,
            Score::Win(_) => lead().map_or(PLAIN_WIN, |lead| lead.max(MOVE)),
            Score::Loss(_) => lead().map_or(-PLAIN_WIN, |lead| lead.min(-MOVE)),
        }
    }

    fn chance_move(&mut self, game: &Game) -> Option<Move> {
        if self.rng.random_bool(WILD_SHARE) {
            return game.legal_moves().choose(&mut self.rng).cloned();
        }
        self.think(game, &Limits::depth(1), true).lines.choose(&mut self.rng)?.moves.first().cloned()
    }

    fn pick_man_at_home(&mut self, game: &Game) -> Option<(Color, Square)> {
        let homes: Vec<_> =
            game.board().cells.into_iter().filter_map(|cell| Some((cell.home?, cell.square))).collect();
        homes.choose(&mut self.rng).cloned()
    }

    fn best_sparing(&mut self, game: &Game, square: Square) -> Option<Move> {
        let others = game.legal_moves().into_iter().filter(|mv| mv.start() != square);
        let limits =
            Limits { search_moves: others.map(|mv| mv.to_string()).collect(), ..Limits::nodes(self.nodes) };
        self.think(game, &limits, false).best_move().cloned()
    }
}
