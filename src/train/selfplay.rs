//! Plays the engine against itself, with enough random moves to show the net many kinds of position.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use ugolki_core::{
    engine::Options,
    eval::{MOVE, race},
    rules::{Game, Move, Variant},
    search::Score,
};

use super::{analyser::Analyser, episode::Episode, scenario::Scenario};

/// The share of moves after the opening that are chosen at random.
const RANDOM_MOVE_SHARE: f64 = 0.04;
/// A random move is usually one of this many that a search of one ply likes best.
const PLAUSIBLE_MOVES: usize = 7;
/// The share of random moves that are chosen from all the legal moves instead.
const ANY_MOVE_SHARE: f64 = 0.2;
/// In draughts one lost man decides the game, so a plausible move there costs no more than this.
const PLAUSIBLE_LOSS: i32 = 60;
/// The share of draughts games that stop early once they become a shuffle of kings or hopeless, since such play
/// teaches little.
const EARLY_STOP_SHARE: f64 = 0.8;
/// A game is a shuffle after this many plies in a row of kings' steps.
const SHUFFLING_PLIES: usize = 14;
/// A game is hopeless after this many plies in a row with a lead of `HOPELESS_LEAD`.
const HOPELESS_PLIES: usize = 6;
/// The least score, for either side, that counts towards `HOPELESS_PLIES`.
const HOPELESS_LEAD: i32 = 350;
/// A game stops once this many of its plies have had a proven score.
const PROVEN_PLIES: usize = 8;
/// A race stops once neither side has got any further for this many plies.
const STANDSTILL_PLIES: u32 = 16;
/// Every game stops after this many plies.
const LONGEST_GAME: usize = 300;
/// The training score of a proven win in a race whose margin cannot be counted.
const PLAIN_WIN: i32 = 6 * MOVE;
/// The training score of a proven win in draughts. It also caps every other score there, since the endgame tables
/// score far above any net.
const DRAUGHTS_WIN: i32 = 9 * MOVE;

pub struct SelfPlay {
    variant: Variant,
    analyser: Analyser,
    nodes: u64,
    rng: Xoshiro256PlusPlus,
}

impl SelfPlay {
    pub fn new(options: Options, nodes: u64, seed: u64) -> Self {
        Self {
            variant: options.variant,
            analyser: Analyser::new(options),
            nodes,
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    pub fn play(&mut self) -> Episode {
        let scenario = Scenario::random(self.variant, &mut self.rng);
        let mut game = scenario.start.clone();
        let mut episode = Episode::starting_at(&game);
        let mut proven_plies = 0;
        let may_stop_early = !self.variant.is_race() && self.rng.random_bool(EARLY_STOP_SHARE);
        while game.outcome().is_none()
            && proven_plies < PROVEN_PLIES
            && game.plies() < LONGEST_GAME
            && !stands_still(&game)
            && !(may_stop_early
                && (game.reversible_plies() >= SHUFFLING_PLIES || is_hopeless(&episode.scores)))
        {
            let analysis = self.analyser.analyse(&game, &[], self.nodes);
            let (Some(best), Some(line)) = (analysis.best_move(), analysis.lines.first()) else { break };
            let mv = self.move_to_play(&scenario, &game, best).unwrap_or_else(|| best.clone());
            let is_proven = !matches!(line.score, Score::Cp(_));
            proven_plies += usize::from(is_proven);
            if is_proven || mv != *best {
                // The rest of the game says nothing about this score, so training does not blend across the ply.
                episode.breaks.push(game.plies());
            }
            let score = training_score(&game, line.score);
            if game.play(&mv).is_err() {
                break;
            }
            episode.scores.push(score);
            episode.moves.push(mv.to_string());
        }
        episode
    }

    fn move_to_play(&mut self, scenario: &Scenario, game: &Game, best: &Move) -> Option<Move> {
        let wastes_time = scenario
            .time_waster
            .is_some_and(|(side, until)| side == game.turn() && game.move_number() <= until);
        let is_random = game.plies() < scenario.opening_plies || self.rng.random_bool(RANDOM_MOVE_SHARE);
        let mv = if wastes_time || is_random && self.rng.random_bool(ANY_MOVE_SHARE) {
            game.legal_moves().choose(&mut self.rng)?.clone()
        } else if is_random {
            let loss = if self.variant.is_race() { i32::MAX } else { PLAUSIBLE_LOSS };
            self.analyser.plausible_moves(game, PLAUSIBLE_MOVES, loss).choose(&mut self.rng)?.clone()
        } else {
            best.clone()
        };
        if scenario.frozen_man != Some((game.turn(), mv.start())) {
            return Some(mv);
        }
        let others: Vec<Move> =
            game.legal_moves().into_iter().filter(|other| other.start() != mv.start()).collect();
        self.analyser.analyse(game, &others, self.nodes).best_move().cloned()
    }
}

fn is_hopeless(scores: &[i32]) -> bool {
    scores
        .last_chunk::<HOPELESS_PLIES>()
        .is_some_and(|last| last.iter().all(|score| score.abs() >= HOPELESS_LEAD))
}

/// Whether a race has stalled. Its scores then only reflect the count of men at the move limit, and more of them
/// would teach nothing.
fn stands_still(game: &Game) -> bool {
    // The count goes through the whole game, so it is made only now and then.
    let is_time_to_check = game.plies().is_multiple_of(STANDSTILL_PLIES as usize / 2);
    let awaits_deadline =
        game.variant().has_home_rule() && game.move_number() <= game.settings().home_deadline;
    is_time_to_check
        && !awaits_deadline
        && race::count(game).is_some_and(|count| count.standstill() >= STANDSTILL_PLIES)
}

/// The score that the net is to learn. A proven race counts by its margin, which ties the net's scores to moves
/// of the race.
fn training_score(game: &Game, score: Score) -> i32 {
    let lead = || race::count(game)?.lead();
    match score {
        _ if !game.variant().is_race() => score.rank().clamp(-DRAUGHTS_WIN, DRAUGHTS_WIN),
        Score::Cp(cp) => cp,
        Score::Win(_) => lead().map_or(PLAIN_WIN, |lead| lead.max(MOVE)),
        Score::Loss(_) => lead().map_or(-PLAIN_WIN, |lead| lead.min(-MOVE)),
    }
}
