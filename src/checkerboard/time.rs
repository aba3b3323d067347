//! The time that CheckerBoard gives for a move.

use std::time::Duration;

use ugolki_core::{Clock, Game, Limits};

/// The bits of `info`. Two more give the unit of a clock, or 0 if there is none.
const NEW_GAME: i32 = 1;
const EXACT_TIME: i32 = 2;
const UNIT_SHIFT: i32 = 2;
const MILLISECONDS_IN_UNIT: [u64; 4] = [0, 1, 10, 100];
/// More than any search lasts, and little enough to add up safely.
const MOST_SECONDS: f64 = 1e9;

/// The arguments of `getmove` that say how to search.
#[derive(Clone, Copy)]
pub struct Level {
    /// The time for this move, on average unless it is said to be exact.
    pub seconds: f64,
    pub info: i32,
    /// A clock's time in the upper half, and its increment in the lower.
    pub more_info: i32,
}

impl Level {
    /// Whether the position does not follow from the last one.
    pub fn is_new_game(self) -> bool {
        self.info & NEW_GAME != 0
    }

    pub fn limits(self, game: &Game) -> Limits {
        let unit = MILLISECONDS_IN_UNIT[(self.info >> UNIT_SHIFT & 3) as usize];
        if unit > 0 {
            let time = |half: i32| Duration::from_millis(u64::from(half as u16) * unit);
            return Limits::clock(Clock::new(time(self.more_info >> 16), time(self.more_info)));
        }
        let time = Duration::try_from_secs_f64(self.seconds.clamp(0.0, MOST_SECONDS)).unwrap_or_default();
        let mut limits = Limits::move_time(time);
        if self.info & EXACT_TIME == 0 && game.legal_moves().len() == 1 {
            limits.depth = Some(1);
        }
        limits
    }
}
