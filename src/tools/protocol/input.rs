//! The lines of a conversation, which are short and in Unicode.

use std::io::Read;

use ugolki_core::record::{LONGEST_LINE, TextLines, is_file_mark};

/// A line that cannot be read, with as much of its first word as can.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadLine {
    #[error("the line is not valid UTF-8, and UTF-16 needs its byte-order mark")]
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
    let word = bytes.split(|byte| !byte.is_ascii_alphabetic()).find(|word| !word.is_empty());
    String::from_utf8_lossy(word.unwrap_or_default()).into()
}

/// The lines that are not blank, trimmed. A failed read ends the input.
pub struct Lines<R>(Box<TextLines<R>>);

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self(Box::new(TextLines::new(input)))
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<String, BadLine>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (bytes, is_whole) = self.0.next_bytes().ok()??;
            if !is_whole {
                while let Ok(Some((_, false))) = self.0.next_bytes() {}
                return Some(Err(BadLine::TooLong(first_word(&bytes))));
            }
            let Some(text) = str::from_utf8(&bytes).ok().filter(|text| !text.contains('\0')) else {
                return Some(Err(BadLine::NotUtf8(first_word(&bytes))));
            };
            let text = text.trim_matches(|c: char| c.is_whitespace() || is_file_mark(c));
            if !text.is_empty() {
                return Some(Ok(text.into()));
            }
        }
    }
}
