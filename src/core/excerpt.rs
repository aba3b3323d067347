//! Makes users' text safe to show in a message or a terminal.

use std::fmt::Display;

/// Shortens users' text and replaces its control characters, so that it fits in a one-line message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 100;
    let mut shown: String = text.chars().take(LONGEST).map(|c| if is_control(c) { '?' } else { c }).collect();
    if text.chars().nth(LONGEST).is_some() {
        shown.push_str("...");
    }
    shown
}

/// Whether a character breaks a line, commands a terminal, or reorders the text around it.
pub fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Escapes the control characters other than line breaks and `kept`, so that the text is safe in a
/// terminal. The escapes are JSON's, so JSON still reads the same.
pub fn escape_controls(lines: impl Display, kept: char) -> String {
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
