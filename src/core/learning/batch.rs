//! Many games that move in step.

use std::{error::Error, fmt};

use rand::{
    RngExt, SeedableRng, TryRng,
    rngs::{SysRng, Xoshiro256PlusPlus},
};

use super::{Action, ActionError, Encoded, Encoding, play_action, read_action};
use crate::{engine::free_megabytes, rules::Game};

/// About what a long game's past takes.
const BYTES_OF_A_GAME: usize = 8192;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BatchError {
    BadSize(i64),
    NoMemory { size: usize, needed: u64, free: u64 },
    FinishedStart,
    WrongCount { size: usize, given: usize },
    BadAction { index: usize, cause: ActionError },
}

impl fmt::Display for BatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadSize(size) => {
                write!(f, "a batch holds from 1 to {} games, not {size}", Batch::MOST_GAMES)
            }
            Self::NoMemory { size, needed, free } => {
                write!(f, "a batch of {size} games needs {needed} MB, and {free} MB are free")
            }
            Self::FinishedStart => f.write_str("a batch cannot start from a finished game"),
            Self::WrongCount { size, given } => {
                write!(f, "the batch needs {size} actions, one for each game, and not {given}")
            }
            Self::BadAction { index, cause } => write!(f, "game {index}: {cause}"),
        }
    }
}

impl Error for BatchError {}

/// What one move has come to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// For the side that moved: 1 if it has won, -1 if it has lost, and else 0.
    pub reward: f32,
    /// Whether the game has ended, and so begun again.
    pub done: bool,
}

/// Games under the same rules. None of them is ever over, since a finished one begins again.
pub struct Batch {
    encoding: &'static Encoding,
    games: Vec<Game>,
    /// Each game's legal actions.
    legal: Vec<Vec<Action>>,
    rng: Xoshiro256PlusPlus,
}

impl Batch {
    pub const MOST_GAMES: i64 = 1 << 20;

    /// Each game begins at the first position of `start`. The seed is that of [`Self::random_actions`].
    pub fn new(start: &Game, size: i64, seed: Option<u64>) -> Result<Self, BatchError> {
        if !(1..=Self::MOST_GAMES).contains(&size) {
            return Err(BatchError::BadSize(size));
        }
        let size = size as usize;
        let start = start.rewound(0);
        if start.outcome().is_some() {
            return Err(BatchError::FinishedStart);
        }
        let encoding = Encoding::of(start.variant());
        check_memory(encoding, size)?;
        let seed = seed.unwrap_or_else(|| SysRng.try_next_u64().unwrap_or_default());
        Ok(Self {
            encoding,
            legal: vec![Encoded::of(&start).actions(); size],
            games: vec![start; size],
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
        })
    }

    pub fn encoding(&self) -> &'static Encoding {
        self.encoding
    }

    pub fn games(&self) -> &[Game] {
        &self.games
    }

    /// Begins every game again.
    pub fn reset(&mut self) {
        for (game, legal) in self.games.iter_mut().zip(&mut self.legal) {
            game.rewind(0);
            *legal = Encoded::of(game).actions();
        }
    }

    /// Plays one action in each game. If any is refused, none is played.
    pub fn step(&mut self, actions: &[i64]) -> Result<Vec<Step>, BatchError> {
        if actions.len() != self.games.len() {
            return Err(BatchError::WrongCount { size: self.games.len(), given: actions.len() });
        }
        for (index, &action) in actions.iter().enumerate() {
            if !Action::try_from(action).is_ok_and(|action| self.legal[index].contains(&action)) {
                read_action(&self.games[index], action)
                    .map_err(|cause| BatchError::BadAction { index, cause })?;
            }
        }
        let mut steps = Vec::with_capacity(actions.len());
        for ((game, legal), &action) in self.games.iter_mut().zip(&mut self.legal).zip(actions) {
            let mover = game.turn();
            play_action(game, action).expect("the action is legal, and no game stays at its greatest length");
            let outcome = game.outcome();
            let reward = match outcome.and_then(|outcome| outcome.winner) {
                Some(winner) if winner == mover => 1.0,
                Some(_) => -1.0,
                None => 0.0,
            };
            let done = outcome.is_some() || game.plies() == Game::MAX_PLIES;
            if done {
                game.rewind(0);
            }
            *legal = Encoded::of(game).actions();
            steps.push(Step { reward, done });
        }
        Ok(steps)
    }

    /// A legal action for each game, all being equally likely.
    pub fn random_actions(&mut self) -> Vec<Action> {
        self.legal.iter().map(|legal| legal[self.rng.random_range(0..legal.len())]).collect()
    }

    /// Writes a row for each game into zeros, as its side to move sees it.
    pub fn observe(&self, observations: &mut [f32]) {
        let rows = observations.chunks_exact_mut(self.encoding.observation_size());
        for (game, row) in self.games.iter().zip(rows) {
            Encoded::of(game).observe(game.turn(), row);
        }
    }

    /// Writes a row for each game into zeros, with a 1 for each legal action.
    pub fn mask(&self, masks: &mut [u8]) {
        for (legal, row) in self.legal.iter().zip(masks.chunks_exact_mut(self.encoding.action_count())) {
            for &action in legal {
                row[usize::from(action)] = 1;
            }
        }
    }
}

/// Counts the games, their observations and their masks.
fn check_memory(encoding: &Encoding, size: usize) -> Result<(), BatchError> {
    let each = BYTES_OF_A_GAME + encoding.action_count() + size_of::<f32>() * encoding.observation_size();
    let needed = (size as u64 * each as u64) >> 20;
    match free_megabytes() {
        Some(free) if free < needed => Err(BatchError::NoMemory { size, needed, free }),
        _ => Ok(()),
    }
}
