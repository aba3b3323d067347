//! Gathers tokens into records, one at a time. It plays no moves.

use std::io::{self, Read};

use super::{
    Fault, GameResult, Record, RecordedMove, rule_tags,
    token::{Token, Tokens},
};
use crate::rules::Game;

const DEEPEST_VARIATION: usize = 100;
const MOST_TAGS: usize = 1000;
const MOST_BYTES: usize = 1 << 24;
const ITALIAN_TAGS: [(&str, &str); 2] = [("Bianco", "White"), ("Nero", "Black")];

/// The records of a stream. A game with bad text carries its [`Fault`], and the rest are still read.
/// An error is the stream's own, and the last item.
pub(crate) struct Reader<R> {
    tokens: Tokens<R>,
    /// A token that ended one game by beginning the next.
    held: Option<(usize, Token)>,
    failed: bool,
}

impl<R: Read> Reader<R> {
    pub fn new(input: R) -> Self {
        Self { tokens: Tokens::new(input), held: None, failed: false }
    }

    fn read(&mut self) -> io::Result<Option<Record>> {
        let mut draft = Draft::default();
        loop {
            self.tokens.in_variation = draft.depth > 0;
            let next = self.held.take().map_or_else(|| self.tokens.next(), |held| Ok(Some(held)))?;
            match next {
                None => break,
                Some((line, ref token)) if draft.is_ended_by(line, token) => {
                    self.held = next;
                    break;
                }
                Some((line, token)) => draft.add(line, token),
            }
            if draft.result.is_some() {
                break;
            }
        }
        Ok(draft.finish())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = if self.failed { None } else { self.read().transpose() };
        self.failed = !matches!(item, Some(Ok(_)));
        item
    }
}

#[derive(Default)]
struct Draft {
    record: Record,
    /// The result that ends the moves.
    result: Option<GameResult>,
    result_tag: Option<GameResult>,
    /// Whether anything but tags and comments has come.
    past_tags: bool,
    last_tag_line: usize,
    depth: usize,
    variation_line: usize,
}

impl Draft {
    fn is_ended_by(&self, line: usize, token: &Token) -> bool {
        match token {
            Token::Tag(name, _) => {
                self.past_tags || (line > self.last_tag_line + 1 && self.record.tag(name).is_some())
            }
            Token::FirstNumber => self.depth == 0 && self.record.moves.len() >= 2,
            _ => false,
        }
    }

    fn add(&mut self, line: usize, token: Token) {
        if self.record.line == 0 && !matches!(token, Token::Comment(_) | Token::Nag(_)) {
            self.record.line = line;
        }
        self.past_tags |=
            !matches!(token, Token::Tag(..) | Token::BadTag(_) | Token::Comment(_) | Token::Nag(_));
        if let Token::Tag(_, text) | Token::Move(text) | Token::Comment(text) = &token {
            self.record.bytes = self.record.bytes.saturating_add(text.len() + 1);
        }
        for (count, most, unit) in [
            (self.record.bytes, MOST_BYTES, "bytes"),
            (self.record.moves.len(), Game::MAX_PLIES, "plies"),
            (self.record.tags.len(), MOST_TAGS, "tags"),
        ] {
            if count > most && self.record.fault.is_none() {
                self.fail(line, format!("the game holds more than {most} {unit}"));
            }
        }
        match token {
            Token::Bad(cause) | Token::BadTag(cause) => self.fail(line, cause),
            Token::OpenVariation => self.open_variation(line),
            Token::CloseVariation if self.depth == 0 => self.fail(line, "this ) closes nothing".into()),
            Token::CloseVariation => self.depth -= 1,
            _ if self.depth > 0 => {}
            Token::Result(text) => self.result = self.read_result(&text),
            _ if self.record.fault.is_some() => {}
            Token::Tag(name, value) => self.add_tag(line, &name, &value),
            Token::SetUp(fen) if self.record.moves.is_empty() => self.record.set_tag("FEN", fen),
            Token::SetUp(_) => self.fail(line, "a position can be set up only before the first move".into()),
            Token::FirstNumber => {}
            Token::Move(text) => {
                self.record.moves.push(RecordedMove { text, line, ..RecordedMove::default() })
            }
            Token::Nag(nag) => self.add_nag(nag),
            Token::Comment(text) => self.add_comment(&text),
        }
    }

    fn add_tag(&mut self, line: usize, name: &str, value: &str) {
        self.last_tag_line = line;
        if name.eq_ignore_ascii_case("Result") {
            self.result_tag = self.read_result(value.trim());
        } else {
            let english = ITALIAN_TAGS.iter().find(|(italian, _)| *italian == name);
            self.record.set_tag(english.map_or(name, |(_, english)| english), value);
        }
    }

    fn read_result(&mut self, text: &str) -> Option<GameResult> {
        let result = GameResult::parse(text)?;
        if result != GameResult::Unfinished {
            self.record.scoring.doubled =
                !text.contains(['/', '½']) && (result == GameResult::Draw || text.contains('2'));
        }
        Some(result)
    }

    fn add_nag(&mut self, nag: u8) {
        if let Some(mv) = self.record.moves.last_mut().filter(|mv| !mv.nags.contains(&nag)) {
            mv.nags.push(nag);
        }
    }

    fn add_comment(&mut self, text: &str) {
        let comment = self.record.moves.last_mut().map_or(&mut self.record.comment, |mv| &mut mv.comment);
        if !comment.is_empty() {
            comment.push(' ');
        }
        comment.push_str(text);
    }

    fn open_variation(&mut self, line: usize) {
        if self.depth == 0 {
            self.variation_line = line;
        }
        self.depth += 1;
        if self.depth > DEEPEST_VARIATION {
            self.fail(line, format!("variations are nested more than {DEEPEST_VARIATION} deep"));
        }
    }

    fn fail(&mut self, line: usize, cause: String) {
        self.record.fault.get_or_insert(Fault { line, cause });
    }

    fn finish(mut self) -> Option<Record> {
        if self.depth > 0 {
            self.fail(self.variation_line, "a variation that opens with ( is not closed".into());
        }
        self.record.is_closed = self.result.is_some();
        // Some programs end every game with a star, and keep the result in the tag.
        let decided = self.result.filter(|&result| result != GameResult::Unfinished);
        self.record.result = decided.or(self.result_tag).unwrap_or_default();
        if let Ok(Some(variant)) = rule_tags::variant(&self.record) {
            self.record.score_as(variant);
        }
        (self.record.line > 0).then_some(self.record)
    }
}
