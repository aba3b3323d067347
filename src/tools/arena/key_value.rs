//! Reads the `key=value` words of cutechess-cli and fastchess.

use std::{str::FromStr, time::Duration};

use ugolki_core::excerpt::excerpt;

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

/// The words of a command line, as they are quoted on this system.
pub(super) fn of_command(key: &str, value: &str) -> Result<Vec<String>, String> {
    let words = if cfg!(windows) { split_keeping_backslashes(value) } else { shlex::split(value) };
    words.ok_or_else(|| bad_value(key, value, "words with every quote closed"))
}

/// On Windows a backslash is part of a path, and so is an apostrophe within a word.
fn split_keeping_backslashes(line: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word = None::<String>;
    let mut quote = None;
    for character in line.chars() {
        if quote == Some(character) {
            quote = None;
        } else if quote.is_none() && character.is_whitespace() {
            words.extend(word.take());
        } else if quote.is_none() && (character == '"' || character == '\'' && word.is_none()) {
            quote = Some(character);
            word.get_or_insert_default();
        } else {
            word.get_or_insert_default().push(character);
        }
    }
    words.extend(word);
    quote.is_none().then_some(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_of_windows_stay_whole() {
        let line = r#"\\host\a.net  --in="C:\My Nets\" C:\O'Neil 'a b' """#;
        let words = [r"\\host\a.net", r"--in=C:\My Nets\", r"C:\O'Neil", "a b", ""];
        assert_eq!(split_keeping_backslashes(line).unwrap(), words);
        assert_eq!(split_keeping_backslashes(r#""C:\My Nets"#), None);
    }
}
