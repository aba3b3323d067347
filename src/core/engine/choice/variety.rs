//! Picks among nearly equal opening moves.

use rand::{RngExt, rngs::Xoshiro256PlusPlus};

use crate::{
    engine::{
        analysis::{Analysis, BestLine},
        analyst::Analyst,
        request::SearchRequest,
    },
    rules::Game,
};

const OPENING_MOVES: u32 = 4;
const CANDIDATES: usize = 4;
/// The most expected score that a choice may give up.
const COST_OF_VARIETY: f64 = 0.02;

pub(super) fn is_opening(game: &Game) -> bool {
    game.move_number() <= OPENING_MOVES
}

pub(super) fn choose(
    analyst: &mut Analyst,
    request: &SearchRequest,
    rng: &mut Xoshiro256PlusPlus,
) -> Analysis {
    let as_asked = |mut analysis: Analysis| {
        analysis.lines.truncate(request.lines);
        analysis
    };
    let report = |analysis, used| request.report_progress(as_asked(analysis), used);
    let lines = request.lines.max(CANDIDATES);
    let mut analysis = analyst.analyse(&SearchRequest { lines, report: Some(&report), ..*request });
    put_any_near_best_first(&mut analysis.lines, rng);
    as_asked(analysis)
}

/// Moves one of the nearly best lines, picked at random, to the front.
pub(super) fn put_any_near_best_first(lines: &mut [BestLine], rng: &mut Xoshiro256PlusPlus) {
    let choices = count_nearly_equal(lines);
    if choices > 1 {
        lines[..=rng.random_range(0..choices)].rotate_right(1);
    }
}

fn count_nearly_equal(lines: &[BestLine]) -> usize {
    let Some(best) = lines.first().map(BestLine::expected_score) else {
        return 0;
    };
    // In a decided game the chances are all alike, and no longer show which move keeps the win.
    if best.min(1.0 - best) <= COST_OF_VARIETY {
        return 1;
    }
    let is_near = |line: &&BestLine| line.depth > 0 && best - line.expected_score() < COST_OF_VARIETY;
    lines.iter().take_while(is_near).count()
}
