//! The games of a stream, played by the rules of a variant that is guessed if need be.

use std::{
    collections::VecDeque,
    io::{self, Read},
};

use super::{Assumed, Guess, Reader, Record, Replayed, guess::guess, replay, rule_tags};
use crate::rules::Variant;

/// The guess looks no further ahead than these, so that memory stays flat and a pipe can be read.
const SAMPLE_GAMES: usize = 1000;
const SAMPLE_MOVES: usize = 100_000;
const SAMPLE_BYTES: usize = 1 << 22;

/// Reads and replays games one at a time. A bad game carries its fault, and the rest are still read. An
/// error comes only from the stream itself.
pub struct Games<R> {
    reader: Reader<R>,
    /// The records that were read for the guess, and have not been given out yet.
    ahead: VecDeque<io::Result<Record>>,
    assumed: Assumed,
    guess: Option<Guess>,
}

impl<R: Read> Games<R> {
    pub fn new(input: R, assumed: Assumed) -> Self {
        Self { reader: Reader::new(input), ahead: VecDeque::new(), assumed, guess: None }
    }

    /// The guess at the variant, once a game has needed one. The user should be told of it.
    pub fn guess(&self) -> Option<&Guess> {
        self.guess.as_ref()
    }

    /// The guess that the games would need, found without playing those that name their variant.
    pub fn into_guess(mut self) -> Option<Guess> {
        let needs_it = |record: &Record| lacks_variant(record) && !record.is_blank();
        let first = self.reader.by_ref().map_while(Result::ok).find(needs_it)?;
        Some(self.guess_from(&first))
    }

    fn replay(&mut self, record: Record) -> Replayed {
        let settings = self.assumed.settings;
        if self.assumed.variant.is_some()
            || !lacks_variant(&record)
            || (record.is_blank() && self.guess.is_none())
        {
            return Replayed::new(record, self.assumed.variant.unwrap_or_default(), settings);
        }
        let guess = self.guess.take().unwrap_or_else(|| self.guess_from(&record));
        let variant = self.guess.insert(guess).variant;
        let mut replayed = Replayed::new(record.clone(), variant, settings);
        if replayed.game.plies() < record.moves.len()
            && let Some(fault) = &mut replayed.fault
        {
            let fits = |other: &Variant| replay::play(&record, *other, settings).fault.is_none();
            fault.legal_in = Variant::all().find(fits);
        }
        replayed
    }

    fn guess_from(&mut self, first: &Record) -> Guess {
        let mut moves = first.moves.len();
        let mut bytes = first.bytes;
        while self.ahead.len() + 1 < SAMPLE_GAMES && moves < SAMPLE_MOVES && bytes < SAMPLE_BYTES {
            let Some(item) = self.reader.next() else { break };
            if let Ok(record) = &item {
                moves += record.moves.len();
                bytes += record.bytes;
            }
            self.ahead.push_back(item);
        }
        let later = self.ahead.iter().flatten().filter(|record| lacks_variant(record));
        guess(&[first].into_iter().chain(later).collect::<Vec<_>>(), self.assumed.settings)
    }
}

impl<R: Read> Iterator for Games<R> {
    type Item = io::Result<Replayed>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.ahead.pop_front().or_else(|| self.reader.next())?;
        Some(item.map(|record| self.replay(record)))
    }
}

fn lacks_variant(record: &Record) -> bool {
    rule_tags::variant(record) == Ok(None)
}
