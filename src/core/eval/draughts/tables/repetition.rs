//! The tables know nothing of a game's past. Where their way to a win leads through a position that would
//! draw by coming again, this looks for the shortest way round.

use std::{collections::HashMap, ops::Range};

use super::{
    Prober, Verdict,
    needs::{self, CountLimits, MOST_PLIES},
};
use crate::rules::{
    Color, Position, TypedGame,
    draughts::{DraughtsPosition, DraughtsRules, Size},
};

/// The most positions to search, which take some tens of milliseconds.
const MOST_POSITIONS: u32 = 30_000;

/// A search for wins that avoid every position which would draw by repetition.
pub(super) struct RepetitionSearch<'a, S: Size> {
    prober: &'a Prober<S>,
    rules: &'a DraughtsRules<S>,
    /// The keys of the positions that would draw.
    barred: Vec<u64>,
    /// The plies of the shortest win among the barred positions. A win that is no longer passes none of them.
    nearest: u8,
    /// For each key and state of the counters, the lengths that are still undecided. There is no win in fewer
    /// plies than the range, and there is one in as many as its end.
    open: HashMap<(u64, [u8; 4]), Range<u8>>,
    budget: u32,
}

impl<'a, S: Size> RepetitionSearch<'a, S> {
    /// `None` if no repetition can spoil a win.
    pub fn new(prober: &'a Prober<S>, game: &'a TypedGame<DraughtsPosition<S>>) -> Option<Self> {
        let rules = &game.rules;
        // Spares the work in the many positions that no table holds.
        prober.verdict(&game.now.with_fresh_counts(), rules)?;
        let past = game.past.iter().rev().take(game.now.reversible_plies()).map(|(position, _)| position);
        let positions: Vec<_> = past.chain([&game.now]).collect();
        let keys: Vec<_> = positions.iter().map(|position| position.key(rules)).collect();
        let repetitions = DraughtsPosition::repetitions_to_draw(rules)?;
        let mut barred = Vec::new();
        let mut lengths = Vec::new();
        for (position, &key) in positions.iter().zip(&keys) {
            if keys.iter().filter(|&&other| other == key).count() + 1 >= repetitions
                && let Some(Verdict::Decided { plies, .. }) =
                    prober.verdict(&position.with_fresh_counts(), rules)
            {
                barred.push(key);
                lengths.push(plies);
            }
        }
        let nearest = lengths.into_iter().min()?;
        Some(Self { prober, rules, barred, nearest, open: HashMap::new(), budget: MOST_POSITIONS })
    }

    /// The verdict on each position; `None` where it would take too long to find. All are searched to the same
    /// length in turn, so that a hard one cannot hide a quick win.
    pub fn verdicts(&mut self, positions: &[DraughtsPosition<S>]) -> Vec<Option<Verdict>> {
        let mut verdicts = vec![None; positions.len()];
        for plies in 0..=MOST_PLIES {
            for (position, verdict) in positions.iter().zip(&mut verdicts) {
                if verdict.is_none() {
                    *verdict = self.verdict_within(position, plies);
                }
            }
        }
        verdicts
    }

    fn verdict_within(&mut self, position: &DraughtsPosition<S>, plies: u8) -> Option<Verdict> {
        let Verdict::Decided { mover_wins, .. } = self.prober.verdict(position, self.rules)? else {
            return Some(Verdict::Draw);
        };
        let winner = if mover_wins { position.turn() } else { !position.turn() };
        if self.wins_within(position, winner, plies)? {
            return Some(Verdict::Decided { mover_wins, plies });
        }
        let most = needs::plies(CountLimits::of(position, self.rules).left(position));
        (plies >= most).then_some(Verdict::Draw)
    }

    /// The plies of the tables' win for `winner`, unless the position itself is barred.
    fn least_plies(&self, position: &DraughtsPosition<S>, winner: Color) -> Option<u8> {
        let Verdict::Decided { mover_wins, plies } = self.prober.verdict(position, self.rules)? else {
            return None;
        };
        let is_won = mover_wins == (position.turn() == winner);
        (is_won && !self.barred.contains(&position.key(self.rules))).then_some(plies)
    }

    /// Whether `winner` can force a win within `plies`, or `None` once the budget is spent.
    fn wins_within(&mut self, position: &DraughtsPosition<S>, winner: Color, plies: u8) -> Option<bool> {
        let Some(least) = self.least_plies(position, winner) else {
            return Some(false);
        };
        if least > plies {
            return Some(false);
        }
        if least <= self.nearest || position.reversible_plies() == 0 {
            return Some(true);
        }
        let state = (position.key(self.rules), position.counters.plies());
        let mut open = self.open.get(&state).cloned().unwrap_or(least..u8::MAX);
        if !open.contains(&plies) {
            return Some(plies >= open.end);
        }
        self.budget = self.budget.checked_sub(1)?;
        let wins = self.moves_win_within(position, winner, plies)?;
        if wins {
            open.end = plies;
        } else {
            open.start = plies + 1;
        }
        self.open.insert(state, open);
        Some(wins)
    }

    fn moves_win_within(&mut self, position: &DraughtsPosition<S>, winner: Color, plies: u8) -> Option<bool> {
        let is_winners_turn = position.turn() == winner;
        let mut successors: Vec<_> =
            position.legal_moves(self.rules).into_iter().map(|mv| position.play(mv)).collect();
        // Each side tries its best move first.
        successors.sort_by_cached_key(|next| self.least_plies(next, winner).unwrap_or(u8::MAX));
        if !is_winners_turn {
            successors.reverse();
        }
        for next in successors {
            let left = if needs::converts(position, &next) { MOST_PLIES } else { plies - 1 };
            if self.wins_within(&next, winner, left)? == is_winners_turn {
                return Some(is_winners_turn);
            }
        }
        Some(!is_winners_turn)
    }
}
