//! The `level` command, which sets a search's limits.

use std::time::Duration;

use ugolki_core::{
    excerpt::excerpt,
    search::{Clock, Limits},
};

use super::Message;

/// More than any game lasts, and little enough to add up safely.
const MOST_SECONDS: f64 = 1e9;

/// `limits`, with those that `level` names added.
pub(super) fn read(level: &Message, mut limits: Limits) -> Result<Limits, String> {
    if let Some(depth) = count(level, "depth")? {
        limits.depth = Some(depth as u32);
    }
    if let Some(nodes) = count(level, "nodes")? {
        limits.nodes = Some(nodes as u64);
    }
    if let Some(move_time) = time(level, "move-time")? {
        limits.move_time = Some(seconds(move_time));
    }
    if let Some(clock) = clock(level)? {
        limits.clock = Some(clock);
    }
    limits.infinite |= level.get("infinite").is_some();
    Ok(limits)
}

fn clock(level: &Message) -> Result<Option<Clock>, String> {
    let increment = time(level, "inc")?;
    let moves = count(level, "moves")?;
    let Some(time) = time(level, "time")? else {
        if increment.is_some() || moves.is_some() {
            return Err("level inc and moves need time on the same line".into());
        }
        return Ok(None);
    };
    let increment = increment.unwrap_or(0.0).clamp(0.0, MOST_SECONDS);
    Ok(Some(Clock {
        // Hub adds the increment before the move, so the time alone may be negative.
        remaining: seconds(time.min(MOST_SECONDS) + increment),
        increment: seconds(increment),
        moves_to_go: moves.map(|moves| moves as u32).filter(|&moves| moves > 0),
    }))
}

/// Some clients write a count as `1e6`.
fn count(level: &Message, name: &str) -> Result<Option<f64>, String> {
    let Some(text) = level.get(name) else { return Ok(None) };
    match text.parse::<f64>() {
        Ok(count) if count >= 0.0 => Ok(Some(count)),
        _ => Err(format!("level {name} takes a number that is not negative, not '{}'", excerpt(text))),
    }
}

/// The Hub GUI writes times as its user's language does, so they may have a decimal comma.
fn time(level: &Message, name: &str) -> Result<Option<f64>, String> {
    let Some(text) = level.get(name) else { return Ok(None) };
    match text.replacen(',', ".", 1).parse::<f64>() {
        Ok(time) if !time.is_nan() => Ok(Some(time)),
        _ => Err(format!("level {name} takes a number, not '{}'", excerpt(text))),
    }
}

/// The command that asks for `limits`.
pub(crate) fn level_of(limits: &Limits) -> Message {
    let mut level = Message::new("level");
    if let Some(depth) = limits.depth {
        level = level.with("depth", depth);
    }
    if let Some(nodes) = limits.nodes {
        level = level.with("nodes", nodes);
    }
    if let Some(time) = limits.move_time {
        level = level.with("move-time", format!("{:.3}", time.as_secs_f64()));
    }
    if let Some(clock) = limits.clock {
        if let Some(moves) = clock.moves_to_go {
            level = level.with("moves", moves);
        }
        let increment = clock.increment.as_secs_f64();
        level = level.with("time", format!("{:.3}", clock.remaining.as_secs_f64() - increment));
        if !clock.increment.is_zero() {
            level = level.with("inc", format!("{increment:.3}"));
        }
    }
    level
}

fn seconds(time: f64) -> Duration {
    Duration::from_secs_f64(time.clamp(0.0, MOST_SECONDS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_times_may_have_a_decimal_comma() {
        let level = |name, value| read(&Message::new("level").with(name, value), Limits::default());
        assert_eq!(level("move-time", "1,5").unwrap().move_time, Some(Duration::from_millis(1500)));
        assert!(level("nodes", "10,000").is_err());
    }
}
