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
    Unseen,
    Recoding(Decoder),
    Passing,
}

impl<R: Read> FromUtf16<R> {
    pub fn new(input: R) -> Self {
        Self { input, stage: Stage::Unseen, ready: VecDeque::new() }
    }

    fn fill(&mut self) -> io::Result<()> {
        let mut chunk = [0; CHUNK];
        let length = self.input.read(&mut chunk)?;
        let (bytes, has_ended) = (&chunk[..length], length == 0);
        if matches!(self.stage, Stage::Unseen) {
            let decoder = encoding_of(bytes).map(Encoding::new_decoder_with_bom_removal);
            self.stage = decoder.map_or(Stage::Passing, Stage::Recoding);
        }
        if let Stage::Recoding(decoder) = &mut self.stage {
            let mut text = String::with_capacity(decoder.max_utf8_buffer_length(CHUNK).unwrap_or(3 * CHUNK));
            _ = decoder.decode_to_string(bytes, &mut text, has_ended);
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

/// A byte-order mark alone proves little, so two letters of ASCII must follow somewhere.
fn encoding_of(start: &[u8]) -> Option<&'static Encoding> {
    let of_letters = |bytes: &[u8]| match bytes {
        [1..=0x7F, 0, 1..=0x7F, 0, ..] => Some(UTF_16LE),
        [0, 1..=0x7F, 0, 1..=0x7F, ..] => Some(UTF_16BE),
        _ => None,
    };
    match Encoding::for_bom(start) {
        Some((marked, 2)) => {
            let text = &start[2..];
            (text.is_empty() || text.windows(4).step_by(2).any(|bytes| of_letters(bytes) == Some(marked)))
                .then_some(marked)
        }
        _ => of_letters(start),
    }
}
