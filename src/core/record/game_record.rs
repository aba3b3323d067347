//! One game as it is written down.

use std::fmt;

use super::{Fault, points, rule_tags, scoring::Scoring};
use crate::rules::{Color, Game, Outcome, Variant, is_dash};

/// The comment on a move that the players were given.
pub const BOOK: &str = "book";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GameResult {
    Win(Color),
    Draw,
    #[default]
    Unfinished,
}

impl GameResult {
    pub fn of(outcome: Option<Outcome>) -> Self {
        outcome.map_or(Self::Unfinished, |outcome| outcome.winner.map_or(Self::Draw, Self::Win))
    }

    /// The same points, for the other sides.
    pub(super) fn swapped(self) -> Self {
        if let Self::Win(winner) = self { Self::Win(!winner) } else { self }
    }

    /// Reads either scale, one point for a win or two, with White's points first.
    pub(super) fn parse(text: &str) -> Option<Self> {
        Some(match text.replace(|c| is_dash(c) || c == ':', "-").as_str() {
            "1-0" | "2-0" => Self::Win(Color::White),
            "0-1" | "0-2" => Self::Win(Color::Black),
            "1/2-1/2" | "½-½" | "1/2" | "1-1" => Self::Draw,
            "*" | "0-0" => Self::Unfinished,
            _ => return None,
        })
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Scoring::default().write(*self))
    }
}

/// A move as it is written, with its annotations.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RecordedMove {
    pub text: String,
    /// Numeric annotation glyphs: 1 is `!`, 2 `?`, 3 `!!`, 4 `??`, 5 `!?` and 6 `?!`.
    pub nags: Vec<u8>,
    /// The comment after it; empty if there is none.
    pub comment: String,
    /// The line on which it was read, from 1; 0 if it was not read.
    pub line: usize,
    /// What could have been played instead.
    pub side_lines: Vec<SideLine>,
}

/// A variation. Its moves need not be legal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SideLine {
    /// The comment before its first move; empty if there is none.
    pub comment: String,
    pub moves: Vec<RecordedMove>,
}

/// A game. It displays as PDN, with a blank line after it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// All tags but `Result`, which is kept in `result`.
    pub(super) tags: Vec<(String, String)>,
    /// The comment before the first move; empty if there is none.
    pub comment: String,
    pub moves: Vec<RecordedMove>,
    pub result: GameResult,
    /// Whether a result was read after the moves; a game that was cut off has none.
    pub is_closed: bool,
    /// The lines above it that were skipped, if it is the first game of its file.
    pub title: Vec<String>,
    /// The line on which it begins, from 1; 0 if it was not read.
    pub line: usize,
    /// Why its text could not be read to the end. `moves` holds those before that point.
    pub fault: Option<Fault>,
    /// The code page that was guessed for its file, if that is not Unicode.
    pub(super) code_page: Option<&'static str>,
    /// How much text its tags, moves and comments held when it was read.
    pub(super) bytes: usize,
    /// How many plies came before the first move, which fixes the move numbers.
    pub(super) first_ply: u32,
    pub(super) scoring: Scoring,
    /// The number that was read before the first move.
    pub(super) first_number: Option<u32>,
    /// The result as it was read, if the variant's scale cannot say it: `0-0`, `7-3` or `1+ - 1-`. It is written in
    /// place of `result`.
    pub own_result: Option<String>,
}

impl Record {
    /// A game's moves and result, with the tags that give its rules and its first position.
    pub fn of_game(game: &Game) -> Self {
        let recorded = |text| RecordedMove { text, ..RecordedMove::default() };
        Self {
            tags: rule_tags::of_game(game),
            moves: game.recorded_moves().into_iter().map(recorded).collect(),
            result: GameResult::of(game.outcome()),
            first_ply: first_ply(game),
            scoring: Scoring::of(game.variant()),
            ..Self::default()
        }
    }

    /// The result, on the scale of the game's variant.
    pub fn written_result(&self) -> &'static str {
        self.scoring.write(self.result)
    }

    /// Reads the result again, now that it is known whose points `variant` puts first.
    pub(super) fn score_as(&mut self, variant: Variant) {
        let first = rule_tags::first_player(self, variant);
        if self.scoring.first != first {
            self.scoring.first = first;
            self.result = self.result.swapped();
        }
    }

    /// A tag's value. Names match in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// Whether it has no move, no position, and no comment below tags.
    pub fn is_blank(&self) -> bool {
        self.moves.is_empty()
            && self.tag("FEN").is_none()
            && (self.comment.is_empty() || self.tags.is_empty())
    }

    /// Whether it gives a player a result, as even a game that was never played may.
    pub fn has_players_result(&self) -> bool {
        let has_result = self.result != GameResult::Unfinished || self.own_result.is_some();
        has_result && (self.tag("White").is_some() || self.tag("Black").is_some())
    }

    /// Its result, if both sides were declared to have lost.
    pub fn double_forfeit(&self) -> Option<&str> {
        self.own_result.as_deref().filter(|text| points::is_double_forfeit(text))
    }

    /// Puts the tags of `source` before its own, whose values hold where both have a tag.
    pub fn inherit_tags(&mut self, source: Self) {
        for (name, value) in std::mem::replace(&mut self.tags, source.tags) {
            self.set_tag(&name, value);
        }
    }

    pub fn retain_tags(&mut self, is_wanted: impl Fn(&str) -> bool) {
        self.tags.retain(|(name, _)| is_wanted(name));
    }

    pub fn set_tag(&mut self, name: &str, value: impl ToString) {
        match self.tags.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.to_string(),
            None => self.tags.push((name.into(), value.to_string())),
        }
    }
}

/// The number of plies that came before the game's first position.
pub(super) fn first_ply(game: &Game) -> u32 {
    let now = 2 * game.move_number().saturating_sub(1) + u32::from(game.turn() != game.first_player());
    // Not every notation keeps the move number, so only the parity is sure.
    now.checked_sub(game.plies() as u32).unwrap_or((now + game.plies() as u32) % 2)
}
