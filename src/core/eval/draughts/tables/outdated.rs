//! What is sound in a file of version 1, which was solved without some of the counts.
//!
//! A count only ever turns a win into a draw, so the draws of such a file hold. Its wins hold only where the
//! missing counts cannot matter.

use super::{Layout, Scope, Verdict};
use crate::rules::draughts::{DraughtsPosition, DraughtsRules, Size};

/// The solver of version 1 looked no further than this many plies, and called what was left a draw.
const HORIZON: u8 = 126;
/// The plies of kings' moves that `english` and `italian` allow.
const KINGS_PLIES: u8 = 80;

/// The tables from a file of version 1.
pub struct OutdatedTables {
    layout: Layout,
    /// For the side to move: 0 is a draw, and `n + 1` a win that converts in `n` plies; a loss is negative.
    entries: Vec<i8>,
    are_draws_sound: bool,
    are_wins_sound: bool,
}

impl OutdatedTables {
    pub(super) fn new(variant: &str, layout: Layout, entries: Vec<i8>) -> Self {
        let longest = entries.iter().fold(1, |most, entry| entry.unsigned_abs().max(most)) - 1;
        let are_wins_sound = match variant {
            "pool" | "antidraughts" => true,
            "english" | "italian" => longest <= KINGS_PLIES,
            _ => false,
        };
        Self { layout, entries, are_draws_sound: longest < HORIZON, are_wins_sound }
    }

    pub fn scope(&self) -> Scope {
        self.layout.scope
    }

    pub(super) fn verdict<S: Size>(
        &self,
        position: &DraughtsPosition<S>,
        rules: &DraughtsRules<S>,
    ) -> Option<Verdict> {
        let entry = self.entries[self.layout.find(position)?];
        if entry == 0 {
            return self.are_draws_sound.then_some(Verdict::Draw);
        }
        let plies = entry.unsigned_abs() - 1;
        let is_in_time = position.plies_left(rules).is_none_or(|left| u32::from(plies) <= left);
        (self.are_wins_sound && is_in_time).then_some(Verdict::Decided { mover_wins: entry > 0, plies })
    }
}
