//! Many games that move in step.

use std::{error::Error, fmt};

use rand::{
    RngExt, SeedableRng, TryRng,
    rngs::{SysRng, Xoshiro256PlusPlus},
};

use super::{Action, ActionError, Encoded, Encoding, play_action, read_action};
use crate::{
    engine::free_megabytes,
    rules::{Color, Game},
};

/// About what a [`Slot`] takes in a long game.
const BYTES_OF_A_GAME: usize = 4096;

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

/// One game of a batch.
#[derive(Clone)]
struct Slot {
    /// It has only as much of its past as the rules need. Whole games would crowd the cache.
    present: Game,
    played: Vec<Action>,
    legal: Vec<Action>,
}

impl Slot {
    fn new(start: &Game) -> Self {
        Self { present: start.clone(), played: Vec::new(), legal: Encoded::of(start).actions() }
    }

    /// The action must be legal.
    fn step(&mut self, encoding: &Encoding, start: &Game, action: i64) -> Step {
        let mover = self.present.turn();
        play_action(&mut self.present, action).expect("no game stays at its greatest length");
        self.played.push(action as Action);
        let outcome = self.present.outcome();
        let reward = match outcome.and_then(|outcome| outcome.winner) {
            Some(winner) if winner == mover => 1.0,
            Some(_) => -1.0,
            None => 0.0,
        };
        let done = outcome.is_some() || self.played.len() == Game::MAX_PLIES;
        if done {
            *self = Self::new(start);
        } else {
            (encoding.layout.forget_past)(&mut self.present);
            self.legal = Encoded::of(&self.present).actions();
        }
        Step { reward, done }
    }
}

/// Games under the same rules. None of them is ever over, since a finished one begins again.
pub struct Batch {
    encoding: &'static Encoding,
    start: Game,
    slots: Vec<Slot>,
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
            slots: vec![Slot::new(&start); size],
            start,
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
        })
    }

    pub fn encoding(&self) -> &'static Encoding {
        self.encoding
    }

    pub fn size(&self) -> usize {
        self.slots.len()
    }

    /// Each game's side to move.
    pub fn turns(&self) -> impl ExactSizeIterator<Item = Color> {
        self.slots.iter().map(|slot| slot.present.turn())
    }

    /// One of the games, with all its moves.
    pub fn game(&self, index: usize) -> Option<Game> {
        let mut game = self.start.clone();
        for &action in &self.slots.get(index)?.played {
            play_action(&mut game, action.into()).ok()?;
        }
        Some(game)
    }

    /// Begins every game again.
    pub fn reset(&mut self) {
        self.slots.fill(Slot::new(&self.start));
    }

    /// Plays one action in each game. If any is refused, none is played.
    pub fn step(&mut self, actions: &[i64]) -> Result<Vec<Step>, BatchError> {
        if actions.len() != self.size() {
            return Err(BatchError::WrongCount { size: self.size(), given: actions.len() });
        }
        for (index, (slot, &action)) in self.slots.iter().zip(actions).enumerate() {
            if !Action::try_from(action).is_ok_and(|action| slot.legal.contains(&action)) {
                read_action(&slot.present, action).map_err(|cause| BatchError::BadAction { index, cause })?;
            }
        }
        let mut steps = Vec::with_capacity(actions.len());
        for (slot, &action) in self.slots.iter_mut().zip(actions) {
            steps.push(slot.step(self.encoding, &self.start, action));
        }
        Ok(steps)
    }

    /// A legal action for each game, all being equally likely.
    pub fn random_actions(&mut self) -> Vec<Action> {
        self.slots.iter().map(|slot| slot.legal[self.rng.random_range(0..slot.legal.len())]).collect()
    }

    /// Writes a row for each game into zeros, as its side to move sees it.
    pub fn observe(&self, observations: &mut [f32]) {
        let rows = observations.chunks_exact_mut(self.encoding.observation_size());
        for (slot, row) in self.slots.iter().zip(rows) {
            Encoded::of(&slot.present).observe(slot.present.turn(), row);
        }
    }

    /// Writes a row for each game into zeros, with a 1 for each legal action.
    pub fn mask(&self, masks: &mut [u8]) {
        for (slot, row) in self.slots.iter().zip(masks.chunks_exact_mut(self.encoding.action_count())) {
            for &action in &slot.legal {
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
