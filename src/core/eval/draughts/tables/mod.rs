//! Endgame tables for a few pieces, on 8×8 and 10×10, solved with every count of the rules.

mod blocks;
mod file;
mod index;
mod needs;
mod outdated;
mod probe;
mod repetition;
mod solve;

use blocks::Blocks;
pub use file::TableFile;
pub use index::Scope;
use index::{Layout, MOST_PIECES, PieceCodes};
use needs::{CountLimits, Lists};
pub(crate) use outdated::OutdatedTables;
pub use probe::{LEAST_WIN, Prober};

use crate::rules::draughts::{DraughtsPosition, DraughtsRules, Size};

/// What the tables hold on one position. The lowest bit says whether the side to move wins, and the others give
/// the number of the winner's list of [needs](needs::Need). A draw is 0.
#[derive(Clone, Copy, PartialEq, Eq)]
struct TableEntry(u32);

impl TableEntry {
    const DRAW: Self = Self(0);

    #[inline(always)]
    fn new(list: u32, mover_wins: bool) -> Self {
        Self(list << 1 | u32::from(mover_wins && list != 0))
    }

    #[inline(always)]
    fn list(self) -> u32 {
        self.0 >> 1
    }

    #[inline(always)]
    fn mover_wins(self) -> bool {
        self.0 & 1 == 1
    }
}

/// How a position ends with its counts as they stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Draw,
    /// `plies` lead to the end, or to a capture or a crowning that restarts every count.
    Decided {
        mover_wins: bool,
        plies: u8,
    },
}

/// The solved positions of one variant.
pub struct Tables {
    layout: Layout,
    entries: Blocks,
    lists: Lists,
}

impl Tables {
    /// Whether a board of this size can have tables.
    pub fn exist_for<S: Size>() -> bool {
        Scope::of_files(S::SIDE).next().is_some()
    }

    pub fn scope(&self) -> Scope {
        self.layout.scope
    }

    /// How many positions are won or lost, when no count has begun.
    pub fn decided(&self) -> usize {
        (0..self.layout.len())
            .filter(|&index| self.entries.get(index).is_some_and(|entry| entry != 0))
            .count()
    }

    /// The most plies that a win needs until its counts restart.
    pub fn longest_win(&self) -> u8 {
        let quickest = |list| self.lists.get(list)?.iter().map(|&need| needs::plies(need)).min();
        (0..self.lists.len()).filter_map(quickest).max().unwrap_or(0)
    }

    fn verdict<S: Size>(&self, position: &DraughtsPosition<S>, rules: &DraughtsRules<S>) -> Option<Verdict> {
        let entry = TableEntry(self.entries.get(self.layout.find(position)?)?);
        if entry == TableEntry::DRAW {
            return Some(Verdict::Draw);
        }
        let left = CountLimits::of(position, rules).left(position);
        let fitting = self.lists.get(entry.list())?.iter().filter(|&&need| needs::is_within(need, left));
        Some(match fitting.map(|&need| needs::plies(need)).min() {
            Some(plies) => Verdict::Decided { mover_wins: entry.mover_wins(), plies },
            None => Verdict::Draw,
        })
    }
}
