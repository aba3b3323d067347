//! Reads the `key=value` words of cutechess-cli and fastchess.

use std::{str::FromStr, time::Duration};

use crate::rules::excerpt;

/// Ten days: far beyond any real clock, and far from any overflow.
const MOST_SECONDS: f64 = 864_000.0;

pub(super) fn split(word: &str) -> Result<(&str, &str), String> {
    word.split_once('=').ok_or_else(|| format!("'{}' is not of the form key=value", excerpt(word)))
}

pub(super) fn unknown(key: &str, known: &str) -> String {
    format!("unknown key '{}'; the keys are {known}", excerpt(key))
}

pub(super) fn bad_value(key: &str, value: &str, wanted: &str) -> String {
    format!("{key} takes {wanted}, not '{}'", excerpt(value))
}

pub(super) fn whole<T: FromStr>(key: &str, value: &str) -> Result<T, String> {
    value.parse().map_err(|_| bad_value(key, value, "a whole number, 0 or more"))
}

pub(super) fn positive(key: &str, value: &str) -> Result<u64, String> {
    let number = value.parse().ok().filter(|&number| number > 0);
    number.ok_or_else(|| bad_value(key, value, "a whole number above 0"))
}

pub(super) fn seconds(text: &str) -> Option<Duration> {
    let seconds = text.parse().ok().filter(|seconds: &f64| (0.0..=MOST_SECONDS).contains(seconds))?;
    Some(Duration::from_micros((seconds * 1e6).round() as u64))
}

pub(super) fn positive_seconds(key: &str, value: &str) -> Result<Duration, String> {
    let time = seconds(value).filter(|time| time.as_millis() > 0);
    time.ok_or_else(|| bad_value(key, value, &format!("seconds, from 0.001 to {MOST_SECONDS}")))
}
