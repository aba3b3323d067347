//! Proves a draw. The search prunes by guesses, so a score of 0 at the end of a drawn line proves nothing.

use std::{cmp::Reverse, collections::HashMap, sync::Mutex};

use crate::{
    engine::analysis::BestLine,
    eval::Evaluator,
    rules::{AnyGame, Color, Notation, TypedGame},
    search::{Score, Timer},
};

/// Enough for about six plies of a race, and a few milliseconds' work.
const MOST_POSITIONS: u32 = 200_000;
/// The share of a move's time after which no proof is tried.
const TIME_SHARE: f64 = 0.5;

pub(super) struct DrawProver<'a, P: Notation, E> {
    game: &'a TypedGame<P>,
    evaluator: &'a E,
    timer: Timer<'a>,
    /// The attempts so far, by their packed first move.
    tried: Mutex<HashMap<u16, Attempt>>,
}

#[derive(Default)]
struct Attempt {
    /// The length of the longest line that has been tried.
    plies: usize,
    is_proved: bool,
}

impl<'a, P: Notation, E: Evaluator<P>> DrawProver<'a, P, E> {
    pub fn new(game: &'a TypedGame<P>, evaluator: &'a E, timer: Timer<'a>) -> Self {
        Self { game, evaluator, timer, tried: Mutex::default() }
    }

    /// Whether after the line's first move each side can force a draw, within as many plies as the line has.
    pub fn proves(&self, line: &BestLine) -> bool {
        if line.score != Score::Cp(0) || line.bound.is_some() {
            return false;
        }
        let Some(first) = line.moves.first().and_then(|mv| self.game.find(mv)) else { return false };
        let Ok(mut tried) = self.tried.lock() else { return false };
        let attempt = tried.entry(P::pack(first)).or_default();
        if attempt.is_proved || attempt.plies >= line.moves.len() {
            return attempt.is_proved;
        }
        let mut game = self.game.clone();
        for mv in &line.moves {
            game.make(mv).unwrap_or_default();
        }
        let ends_in_a_draw = Color::BOTH.into_iter().all(|side| self.is_safe(&game, side) == Some(true));
        if !ends_in_a_draw {
            return false;
        }
        // Go back to just after the first move.
        while game.plies() > self.game.plies() + 1 && game.undo() {}
        let mut budget = MOST_POSITIONS;
        attempt.plies = line.moves.len();
        attempt.is_proved =
            Color::BOTH.into_iter().all(|side| self.holds(&mut game, side, attempt.plies - 1, &mut budget));
        attempt.is_proved
    }

    /// Whether `side` has not lost, if the game or a table has a verdict.
    fn is_safe(&self, game: &TypedGame<P>, side: Color) -> Option<bool> {
        if let Some(outcome) = game.outcome() {
            return Some(outcome.winner != Some(!side));
        }
        let score = self.evaluator.probe_tablebase(&game.now)?;
        Some(if game.now.turn() == side { score >= 0 } else { score <= 0 })
    }

    /// Whether `side` can force a draw or better within `plies`.
    fn holds(&self, game: &mut TypedGame<P>, side: Color, plies: usize, budget: &mut u32) -> bool {
        if let Some(is_safe) = self.is_safe(game, side) {
            return is_safe;
        }
        *budget = if plies == 0 || !self.timer.has_used(TIME_SHARE) { budget.saturating_sub(1) } else { 0 };
        if plies == 0 || *budget == 0 {
            return false;
        }
        let mut moves = game.now.legal_moves(&game.rules);
        let is_own_turn = game.now.turn() == side;
        *budget = budget.saturating_sub(moves.len() as u32);
        moves.sort_by_cached_key(|&mv| Reverse(self.evaluator.promise(&game.now, mv)));
        let holds_after = |mv| {
            game.push(mv);
            let holds = self.holds(game, side, plies - 1, budget);
            game.undo();
            holds
        };
        if is_own_turn { moves.into_iter().any(holds_after) } else { moves.into_iter().all(holds_after) }
    }
}
