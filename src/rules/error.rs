//! Why a variant, position or move was refused.

use super::Reason;

/// A variant, position or move that the rules refuse. Its text names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// No variant has this name.
    #[error("unknown variant '{}'; the variants are {}", excerpt(.0), super::Variant::names().join(", "))]
    UnknownVariant(String),
    /// No way to finish has this name.
    #[error("unknown finish '{}'; it is last-reply, first or filled", excerpt(.0))]
    UnknownFinish(String),
    /// The text is not a position of this variant.
    #[error("bad position '{}': {cause}", excerpt(text))]
    BadPosition {
        /// The position as given.
        text: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The text is not a legal move here.
    #[error("illegal move '{}': {cause}", excerpt(text))]
    IllegalMove {
        /// The move as given.
        text: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A move was offered after the end.
    #[error("illegal move '{}': the game is over ({reason})", excerpt(text))]
    GameOver {
        /// The move as given.
        text: String,
        /// How the game ended.
        reason: Reason,
    },
}

/// Users' text, made fit for a one-line message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 100;
    let breaks_the_line = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    let mut shown: String =
        text.chars().take(LONGEST).map(|c| if breaks_the_line(c) { '?' } else { c }).collect();
    if text.chars().nth(LONGEST).is_some() {
        shown.push_str("...");
    }
    shown
}
