//! Solves the tables by retrograde analysis, one stage of so many kings and men at a time. A capture or
//! a crowning always leads to a stage that is already solved.
//!
//! Whenever a position is found to be won with less of some count, those before it hear of it again.

use super::{
    Blocks, Entry, Layout, Scope, Setup, Tables,
    blocks::BLOCK,
    needs::{self, Allowance, Catalogue, Need},
};
use crate::rules::{
    Position,
    draughts::{Bits, Direction, DraughtsMove, DraughtsPosition, DraughtsRules, Size},
};

/// The positions between two questions to the caller.
const BETWEEN_CHECKS: usize = 2048;

/// A position's entry in 24 bits, and what the solver notes about it in the others.
#[derive(Clone, Copy)]
struct Cell(u32);

impl Cell {
    const ENTRY: u32 = (1 << 24) - 1;
    /// Its moves that are not yet known to lose, in six bits.
    const ESCAPE: u32 = 1 << 24;
    const ESCAPES: u32 = 63 * Self::ESCAPE;
    const QUEUED: u32 = 1 << 30;
    /// The positions before it have counted it.
    const TOLD: u32 = 1 << 31;

    /// A position whose moves all lead to earlier stages, so that its entry is final.
    fn sealed(entry: Entry) -> Self {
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
    fn entry(self) -> Entry {
        Entry(self.0 & Self::ENTRY)
    }

    #[inline(always)]
    fn with(self, entry: Entry) -> Self {
        assert!(entry.0 <= Self::ENTRY, "too many lists of needs");
        Self(self.0 & !Self::ENTRY | entry.0)
    }
}

struct Solver<'a, S: Size> {
    rules: &'a DraughtsRules<S>,
    layout: Layout,
    cells: Vec<Cell>,
    catalogue: Catalogue,
    /// The list of a finished game, which needs nothing.
    finished: u32,
    /// The positions to visit in the next round.
    queue: Vec<Setup>,
    /// Room to work on lists in.
    scratch: [Vec<Need>; 2],
}

impl Tables {
    /// `None` on a board that has no tables, or once `go_on` refuses. That is asked every moment, and
    /// told how many stages are done.
    pub fn solve<S: Size>(
        rules: &DraughtsRules<S>,
        scope: Scope,
        go_on: &dyn Fn(usize) -> bool,
    ) -> Option<Self> {
        if !Self::fit::<S>() {
            return None;
        }
        let layout = Layout::new(S::SIDE, scope);
        let cells = vec![Cell(0); layout.len()];
        let mut catalogue = Catalogue::new();
        let finished = catalogue.number(&mut [Need::default()]);
        let mut solver = Solver {
            rules,
            layout,
            cells,
            catalogue,
            finished,
            queue: Vec::new(),
            scratch: Default::default(),
        };
        for (done, (kings, men)) in scope.stages().enumerate() {
            solver.open_stage(kings, men, &|| go_on(done))?;
            solver.settle_stage(&|| go_on(done))?;
        }
        Some(packed(solver.layout, &solver.cells, &solver.catalogue))
    }
}

/// Leaves out the lists that were improved on.
fn packed(layout: Layout, cells: &[Cell], all: &Catalogue) -> Tables {
    let mut kept = Catalogue::new();
    let mut numbers = vec![None; all.lists.len() as usize];
    let mut entries = Blocks::default();
    for block in cells.chunks(BLOCK) {
        entries.push(block.iter().map(|cell| cell.entry().0), |entry| {
            let entry = Entry(entry);
            let keep = || kept.number(&mut list_of(all, entry).to_vec());
            Entry::new(*numbers[entry.list() as usize].get_or_insert_with(keep), entry.mover_wins()).0
        });
    }
    Tables { layout, entries, lists: kept.lists }
}

#[inline(always)]
fn list_of(catalogue: &Catalogue, entry: Entry) -> &[Need] {
    catalogue.lists.get(entry.list()).unwrap_or_default()
}

impl<S: Size> Solver<'_, S> {
    fn open_stage(&mut self, kings: usize, men: usize, go_on: &dyn Fn() -> bool) -> Option<()> {
        let mut seen = 0usize;
        let mut is_wanted = true;
        Setup::default().for_each::<S>(kings, men, &mut |setup| {
            seen += 1;
            is_wanted = is_wanted && (!seen.is_multiple_of(BETWEEN_CHECKS) || go_on());
            if is_wanted && let Some(position) = setup.position() {
                let index = self.layout.index(setup);
                self.cells[index] = self.first_look(&position);
                if self.cells[index].entry() != Entry::DRAW {
                    self.enqueue(setup, index);
                }
            }
        });
        is_wanted.then_some(())
    }

    fn settle_stage(&mut self, go_on: &dyn Fn() -> bool) -> Option<()> {
        while !self.queue.is_empty() {
            for setups in std::mem::take(&mut self.queue).chunks(BETWEEN_CHECKS) {
                if !go_on() {
                    return None;
                }
                for &setup in setups {
                    self.visit(setup);
                }
            }
        }
        Some(())
    }

    #[inline(always)]
    fn enqueue(&mut self, setup: Setup, index: usize) {
        if !self.cells[index].has(Cell::QUEUED) {
            self.cells[index].0 |= Cell::QUEUED;
            self.queue.push(setup);
        }
    }

    /// What the end of the game and the earlier stages say.
    fn first_look(&mut self, position: &DraughtsPosition<S>) -> Cell {
        if !position.can_move(self.rules) {
            return Cell::sealed(self.without_moves(position));
        }
        if !position.must_capture(self.rules) && !position.men(position.turn()).any() {
            return Cell(position.count_steps(self.rules) * Cell::ESCAPE);
        }
        let allowance = Allowance::of(position, self.rules);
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
                let passage = allowance.passage(position, &next);
                for need in list_of(&self.catalogue, reply).iter().filter_map(|&need| passage.before(need)) {
                    needs::add(&mut wins, need);
                }
            }
        });
        let win =
            if wins.is_empty() { Entry::DRAW } else { Entry::new(self.catalogue.number(&mut wins), true) };
        self.scratch[0] = wins;
        match (steps, can_escape) {
            (0, true) => Cell::sealed(win),
            (0, false) => Cell::sealed(self.loss(position)),
            _ => Cell((steps + u32::from(can_escape)) * Cell::ESCAPE).with(win),
        }
    }

    /// The entry of a position whose every move leads to a win for the opponent.
    fn loss(&mut self, position: &DraughtsPosition<S>) -> Entry {
        let allowance = Allowance::of(position, self.rules);
        let [mut so_far, mut with_move] = std::mem::take(&mut self.scratch);
        so_far.clear();
        so_far.push(Need::default());
        position.for_each_move(self.rules, |mv| {
            let next = position.play(mv);
            let passage = allowance.passage(position, &next);
            with_move.clear();
            for &after in list_of(&self.catalogue, self.entry(&next)) {
                let Some(need) = passage.before(after) else { continue };
                for &other in &so_far {
                    needs::add(&mut with_move, needs::both(need, other));
                }
            }
            std::mem::swap(&mut so_far, &mut with_move);
        });
        let entry = Entry::new(self.catalogue.number(&mut so_far), false);
        self.scratch = [so_far, with_move];
        entry
    }

    #[inline(always)]
    fn entry(&self, position: &DraughtsPosition<S>) -> Entry {
        if position.ours.any() {
            self.cells[self.layout.index(Setup::of(position))].entry()
        } else {
            self.without_moves(position)
        }
    }

    fn without_moves(&self, position: &DraughtsPosition<S>) -> Entry {
        Entry::new(self.finished, position.verdict_without_moves(self.rules).winner == Some(position.turn()))
    }

    /// Passes on what is new about a position.
    fn visit(&mut self, setup: Setup) {
        let Some(position) = setup.position::<S>() else { return };
        let index = self.layout.index(setup);
        self.cells[index].0 &= !Cell::QUEUED;
        let cell = self.cells[index];
        let mut entry = cell.entry();
        if !entry.mover_wins() && !cell.is_sealed() {
            entry = self.loss(&position);
            if entry == cell.entry() {
                return;
            }
        }
        self.cells[index] = Cell(cell.0 | Cell::TOLD).with(entry);
        if entry.mover_wins() {
            self.tell_losers(&position, !cell.has(Cell::TOLD));
        } else {
            self.tell_winners(&position, entry);
        }
    }

    /// A step to `position` loses. Those before it that have no other kind of move are judged in the next round.
    fn tell_losers(&mut self, position: &DraughtsPosition<S>, is_news: bool) {
        let rules = self.rules;
        for_each_step_back(position, rules, |earlier, _| {
            if earlier.must_capture(rules) {
                return;
            }
            let setup = Setup::of(&earlier);
            let index = self.layout.index(setup);
            if is_news {
                self.cells[index].0 -= Cell::ESCAPE;
            }
            if !self.cells[index].has(Cell::ESCAPES) {
                self.enqueue(setup, index);
            }
        });
    }

    /// A step to `position`, which has `entry`, wins.
    fn tell_winners(&mut self, position: &DraughtsPosition<S>, entry: Entry) {
        let rules = self.rules;
        // The steps differ in what they do to the counts only by these two things.
        let mut passages = [[None; 2]; 2];
        for_each_step_back(position, rules, |earlier, mv| {
            if earlier.must_capture(rules) {
                return;
            }
            let passage = passages[usize::from(mv.ends_as_king)]
                [usize::from(earlier.lone_king_holds_diagonal())]
            .get_or_insert_with(|| Allowance::of(&earlier, rules).passage(&earlier, &earlier.play(mv)));
            let setup = Setup::of(&earlier);
            let index = self.layout.index(setup);
            let known = list_of(&self.catalogue, self.cells[index].entry());
            let wins = &mut self.scratch[0];
            wins.clear();
            for &after in list_of(&self.catalogue, entry) {
                if let Some(need) = passage.before(after)
                    && !needs::covers(known, need)
                {
                    needs::add(wins, need);
                }
            }
            if !wins.is_empty() {
                for &need in known {
                    needs::add(wins, need);
                }
                self.cells[index] = self.cells[index].with(Entry::new(self.catalogue.number(wins), true));
                self.enqueue(setup, index);
            }
        });
    }
}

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
            Setup::default().for_each::<S>(kings, men, &mut |setup| {
                if random.random_range(0..stride) == 0
                    && let Some(mut position) = setup.position()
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
