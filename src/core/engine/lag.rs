//! Learns what moves cost on the clock beyond their search: in pipes, in the GUI, or waiting for a core.

use std::time::Duration;

use crate::search::Clock;

/// A longer delay is a pause or a change of the clocks, and counts as only this much.
const LONGEST: Duration = Duration::from_secs(1);

/// Keeps the worst recent delay, which fades a little with each move.
#[derive(Default)]
pub(super) struct LagEstimator {
    worst: Duration,
    /// The ply of our next move, and what its clock should show.
    expected: Option<(usize, Duration)>,
}

impl LagEstimator {
    /// Compares the clock at `ply` with what was expected, and returns the worst recent delay.
    pub fn before_move(&mut self, ply: usize, clock: Option<Clock>) -> Duration {
        if let Some((expected_ply, expected)) = self.expected.take()
            && expected_ply == ply
            && let Some(clock) = clock
        {
            self.record(expected.saturating_sub(clock.remaining));
        }
        self.worst
    }

    /// The search took `time`, of which `overrun` was past its deadline.
    pub fn after_move(&mut self, ply: usize, clock: Clock, time: Duration, overrun: Duration) {
        self.worst -= self.worst / 64;
        self.record(overrun);
        self.expected = Some((ply + 2, clock.remaining.saturating_sub(time).saturating_add(clock.increment)));
    }

    fn record(&mut self, delay: Duration) {
        self.worst = self.worst.max(delay.min(LONGEST));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_clock_has_lost_beyond_the_search_is_a_delay() {
        let ms = Duration::from_millis;
        let clock = |left| Clock { remaining: ms(left), increment: ms(10), moves_to_go: None };
        let mut lag = LagEstimator::default();
        lag.after_move(0, clock(1000), ms(20), ms(0));
        assert_eq!(lag.before_move(2, Some(clock(960))), ms(30));
        lag.after_move(2, clock(960), ms(90), ms(50));
        assert_eq!(lag.before_move(0, Some(clock(100))), ms(50), "another game");
    }
}
