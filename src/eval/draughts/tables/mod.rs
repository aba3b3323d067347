//! Endgame tables for a few pieces, on 8×8 and 10×10.
//!
//! An entry counts the plies to the next capture or crowning, and not to the end, because that is what
//! the counted draws limit.

mod file;
mod index;
mod solve;

pub(crate) use index::Scope;
use index::{Layout, MOST_PIECES, Setup};

use super::MAN;
use crate::rules::draughts::{Bits, DraughtsPosition, DraughtsRules, Size};

/// Wins score less than this by more pieces, more men and more plies, so that every step towards the
/// end gains.
const WIN: i32 = 100 * MAN;
const PER_PIECE: i32 = 10 * MAN;
const PER_MAN: i32 = 2 * MAN;
/// No sure win scores less.
pub(crate) const LEAST_WIN: i32 = WIN - (PER_PIECE + PER_MAN) * MOST_PIECES as i32 - Entry::MAX as i32;
/// A win that a count may cut short.
const DOUBTFUL_WIN: i32 = 3 * MAN;

/// For the side to move: 0 is a draw, and `n + 1` a win that converts in `n` plies; a loss is negative.
type Entry = i8;

pub(crate) struct Tables {
    layout: Layout,
    entries: Vec<Entry>,
}

impl Tables {
    pub fn fit<S: Size>() -> bool {
        Scope::of_files(S::SIDE).next().is_some()
    }

    pub fn scope(&self) -> Scope {
        self.layout.scope
    }

    /// How many positions are won or lost.
    pub fn decided(&self) -> usize {
        self.entries.iter().filter(|&&entry| entry != 0).count()
    }

    /// The most plies that a win needs until its next capture or crowning.
    pub fn longest_win(&self) -> u32 {
        self.entries.iter().max().map_or(0, |&entry| entry.saturating_sub(1).max(0) as u32)
    }

    #[inline(always)]
    pub fn score<S: Size>(&self, position: &DraughtsPosition<S>, rules: &DraughtsRules<S>) -> Option<i32> {
        let pieces = position.occupied().count();
        if pieces as usize <= self.layout.scope.pieces { self.probe(position, rules) } else { None }
    }

    fn probe<S: Size>(&self, position: &DraughtsPosition<S>, rules: &DraughtsRules<S>) -> Option<i32> {
        let men = (position.occupied() & !position.kings).count() as i32;
        // The search must see a finished game for itself, to report it as proven, and a capture may finish it.
        if men > 0 && !self.layout.scope.has_men
            || !position.theirs.any()
            || !position.can_step()
            || position.must_capture(rules)
        {
            return None;
        }
        let entry = i32::from(self.entry(position));
        let plies = entry.abs() - 1;
        let exceeds = |limit: Option<u32>| limit.is_some_and(|limit| plies > limit as i32);
        let worth = if entry == 0 || exceeds(position.plies_to_convert(rules)) {
            0
        } else if men > 0 && position.has_final_count(rules) {
            // The count outlasts the entry's crowning. It is short, so the search sees it run out.
            return None;
        } else if exceeds(position.plies_left(rules)) {
            DOUBTFUL_WIN - plies
        } else {
            WIN - PER_PIECE * position.occupied().count() as i32 - PER_MAN * men - plies
        };
        Some(entry.signum() * worth)
    }

    #[inline(always)]
    fn entry<S: Size>(&self, position: &DraughtsPosition<S>) -> Entry {
        self.entries[self.layout.index(Setup::of(position))]
    }
}
