//! When to stop: signals from outside, and the time given to a move.

use std::{
    sync::{
        Condvar, Mutex, OnceLock, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use web_time::Instant;

use super::{Clock, Limits};

/// A move may take this many times its fair share of the clock when the search is unsettled.
const GREATEST_STRETCH: u32 = 4;
/// Each move to come costs this much in pipes and wake-ups, however fast it is played.
const LATENCY: Duration = Duration::from_micros(500);

/// With an increment the clock is spent down to the reserve. That holds so many increments, up to the greatest
/// sum, and so many of the worst delay that has been met.
const INCREMENTS_IN_RESERVE: u32 = 10;
const GREATEST_CUSHION: Duration = Duration::from_millis(500);
const DELAYS_IN_RESERVE: u32 = 4;

/// What a move may cost beyond its search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Margins {
    /// As the user has it.
    pub overhead: Duration,
    /// The worst that has lately been met.
    pub delay: Duration,
}

/// The outside world's hold on one search.
#[derive(Debug, Default)]
pub struct Signals {
    endless: bool,
    ponder: bool,
    stop: AtomicBool,
    ponder_hit: OnceLock<Instant>,
    changed: (Mutex<()>, Condvar),
}

impl Signals {
    pub fn new(limits: &Limits) -> Self {
        Self { endless: limits.is_endless(), ponder: limits.ponder, ..Self::default() }
    }

    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
        self.announce();
    }

    pub fn ponder_hit(&self) {
        self.ponder_hit.get_or_init(Instant::now);
        self.announce();
    }

    pub fn stop_flag(&self) -> &AtomicBool {
        &self.stop
    }

    #[inline(always)]
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Whether the search will not answer without a further signal.
    pub fn holds_answer(&self) -> bool {
        !self.is_stopped() && (self.endless || self.is_pondering())
    }

    /// Sleeps until the answer may be given.
    pub fn await_release(&self) {
        let guard = self.changed.0.lock().unwrap_or_else(PoisonError::into_inner);
        drop(self.changed.1.wait_while(guard, |()| self.holds_answer()));
    }

    fn is_pondering(&self) -> bool {
        self.ponder && self.ponder_hit.get().is_none()
    }

    fn announce(&self) {
        let _guard = self.changed.0.lock();
        self.changed.1.notify_all();
    }
}

/// The time given to one move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timer<'a> {
    signals: &'a Signals,
    began: Instant,
    /// What an ordinary move should take; only a clock has one.
    share: Option<Duration>,
    deadline: Option<Duration>,
}

impl<'a> Timer<'a> {
    pub fn new(
        signals: &'a Signals,
        began: Instant,
        limits: &Limits,
        margins: Margins,
        moves_ahead: u32,
    ) -> Self {
        let timed = !limits.infinite;
        let allowance = limits.clock.filter(|_| timed).map(|clock| allot(clock, margins, moves_ahead));
        let deadlines = [allowance.map(|(_, most)| most), limits.move_time.filter(|_| timed)];
        Self {
            signals,
            began,
            share: allowance.map(|(share, _)| share),
            deadline: deadlines.into_iter().flatten().min(),
        }
    }

    /// The time that counts against the limits: none while pondering.
    fn charged(&self) -> Option<Duration> {
        let start =
            if self.signals.ponder { self.began.max(*self.signals.ponder_hit.get()?) } else { self.began };
        Some(start.elapsed())
    }

    pub fn is_out(&self) -> bool {
        self.signals.is_stopped() || self.has_passed(self.deadline, 1.0)
    }

    /// How long ago the time was up.
    pub fn overrun(&self) -> Duration {
        self.charged()
            .zip(self.deadline)
            .map_or(Duration::ZERO, |(time, deadline)| time.saturating_sub(deadline))
    }

    /// Whether `fraction` of the time meant for this move has gone.
    pub fn has_used(&self, fraction: f64) -> bool {
        self.is_out() || self.has_passed(self.share.or(self.deadline), fraction)
    }

    /// How much of the time meant for this move has gone; 0 if none is.
    pub fn share_used(&self) -> f64 {
        let times = self.charged().zip(self.share.or(self.deadline));
        times.map_or(0.0, |(time, limit)| time.as_secs_f64() / limit.as_secs_f64().max(f64::EPSILON))
    }

    /// Whether a clock is running and `stretch` times the move's share of it has gone.
    pub(super) fn has_used_share(&self, stretch: f64) -> bool {
        self.has_passed(self.share, stretch)
    }

    fn has_passed(&self, limit: Option<Duration>, factor: f64) -> bool {
        limit.is_some_and(|limit| {
            self.charged().is_some_and(|time| time.as_secs_f64() >= limit.as_secs_f64() * factor)
        })
    }
}

/// A move's fair share of the clock, and the most that it may take.
fn allot(clock: Clock, margins: Margins, moves_ahead: u32) -> (Duration, Duration) {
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
            let spend = |&remaining: &Duration| {
                let clock = Clock { remaining, increment: ms(increment), moves_to_go: None };
                Some(
                    remaining - allot(clock, Margins { overhead: ms(10), delay: ms(delay) }, 20).1
                        + ms(increment),
                )
            };
            std::iter::successors(Some(ms(1000)), spend).take(300).min().unwrap()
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
                    Margins { overhead: ms(10), delay: ms(0) },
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
