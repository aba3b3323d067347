//! Splits lines into the tokens of PDN.

use std::{
    collections::VecDeque,
    io::{self, Read},
};

use super::{
    GameResult, PdnError,
    lines::{Lines, TextLine},
    rule_tags, word,
};

const LONGEST_COMMENT: usize = 1 << 20;
const MOST_TAG_LINES: usize = 16;
const MOST_TITLE_LINES: usize = 200;
/// Even without quotes, one of these ends a game that has no result.
const FIRST_TAGS: [&str; 5] = ["Event", "Site", "GameType", "Variant", "FEN"];

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Token {
    Tag(String, String),
    /// The number `1.`, which may begin another game. Other move numbers are skipped.
    FirstNumber,
    Move(String),
    Nag(u8),
    Comment(String),
    OpenVariation,
    CloseVariation,
    /// A result, as it is written.
    Result(String),
    /// The position of `/FEN "…"/`.
    SetUp(String),
    /// A tag that cannot be read. Unlike other bad text, it does not begin the moves.
    BadTag(PdnError),
    Bad(PdnError),
}

/// The tokenizer of one stream.
pub(super) struct Tokens<R> {
    lines: Lines<R>,
    /// Lines that were looked at and put back.
    ahead: VecDeque<TextLine>,
    line: TextLine,
    /// How much of `line` has been read.
    offset: usize,
    has_skipped_title: bool,
    /// This is true from a game's first move to its result.
    among_moves: bool,
    /// The lines that were skipped above the first game.
    pub title: Vec<String>,
    /// Within a variation, `12)` is not a move number.
    pub in_variation: bool,
    /// The latest move number in this game's main line.
    pub move_number: Option<u32>,
}

impl<R: Read> Tokens<R> {
    pub fn new(input: R) -> Self {
        let line = TextLine { number: 0, text: String::new() };
        let ahead = VecDeque::new();
        let lines = Lines::new(input);
        Self {
            lines,
            ahead,
            line,
            offset: 0,
            has_skipped_title: false,
            among_moves: false,
            title: Vec::new(),
            in_variation: false,
            move_number: None,
        }
    }

    /// The next token, with the line on which it begins.
    pub fn next(&mut self) -> io::Result<Option<(usize, Token)>> {
        if !self.has_skipped_title {
            self.has_skipped_title = true;
            self.skip_title()?;
        }
        loop {
            let rest =
                self.line.text[self.offset..].trim_start_matches(|c: char| c.is_whitespace() || c == ',');
            self.offset = self.line.text.len() - rest.len();
            let number = self.line.number;
            let token = match rest.chars().next() {
                None | Some('%') => match self.next_line()? {
                    Some(line) => {
                        self.line = line;
                        self.offset = 0;
                        None
                    }
                    None => return Ok(None),
                },
                Some(';') => {
                    self.offset = self.line.text.len();
                    Some(Token::Comment(rest[1..].trim().into()))
                }
                Some('[') => Some(self.tag()?),
                Some('{') => Some(self.comment()?),
                Some(_) => {
                    if !self.in_variation && word::move_number(rest).is_some() {
                        self.move_number = word::digits(rest).0.parse().ok();
                    }
                    let (token, after) = short_token(rest, self.in_variation);
                    self.offset += rest.len() - after.len();
                    token
                }
            };
            if let Some(token) = token {
                match token {
                    Token::Move(_) => self.among_moves = true,
                    Token::Tag(..) | Token::Result(_) => {
                        self.among_moves = false;
                        self.move_number = None;
                    }
                    _ => {}
                }
                return Ok(Some((number, token)));
            }
        }
    }

    /// The line on which the latest token ended.
    pub fn line_number(&self) -> usize {
        self.line.number
    }

    pub fn code_page(&self) -> Option<&'static str> {
        self.lines.code_page()
    }

    fn next_line(&mut self) -> io::Result<Option<TextLine>> {
        match self.ahead.pop_front() {
            Some(line) => Ok(Some(line)),
            None => self.lines.next_line(),
        }
    }

    /// Skips the words above the first game. A file that is all title is left as it is, to be refused word
    /// by word. So is a line with moves in it, which may be a game with a slip in its first word, unless a
    /// game plainly begins below it.
    fn skip_title(&mut self) -> io::Result<()> {
        while let Some(line) = self.lines.next_line()? {
            if !word::is_title(&line.text) {
                let begins_game = word::opens_with_tag(&line.text)
                    || word::move_number(line.text.trim_start()).is_some_and(|(is_first, _)| is_first);
                if begins_game || !self.ahead.iter().any(|title| word::holds_a_move(&title.text)) {
                    let lines = self.ahead.drain(..).map(|title| title.text.trim().to_owned());
                    self.title = lines.filter(|line| !line.is_empty()).collect();
                }
                self.ahead.push_back(line);
                break;
            }
            self.ahead.push_back(line);
            if self.ahead.len() > MOST_TITLE_LINES {
                break;
            }
        }
        Ok(())
    }

    fn tag(&mut self) -> io::Result<Token> {
        let text = &self.line.text;
        let start = self.offset;
        let opening = word::tag_start(&text[start..]);
        if let Some((name, rest)) = opening
            && let Some((value, rest)) = word::tag_value(rest)
        {
            self.offset = text.len() - rest.len();
            return Ok(Token::Tag(name.into(), value));
        }
        // Among the moves, words in square brackets are more likely a remark, which must not end the game.
        let is_among_tags = text[..start].trim_end().chars().next_back().is_none_or(|last| last == ']');
        let begins_game = |name| !self.among_moves || FIRST_TAGS.contains(&name);
        if opening.is_none()
            && is_among_tags
            && let Some((name, value, rest)) = word::bare_tag(&text[start..])
            && begins_game(name)
        {
            self.offset = text.len() - rest.len();
            return Ok(Token::Tag(name.into(), value.into()));
        }
        let refusal = PdnError::NotATag { text: text[start..].into() };
        self.offset = text.len();
        if let Some((name, first_line)) = opening {
            let name = name.to_owned();
            if let Some(value) = self.rest_of_tag(first_line.to_owned())? {
                return Ok(Token::Tag(name, value));
            }
        }
        Ok(Token::BadTag(refusal))
    }

    /// Reads a value that goes on in later lines. If it never ends, they are put back.
    fn rest_of_tag(&mut self, mut text: String) -> io::Result<Option<String>> {
        let mut seen = Vec::new();
        while let Some(line) = self.next_line()? {
            let gives_up = seen.len() == MOST_TAG_LINES || word::tag_start(&line.text).is_some();
            text = text + "\n" + &line.text;
            if !gives_up && let Some((value, rest)) = word::tag_value(&text) {
                self.offset = line.text.len().saturating_sub(rest.len());
                self.line = line;
                return Ok(Some(value));
            }
            seen.push(line);
            if gives_up {
                break;
            }
        }
        self.put_back(seen);
        Ok(None)
    }

    /// A comment may hold lines that look like tags. They are taken for the next game's only if the
    /// file ends, or another comment opens, before this one closes.
    fn comment(&mut self) -> io::Result<Token> {
        let first = &self.line.text[self.offset + 1..];
        if let Some(length) = first.find('}') {
            self.offset += length + 2;
            return Ok(Token::Comment(first[..length].trim().into()));
        }
        let mut text = first.to_owned();
        let mut next_game = Vec::new();
        self.offset = self.line.text.len();
        while let Some(line) = self.next_line()? {
            let inside = line.text.split('}').next().unwrap_or_default();
            if !next_game.is_empty() || word::tag_start(inside).is_some() {
                next_game.push(line.clone());
            }
            if text.len() > LONGEST_COMMENT || (!next_game.is_empty() && inside.contains('{')) {
                break;
            }
            text = text + "\n" + inside;
            if inside.len() < line.text.len() {
                self.offset = inside.len() + 1;
                self.line = line;
                return Ok(Token::Comment(text.trim().into()));
            }
        }
        self.put_back(next_game);
        let is_long = text.len() > LONGEST_COMMENT;
        Ok(Token::Bad(if is_long {
            PdnError::LongComment { most: LONGEST_COMMENT }
        } else {
            PdnError::OpenComment
        }))
    }

    fn put_back(&mut self, lines: Vec<TextLine>) {
        for line in lines.into_iter().rev() {
            self.ahead.push_front(line);
        }
    }
}

/// Reads a token that lies within one line, and returns it with the rest. At least one character is read,
/// though it may give no token.
fn short_token(text: &str, in_variation: bool) -> (Option<Token>, &str) {
    let closes_variation = in_variation && word::digits(text).1.starts_with(')');
    if !closes_variation && let Some((is_first, rest)) = word::move_number(text) {
        return (is_first.then_some(Token::FirstNumber), rest);
    }
    if let Some((fen, rest)) = text.strip_prefix("/FEN").and_then(|command| command.split_once('/')) {
        return (Some(Token::SetUp(fen.trim().trim_matches('"').into())), rest);
    }
    if let Some((size, rest)) = word::home_size(text) {
        return (Some(Token::Tag("Variant".into(), rule_tags::name_of_home(size))), rest);
    }
    if let Some((nag, rest)) = word::assessment(text) {
        return (Some(Token::Nag(nag)), rest);
    }
    if let Some(rest) = word::pass(text) {
        return (Some(Token::Move(word::PASS.into())), rest);
    }
    let mut chars = text.chars();
    let first = chars.next().unwrap_or_default();
    let after_first = chars.as_str();
    match first {
        '(' => (Some(Token::OpenVariation), after_first),
        ')' => (Some(Token::CloseVariation), after_first),
        '*' => (Some(Token::Result("*".into())), after_first),
        '.' | '…' => (None, after_first),
        '}' | ']' => (Some(Token::Bad(PdnError::Stray { sign: first.into() })), after_first),
        '$' => {
            let (number, rest) = word::digits(after_first);
            (number.parse().ok().map(Token::Nag), rest)
        }
        '!' | '?' => {
            let (nag, rest) = word::marks(text);
            (nag.map(Token::Nag), rest)
        }
        _ => {
            let (word, rest) = word::word(text);
            // A star that touches a move says that it was forced.
            (word_token(word), rest.strip_prefix('*').unwrap_or(rest))
        }
    }
}

fn word_token(word: String) -> Option<Token> {
    let is_move_number = word.len() <= 3 && word.bytes().all(|byte| byte.is_ascii_digit());
    // People paste the engine's own command.
    if is_move_number || matches!(word.as_str(), "position" | "startpos" | "moves") {
        return None;
    }
    let is_result = GameResult::parse(&word).is_some();
    Some(if is_result { Token::Result(word) } else { Token::Move(word::without_piece_letter(&word).into()) })
}
