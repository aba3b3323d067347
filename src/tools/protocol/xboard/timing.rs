//! The time control and the engine's own clock, which XBoard gives apart from the order to move.

use std::time::Duration;

use ugolki_core::{
    rules::Game,
    search::{Clock, Limits},
};

const USUAL_TIME: Duration = Duration::from_secs(300);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Control {
    /// `time` is given again after every `moves` moves, unless that is 0.
    Clock {
        moves: u32,
        time: Duration,
        increment: Duration,
    },
    PerMove(Duration),
}

pub(super) struct Timing {
    control: Control,
    pub remaining: Duration,
    pub depth: Option<u32>,
}

impl Timing {
    /// XBoard's own default, 40 moves in 5 minutes.
    pub fn new() -> Self {
        let control = Control::Clock { moves: 40, time: USUAL_TIME, increment: Duration::ZERO };
        Self { control, remaining: USUAL_TIME, depth: None }
    }

    pub fn set(&mut self, control: Control) {
        self.control = control;
        if let Control::Clock { time, .. } = control {
            self.remaining = time;
        }
    }

    pub fn new_game(&mut self) {
        self.set(self.control);
        self.depth = None;
    }

    /// XBoard flags a move that takes longer than `st`, so `overhead` is kept back from that too.
    pub fn limits(&self, game: &Game, overhead: Duration) -> Limits {
        let mut limits = Limits { depth: self.depth, ..Limits::default() };
        match self.control {
            Control::PerMove(time) => limits.move_time = Some(time - overhead.min(time / 2)),
            Control::Clock { increment, .. } => {
                let moves_to_go = self.moves_to_go(game);
                limits.clock = Some(Clock { remaining: self.remaining, increment, moves_to_go });
            }
        }
        limits
    }

    /// Keeps the clock for a move about to be played in `game`. Pondering starts before XBoard's next `time`.
    pub fn charge(&mut self, game: &Game, spent: Duration) {
        if let Control::Clock { time, increment, .. } = self.control {
            let bonus = if self.moves_to_go(game) == Some(1) { time } else { Duration::ZERO };
            self.remaining = self.remaining.saturating_sub(spent).saturating_add(increment + bonus);
        }
    }

    fn moves_to_go(&self, game: &Game) -> Option<u32> {
        let Control::Clock { moves, .. } = self.control else { return None };
        Some(moves - (game.plies() as u32 / 2).checked_rem(moves)?)
    }
}
