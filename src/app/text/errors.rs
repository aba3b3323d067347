//! Puts errors into words.

use std::io::ErrorKind;

use fluent_bundle::FluentValue;
use ugolki_core::message::{Message, ToMessage, ToValue, Value};

use super::{Language, say};
use crate::{play::PlayError, store::Damage};

impl Language {
    /// As a clause, in lower case and with no full stop.
    pub fn cause(self, error: &impl ToMessage) -> String {
        let message = error.message();
        if self == Self::English {
            return message.to_string();
        }
        self.text(&format!("cause-{}", message.code), &self.variables(&message))
    }

    /// As a sentence for a player.
    pub fn refusal(self, error: &Message) -> String {
        match error.code {
            "illegal-move" | "bad-position" => self.text(error.code, &self.variables(error)),
            "game-over" => self.sentence(&PlayError::Over),
            "no-such-game" | "over" | "stale" | "nothing-to-undo" | "no-answer" => self.sentence(error),
            _ => say!(self, "failed", cause = self.cause(error)),
        }
    }

    pub fn sentence(self, error: &impl ToMessage) -> String {
        let cause = self.cause(error);
        let mut letters = cause.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
    }

    pub fn damage(self, damage: &Damage) -> String {
        say!(self, "damaged", path = self.value(&damage.kept_as.value()), cause = self.cause(&damage.cause))
    }

    fn variables(self, message: &Message) -> Vec<(&'static str, FluentValue<'static>)> {
        message.values.iter().map(|(name, value)| (*name, self.value(value))).collect()
    }

    fn value(self, value: &Value) -> FluentValue<'static> {
        match value {
            Value::Text(text) => text.clone().into(),
            Value::Number(number) => number.into(),
            Value::Cause(message) => self.cause(message).into(),
            Value::Moves { named, more } => {
                let more = (*more > 0).then(|| say!(self, "more-moves", count = *more));
                let named = named.iter().cloned().chain(more);
                let either = |first, second| say!(self, "either", first = first, second = second);
                named.reduce(either).unwrap_or_default().into()
            }
            // What the system says of a rarer failure stays in its own words.
            Value::System(kind, words) => match kind {
                ErrorKind::StorageFull | ErrorKind::QuotaExceeded => say!(self, "file-no-room"),
                ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => say!(self, "file-forbidden"),
                ErrorKind::NotFound => say!(self, "file-missing"),
                _ => words.clone(),
            }
            .into(),
        }
    }
}
