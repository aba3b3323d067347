//! A record that is being put together from its tokens.

use super::{
    BOOK, Fault, GameResult, Opening, PdnError, Record, RecordedMove, SideLine, points, rule_tags,
    token::Token, word,
};
use crate::rules::Game;

const DEEPEST_VARIATION: usize = 100;
const MOST_TAGS: usize = 1000;
pub(super) const MOST_BYTES: usize = 1 << 24;
/// The players' tags in Italian files, and at PlayStrategy.
const TAG_ALIASES: [(&str, &str); 4] =
    [("Bianco", "White"), ("Nero", "Black"), ("P1", "White"), ("P2", "Black")];
/// XBoard draws a set-up position in a comment between two of these.
const DIAGRAM_EDGE: &str = "--------------";

#[derive(Default)]
pub(super) struct RecordBuilder {
    record: Record,
    /// The result that ends the moves.
    result: Option<GameResult>,
    result_tag: String,
    /// The moves that CuteGames leaves in the `FEN` tag.
    opening: Vec<RecordedMove>,
    /// Whether anything but tags and comments has come.
    past_tags: bool,
    last_tag_line: usize,
    /// How many variations are open.
    depth: usize,
    /// The line on which the outermost open variation began.
    variation_line: usize,
    /// The side lines that have not been closed yet, the innermost last. None are added after a fault.
    open: Vec<SideLine>,
}

impl RecordBuilder {
    /// Whether the result after the moves has been read.
    pub fn is_closed(&self) -> bool {
        self.result.is_some()
    }

    pub fn is_in_variation(&self) -> bool {
        self.depth > 0
    }

    /// Whether the token begins the next game, though this one has had no result.
    pub fn is_ended_by(&self, line: usize, token: &Token) -> bool {
        match token {
            Token::Tag(name, _) => {
                self.past_tags || (line > self.last_tag_line + 1 && self.record.tag(name).is_some())
            }
            Token::FirstNumber => self.depth == 0 && self.record.moves.len() >= 2,
            _ => false,
        }
    }

    /// The number that stands before the first move is kept.
    pub fn note_move_number(&mut self, number: Option<u32>) {
        if self.record.moves.is_empty() && self.opening.is_empty() {
            self.record.first_number = number;
        }
    }

    pub fn add(&mut self, line: usize, token: Token) {
        if self.record.line == 0 && !matches!(token, Token::Comment(_) | Token::Nag(_)) {
            self.record.line = line;
        }
        self.past_tags |=
            !matches!(token, Token::Tag(..) | Token::BadTag(_) | Token::Comment(_) | Token::Nag(_));
        self.record.bytes = self.record.bytes.saturating_add(self.size_of_token(&token));
        self.check_limits(line);
        match token {
            Token::Bad(cause) | Token::BadTag(cause) => self.fail(line, cause),
            Token::OpenVariation => self.open_variation(line),
            Token::CloseVariation if self.depth == 0 => self.fail(line, PdnError::Stray { sign: ")".into() }),
            Token::CloseVariation => self.close_variation(),
            Token::Result(text) if self.depth == 0 => self.close(text),
            _ if self.record.fault.is_some() => {}
            Token::Move(text) if self.depth > 0 && text != word::PASS && !word::is_like_a_move(&text) => {
                self.add_comment(&text)
            }
            Token::Result(text) => self.add_comment(&text),
            Token::SetUp(fen) if self.depth > 0 => self.add_comment(&fen),
            Token::Tag(..) if self.depth > 0 => {}
            Token::Tag(name, value) => self.add_tag(line, &name, &value),
            Token::SetUp(fen) if self.record.moves.is_empty() => self.set_tag(line, "FEN", &fen),
            Token::SetUp(_) => self.fail(line, PdnError::LatePosition),
            Token::FirstNumber => {}
            Token::Move(text) => self.add_move(line, text),
            Token::Nag(nag) => self.add_nag(nag),
            Token::Comment(text) => self.add_comment(&text),
        }
    }

    fn check_limits(&mut self, line: usize) {
        if self.record.bytes > MOST_BYTES {
            self.fail(line, PdnError::ManyBytes { most: MOST_BYTES });
        }
        if self.record.moves.len() > Game::MAX_PLIES {
            self.fail(line, PdnError::ManyPlies { most: Game::MAX_PLIES });
        }
        if self.record.tags.len() > MOST_TAGS {
            self.fail(line, PdnError::ManyTags { most: MOST_TAGS });
        }
    }

    /// Side lines have no limit of plies, so all that they hold counts towards the limit of size.
    fn size_of_token(&self, token: &Token) -> usize {
        match token {
            Token::Move(text) if self.depth > 0 => text.len() + size_of::<RecordedMove>(),
            Token::Result(text) | Token::SetUp(text) if self.depth > 0 => text.len() + 1,
            Token::Tag(_, text) | Token::Move(text) | Token::Comment(text) => text.len() + 1,
            Token::OpenVariation => size_of::<SideLine>(),
            _ => 0,
        }
    }

    fn add_tag(&mut self, line: usize, name: &str, value: &str) {
        self.last_tag_line = line;
        if name.eq_ignore_ascii_case("Result") {
            self.result_tag = value.trim().into();
        } else if name.eq_ignore_ascii_case("FEN") {
            self.set_up(line, Opening::parse(value));
        } else {
            let usual = TAG_ALIASES.iter().find(|(other, _)| *other == name);
            let mut name = usual.map_or(name, |(_, usual)| usual).to_owned();
            // The standard's names begin with a capital.
            if let Some(initial) = name.get_mut(..1) {
                initial.make_ascii_uppercase();
            }
            self.set_tag(line, &name, value);
        }
    }

    /// Of a tag that is given twice, the later value holds, and the earlier stays under a numbered name. A rule can
    /// have only one value.
    fn set_tag(&mut self, line: usize, name: &str, value: &str) {
        let is_other = |earlier: &&str| *earlier != value && !says_nothing(earlier);
        if let Some(earlier) = self.record.tag(name).filter(is_other).map(str::to_owned) {
            if rule_tags::is_rule_tag(name) {
                self.fail(line, PdnError::RuleTwice { name: name.into() });
            } else {
                let numbered = format!("{name}_{}", self.record.tags.len());
                self.record.set_tag(&numbered, earlier);
            }
        }
        self.record.set_tag(name, value);
    }

    fn set_up(&mut self, line: usize, opening: Opening) {
        if let Some(fen) = opening.fen {
            self.set_tag(line, "FEN", &fen);
        }
        let given =
            |text: &str| RecordedMove { text: text.into(), line, comment: BOOK.into(), ..Default::default() };
        self.opening = opening.moves.split_whitespace().take(Game::MAX_PLIES + 1).map(given).collect();
    }

    /// Adds a move, or joins it to the last one: PlayStrategy writes each hop of a capture as a word.
    fn add_move(&mut self, line: usize, text: String) {
        let (_, moves) = self.innermost();
        if let Some(last) = moves.last_mut()
            && let Some(rest) = word::next_hop(&last.text, &text)
        {
            last.text.extend(["x", rest]);
        } else {
            moves.push(RecordedMove { text, line, ..RecordedMove::default() });
        }
    }

    /// A last word such as `7-3` is no move if it repeats the `Result` tag.
    fn take_repeated_result(&mut self) {
        if let Some(last) = self.record.moves.pop_if(|last| last.text == self.result_tag) {
            self.result = Some(GameResult::Unfinished);
            self.add_comment(&last.comment);
        }
    }

    fn close(&mut self, text: String) {
        self.result = self.read_result(&text);
        if points::is_double_forfeit(&text) && says_nothing(&self.result_tag) {
            self.result_tag = text;
        }
    }

    /// Decides between the result after the moves and that of the tag. Some programs end every game with a
    /// star, and keep the result in the tag.
    fn settle_result(&mut self) {
        let text = std::mem::take(&mut self.result_tag);
        let usual = GameResult::parse(&text);
        let tagged = usual.or_else(|| points::result(&text)).unwrap_or_default();
        self.record.result = match self.result {
            None | Some(GameResult::Unfinished) => self.read_result(&text).unwrap_or(tagged),
            Some(decided) => decided,
        };
        let has_own_scale = usual.is_none() || self.record.tag("ResultFormat").is_some();
        let is_own = (has_own_scale || points::is_double_forfeit(&text)) && !says_nothing(&text);
        if is_own && tagged == self.record.result {
            self.record.own_result = Some(text);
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
        let (_, moves) = self.innermost();
        if let Some(mv) = moves.last_mut()
            && !mv.nags.contains(&nag)
        {
            mv.nags.push(nag);
        }
    }

    fn add_comment(&mut self, text: &str) {
        if text.is_empty()
            || (text.starts_with(DIAGRAM_EDGE) && text.ends_with(&format!("play\n{DIAGRAM_EDGE}")))
        {
            return;
        }
        let (opening, moves) = self.innermost();
        let comment = moves.last_mut().map_or(opening, |mv| &mut mv.comment);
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
            self.fail(line, PdnError::DeepVariation { most: DEEPEST_VARIATION });
        }
        if self.record.fault.is_none() {
            self.open.push(SideLine::default());
        }
    }

    /// Brackets that hold no move, or that follow none, are a remark.
    fn close_variation(&mut self) {
        self.depth -= 1;
        let Some(side_line) = self.open.pop() else { return };
        let (_, moves) = self.innermost();
        match moves.last_mut() {
            Some(replaced) if !side_line.moves.is_empty() => replaced.side_lines.push(side_line),
            _ => self.add_comment(&side_line.written(0)),
        }
    }

    /// The opening comment and the moves of the line that is being read.
    fn innermost(&mut self) -> (&mut String, &mut Vec<RecordedMove>) {
        match self.open.last_mut() {
            Some(SideLine { comment, moves }) => (comment, moves),
            None => (&mut self.record.comment, &mut self.record.moves),
        }
    }

    fn fail(&mut self, line: usize, cause: PdnError) {
        self.record.fault.get_or_insert(Fault::new(line, cause));
    }

    /// The record, or `None` if nothing but comments was read.
    pub fn finish(mut self) -> Option<Record> {
        if self.depth > 0 {
            self.fail(self.variation_line, PdnError::OpenVariation);
        }
        if self.result.is_none() {
            self.take_repeated_result();
        }
        self.record.moves.splice(..0, std::mem::take(&mut self.opening));
        self.record.is_closed = self.result.is_some();
        self.settle_result();
        if let Ok(Some(variant)) = rule_tags::variant(&self.record) {
            self.record.score_as(variant);
        }
        (self.record.line > 0).then_some(self.record)
    }
}

fn says_nothing(tag_value: &str) -> bool {
    matches!(tag_value, "" | "*" | "?" | "-")
}
