//! How many plies a win needs on each of the counters that lead to a draw.
//!
//! The quickest win may spend many kings' moves in a row, and a slower one few. So a position has a list of
//! needs, none of which is at least as good as another on every counter. The position is won if any of them fits
//! the counts that are running.

use std::collections::HashMap;

use crate::rules::draughts::{Bits, DraughtsPosition, DraughtsRules, Size};

/// The plies that must be left on each counter, in the order of `Counters::plies`; 0 where it does not count.
pub(super) type Need = [u8; 4];

const SAME_PIECES: usize = 1;
const SAME_BALANCE: usize = 2;
/// Where no ending is counted, the plies to the next capture or crowning stand in for that count, so that
/// the winner knows what progress is. No ending of so few pieces comes near this many.
pub(super) const MOST_PLIES: u8 = 200;

/// The length of a win: the other counters restart whenever the ending's does.
pub(super) fn plies([a, b, c, d]: Need) -> u8 {
    a.max(b).max(c).max(d)
}

#[inline(always)]
pub(super) fn is_within(need: Need, left: Need) -> bool {
    need[0] <= left[0] && need[1] <= left[1] && need[2] <= left[2] && need[3] <= left[3]
}

/// Whether `list` has a win that needs no more than `need`.
#[inline(always)]
pub(super) fn covers(list: &[Need], need: Need) -> bool {
    for &known in list {
        if is_within(known, need) {
            return true;
        }
    }
    false
}

/// Adds a way to win, unless the list has one as good, and drops those that it improves on.
#[inline(always)]
pub(super) fn add(list: &mut Vec<Need>, need: Need) {
    if !covers(list, need) {
        list.retain(|&known| !is_within(need, known));
        list.push(need);
    }
}

/// What it takes to be ready for either of two defences.
#[inline(always)]
pub(super) fn both(a: Need, b: Need) -> Need {
    [a[0].max(b[0]), a[1].max(b[1]), a[2].max(b[2]), a[3].max(b[3])]
}

/// The plies that a position's counts allow from their start.
#[derive(Clone, Copy)]
pub(super) struct CountLimits {
    limits: Need,
    has_counted_ending: bool,
}

impl CountLimits {
    #[inline(always)]
    pub fn of<S: Size>(position: &DraughtsPosition<S>, rules: &DraughtsRules<S>) -> Self {
        let mut limits = position.limits(rules);
        let has_counted_ending = limits[SAME_PIECES] > 0 || limits[SAME_BALANCE] > 0;
        if !has_counted_ending {
            limits[SAME_BALANCE] = MOST_PLIES;
        }
        Self { limits, has_counted_ending }
    }

    /// What the counts that are running in `position` have left.
    #[inline(always)]
    pub fn left<S: Size>(self, position: &DraughtsPosition<S>) -> Need {
        let mut spent = position.counters.plies();
        if !self.has_counted_ending {
            spent[SAME_BALANCE] = 0;
        }
        std::array::from_fn(|counter| self.limits[counter].saturating_sub(spent[counter]))
    }

    /// What the move from `position`, whose counts are fresh, to `next` does to the counts.
    #[inline(always)]
    pub fn effect<S: Size>(self, position: &DraughtsPosition<S>, next: &DraughtsPosition<S>) -> CountEffect {
        let mut runs_on = next.counters.plies();
        if !self.has_counted_ending {
            runs_on[SAME_BALANCE] = u8::from(!converts(position, next));
        }
        CountEffect { limits: self.limits, runs_on }
    }
}

/// Whether the move from `position` to `next` captures or crowns.
#[inline(always)]
pub(super) fn converts<S: Size>(position: &DraughtsPosition<S>, next: &DraughtsPosition<S>) -> bool {
    let crowns = !(position.ours & position.kings & !next.theirs).any() && next.kings != position.kings;
    crowns || next.ours != position.theirs
}

/// What a move does to the counts.
#[derive(Clone, Copy)]
pub(super) struct CountEffect {
    limits: Need,
    /// 1 for each counter that the move does not restart, and 0 for the others.
    runs_on: [u8; 4],
}

impl CountEffect {
    /// What a win needs before the move, if the counts allow so much.
    #[inline(always)]
    pub fn before(self, after: Need) -> Option<Need> {
        let need = [self.of(0, after), self.of(1, after), self.of(2, after), self.of(3, after)];
        is_within(need, self.limits).then_some(need)
    }

    #[inline(always)]
    fn of(self, counter: usize, after: Need) -> u8 {
        if self.limits[counter] == 0 { 0 } else { after[counter] * self.runs_on[counter] + 1 }
    }
}

/// Lists of needs, by number. The first is empty, and stands for a draw.
pub(super) struct Lists {
    /// Where each list starts, and where the last one ends.
    pub starts: Vec<u32>,
    pub needs: Vec<Need>,
}

impl Lists {
    #[inline(always)]
    pub fn get(&self, number: u32) -> Option<&[Need]> {
        let number = number as usize;
        self.needs.get(*self.starts.get(number)? as usize..*self.starts.get(number + 1)? as usize)
    }

    pub fn len(&self) -> u32 {
        self.starts.len().saturating_sub(1) as u32
    }
}

/// Numbers the lists of needs, and stores each distinct list once.
pub(super) struct ListInterner {
    pub lists: Lists,
    numbers: HashMap<Box<[u8]>, u32>,
}

impl ListInterner {
    pub fn new() -> Self {
        let mut interner =
            Self { lists: Lists { starts: vec![0], needs: Vec::new() }, numbers: HashMap::new() };
        interner.number(&mut []);
        interner
    }

    /// The number of a list, which is added if it is new.
    pub fn number(&mut self, list: &mut [Need]) -> u32 {
        list.sort_unstable_by_key(|&need| u32::from_le_bytes(need));
        if let Some(&number) = self.numbers.get(list.as_flattened()) {
            return number;
        }
        let number = self.lists.len();
        self.numbers.insert(list.as_flattened().into(), number);
        self.lists.needs.extend_from_slice(list);
        self.lists.starts.push(self.lists.needs.len() as u32);
        number
    }
}
