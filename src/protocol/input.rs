//! Splits a stream into lines of text, whatever arrives in it.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use crate::record::FromUtf16;

/// Room for the longest game that the settings allow, many times over.
const LONGEST_LINE: usize = 1 << 20;

/// A line that cannot be read, with as much of its first word as can.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BadLine {
    #[error("the line is not valid UTF-8")]
    NotUtf8(String),
    #[error("the line is longer than {LONGEST_LINE} bytes")]
    TooLong(String),
}

impl BadLine {
    pub fn first_word(&self) -> &str {
        let (Self::NotUtf8(word) | Self::TooLong(word)) = self;
        word
    }
}

fn first_word(bytes: &[u8]) -> String {
    bytes
        .iter()
        .skip_while(|byte| !byte.is_ascii_alphabetic())
        .take_while(|byte| byte.is_ascii_alphabetic())
        .map(|&byte| char::from(byte))
        .collect()
}

/// The lines that are not blank, trimmed. LF, CRLF and CR all end a line, and a failed read ends the input.
pub(crate) struct Lines<R> {
    input: BufReader<FromUtf16<R>>,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { input: BufReader::new(FromUtf16::new(input)) }
    }

    /// The next line's bytes, cut off just past the limit.
    fn next_bytes(&mut self) -> Option<Vec<u8>> {
        let mut line = Vec::new();
        loop {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Ok([]) | Err(_) => return (!line.is_empty()).then_some(line),
                Ok(buffer) => buffer,
            };
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(buffer.len());
            line.extend_from_slice(&buffer[..length.min(LONGEST_LINE + 1 - line.len())]);
            self.input.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Some(line);
            }
        }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<String, BadLine>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let bytes = self.next_bytes()?;
            if bytes.len() > LONGEST_LINE {
                return Some(Err(BadLine::TooLong(first_word(&bytes))));
            }
            let Ok(text) = str::from_utf8(&bytes) else {
                return Some(Err(BadLine::NotUtf8(first_word(&bytes))));
            };
            // Joined files have byte-order marks in the middle, and DOS ended a file with Ctrl-Z.
            let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{1a}'));
            if !text.is_empty() {
                return Some(Ok(text.into()));
            }
        }
    }
}
