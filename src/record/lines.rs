//! The one reader of bytes, for records and protocols alike: it turns a stream into numbered lines.

use std::io::{self, BufRead, BufReader, Chain, Cursor, ErrorKind, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, IBM866, ISO_8859_5, KOI8_U, UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::word;

/// A longer line comes in pieces, so that memory stays flat.
pub(crate) const LONGEST_LINE: usize = 1 << 20;
const CHUNK: usize = 1 << 16;

type Recoded<R> = BufReader<DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>>;

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub number: usize,
    pub text: String,
}

/// LF, CRLF and CR all end a line. It never waits for more than a line, so a conversation can go through it.
pub(crate) struct Lines<R> {
    /// Becomes `input` when the first line is asked for.
    unopened: Option<R>,
    input: Option<Recoded<R>>,
    /// The start of the next piece of a long line.
    carried: Vec<u8>,
    number: usize,
    after_return: bool,
    utf16: Option<&'static Encoding>,
    /// For the lines that are not UTF-8.
    code_page: Option<&'static Encoding>,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        let (unopened, carried) = (Some(input), Vec::new());
        Self { unopened, input: None, carried, number: 1, after_return: false, utf16: None, code_page: None }
    }

    /// The next line as text, whatever code page it was saved in.
    pub fn next_line(&mut self) -> io::Result<Option<Line>> {
        let number = self.number;
        let Some((bytes, _)) = self.next_bytes()? else { return Ok(None) };
        if bytes.contains(&0) {
            let cause = format!("line {number} holds a zero byte, so this is not a text file");
            return Err(io::Error::new(ErrorKind::InvalidData, cause));
        }
        let text = String::from_utf8(bytes).unwrap_or_else(|error| self.decode(error.as_bytes()));
        Ok(Some(Line { number, text: text.replace(is_file_mark, "") }))
    }

    /// The next line with only UTF-16 recoded, and whether it is whole or ends a long one.
    pub fn next_bytes(&mut self) -> io::Result<Option<(Vec<u8>, bool)>> {
        self.open()?;
        let Some(input) = &mut self.input else { return Ok(None) };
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

    /// The kind of UTF-16 that the stream is in, once a line has been read.
    pub fn utf16(&self) -> Option<&'static Encoding> {
        self.utf16
    }

    fn open(&mut self) -> io::Result<()> {
        let Some(mut input) = self.unopened.take() else { return Ok(()) };
        let (mut start, mut chunk) = (Vec::new(), vec![0; CHUNK]);
        while !shows_its_encoding(&start) {
            match input.read(&mut chunk) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Ok(0) => break,
                length => start.extend_from_slice(&chunk[..length?]),
            }
        }
        self.utf16 = utf16_of(&start);
        if self.utf16.is_none() {
            // The library waits for three bytes, which may be a mark, and a command can be shorter.
            start.splice(..0, "\u{feff}".bytes());
        }
        let recoded = DecodeReaderBytesBuilder::new()
            .bom_sniffing(false)
            .strip_bom(true)
            .encoding(self.utf16)
            .build(Cursor::new(start).chain(input));
        self.input = Some(BufReader::with_capacity(CHUNK, recoded));
        Ok(())
    }

    /// The words for people are in the code page that the library finds. Moves have their own alphabet.
    fn decode(&mut self, line: &[u8]) -> String {
        let code_page = self.code_page.get_or_insert_with(|| {
            let ahead = self.input.as_ref().map_or(&[][..], BufReader::buffer);
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            let lines =
                ahead.split_inclusive(|&byte| byte == b'\n').filter(|line| str::from_utf8(line).is_err());
            for text in [line, b"\n"].into_iter().chain(lines).flat_map(words) {
                if word::cyrillic_move(text).is_none() {
                    detector.feed(text, false);
                }
            }
            detector.guess(None, Utf8Detection::Deny)
        });
        let has_own_cyrillic = [IBM866, ISO_8859_5, KOI8_U].contains(code_page);
        let decoded = |text| {
            let as_move = word::cyrillic_move(text).filter(|_| !has_own_cyrillic);
            as_move.unwrap_or(code_page.decode_without_bom_handling(text).0)
        };
        words(line).map(decoded).collect()
    }
}

/// Joined files have byte-order marks in the middle, and DOS ended a file with Ctrl-Z.
pub(crate) fn is_file_mark(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{1a}')
}

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split_inclusive(u8::is_ascii_whitespace)
}

/// Whether the first bytes hold a line end, and whole characters if they may be UTF-16.
fn shows_its_encoding(start: &[u8]) -> bool {
    let may_be_utf16 = start.len() < 2 || start[..2].iter().any(|&byte| byte == 0 || byte >= 0xFE);
    let is_whole =
        !may_be_utf16 || (start.len() >= 4 && (start.len().is_multiple_of(2) || utf16_of(start).is_some()));
    start.len() >= CHUNK || (is_whole && start.iter().any(|byte| matches!(byte, b'\n' | b'\r')))
}

fn utf16_of(start: &[u8]) -> Option<&'static Encoding> {
    match (Encoding::for_bom(start), start) {
        // Without even a line end in ASCII after it, the mark was two stray bytes.
        (Some((marked, 2)), _) => {
            (start.len() == 2 || marked.decode(start).0.contains(|c: char| c.is_ascii())).then_some(marked)
        }
        (_, [1..=0x7F, 0, 1..=0x7F, 0, ..]) => Some(UTF_16LE),
        (_, [0, 1..=0x7F, 0, 1..=0x7F, ..]) => Some(UTF_16BE),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lines_are_the_same_wherever_the_first_read_ends() {
        for text in ["\u{feff}uci\n", "\u{feff}\nuci\r\n", "\u{feff}Партия\r\nc2-d2", "uci\r\n\r\nd"] {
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
