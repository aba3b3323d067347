//! Errors as a code and its values, which `text/` puts into words in each language.

use std::{fmt::Display, io, path::PathBuf};

use super::{Color, Move, Reason, Variant};

/// Declares an error whose every cause has a code, and the text `cause-CODE` with its fields as variables.
/// The errors that it `wraps` keep their own codes.
macro_rules! errors {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident {
        $($(#[$doc:meta])* $cause:ident $({ $($field:ident: $kind:ty),* $(,)? })? = $code:literal,)*
    } $(wraps { $($wrapper:ident($inner:ty),)* })?) => {
        $(#[$meta])*
        #[allow(missing_docs)]
        $visibility enum $name {
            $($(#[$doc])* $cause $({ $($field: $kind),* })?,)*
            $($($wrapper($inner),)*)?
        }

        $($(impl From<$inner> for $name {
            fn from(inner: $inner) -> Self {
                Self::$wrapper(inner)
            }
        })*)?

        impl $crate::rules::Worded for $name {
            fn message(&self) -> $crate::rules::Message {
                match self {
                    $(Self::$cause $({ $($field),* })? => $crate::rules::Message {
                        code: $code,
                        values: vec![$($((stringify!($field), $crate::rules::Variable::value($field))),*)?],
                    },)*
                    $($(Self::$wrapper(inner) => $crate::rules::Worded::message(inner),)*)?
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                $crate::rules::Worded::message(self).fmt(f)
            }
        }

        impl std::error::Error for $name {}

        #[cfg(test)]
        #[test]
        #[allow(non_snake_case)]
        fn $name() {
            $($crate::text::tests::assert_worded($code, &[$($(stringify!($field)),*)?]);)*
        }
    };
}
pub(crate) use errors;

/// It displays in English.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Message {
    pub code: &'static str,
    pub values: Vec<(&'static str, Value)>,
}

impl std::error::Error for Message {}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Text(String),
    Number(u64),
    Cause(Message),
    OneOf(Vec<Move>),
    /// With the system's own words.
    System(io::ErrorKind, String),
}

pub(crate) trait Worded {
    fn message(&self) -> Message;
}

impl Worded for Message {
    fn message(&self) -> Message {
        self.clone()
    }
}

impl<T: Worded> Worded for Box<T> {
    fn message(&self) -> Message {
        T::message(self)
    }
}

/// What can be a field of an error.
pub(crate) trait Variable {
    fn value(&self) -> Value;
}

impl<T: Worded> Variable for T {
    fn value(&self) -> Value {
        Value::Cause(self.message())
    }
}

macro_rules! variables {
    ($($($kind:ty),+ => |$this:ident| $value:expr;)*) => {$($(
        impl Variable for $kind {
            fn value(&self) -> Value {
                let $this = self;
                $value
            }
        }
    )+)*};
}

variables! {
    String => |text| Value::Text(excerpt(text));
    &'static str, Color, Reason, Variant => |name| Value::Text(name.to_string());
    Vec<&'static str> => |names| Value::Text(names.join(", "));
    PathBuf => |path| Value::Text(path.display().to_string());
    u32, usize => |number| Value::Number(*number as u64);
    u64 => |number| Value::Number(*number);
    Vec<Move> => |moves| Value::OneOf(moves.clone());
    io::Error => |error| match error.get_ref().and_then(|inner| inner.downcast_ref::<Message>()) {
        Some(message) => message.value(),
        None => Value::System(error.kind(), error.to_string()),
    };
}

/// Users' text, made fit for a one-line message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 100;
    let mut shown: String = text.chars().take(LONGEST).map(|c| if is_control(c) { '?' } else { c }).collect();
    if text.chars().nth(LONGEST).is_some() {
        shown.push_str("...");
    }
    shown
}

/// Whether a character breaks a line, commands a terminal, or reorders the text around it.
pub(crate) fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Lines for a terminal, with each such character but `kept` spelt as JSON spells it, so that JSON reads the same.
pub(crate) fn escape_controls(lines: impl Display, kept: char) -> String {
    let lines = lines.to_string();
    let mut escaped = String::with_capacity(lines.len());
    for c in lines.chars() {
        if is_control(c) && c != '\n' && c != kept {
            escaped += &format!("\\u{:04x}", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    escaped
}
