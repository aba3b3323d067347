//! The two clocks of a game. They run only while a terminal or a page is attending to it.

use std::{fmt, str::FromStr, time::Duration};

use ugolki_core::{excerpt::excerpt, rules::Color};

const LONGEST_SECONDS: u64 = 24 * 60 * 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub base: Duration,
    pub increment: Duration,
}

impl TimeControl {
    pub const NAMED: [(&str, Self); 3] = [
        ("blitz", Self::seconds(3 * 60, 2)),
        ("rapid", Self::seconds(15 * 60, 10)),
        ("classic", Self::seconds(60 * 60, 30)),
    ];

    const fn seconds(base: u64, increment: u64) -> Self {
        Self { base: Duration::from_secs(base), increment: Duration::from_secs(increment) }
    }

    /// Reads `BASE+SECONDS`, with the base in units of `unit` seconds.
    pub(super) fn read(text: &str, unit: f64) -> Option<Self> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let seconds = |text: &str, unit: f64| {
            let time = Duration::try_from_secs_f64((text.parse::<f64>().ok()? * unit).round()).ok()?;
            (time.as_secs() <= LONGEST_SECONDS).then_some(time)
        };
        let control = Self { base: seconds(base, unit)?, increment: seconds(increment, 1.0)? };
        (!control.base.is_zero()).then_some(control)
    }
}

impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        for (name, control) in Self::NAMED {
            if name.eq_ignore_ascii_case(text) {
                return Ok(control);
            }
        }
        Self::read(text, 60.0).ok_or_else(|| {
            format!(
                "'{}' is no clock; give blitz, rapid, classic or MINUTES+SECONDS, up to a day",
                excerpt(text)
            )
        })
    }
}

/// Writes both times in seconds, as the `TimeControl` tag has it.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.base.as_secs(), self.increment.as_secs())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clocks {
    pub control: TimeControl,
    pub(super) remaining: [Duration; 2],
    /// When the game was last attended to, since 1970; zero while it is put away.
    pub(super) attended: Duration,
}

impl Clocks {
    /// An open game is attended to this often.
    pub const HEARTBEAT: Duration = Duration::from_secs(2);
    /// A shell says when its game is left. If it could not, as after a crash, two missed heartbeats say so, and
    /// the silence costs no time.
    const ABSENCE: Duration = Duration::from_secs(5);

    pub(super) fn new(control: TimeControl) -> Self {
        Self { control, remaining: [control.base; 2], attended: Duration::ZERO }
    }

    pub fn remaining(&self, color: Color) -> Duration {
        self.remaining[color.index()]
    }

    /// Charges the mover for the time since the last call.
    pub(super) fn run(&mut self, mover: Color, now: Duration) {
        let passed = now.saturating_sub(self.attended);
        self.attended = now;
        if passed < Self::ABSENCE {
            self.remaining[mover.index()] = self.remaining(mover).saturating_sub(passed);
        }
    }

    pub(super) fn add_increment(&mut self, mover: Color) {
        self.remaining[mover.index()] += self.control.increment;
    }

    /// Takes the increment off again, but never all of the time, so that an undo does not lose the game.
    pub(super) fn take_increment_back(&mut self, mover: Color) {
        let left = self.remaining(mover);
        let increment = self.control.increment;
        self.remaining[mover.index()] = left.saturating_sub(increment).max(left.min(increment));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_attended_time_is_charged() {
        let mut clocks = Clocks::new("blitz".parse().unwrap());
        for second in [1_000, 1_002, 1_005, 1_011, 1_022, 9_000, 9_001] {
            clocks.run(Color::Black, Duration::from_secs(second));
        }
        clocks.add_increment(Color::Black);
        assert_eq!(clocks.remaining.map(|time| time.as_secs()), [180, 180 - 6 + 2]);
    }

    #[test]
    fn a_clock_is_named_or_given_in_minutes() {
        assert_eq!("0.5+1".parse(), Ok(TimeControl::seconds(30, 1)));
        for bad in ["", "0", "-1+2", "nan", "1e300", "5+x", "bullet"] {
            assert!(bad.parse::<TimeControl>().is_err(), "{bad}");
        }
    }
}
