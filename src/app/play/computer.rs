//! The computer as an opponent: its moves, and its answer to the offer of a draw.

use std::time::Duration;

use ugolki_core::{
    eval::MOVE,
    search::{Clock, Limits},
};

use super::Session;
use crate::coach::{Cancel, Thinker};

/// Before this move, a level game is still to be played.
const EARLIEST_DRAW: u32 = 20;
/// The most that the computer may lead by and still call the game level.
const DRAWISH_LEAD: i32 = MOVE / 4;
const DRAW_NODES: u64 = 100_000;

pub struct Computer {
    thinker: Thinker,
    move_time: Duration,
}

impl Computer {
    /// What `Master` spends on a move, unless the user asks otherwise or the clock is short.
    pub const MOVE_MILLISECONDS: u64 = 1000;

    pub fn new(move_time: Duration, seed: u32, cancel: Cancel) -> Self {
        let mut thinker = Thinker::new(cancel);
        thinker.options.variety = true;
        thinker.options.seed = seed;
        Self { thinker, move_time }
    }

    /// Searches for the computer's move. Returns `None` if it is not its turn, or if the search was
    /// cancelled.
    pub fn choose(&mut self, session: &Session) -> Option<String> {
        let color = session.game.turn();
        if !session.is_computers_turn() {
            return None;
        }
        self.thinker.options.level = session.level(color)?;
        let clock = session.clocks.map(|clocks| Clock {
            remaining: clocks.remaining(color),
            increment: clocks.control.increment,
            moves_to_go: None,
        });
        let analysis =
            self.thinker.think(&session.game, Limits { clock, ..Limits::move_time(self.move_time) })?;
        analysis.best_move().map(ToString::to_string)
    }

    /// Whether the opponent takes a draw. A second person at the same board has agreed already.
    pub fn accepts_draw(&mut self, session: &Session) -> bool {
        if session.computer.is_none() {
            return true;
        }
        let limits = Limits { analysis: true, ..Limits::nodes(DRAW_NODES) };
        let analysis = self.thinker.think(&session.game, limits).unwrap_or_default();
        // A weak level must not profit from that search.
        self.thinker.forget();
        let Some(line) = analysis.lines.first() else { return false };
        let lead = if session.is_computers_turn() { line.score.rank() } else { -line.score.rank() };
        let is_losing = lead <= -2 * MOVE;
        is_losing || (lead <= DRAWISH_LEAD && session.game.move_number() >= EARLIEST_DRAW)
    }
}
