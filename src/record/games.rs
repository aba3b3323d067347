//! The games of a stream, played by the rules of a variant that is guessed if need be.

use std::{
    cmp::Reverse,
    collections::VecDeque,
    io::{self, Read},
};

use super::{Assumed, Reader, Record, Replayed, replay, rule_tags};
use crate::rules::{Settings, Variant};

/// The guess looks no further ahead than these, so that memory stays flat and a pipe can be read.
const SAMPLE_GAMES: usize = 1000;
const SAMPLE_MOVES: usize = 100_000;
const SAMPLE_BYTES: usize = 1 << 22;

/// A bad game carries its fault, and the rest are still read. An error is the stream's own.
pub(crate) struct Games<R> {
    reader: Reader<R>,
    ahead: VecDeque<io::Result<Record>>,
    assumed: Assumed,
    guess: Option<Variant>,
}

impl<R: Read> Games<R> {
    pub fn new(input: R, assumed: Assumed) -> Self {
        Self { reader: Reader::new(input), ahead: VecDeque::new(), assumed, guess: None }
    }

    /// The variant that was guessed, once: after the first game that needed a guess. Tell the user.
    pub fn take_guess(&mut self) -> Option<Variant> {
        self.guess.take()
    }

    fn guess_from(&mut self, first: &Record) -> Variant {
        let (mut moves, mut bytes) = (first.moves.len(), first.bytes);
        while self.ahead.len() + 1 < SAMPLE_GAMES && moves < SAMPLE_MOVES && bytes < SAMPLE_BYTES {
            let Some(item) = self.reader.next() else { break };
            if let Ok(record) = &item {
                moves += record.moves.len();
                bytes += record.bytes;
            }
            self.ahead.push_back(item);
        }
        let later = self.ahead.iter().flatten().filter(|record| lacks_variant(record));
        best_fit(&later.chain([first]).collect::<Vec<_>>(), self.assumed.settings)
    }
}

impl<R: Read> Iterator for Games<R> {
    type Item = io::Result<Replayed>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.ahead.pop_front().or_else(|| self.reader.next())?;
        Some(item.map(|record| {
            if self.assumed.variant.is_none() && lacks_variant(&record) {
                self.guess = Some(self.guess_from(&record));
                self.assumed.variant = self.guess;
            }
            Replayed::new(record, self.assumed.variant.unwrap_or_default(), self.assumed.settings)
        }))
    }
}

fn lacks_variant(record: &Record) -> bool {
    rule_tags::variant(record) == Ok(None)
}

/// The first of the variants that fit the most games. If none fits any, the one that gets furthest, so
/// that the error names the true slip.
fn best_fit(records: &[&Record], settings: Settings) -> Variant {
    let fit = |variant: &Variant| {
        let played = records.iter().map(|record| replay::play(record, *variant, settings));
        let (games, plies) = played.fold((0, 0), |(games, plies), (game, fault)| {
            (games + usize::from(fault.is_none()), plies + game.plies())
        });
        Reverse((games, if games == 0 { plies } else { 0 }))
    };
    Variant::all().min_by_key(fit).unwrap_or_default()
}
