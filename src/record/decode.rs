//! Turns bytes in an unknown encoding into numbered lines.

use std::io::{self, ErrorKind, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, WINDOWS_1251};

use super::FromUtf16;

const CHUNK: usize = 1 << 16;
/// A longer line comes in pieces, so that memory stays flat.
const LONGEST_PIECE: usize = 1 << 20;

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub number: usize,
    pub text: String,
}

pub(crate) struct Lines<R> {
    input: FromUtf16<R>,
    /// Read, but not yet handed out from `start` on.
    buffer: Vec<u8>,
    start: usize,
    number: usize,
    after_return: bool,
    ended: bool,
    /// For the lines that are not UTF-8.
    legacy: Option<&'static Encoding>,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self {
            input: FromUtf16::new(input),
            buffer: Vec::new(),
            start: 0,
            number: 1,
            after_return: false,
            ended: false,
            legacy: None,
        }
    }

    /// LF, CRLF and CR all end a line.
    pub fn next_line(&mut self) -> io::Result<Option<Line>> {
        loop {
            if self.start < self.buffer.len() && std::mem::take(&mut self.after_return) {
                self.start += usize::from(self.buffer[self.start] == b'\n');
            }
            let unread = &self.buffer[self.start..];
            if let Some(length) = unread.iter().position(|byte| matches!(byte, b'\n' | b'\r')) {
                self.after_return = unread[length] == b'\r';
                let line = self.take(length)?;
                self.start += 1;
                self.number += 1;
                return Ok(Some(line));
            } else if unread.len() > LONGEST_PIECE {
                let space = unread.iter().rposition(|&byte| byte == b' ');
                return self.take(space.map_or(unread.len(), |index| index + 1)).map(Some);
            } else if self.ended {
                let length = unread.len();
                return (length > 0).then(|| self.take(length)).transpose();
            }
            self.fill()?;
        }
    }

    fn fill(&mut self) -> io::Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        self.ended = self.input.by_ref().take(CHUNK as u64).read_to_end(&mut self.buffer)? < CHUNK;
        Ok(())
    }

    fn take(&mut self, length: usize) -> io::Result<Line> {
        let unread = &self.buffer[self.start..];
        let bytes = &unread[..length];
        if bytes.contains(&0) {
            let cause = format!(
                "line {} holds a zero byte, so this is not a text file, or it is UTF-16 without a byte-order mark",
                self.number
            );
            return Err(io::Error::new(ErrorKind::InvalidData, cause));
        }
        let text = str::from_utf8(bytes).map(Into::into).unwrap_or_else(|_| {
            self.legacy.get_or_insert_with(|| legacy_of(unread)).decode_without_bom_handling(bytes).0
        });
        // Joined files have byte-order marks in the middle, and DOS ended a file with Ctrl-Z.
        let line = Line { number: self.number, text: text.replace(['\u{feff}', '\u{1a}'], "") };
        self.start += length;
        Ok(line)
    }
}

fn legacy_of(sample: &[u8]) -> &'static Encoding {
    // A few Cyrillic a, c, e and 3 among moves are too little for the detector.
    let is_cyrillic_square = |bytes: &[u8]| {
        matches!(
            bytes,
            [b' ' | b'.' | b'-' | b':', 0xE0 | 0xE5 | 0xF1, b'1'..=b'8' | 0xC7, _]
                | [b' ' | b'.', 0xE0 | 0xE5 | 0xF1, b'a'..=b'h', b'1'..=b'8']
                | [b' ' | b'.', 0xE0 | 0xE5 | 0xF1, b':', b'a'..=b'h']
                | [b' ' | b'.', b'a'..=b'h', 0xE0 | 0xE5 | 0xF1, b'1'..=b'8']
                | [b'a'..=b'h' | b'.' | b' ' | b'-' | b':', b'a'..=b'h', 0xC7, b' ' | b'-' | b':']
        )
    };
    if [b" ", sample, b" "].concat().windows(4).any(is_cyrillic_square) {
        return WINDOWS_1251;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    detector.guess(None, Utf8Detection::Deny)
}
