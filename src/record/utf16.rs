//! Reads UTF-16, as Windows saves and pipes it, as UTF-8.

use std::{
    collections::VecDeque,
    io::{self, Read},
};

use encoding_rs::{Decoder, Encoding, UTF_16BE, UTF_16LE};

const CHUNK: usize = 1 << 13;

/// Recodes a stream that begins as UTF-16 does, and passes any other on. It never waits for more input
/// than it needs, so a conversation can go through it.
pub(crate) struct FromUtf16<R> {
    input: R,
    stage: Stage,
    ready: VecDeque<u8>,
}

enum Stage {
    /// The first bytes, which do not yet show what they are.
    Unsure(Vec<u8>),
    Recoding(Decoder),
    Passing,
}

impl<R: Read> FromUtf16<R> {
    pub fn new(input: R) -> Self {
        Self { input, stage: Stage::Unsure(Vec::new()), ready: VecDeque::new() }
    }

    fn fill(&mut self) -> io::Result<()> {
        let mut chunk = [0; CHUNK];
        let length = self.input.read(&mut chunk)?;
        let (mut bytes, has_ended) = (chunk[..length].to_vec(), length == 0);
        if let Stage::Unsure(start) = &mut self.stage {
            start.append(&mut bytes);
            let (encoding, is_sure) = encoding_of(start);
            if !(is_sure || has_ended || start.len() >= CHUNK) {
                return Ok(());
            }
            bytes = std::mem::take(start);
            self.stage =
                encoding.map(Encoding::new_decoder_with_bom_removal).map_or(Stage::Passing, Stage::Recoding);
        }
        if let Stage::Recoding(decoder) = &mut self.stage {
            let mut text =
                String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
            _ = decoder.decode_to_string(&bytes, &mut text, has_ended);
            self.ready.extend(text.bytes());
        } else {
            self.ready.extend(bytes);
        }
        if has_ended {
            self.stage = Stage::Passing;
        }
        Ok(())
    }
}

impl<R: Read> Read for FromUtf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.ready.is_empty() {
            if matches!(self.stage, Stage::Passing) {
                return self.input.read(buffer);
            }
            self.fill()?;
        }
        self.ready.read(buffer)
    }
}

/// The kind of UTF-16 that the first bytes suggest, and whether more bytes could not change that.
fn encoding_of(start: &[u8]) -> (Option<&'static Encoding>, bool) {
    let of_letters = |bytes: &[u8]| match bytes {
        [1..=0x7F, 0, 1..=0x7F, 0, ..] => Some(UTF_16LE),
        [0, 1..=0x7F, 0, 1..=0x7F, ..] => Some(UTF_16BE),
        _ => None,
    };
    let Some((marked, 2)) = Encoding::for_bom(start) else {
        return (of_letters(start), start.len() >= 4 || (start.len() >= 2 && !start[..2].contains(&0)));
    };
    // A mark may be stray bytes. Two letters of ASCII bear it out, and a line end of one byte belies it.
    let has_letters = start[2..].windows(4).step_by(2).any(|bytes| of_letters(bytes) == Some(marked));
    let is_belied = start[2..].chunks_exact(2).any(|unit| unit.contains(&b'\n') && !unit.contains(&0));
    ((has_letters || !is_belied).then_some(marked), has_letters || is_belied)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_text_is_the_same_wherever_the_first_read_ends() {
        for text in ["\u{feff}uci\n", "\u{feff}\nuci\n", "\u{feff}Партия\nc2-d2", "uci\n"] {
            for write in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<u8> = text.encode_utf16().flat_map(write).collect();
                for (first, rest) in (1..bytes.len()).map(|cut| bytes.split_at(cut)) {
                    let read = io::read_to_string(FromUtf16::new(first.chain(rest))).unwrap();
                    assert_eq!(read, text.trim_start_matches('\u{feff}'), "after {first:?}");
                }
            }
        }
    }
}
