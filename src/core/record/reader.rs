//! Gathers tokens into records, one at a time. It plays no moves.

use std::io::{self, Read};

use super::{
    Record,
    builder::{MOST_BYTES, RecordBuilder},
    token::{Token, Tokens},
};

/// The records of a stream. A game with bad text carries its fault, and the rest are still read.
/// An error is the stream's own, and the last item.
pub struct Reader<R> {
    tokens: Tokens<R>,
    /// The token that ended one game by beginning the next.
    peeked: Option<io::Result<(usize, Token)>>,
    /// Comments that introduce the next game.
    heading: Option<String>,
    failed: bool,
}

impl<R: Read> Reader<R> {
    pub fn new(input: R) -> Self {
        Self { tokens: Tokens::new(input), peeked: None, heading: None, failed: false }
    }

    fn read(&mut self) -> io::Result<Option<Record>> {
        let mut builder = RecordBuilder::default();
        if let Some(heading) = self.heading.take() {
            builder.add(0, Token::Comment(heading));
        }
        while !builder.is_closed() {
            self.tokens.in_variation = builder.is_in_variation();
            let next = match self.peeked.take() {
                Some(peeked) => Some(peeked?),
                None => self.tokens.next()?,
            };
            match next {
                None => break,
                Some((line, token)) if builder.is_ended_by(line, &token) => {
                    self.peeked = Some(Ok((line, token)));
                    break;
                }
                Some((line, token)) => {
                    builder.note_move_number(self.tokens.move_number);
                    builder.add(line, token);
                }
            }
        }
        if builder.is_closed() {
            self.read_closing_comments(&mut builder);
        }
        let title = std::mem::take(&mut self.tokens.title);
        Ok(builder.finish().map(|record| Record { title, code_page: self.tokens.code_page(), ..record }))
    }

    /// The comments after a result stay with its game, except those that a blank line sets apart from it
    /// and that stand right above the next.
    fn read_closing_comments(&mut self, builder: &mut RecordBuilder) {
        let mut end = self.tokens.line_number();
        let mut apart = None::<String>;
        loop {
            let next = self.tokens.next().transpose();
            let adjoins = matches!(next, Some(Ok((line, _))) if line <= end + 1);
            let is_too_long = apart.as_ref().is_some_and(|text| text.len() > MOST_BYTES);
            if (!adjoins || is_too_long)
                && let Some(text) = apart.take()
            {
                builder.add(end, Token::Comment(text));
            }
            match (next, &mut apart) {
                (Some(Ok((_, Token::Comment(text)))), Some(earlier)) => earlier.extend([" ", &text]),
                (Some(Ok((line, comment @ Token::Comment(_)))), None) if adjoins => {
                    builder.add(line, comment)
                }
                (Some(Ok((_, Token::Comment(text)))), None) => apart = Some(text),
                (next, _) => {
                    self.peeked = next;
                    self.heading = apart;
                    return;
                }
            }
            end = self.tokens.line_number();
        }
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
