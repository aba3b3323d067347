//! How a result is written, which differs by variant.

use super::GameResult;
use crate::rules::{Color, Variant, draughts::Width};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Scoring {
    /// Whose points come first. In English draughts, `1-0` is a win for Black, who moves first.
    pub first: Color,
    /// A win is `2-0`, and a draw `1-1`.
    pub doubled: bool,
}

impl Default for Scoring {
    fn default() -> Self {
        Self { first: Color::White, doubled: false }
    }
}

impl Scoring {
    pub fn of(variant: Variant) -> Self {
        let own = variant
            .dialect()
            .map(|dialect| Self { first: dialect.first, doubled: dialect.width != Width::Eight });
        own.unwrap_or_default()
    }

    pub fn write(self, result: GameResult) -> &'static str {
        let words = match result {
            GameResult::Win(winner) if winner == self.first => ["1-0", "2-0"],
            GameResult::Win(_) => ["0-1", "0-2"],
            GameResult::Draw => ["1/2-1/2", "1-1"],
            GameResult::Unfinished => ["*", "*"],
        };
        words[usize::from(self.doubled)]
    }
}
