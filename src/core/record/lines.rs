//! The one reader of bytes, for records and protocols alike: it turns a stream into numbered lines.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::PdnError;
use crate::message::ToMessage;

/// A longer line comes in pieces, so that memory stays flat.
pub const LONGEST_LINE: usize = 1 << 20;
const CHUNK: usize = 1 << 16;

#[derive(Clone, Debug)]
pub struct TextLine {
    pub number: usize,
    pub text: String,
}

/// Reads lines, which LF, CRLF and CR all end. It never waits for more than a line, so a conversation can
/// go through it.
pub struct Lines<R> {
    input: BufReader<DecodeReaderBytes<WithUtf8Mark<R>, Vec<u8>>>,
    /// The start of the next piece of a long line.
    carried: Vec<u8>,
    number: usize,
    /// The last line ended with CR, so an LF that follows belongs to it.
    after_return: bool,
    /// The code page that was guessed for the lines that are not UTF-8.
    code_page: Option<&'static Encoding>,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        let marked = WithUtf8Mark { input: BufReader::with_capacity(CHUNK, input), has_begun: false };
        let recoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(marked);
        let input = BufReader::with_capacity(CHUNK, recoded);
        Self { input, carried: Vec::new(), number: 1, after_return: false, code_page: None }
    }

    /// The next line as text, whatever code page it was saved in.
    pub fn next_line(&mut self) -> io::Result<Option<TextLine>> {
        let number = self.number;
        let Some((bytes, _)) = self.next_bytes()? else { return Ok(None) };
        if bytes.contains(&0) {
            return Err(io::Error::new(ErrorKind::InvalidData, PdnError::NotText { line: number }.message()));
        }
        let text = String::from_utf8(bytes).unwrap_or_else(|error| self.decode(error.as_bytes()));
        Ok(Some(TextLine { number, text: text.replace(is_file_mark, "") }))
    }

    /// The next line with only UTF-16 recoded, and whether it is whole or ends a long one.
    pub fn next_bytes(&mut self) -> io::Result<Option<(Vec<u8>, bool)>> {
        let input = &mut self.input;
        let mut line = std::mem::take(&mut self.carried);
        while line.len() <= LONGEST_LINE {
            let buffer = match input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Ok([]) => return Ok((!line.is_empty()).then_some((line, true))),
                other => other?,
            };
            let skipped = usize::from(std::mem::take(&mut self.after_return) && buffer[0] == b'\n');
            let room = &buffer[skipped..buffer.len().min(skipped + LONGEST_LINE + 1 - line.len())];
            let end = room.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(room.len());
            line.extend_from_slice(&room[..length]);
            self.after_return = room.get(length) == Some(&b'\r');
            input.consume(skipped + length + usize::from(end.is_some()));
            if end.is_some() {
                self.number += 1;
                return Ok(Some((line, true)));
            }
        }
        let space = line.iter().rposition(|&byte| byte == b' ');
        self.carried = line.split_off(space.map_or(line.len(), |index| index + 1));
        Ok(Some((line, false)))
    }

    /// The name of the code page that had to be guessed, if any did.
    pub fn code_page(&self) -> Option<&'static str> {
        self.code_page.map(Encoding::name)
    }

    /// Decodes a line that is not UTF-8. The code page is guessed from the first such line, and from others
    /// like it in the buffer.
    fn decode(&mut self, line: &[u8]) -> String {
        let code_page = self.code_page.get_or_insert_with(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            let ahead = self.input.buffer().split_inclusive(|&byte| byte == b'\n');
            for text in [line, b"\n"].into_iter().chain(ahead.filter(|line| str::from_utf8(line).is_err())) {
                detector.feed(text, false);
            }
            detector.guess(None, Utf8Detection::Deny)
        });
        code_page.decode_without_bom_handling(line).0.into()
    }
}

/// Keeps the decoder from stalling a conversation, by giving it the mark of UTF-8. Else it would wait for a
/// third byte after a short first command, and for ever after a first line of junk that begins as a mark does.
struct WithUtf8Mark<R> {
    input: BufReader<R>,
    has_begun: bool,
}

impl<R: Read> Read for WithUtf8Mark<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let needs_mark = !self.has_begun && {
            let start = self.input.fill_buf()?;
            let is_junk = || start.ends_with(b"\n") && !UTF_8.decode(start).0.contains(['\n', '\r']);
            start.first().is_some_and(u8::is_ascii) || is_junk()
        };
        self.has_begun = true;
        if needs_mark { "\u{feff}".as_bytes().read(buffer) } else { self.input.read(buffer) }
    }
}

/// Joined files have byte-order marks in the middle, and DOS ended a file with Ctrl-Z.
pub fn is_file_mark(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{1a}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lines_are_the_same_wherever_the_first_read_ends() {
        for text in
            ["\u{feff}uci\r\n", "\u{feff}\r\nuci\r\n", "\u{feff}Партия\r\nc2-d2", "\u{feff}uci\r\n\r\nd"]
        {
            let wide = |write: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(write).collect::<Vec<u8>>();
            for bytes in [wide(u16::to_le_bytes), wide(u16::to_be_bytes), text.into()] {
                for (first, rest) in (1..bytes.len()).map(|cut| bytes.split_at(cut)) {
                    let mut lines = Lines::new(first.chain(rest));
                    let read: Vec<_> =
                        std::iter::from_fn(|| Some(lines.next_line().unwrap()?.text)).collect();
                    let wanted: Vec<_> = text.trim_start_matches('\u{feff}').lines().collect();
                    assert_eq!(read, wanted, "after {first:?}");
                }
            }
        }
    }
}
