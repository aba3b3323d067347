//! Time controls, and the clock that follows one through a game.

use std::{fmt, str::FromStr, time::Duration};

use ugolki_core::search::Clock;

use super::key_value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TimeControl {
    /// `time` is given again after this many moves.
    moves: Option<u32>,
    time: Duration,
    increment: Duration,
}

impl TimeControl {
    pub fn start(self) -> Clock {
        // With an increment alone, the first move needs some time too.
        let remaining = if self.time.is_zero() { self.increment } else { self.time };
        Clock { remaining, increment: self.increment, moves_to_go: self.moves }
    }

    /// The clock after a move. A forgiven overstep leaves it at zero, before the increment.
    pub fn after_move(self, mut clock: Clock, spent: Duration) -> Clock {
        clock.remaining = clock.remaining.saturating_sub(spent) + self.increment;
        clock.moves_to_go = clock.moves_to_go.map(|moves| moves - 1);
        if clock.moves_to_go == Some(0) {
            clock.remaining += self.time;
            clock.moves_to_go = self.moves;
        }
        clock
    }

    /// Whether PDN 3.0 has a form for it, which takes whole seconds, and no increment beside a count of moves.
    pub fn is_standard(self) -> bool {
        let is_whole = [self.time, self.increment].iter().all(|time| time.subsec_nanos() == 0);
        is_whole && (self.moves.is_none() || self.increment.is_zero())
    }

    fn parse(text: &str) -> Option<Self> {
        let (moves, rest) = match text.split_once('/') {
            Some((moves, rest)) => (Some(moves.parse().ok().filter(|&moves| moves > 0)?), rest),
            None => (None, text),
        };
        let (time, increment) = rest.split_once('+').unwrap_or((rest, "0"));
        let (minutes, seconds) = time.split_once(':').unwrap_or(("0", time));
        let time = key_value::seconds(minutes)? * 60 + key_value::seconds(seconds)?;
        let increment = key_value::seconds(increment)?;
        ((time + increment).as_millis() > 0).then_some(Self { moves, time, increment })
    }
}

impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let wanted = "[moves/][minutes:]seconds[+increment], as in 10+0.1 or 40/1:30";
        Self::parse(text).ok_or_else(|| key_value::bad_value("tc", text, wanted))
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_micros() as f64 / 1e6;
        if let Some(moves) = self.moves {
            write!(f, "{moves}/")?;
        }
        write!(f, "{}", seconds(self.time))?;
        if self.increment.is_zero() { Ok(()) } else { write!(f, "+{}", seconds(self.increment)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_period_adds_its_time_to_what_is_left() {
        let control: TimeControl = "2/1:00+0.5".parse().unwrap();
        assert_eq!(control.to_string(), "2/60+0.5");
        let first = control.after_move(control.start(), Duration::from_secs(10));
        assert_eq!((first.remaining.as_millis(), first.moves_to_go), (50_500, Some(1)));
        let second = control.after_move(first, Duration::from_secs(51));
        assert_eq!((second.remaining.as_millis(), second.moves_to_go), (60_500, Some(2)));
    }
}
