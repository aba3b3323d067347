//! Solves the tables by retrograde analysis, one stage of so many kings and men at a time. A capture or
//! a crowning always leads to a stage that is already solved.

use super::{Entry, Layout, Scope, Setup, Tables};
use crate::rules::{
    Position,
    draughts::{Bits, Direction, DraughtsPosition, DraughtsRules, Size},
};

/// The positions between two questions to the caller.
const BETWEEN_CHECKS: usize = 2048;

struct Solver<'a, S: Size> {
    rules: &'a DraughtsRules<S>,
    tables: Tables,
    /// For each open position, its moves that are not yet known to lose; 0 for all others.
    escapes: Vec<u8>,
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
        let (entries, escapes) = (vec![0; layout.len()], vec![0; layout.len()]);
        let mut solver = Solver { rules, tables: Self { layout, entries }, escapes };
        for (done, (kings, men)) in scope.stages().enumerate() {
            solver.solve_stage(kings, men, &|| go_on(done))?;
        }
        Some(solver.tables)
    }
}

impl<S: Size> Solver<'_, S> {
    fn solve_stage(&mut self, kings: usize, men: usize, go_on: &dyn Fn() -> bool) -> Option<()> {
        let (mut seen, mut is_wanted) = (0usize, true);
        // The positions decided in no ply, and in one.
        let mut decided = [Vec::new(), Vec::new()];
        Setup::default().for_each::<S>(kings, men, &mut |setup| {
            seen += 1;
            is_wanted = is_wanted && (seen % BETWEEN_CHECKS != 0 || go_on());
            if is_wanted && let Some(position) = setup.position() {
                let index = self.tables.layout.index(setup);
                let (entry, escapes) = self.first_look(&position);
                (self.tables.entries[index], self.escapes[index]) = (entry, escapes);
                if entry != 0 {
                    decided[usize::from(entry.unsigned_abs()) - 1].push(setup);
                }
            }
        });
        is_wanted.then_some(())?;
        let [mut present, mut next] = decided;
        for plies in 1..Entry::MAX {
            for setups in present.chunks(BETWEEN_CHECKS) {
                go_on().then_some(())?;
                setups.iter().for_each(|&setup| self.tell_predecessors(setup, plies, &mut next));
            }
            present = std::mem::take(&mut next);
        }
        Some(())
    }

    /// What the end of the game and the earlier stages say: an entry, or else the number of escapes.
    fn first_look(&self, position: &DraughtsPosition<S>) -> (Entry, u8) {
        if !position.can_move(self.rules) {
            return (self.without_moves(position), 0);
        }
        let must_capture = position.must_capture(self.rules);
        if !must_capture && !position.men(position.turn()).any() {
            return (0, position.count_steps(self.rules) as u8);
        }
        let (mut wins, mut escapes) = (false, 0);
        position.for_each_move(self.rules, |mv| {
            let converts = mv.captured.any() || mv.ends_as_king != position.kings.has(mv.from);
            let reply = if converts { self.solved(&position.play(mv)) } else { 0 };
            wins |= reply < 0;
            escapes += u8::from(reply == 0);
        });
        match (wins, escapes) {
            (true, _) => (2, 0),
            (false, 0) => (-2, 0),
            // A capture is compulsory, so no step back leads to this position's moves.
            _ if must_capture => (0, 0),
            _ => (0, escapes),
        }
    }

    fn solved(&self, position: &DraughtsPosition<S>) -> Entry {
        if position.ours.any() { self.tables.entry(position) } else { self.without_moves(position) }
    }

    fn without_moves(&self, position: &DraughtsPosition<S>) -> Entry {
        if position.verdict_without_moves(self.rules).winner == Some(position.turn()) { 1 } else { -1 }
    }

    /// Decides in `plies` the positions that one step leads from to `setup`, where that settles them.
    fn tell_predecessors(&mut self, setup: Setup, plies: Entry, decided: &mut Vec<Setup>) {
        let Some(position) = setup.position::<S>() else { return };
        if position.plies_to_convert(self.rules).is_some_and(|limit| plies as u32 > limit) {
            return;
        }
        let is_lost = self.tables.entries[self.tables.layout.index(setup)] < 0;
        for_each_step_back(&position, self.rules, |earlier| {
            let setup = Setup::of(&earlier);
            let index = self.tables.layout.index(setup);
            let escapes = &mut self.escapes[index];
            if *escapes > 0 {
                *escapes = if is_lost { 0 } else { *escapes - 1 };
                if *escapes == 0 {
                    self.tables.entries[index] = if is_lost { plies + 1 } else { -plies - 1 };
                    decided.push(setup);
                }
            }
        });
    }
}

fn for_each_step_back<S: Size>(
    position: &DraughtsPosition<S>,
    rules: &DraughtsRules<S>,
    mut visit: impl FnMut(DraughtsPosition<S>),
) {
    let (moved, empty) = (position.with_turn(!position.turn()), position.empty());
    for square in moved.ours.squares() {
        let (to, is_king) = (S::Bits::of(square), moved.kings.has(square));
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
            visit(earlier);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{
        Variant,
        draughts::{Eight, Ten},
    };

    /// The solver works backwards; this checks its entries forwards.
    #[test]
    fn each_entry_of_three_pieces_follows_from_those_of_its_moves() {
        ["russian", "english", "italian", "giveaway"].into_iter().for_each(check_entries::<Eight>);
        ["international", "antidraughts"].into_iter().for_each(check_entries::<Ten>);
    }

    fn check_entries<S: Size>(name: &str) {
        let rules = DraughtsRules::<S>::new(name.parse::<Variant>().unwrap().dialect().unwrap());
        let scope = Scope { pieces: 3, has_men: true };
        let tables = Tables::solve(&rules, scope, &|_| true).unwrap();
        let solver = Solver { rules: &rules, tables, escapes: Vec::new() };
        for (kings, men) in scope.stages() {
            Setup::default().for_each::<S>(kings, men, &mut |setup| {
                if let Some(position) = setup.position().filter(|position| position.can_move(&rules)) {
                    assert_eq!(solver.solved(&position), by_moves(&solver, &position), "{name} {position:?}");
                }
            });
        }
    }

    fn by_moves<S: Size>(solver: &Solver<S>, position: &DraughtsPosition<S>) -> Entry {
        let limit = position.plies_to_convert(solver.rules).unwrap_or(u32::MAX);
        let entries = position.legal_moves(solver.rules).into_iter().map(|mv| {
            let converts = mv.captured.any() || mv.ends_as_king != position.kings.has(mv.from);
            let reply = solver.solved(&position.play(mv));
            let plies = if converts { 1 } else { reply.abs() };
            if plies as u32 > limit { 0 } else { -reply.signum() * (plies + 1) }
        });
        entries.max_by_key(|&entry| (entry.signum(), -entry)).unwrap()
    }
}
