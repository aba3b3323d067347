//! Solves the tables by retrograde analysis, one stage of so many kings and men at a time. A capture or
//! a crowning always leads to a stage that is already solved.
//!
//! Whenever a position is found to be won with less of some count, its predecessors are updated again.

use super::{
    Blocks, Layout, PieceCodes, Scope, TableEntry, Tables,
    blocks::BLOCK,
    needs::{self, CountLimits, ListInterner, Need},
};
use crate::rules::{
    Position,
    draughts::{Bits, Direction, DraughtsMove, DraughtsPosition, DraughtsRules, Size},
};

/// The positions between two calls of `go_on`.
const BETWEEN_CHECKS: usize = 2048;

/// A position's entry in 24 bits, and what the solver notes about it in the others.
#[derive(Clone, Copy)]
struct SolverCell(u32);

impl SolverCell {
    const ENTRY: u32 = (1 << 24) - 1;
    /// Six bits count the escapes, which are the moves that are not yet known to lose. This is one of them.
    const ESCAPE: u32 = 1 << 24;
    const ESCAPES: u32 = 63 * Self::ESCAPE;
    const QUEUED: u32 = 1 << 30;
    /// Is set once the position has been taken off its predecessors' counts of escapes.
    const COUNTED: u32 = 1 << 31;

    /// A position whose moves all lead to earlier stages, so that its entry is final.
    fn sealed(entry: TableEntry) -> Self {
        Self(Self::ESCAPES).with(entry)
    }

    #[inline(always)]
    fn is_sealed(self) -> bool {
        self.0 & Self::ESCAPES == Self::ESCAPES
    }

    #[inline(always)]
    fn has(self, bits: u32) -> bool {
        self.0 & bits != 0
    }

    #[inline(always)]
    fn entry(self) -> TableEntry {
        TableEntry(self.0 & Self::ENTRY)
    }

    #[inline(always)]
    fn with(self, entry: TableEntry) -> Self {
        assert!(entry.0 <= Self::ENTRY, "too many lists of needs");
        Self(self.0 & !Self::ENTRY | entry.0)
    }
}

struct Solver<'a, S: Size> {
    rules: &'a DraughtsRules<S>,
    layout: Layout,
    cells: Vec<SolverCell>,
    interner: ListInterner,
    /// The list of a finished game, which needs nothing.
    finished: u32,
    /// The positions to visit in the next round.
    queue: Vec<PieceCodes>,
    /// Buffers for lists of needs, which save allocations.
    scratch: [Vec<Need>; 2],
}

impl Tables {
    /// Solves the tables. It calls `go_on` often, with the number of stages that are done. It gives `None` once
    /// that returns false, or on a board that has no tables.
    pub fn solve<S: Size>(
        rules: &DraughtsRules<S>,
        scope: Scope,
        go_on: &dyn Fn(usize) -> bool,
    ) -> Option<Self> {
        if !Self::exist_for::<S>() {
            return None;
        }
        let layout = Layout::new(S::SIDE, scope);
        let cells = vec![SolverCell(0); layout.len()];
        let mut interner = ListInterner::new();
        let finished = interner.number(&mut [Need::default()]);
        let mut solver = Solver {
            rules,
            layout,
            cells,
            interner,
            finished,
            queue: Vec::new(),
            scratch: Default::default(),
        };
        for (done, (kings, men)) in scope.stages().enumerate() {
            solver.open_stage(kings, men, &|| go_on(done))?;
            solver.settle_stage(&|| go_on(done))?;
        }
        Some(packed(solver.layout, &solver.cells, &solver.interner))
    }
}

/// Compresses the solved cells, and leaves out the lists that were improved on.
fn packed(layout: Layout, cells: &[SolverCell], all: &ListInterner) -> Tables {
    let mut kept = ListInterner::new();
    let mut numbers = vec![None; all.lists.len() as usize];
    let mut entries = Blocks::default();
    for block in cells.chunks(BLOCK) {
        entries.push(block.iter().map(|cell| cell.entry().0), |entry| {
            let entry = TableEntry(entry);
            let keep = || kept.number(&mut list_of(all, entry).to_vec());
            let number = *numbers[entry.list() as usize].get_or_insert_with(keep);
            TableEntry::new(number, entry.mover_wins()).0
        });
    }
    Tables { layout, entries, lists: kept.lists }
}

#[inline(always)]
fn list_of(interner: &ListInterner, entry: TableEntry) -> &[Need] {
    interner.lists.get(entry.list()).unwrap_or_default()
}

impl<S: Size> Solver<'_, S> {
    /// Gives each position of a stage its first cell, and queues those that are decided.
    fn open_stage(&mut self, kings: usize, men: usize, go_on: &dyn Fn() -> bool) -> Option<()> {
        let mut seen = 0usize;
        let mut is_wanted = true;
        PieceCodes::default().for_each::<S>(kings, men, &mut |codes| {
            seen += 1;
            is_wanted = is_wanted && (!seen.is_multiple_of(BETWEEN_CHECKS) || go_on());
            if is_wanted && let Some(position) = codes.position() {
                let index = self.layout.index(codes);
                self.cells[index] = self.first_cell(&position);
                if self.cells[index].entry() != TableEntry::DRAW {
                    self.enqueue(codes, index);
                }
            }
        });
        is_wanted.then_some(())
    }

    /// Works through the queue until nothing changes.
    fn settle_stage(&mut self, go_on: &dyn Fn() -> bool) -> Option<()> {
        while !self.queue.is_empty() {
            for batch in std::mem::take(&mut self.queue).chunks(BETWEEN_CHECKS) {
                if !go_on() {
                    return None;
                }
                for &codes in batch {
                    self.visit(codes);
                }
            }
        }
        Some(())
    }

    #[inline(always)]
    fn enqueue(&mut self, codes: PieceCodes, index: usize) {
        if !self.cells[index].has(SolverCell::QUEUED) {
            self.cells[index].0 |= SolverCell::QUEUED;
            self.queue.push(codes);
        }
    }

    /// A position's first cell, from the end of the game and from the moves that lead to earlier stages.
    fn first_cell(&mut self, position: &DraughtsPosition<S>) -> SolverCell {
        if !position.can_move(self.rules) {
            return SolverCell::sealed(self.without_moves(position));
        }
        if !position.must_capture(self.rules) && !position.men(position.turn()).any() {
            return SolverCell(position.count_steps(self.rules) * SolverCell::ESCAPE);
        }
        let limits = CountLimits::of(position, self.rules);
        let mut wins = std::mem::take(&mut self.scratch[0]);
        wins.clear();
        let mut steps = 0;
        let mut can_escape = false;
        position.for_each_move(self.rules, |mv| {
            if !mv.captured.any() && mv.ends_as_king == position.kings.has(mv.from) {
                steps += 1;
                return;
            }
            let next = position.play(mv);
            let reply = self.entry(&next);
            if !reply.mover_wins() {
                can_escape = true;
                let effect = limits.effect(position, &next);
                for need in list_of(&self.interner, reply).iter().filter_map(|&need| effect.before(need)) {
                    needs::add(&mut wins, need);
                }
            }
        });
        let win = if wins.is_empty() {
            TableEntry::DRAW
        } else {
            TableEntry::new(self.interner.number(&mut wins), true)
        };
        self.scratch[0] = wins;
        match (steps, can_escape) {
            (0, true) => SolverCell::sealed(win),
            (0, false) => SolverCell::sealed(self.loss(position)),
            _ => SolverCell((steps + u32::from(can_escape)) * SolverCell::ESCAPE).with(win),
        }
    }

    /// The entry of a position whose every move leads to a win for the opponent.
    fn loss(&mut self, position: &DraughtsPosition<S>) -> TableEntry {
        let limits = CountLimits::of(position, self.rules);
        let [mut so_far, mut with_move] = std::mem::take(&mut self.scratch);
        so_far.clear();
        so_far.push(Need::default());
        position.for_each_move(self.rules, |mv| {
            let next = position.play(mv);
            let effect = limits.effect(position, &next);
            with_move.clear();
            for &after in list_of(&self.interner, self.entry(&next)) {
                let Some(need) = effect.before(after) else { continue };
                for &other in &so_far {
                    needs::add(&mut with_move, needs::both(need, other));
                }
            }
            std::mem::swap(&mut so_far, &mut with_move);
        });
        let entry = TableEntry::new(self.interner.number(&mut so_far), false);
        self.scratch = [so_far, with_move];
        entry
    }

    #[inline(always)]
    fn entry(&self, position: &DraughtsPosition<S>) -> TableEntry {
        if position.ours.any() {
            self.cells[self.layout.index(PieceCodes::of(position))].entry()
        } else {
            self.without_moves(position)
        }
    }

    fn without_moves(&self, position: &DraughtsPosition<S>) -> TableEntry {
        let mover_wins = position.verdict_without_moves(self.rules).winner == Some(position.turn());
        TableEntry::new(self.finished, mover_wins)
    }

    /// Passes what is new about a position on to its predecessors.
    fn visit(&mut self, codes: PieceCodes) {
        let Some(position) = codes.position::<S>() else { return };
        let index = self.layout.index(codes);
        self.cells[index].0 &= !SolverCell::QUEUED;
        let cell = self.cells[index];
        let mut entry = cell.entry();
        if !entry.mover_wins() && !cell.is_sealed() {
            entry = self.loss(&position);
            if entry == cell.entry() {
                return;
            }
        }
        self.cells[index] = SolverCell(cell.0 | SolverCell::COUNTED).with(entry);
        if entry.mover_wins() {
            self.propagate_win(&position, !cell.has(SolverCell::COUNTED));
        } else {
            self.propagate_loss(&position, entry);
        }
    }

    /// The codes and the index of a predecessor. One that must capture is sealed, and could not have made the step.
    #[inline(always)]
    fn unless_sealed(&self, earlier: &DraughtsPosition<S>) -> Option<(PieceCodes, usize)> {
        let codes = PieceCodes::of(earlier);
        let index = self.layout.index(codes);
        if self.cells[index].is_sealed() { None } else { Some((codes, index)) }
    }

    /// A step to `position` loses, so each predecessor has one escape less. Those with none left are queued.
    fn propagate_win(&mut self, position: &DraughtsPosition<S>, is_first_visit: bool) {
        let rules = self.rules;
        for_each_step_back(position, rules, |earlier, _| {
            let Some((codes, index)) = self.unless_sealed(&earlier) else { return };
            if is_first_visit {
                self.cells[index].0 -= SolverCell::ESCAPE;
            }
            if !self.cells[index].has(SolverCell::ESCAPES) {
                self.enqueue(codes, index);
            }
        });
    }

    /// A step to `position`, which has `entry`, wins. So each predecessor gains those ways to win.
    fn propagate_loss(&mut self, position: &DraughtsPosition<S>, entry: TableEntry) {
        let rules = self.rules;
        // What a step does to the counts depends only on the two indices below, so it is cached by them.
        let mut effects = [[None; 2]; 2];
        for_each_step_back(position, rules, |earlier, mv| {
            let Some((codes, index)) = self.unless_sealed(&earlier) else { return };
            let by_king = usize::from(mv.ends_as_king);
            let on_diagonal = usize::from(earlier.lone_king_holds_diagonal());
            let effect = effects[by_king][on_diagonal]
                .get_or_insert_with(|| CountLimits::of(&earlier, rules).effect(&earlier, &earlier.play(mv)));
            let known = list_of(&self.interner, self.cells[index].entry());
            let wins = &mut self.scratch[0];
            wins.clear();
            for &after in list_of(&self.interner, entry) {
                if let Some(need) = effect.before(after)
                    && !needs::covers(known, need)
                {
                    needs::add(wins, need);
                }
            }
            if !wins.is_empty() {
                for &need in known {
                    needs::add(wins, need);
                }
                self.cells[index] = self.cells[index].with(TableEntry::new(self.interner.number(wins), true));
                self.enqueue(codes, index);
            }
        });
    }
}

/// Calls `visit` with each predecessor in the same stage, and the step that leads from it to `position`.
fn for_each_step_back<S: Size>(
    position: &DraughtsPosition<S>,
    rules: &DraughtsRules<S>,
    mut visit: impl FnMut(DraughtsPosition<S>, DraughtsMove<S>),
) {
    let moved = position.with_turn(!position.turn());
    let empty = position.empty();
    for square in moved.ours.squares() {
        let to = S::Bits::of(square);
        let is_king = moved.kings.has(square);
        let origins = if is_king {
            rules.king_reach(to, empty)
        } else {
            let [left, right] = Direction::forward(position.turn());
            (S::step(to, left) | S::step(to, right)) & empty
        };
        for from in origins.squares() {
            let mut earlier = moved;
            earlier.ours = moved.ours ^ to ^ S::Bits::of(from);
            earlier.kings = if is_king { moved.kings ^ to ^ S::Bits::of(from) } else { moved.kings };
            let mut mv = DraughtsMove::default();
            mv.from = from;
            mv.to = square;
            mv.ends_as_king = is_king;
            visit(earlier, mv);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;
    use crate::{
        eval::draughts::tables::Verdict,
        rules::{
            Variant,
            draughts::{Eight, Ten},
        },
    };

    /// The solver works backwards on needs. This looks one move forwards with the game's own counters, which
    /// proves each verdict by induction.
    #[test]
    fn each_verdict_follows_from_those_of_its_moves_whatever_the_counts() {
        let three = Scope { pieces: 3, has_men: true };
        for name in ["english", "italian", "giveaway"] {
            check::<Eight>(name, three, 1);
        }
        for name in ["international", "antidraughts"] {
            check::<Ten>(name, three, 3);
        }
        check::<Eight>("pool", Scope::KINGS, 3);
        check::<Eight>("russian", Scope { pieces: 4, has_men: true }, 10);
    }

    #[test]
    #[ignore = "takes minutes"]
    fn each_verdict_of_four_pieces_follows_from_those_of_its_moves() {
        let four = Scope { pieces: 4, has_men: true };
        for name in ["russian", "english", "giveaway"] {
            check::<Eight>(name, four, 1);
        }
        check::<Ten>("international", four, 5);
    }

    /// Checks one position in `stride`, with counts that have run for a random time.
    fn check<S: Size>(name: &str, scope: Scope, stride: u32) {
        let rules = DraughtsRules::<S>::new(name.parse::<Variant>().unwrap().dialect().unwrap());
        let tables = Tables::solve(&rules, scope, &|_| true).unwrap();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for (kings, men) in scope.stages() {
            PieceCodes::default().for_each::<S>(kings, men, &mut |codes| {
                if random.random_range(0..stride) == 0
                    && let Some(mut position) = codes.position()
                {
                    start_counts(&mut position, &rules, &mut random);
                    let found = winner(&tables, &position, &rules);
                    assert_eq!(found, by_moves(&tables, &position, &rules), "{name} {position:?}");
                }
            });
        }
    }

    /// Each counter restarts whenever the one before it does.
    fn start_counts<S: Size>(
        position: &mut DraughtsPosition<S>,
        rules: &DraughtsRules<S>,
        random: &mut Xoshiro256PlusPlus,
    ) {
        let longest = needs::plies(position.limits(rules));
        if position.kings.any() && random.random_range(0..4) > 0 {
            let counters = &mut position.counters;
            counters.same_pieces = random.random_range(0..=longest);
            counters.same_balance = counters.same_pieces;
            counters.kings_only = random.random_range(0..=counters.same_balance);
            counters.on_diagonal = random.random_range(0..=counters.same_balance.min(10));
        }
    }

    /// 1 if the side to move wins, and -1 if it loses.
    fn winner<S: Size>(tables: &Tables, position: &DraughtsPosition<S>, rules: &DraughtsRules<S>) -> i32 {
        if !position.ours.any() {
            return by_moves(tables, position, rules);
        }
        match tables.verdict(position, rules).unwrap() {
            Verdict::Draw => 0,
            Verdict::Decided { mover_wins: true, .. } => 1,
            Verdict::Decided { mover_wins: false, .. } => -1,
        }
    }

    fn by_moves<S: Size>(tables: &Tables, position: &DraughtsPosition<S>, rules: &DraughtsRules<S>) -> i32 {
        if position.is_counted_draw(rules) {
            return 0;
        }
        let results =
            position.legal_moves(rules).into_iter().map(|mv| -winner(tables, &position.play(mv), rules));
        let mover_wins = position.verdict_without_moves(rules).winner == Some(position.turn());
        results.max().unwrap_or(if mover_wins { 1 } else { -1 })
    }
}
