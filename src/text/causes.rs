//! Why a move, a position, a record or a file was refused, in the player's language.
//!
//! The library's errors carry their cause as English text, and its users rely on that. So each English
//! `cause-` text is the pattern by which a cause is known again, and its variables are read back from it.

use std::io::ErrorKind;

use fluent_bundle::FluentValue;
use once_cell::sync::Lazy;

use super::{Language, say};
use crate::{
    play::PlayError,
    rules::{RulesError, excerpt},
    store::{Damage, StoreError},
};

/// Variables with these names may hold a cause of their own.
const NESTED: [&str; 4] = ["cause", "moves", "place", "unit"];
/// Stands on both sides of a variable's name in a pattern.
const GAP: char = '\0';

/// Each id with its pattern. The first that fits counts.
pub(super) static PATTERNS: Lazy<Vec<(&str, String)>> = Lazy::new(|| {
    let english = Language::English;
    let names = english.source().split('$').skip(1).filter_map(|rest| rest.split(' ').next());
    let gaps: Vec<_> = names.map(|name| (name, FluentValue::from(format!("{GAP}{name}{GAP}")))).collect();
    english.ids().filter(|id| id.starts_with("cause-")).map(|id| (id, english.text(id, &gaps))).collect()
});

impl Language {
    pub fn refusal(self, error: &PlayError) -> String {
        match error {
            PlayError::Rules(RulesError::IllegalMove { text, cause }) => {
                say!(self, "illegal-move", text = excerpt(text), cause = self.cause(cause))
            }
            PlayError::Rules(RulesError::BadPosition { cause, .. }) => {
                say!(self, "bad-position", cause = self.cause(cause))
            }
            PlayError::Rules(RulesError::GameOver { .. }) | PlayError::Over => say!(self, "game-over"),
            PlayError::NoSuchGame(id) => say!(self, "no-such-game", id = id.to_string()),
            PlayError::NoAnswer => say!(self, "no-answer"),
            PlayError::Stale => say!(self, "stale"),
            PlayError::NothingToUndo => say!(self, "nothing-to-undo"),
            PlayError::Store(StoreError::Io { path, cause, .. }) if self != Self::English => {
                self.file_failure(&path.display().to_string(), cause)
            }
            _ => say!(self, "failed", cause = self.cause(&error.to_string())),
        }
    }

    pub fn damage(self, damage: &Damage) -> String {
        say!(self, "damaged", path = damage.kept_as.display().to_string(), cause = self.cause(&damage.cause))
    }

    /// What the system says of a rarer failure stays in its own words.
    pub fn file_failure(self, path: &str, error: &std::io::Error) -> String {
        let cause = match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => say!(self, "file-no-room"),
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => say!(self, "file-forbidden"),
            ErrorKind::AlreadyExists => say!(self, "file-exists"),
            ErrorKind::NotFound => say!(self, "file-missing"),
            _ => self.cause(&error.to_string()),
        };
        say!(self, "failed", cause = format!("{path}: {cause}"))
    }

    pub fn cause(self, english: &str) -> String {
        let translated = PATTERNS.iter().find_map(|(id, pattern)| {
            let variables = read_variables(pattern, english)?.into_iter().map(|(name, value)| {
                (name, if NESTED.contains(&name) { self.cause(value) } else { value.into() }.into())
            });
            self.find(id, &variables.collect::<Vec<_>>())
        });
        translated.unwrap_or_else(|| english.into())
    }
}

/// Each variable is as short as it can be, but the last.
fn read_variables<'a>(pattern: &'a str, text: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
    let mut parts = pattern.split(GAP).peekable();
    let (mut rest, mut variables) = (text.strip_prefix(parts.next()?)?, Vec::new());
    while let Some((name, words)) = parts.next().zip(parts.next()) {
        let value;
        (value, rest) = match parts.peek() {
            Some(_) => rest.split_once(words)?,
            None => (rest.strip_suffix(words)?, ""),
        };
        if name == "side" && !["White", "Black"].contains(&value) {
            return None;
        }
        variables.push((name, value));
    }
    rest.is_empty().then_some(variables)
}
