//! Gathers tokens into records, one at a time. It plays no moves.

use std::io::{self, Read};

use super::{
    Record,
    draft::{Draft, MOST_BYTES},
    token::{Token, Tokens},
};

/// The records of a stream. A game with bad text carries its fault, and the rest are still read.
/// An error is the stream's own, and the last item.
pub struct Reader<R> {
    tokens: Tokens<R>,
    /// What ended one game by beginning the next.
    held: Option<io::Result<(usize, Token)>>,
    /// Comments that introduce the next game.
    heading: Option<String>,
    failed: bool,
}

impl<R: Read> Reader<R> {
    pub fn new(input: R) -> Self {
        Self { tokens: Tokens::new(input), held: None, heading: None, failed: false }
    }

    fn read(&mut self) -> io::Result<Option<Record>> {
        let mut draft = Draft::default();
        if let Some(heading) = self.heading.take() {
            draft.add(0, Token::Comment(heading));
        }
        while !draft.is_closed() {
            self.tokens.in_variation = draft.is_in_variation();
            match self.held.take().or_else(|| self.tokens.next().transpose()).transpose()? {
                None => break,
                Some((line, token)) if draft.is_ended_by(line, &token) => {
                    self.held = Some(Ok((line, token)));
                    break;
                }
                Some((line, token)) => {
                    draft.note_move_number(self.tokens.move_number);
                    draft.add(line, token);
                }
            }
        }
        if draft.is_closed() {
            self.read_closing_comments(&mut draft);
        }
        let had_title = std::mem::take(&mut self.tokens.has_title);
        Ok(draft.finish().map(|record| Record { had_title, code_page: self.tokens.code_page(), ..record }))
    }

    /// The comments after a result stay with its game, except those that a blank line sets apart from it
    /// and that stand right above the next.
    fn read_closing_comments(&mut self, draft: &mut Draft) {
        let mut end = self.tokens.line_number();
        let mut apart = None::<String>;
        loop {
            let next = self.tokens.next().transpose();
            let adjoins = matches!(next, Some(Ok((line, _))) if line <= end + 1);
            let is_too_long = apart.as_ref().is_some_and(|text| text.len() > MOST_BYTES);
            if let Some(text) = apart.take_if(|_| !adjoins || is_too_long) {
                draft.add(end, Token::Comment(text));
            }
            match (next, &mut apart) {
                (Some(Ok((_, Token::Comment(text)))), Some(earlier)) => earlier.extend([" ", &text]),
                (Some(Ok((line, comment @ Token::Comment(_)))), None) if adjoins => draft.add(line, comment),
                (Some(Ok((_, Token::Comment(text)))), None) => apart = Some(text),
                (next, _) => {
                    self.held = next;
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
