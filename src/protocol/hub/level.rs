//! The `level` command, which sets a search's limits.

use std::time::Duration;

use super::Message;
use crate::{
    rules::excerpt,
    search::{Clock, Limits},
};

/// More than any game lasts, and little enough to add up safely.
const MOST_SECONDS: f64 = 1e9;

/// Adds the limits that `level` names. Those that can be read count even if another cannot.
pub(super) fn apply(level: &Message, limits: &mut Limits) -> Result<(), String> {
    let mut fault = Ok(());
    let mut number = |name: &str| {
        let text = level.get(name)?;
        // The Hub GUI writes times as its user's language does. In a count, a comma would part the thousands.
        let is_time = matches!(name, "time" | "inc" | "move-time");
        let number =
            text.replacen(',', ".", is_time.into()).parse::<f64>().ok().filter(|number| !number.is_nan());
        if number.is_none() {
            fault = Err(format!("level {name} takes a number, not '{}'", excerpt(text)));
        }
        number
    };
    limits.depth = number("depth").map(|depth| depth as u32).or(limits.depth);
    limits.nodes = number("nodes").map(|nodes| nodes as u64).or(limits.nodes);
    limits.move_time = number("move-time").map(seconds).or(limits.move_time);
    let (increment, moves) = (number("inc").unwrap_or(0.0), number("moves"));
    if let Some(time) = number("time") {
        limits.clock = Some(Clock {
            // Hub adds the increment before the move, so the time alone may be negative.
            remaining: seconds(time.min(MOST_SECONDS) + increment.clamp(0.0, MOST_SECONDS)),
            increment: seconds(increment),
            moves_to_go: moves.map(|moves| moves as u32).filter(|&moves| moves > 0),
        });
    }
    limits.infinite |= level.get("infinite").is_some();
    fault
}

/// The command that asks for `limits`.
pub(crate) fn level_of(limits: &Limits) -> Message {
    let clock = limits.clock;
    let fields = [
        ("depth", limits.depth.map(|depth| depth.to_string())),
        ("nodes", limits.nodes.map(|nodes| nodes.to_string())),
        ("move-time", limits.move_time.map(|time| format!("{:.3}", time.as_secs_f64()))),
        ("moves", clock.and_then(|clock| clock.moves_to_go).map(|moves| moves.to_string())),
        (
            "time",
            clock
                .map(|clock| format!("{:.3}", clock.remaining.as_secs_f64() - clock.increment.as_secs_f64())),
        ),
        (
            "inc",
            clock
                .filter(|clock| !clock.increment.is_zero())
                .map(|clock| format!("{:.3}", clock.increment.as_secs_f64())),
        ),
    ];
    let given = fields.into_iter().filter_map(|(name, value)| Some((name, value?)));
    given.fold(Message::new("level"), |level, (name, value)| level.with(name, value))
}

fn seconds(time: f64) -> Duration {
    Duration::from_secs_f64(time.clamp(0.0, MOST_SECONDS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_times_may_have_a_decimal_comma() {
        let mut limits = Limits::default();
        assert!(
            apply(&Message::new("level").with("move-time", "1,5").with("nodes", "10,000"), &mut limits)
                .is_err()
        );
        assert_eq!((limits.move_time, limits.nodes), (Some(Duration::from_millis(1500)), None));
    }
}
