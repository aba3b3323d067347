//! The syntax of every line, in both directions: `command name=value name="two words" flag`.

use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Message {
    pub command: String,
    /// A flag has no value.
    fields: Vec<(String, Option<String>)>,
}

impl Message {
    pub fn new(command: &str) -> Self {
        Self { command: command.into(), fields: Vec::new() }
    }

    pub fn with(mut self, name: &str, value: impl fmt::Display) -> Self {
        // The syntax has no way to quote a quote.
        self.fields.push((name.into(), Some(value.to_string().replace('"', "'"))));
        self
    }

    /// Any line is a message; a quote that is never closed runs to the end.
    pub fn parse(line: &str) -> Self {
        let (command, mut rest) = word(line.trim(), char::is_whitespace);
        let mut message = Self::new(command);
        while !rest.trim_start().is_empty() {
            let (name, after) = word(rest.trim_start(), |c| c.is_whitespace() || c == '=');
            let valued = after.trim_start().strip_prefix('=').map(value);
            message.fields.push((name.into(), valued.map(|(value, _)| value.into())));
            rest = valued.map_or(after, |(_, rest)| rest);
        }
        message
    }

    /// A flag's value is empty.
    pub fn get(&self, name: &str) -> Option<&str> {
        let field = self.fields.iter().rfind(|(known, _)| known == name);
        field.map(|(_, value)| value.as_deref().unwrap_or_default())
    }
}

fn word(text: &str, ends: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(ends).unwrap_or(text.len()))
}

fn value(text: &str) -> (&str, &str) {
    match text.trim_start().strip_prefix('"') {
        Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
        None => word(text, char::is_whitespace),
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.command)?;
        for (name, value) in &self.fields {
            match value {
                None => write!(f, " {name}")?,
                Some(value) if value.is_empty() || value.contains([' ', '\t', '=']) => {
                    write!(f, " {name}=\"{value}\"")?
                }
                Some(value) => write!(f, " {name}={value}")?,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

    use super::*;

    #[test]
    fn values_are_quoted_only_where_they_must_be() {
        let message = Message::parse("go think").with("a", "1-2").with("b", "x = y").with("c", "");
        assert_eq!(message.to_string(), r#"go think a=1-2 b="x = y" c="""#);
        assert_eq!(Message::parse(&message.to_string()), message);
    }

    #[test]
    fn any_line_is_read_to_its_end() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..5000 {
            let noise: String =
                (0..12).map(|_| *[' ', '=', '"', 'a', 'я', '\t'].choose(&mut rng).unwrap()).collect();
            assert_eq!(Message::parse(&format!("pos key=1 {noise}")).get("key"), Some("1"), "{noise}");
        }
    }
}
