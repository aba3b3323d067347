//! Turns what the tables know into scores for a search.

use std::sync::Arc;

use super::{MOST_PIECES, OutdatedTables, Tables, Verdict, needs::MOST_PLIES, repetition::RepetitionSearch};
use crate::{
    eval::draughts::MAN,
    rules::{
        Position, TypedGame,
        draughts::{Bits, DraughtsPosition, DraughtsRules, Size},
    },
};

/// A win scores this, less something for each piece, man and ply, so that every step towards the end gains.
const WIN: i32 = 100 * MAN;
const PER_PIECE: i32 = 10 * MAN;
const PER_MAN: i32 = MOST_PLIES as i32;
/// No sure win scores less.
pub const LEAST_WIN: i32 = WIN - (PER_PIECE + PER_MAN) * MOST_PIECES as i32 - MOST_PLIES as i32;
/// A win for which no way round a repetition has been proved, nor that there is none.
const UNPROVED_WIN: i32 = 3 * MAN;

/// Looks positions up in whichever tables a search has.
#[derive(Default)]
pub struct Prober<S: Size> {
    tables: Option<Arc<Tables>>,
    outdated: Option<Arc<OutdatedTables>>,
    /// The most pieces that either of the two holds.
    pieces: usize,
    /// The scores one move after the root, where the game's repetitions bear on them.
    after_root: Vec<(DraughtsPosition<S>, i32)>,
}

impl<S: Size> Prober<S> {
    /// For a search of the position that `game` has reached.
    pub fn new(
        tables: Option<Arc<Tables>>,
        outdated: Option<Arc<OutdatedTables>>,
        game: &TypedGame<DraughtsPosition<S>>,
    ) -> Self {
        let scopes = [tables.as_deref().map(Tables::scope), outdated.as_deref().map(OutdatedTables::scope)];
        let pieces = scopes.into_iter().flatten().map(|scope| scope.pieces).max().unwrap_or(0);
        let prober = Self { tables, outdated, pieces, after_root: Vec::new() };
        Self { after_root: prober.scores_after(game), ..prober }
    }

    #[inline(always)]
    pub fn score(&self, position: &DraughtsPosition<S>, rules: &DraughtsRules<S>) -> Option<i32> {
        if position.occupied().count() as usize <= self.pieces { self.probe(position, rules) } else { None }
    }

    fn probe(&self, position: &DraughtsPosition<S>, rules: &DraughtsRules<S>) -> Option<i32> {
        // The search must see a finished game for itself, to report it as proven, and a capture may finish it.
        if !position.theirs.any() || !position.can_step() || position.must_capture(rules) {
            return None;
        }
        if let Some(&(_, score)) = self.after_root.iter().find(|(known, _)| known == position) {
            return Some(score);
        }
        Some(score_of(position, self.verdict(position, rules)?))
    }

    pub(super) fn verdict(
        &self,
        position: &DraughtsPosition<S>,
        rules: &DraughtsRules<S>,
    ) -> Option<Verdict> {
        if let Some(outcome) = position.verdict(rules) {
            return Some(Verdict::Decided { mover_wins: outcome.winner == Some(position.turn()), plies: 0 });
        }
        let solved = self.tables.as_ref().and_then(|tables| tables.verdict(position, rules));
        solved.or_else(|| self.outdated.as_ref()?.verdict(position, rules))
    }

    fn scores_after(&self, game: &TypedGame<DraughtsPosition<S>>) -> Vec<(DraughtsPosition<S>, i32)> {
        let Some(mut search) = RepetitionSearch::new(self, game) else { return Vec::new() };
        let successors = game.now.legal_moves(&game.rules).into_iter().map(|mv| game.now.play(mv));
        let successors: Vec<_> = successors.filter(|next| self.score(next, &game.rules).is_some()).collect();
        let mut scores = Vec::new();
        for (next, verdict) in successors.iter().zip(search.verdicts(&successors)) {
            let score = match (verdict, self.verdict(next, &game.rules)) {
                (Some(verdict), _) => score_of(next, verdict),
                (None, Some(Verdict::Decided { mover_wins: true, plies })) => UNPROVED_WIN - i32::from(plies),
                (None, Some(Verdict::Decided { mover_wins: false, plies })) => {
                    i32::from(plies) - UNPROVED_WIN
                }
                (None, _) => 0,
            };
            scores.push((*next, score));
        }
        scores
    }
}

fn score_of<S: Size>(position: &DraughtsPosition<S>, verdict: Verdict) -> i32 {
    let Verdict::Decided { mover_wins, plies } = verdict else { return 0 };
    let pieces = position.occupied().count() as i32;
    let men = (position.occupied() & !position.kings).count() as i32;
    let worth = WIN - PER_PIECE * pieces - PER_MAN * men - i32::from(plies);
    if mover_wins { worth } else { -worth }
}
