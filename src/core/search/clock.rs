//! Time management: how long a move may take.

use std::time::Duration;

use web_time::Instant;

use super::{Clock, Limits, Signals};

/// A move may take this many times its fair share of the clock when the search is unsettled.
const GREATEST_STRETCH: u32 = 4;
/// Each move to come costs this much in pipes and wake-ups, however fast it is played.
const LATENCY: Duration = Duration::from_micros(500);

/// With an increment, the clock is spent down to a reserve. The reserve holds this many increments, up to
/// `GREATEST_CUSHION`, and `DELAYS_IN_RESERVE` times the worst delay that has been measured.
const INCREMENTS_IN_RESERVE: u32 = 10;
const GREATEST_CUSHION: Duration = Duration::from_millis(500);
const DELAYS_IN_RESERVE: u32 = 4;

/// What a move may cost beyond its search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimeMargins {
    /// The move overhead that the user has set.
    pub overhead: Duration,
    /// The worst delay that has lately been measured.
    pub delay: Duration,
}

/// The time given to one move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timer<'a> {
    signals: &'a Signals,
    began: Instant,
    /// The soft limit: what an ordinary move should take. Only a search with a clock has one.
    share: Option<Duration>,
    /// The hard limit, at which the search is cut off.
    deadline: Option<Duration>,
}

impl<'a> Timer<'a> {
    pub fn new(
        signals: &'a Signals,
        began: Instant,
        limits: &Limits,
        margins: TimeMargins,
        moves_ahead: u32,
    ) -> Self {
        if limits.infinite {
            return Self { signals, began, share: None, deadline: None };
        }
        let Some(clock) = limits.clock else {
            return Self { signals, began, share: None, deadline: limits.move_time };
        };
        let (share, most) = allot(clock, margins, moves_ahead);
        let deadline = most.min(limits.move_time.unwrap_or(most));
        Self { signals, began, share: Some(share), deadline: Some(deadline) }
    }

    /// The time that counts against the limits: none while pondering.
    fn elapsed(&self) -> Option<Duration> {
        let start = self.signals.clock_start(self.began)?;
        Some(start.elapsed())
    }

    pub fn is_out(&self) -> bool {
        self.signals.is_stopped() || self.has_passed(self.deadline, 1.0)
    }

    /// How long ago the time was up.
    pub fn overrun(&self) -> Duration {
        match (self.elapsed(), self.deadline) {
            (Some(time), Some(deadline)) => time.saturating_sub(deadline),
            _ => Duration::ZERO,
        }
    }

    /// Whether `fraction` of the time meant for this move has gone.
    pub fn has_used(&self, fraction: f64) -> bool {
        self.is_out() || self.has_passed(self.share.or(self.deadline), fraction)
    }

    /// The fraction of the time meant for this move that has gone, or 0 if there is no time limit.
    pub fn share_used(&self) -> f64 {
        match (self.elapsed(), self.share.or(self.deadline)) {
            (Some(time), Some(limit)) => time.as_secs_f64() / limit.as_secs_f64().max(f64::EPSILON),
            _ => 0.0,
        }
    }

    /// Whether a clock is running and `stretch` times the move's share of it has gone.
    pub(super) fn has_used_share(&self, stretch: f64) -> bool {
        self.has_passed(self.share, stretch)
    }

    fn has_passed(&self, limit: Option<Duration>, factor: f64) -> bool {
        let Some(limit) = limit else { return false };
        self.elapsed().is_some_and(|time| time.as_secs_f64() >= limit.as_secs_f64() * factor)
    }
}

/// A move's fair share of the clock, and the most that it may take.
fn allot(clock: Clock, margins: TimeMargins, moves_ahead: u32) -> (Duration, Duration) {
    let moves = clock.moves_to_go.unwrap_or(moves_ahead).min(moves_ahead).max(1);
    let certain = margins.overhead + LATENCY.saturating_sub(clock.increment) * 2 * moves;
    let cushion = clock.increment.saturating_mul(INCREMENTS_IN_RESERVE).min(GREATEST_CUSHION)
        + margins.delay * DELAYS_IN_RESERVE;
    let spare = clock.remaining.saturating_sub(certain);
    // A clock that is short of its cushion still leaves a little for thought.
    let usable = spare.saturating_sub(cushion).max(spare / 8);
    let ceiling = if moves == 1 { usable / 4 * 3 } else { usable / 2 };
    let share = (usable / moves).saturating_add(clock.increment.saturating_sub(LATENCY)).min(ceiling);
    (share, share.saturating_mul(GREATEST_STRETCH).min(ceiling))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reserve_grows_with_the_increment_and_with_the_delays() {
        let ms = Duration::from_millis;
        let least_left = |increment, delay| {
            let margins = TimeMargins { overhead: ms(10), delay: ms(delay) };
            let mut remaining = ms(1000);
            let mut least = remaining;
            for _ in 0..300 {
                least = least.min(remaining);
                let (_, most) = allot(Clock::new(remaining, ms(increment)), margins, 20);
                remaining = remaining - most + ms(increment);
            }
            least
        };
        assert!(least_left(10, 0) > ms(120) && least_left(30, 0) > ms(300) && least_left(10, 10) > ms(160));
    }

    #[test]
    fn a_player_who_always_takes_the_most_allowed_lasts_a_hundred_moves() {
        let ms = Duration::from_millis;
        for (start, increment, period) in
            [(100, 1, 0), (1000, 0, 0), (3_600_000, 0, 0), (1000, 0, 10), (200, 5000, 0)]
        {
            let mut remaining = ms(start);
            for number in 0..100 {
                let moves_to_go = (period > 0).then(|| period - number % period);
                let clock = Clock { remaining, increment: ms(increment), moves_to_go };
                let (share, most) = allot(
                    clock,
                    TimeMargins { overhead: ms(10), delay: ms(0) },
                    40u32.saturating_sub(number).max(8),
                );
                assert!(share <= most);
                let left = remaining.checked_sub(most + Duration::from_micros(150));
                remaining =
                    left.unwrap_or_else(|| panic!("{start}+{increment} flags at {number}")) + ms(increment);
                remaining += if moves_to_go == Some(1) { ms(start) } else { ms(0) };
            }
        }
    }
}
