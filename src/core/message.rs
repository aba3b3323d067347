//! Errors as a code and its values. They display in English, and a program may word them in other languages.

use std::{fmt, io, path::PathBuf};

use crate::{
    excerpt::excerpt,
    rules::{Color, Move, Reason, Variant},
};

/// A message names no more moves than this.
const MOVES_NAMED: usize = 8;

/// Declares an error. Each cause has a code and an English template, in which `{field}` stands for a field's
/// value. The errors that it `wraps` keep their own codes.
#[macro_export]
#[doc(hidden)]
macro_rules! errors {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident {
        $($(#[$doc:meta])* $cause:ident $({ $($field:ident: $kind:ty),* $(,)? })? = $code:literal: $english:literal,)*
    } $(wraps { $($wrapper:ident($inner:ty),)* })?) => {
        $(#[$meta])*
        #[allow(missing_docs)]
        $visibility enum $name {
            $(#[doc = concat!("`", $english, "`\n")] $(#[$doc])* $cause $({ $($field: $kind),* })?,)*
            $($($wrapper($inner),)*)?
        }

        $($(impl From<$inner> for $name {
            fn from(inner: $inner) -> Self {
                Self::$wrapper(inner)
            }
        })*)?

        impl $crate::message::ToMessage for $name {
            fn message(&self) -> $crate::message::Message {
                match self {
                    $(Self::$cause $({ $($field),* })? => $crate::message::Message {
                        code: $code,
                        english: $english,
                        values: vec![$($((stringify!($field), $crate::message::ToValue::value($field))),*)?],
                    },)*
                    $($(Self::$wrapper(inner) => $crate::message::ToMessage::message(inner),)*)?
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(&$crate::message::ToMessage::message(self), f)
            }
        }

        impl std::error::Error for $name {}
    };
}
pub use errors;

/// An error of any type, ready to be put into words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    /// The key under which its translations are found.
    pub code: &'static str,
    /// The English template.
    pub english: &'static str,
    /// The values, by the names that the template has in braces.
    pub values: Vec<(&'static str, Value)>,
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rest = self.english;
        while let Some((before, after)) = rest.split_once('{') {
            f.write_str(before)?;
            let (name, after_name) = after.split_once('}').unwrap_or_default();
            if let Some((_, value)) = self.values.iter().find(|(known, _)| *known == name) {
                write!(f, "{value}")?;
                rest = after_name;
            } else {
                // Some messages are about a brace.
                f.write_str("{")?;
                rest = after;
            }
        }
        f.write_str(rest)
    }
}

impl std::error::Error for Message {}

/// The value of one field of an error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Text(String),
    Number(u64),
    Cause(Message),
    /// Some moves, and how many more there are.
    Moves {
        named: Vec<String>,
        more: usize,
    },
    /// An error of the operating system, with its own words.
    System(io::ErrorKind, String),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) | Self::System(_, text) => f.write_str(text),
            Self::Number(number) => write!(f, "{number}"),
            Self::Cause(message) => write!(f, "{message}"),
            Self::Moves { named, more: 0 } => f.write_str(&named.join(" or ")),
            Self::Moves { named, more } => write!(f, "{} or one of {more} more", named.join(" or ")),
        }
    }
}

/// An error that has a code.
pub trait ToMessage {
    fn message(&self) -> Message;
}

impl ToMessage for Message {
    fn message(&self) -> Message {
        self.clone()
    }
}

impl<T: ToMessage> ToMessage for Box<T> {
    fn message(&self) -> Message {
        T::message(self)
    }
}

/// What can be a field of an error.
pub trait ToValue {
    fn value(&self) -> Value;
}

impl<T: ToMessage> ToValue for T {
    fn value(&self) -> Value {
        Value::Cause(self.message())
    }
}

macro_rules! to_value {
    ($($($kind:ty),+ => |$this:ident| $value:expr;)*) => {$($(
        impl ToValue for $kind {
            fn value(&self) -> Value {
                let $this = self;
                $value
            }
        }
    )+)*};
}

to_value! {
    String => |text| Value::Text(excerpt(text));
    &'static str, Color, Reason, Variant => |name| Value::Text(name.to_string());
    Vec<&'static str> => |names| Value::Text(names.join(", "));
    PathBuf => |path| Value::Text(path.display().to_string());
    u32, usize => |number| Value::Number(*number as u64);
    u64 => |number| Value::Number(*number);
    Vec<Move> => |moves| Value::Moves {
        named: moves.iter().take(MOVES_NAMED).map(Move::to_string).collect(),
        more: moves.len().saturating_sub(MOVES_NAMED),
    };
    io::Error => |error| match error.get_ref().and_then(|inner| inner.downcast_ref::<Message>()) {
        Some(message) => message.value(),
        None => Value::System(error.kind(), error.to_string()),
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_brace_stays_text_in_a_template_and_in_a_value() {
        let values = vec![("text", Value::Text("{most}".into())), ("most", Value::Number(9))];
        let code = "test";
        let message = Message { code, english: "{ before '{text}', {most}", values };
        assert_eq!(message.to_string(), "{ before '{most}', 9");
    }
}
