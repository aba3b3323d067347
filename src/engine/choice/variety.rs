//! Picks among nearly equal opening moves.

use rand::{RngExt, rngs::Xoshiro256PlusPlus};

use crate::{
    engine::{
        analysis::{Analysis, BestLine},
        analyst::Analyst,
        request::Request,
    },
    rules::Game,
    search::Score,
};

const OPENING_MOVES: u32 = 4;
const CANDIDATES: usize = 4;
/// How much worse than the best a move may be.
const NEARLY_EQUAL: i32 = 20;

pub(super) fn is_opening(game: &Game) -> bool {
    game.move_number() <= OPENING_MOVES
}

pub(super) fn choose(analyst: &mut Analyst, request: &Request, rng: &mut Xoshiro256PlusPlus) -> Analysis {
    let as_asked = |mut analysis: Analysis| {
        analysis.lines.truncate(request.lines);
        analysis
    };
    let report = |analysis, used| request.tell(as_asked(analysis), used);
    let lines = request.lines.max(CANDIDATES);
    let mut analysis = analyst.analyse(&Request { lines, report: Some(&report), ..*request });
    put_any_near_best_first(&mut analysis.lines, rng);
    as_asked(analysis)
}

pub(super) fn put_any_near_best_first(lines: &mut [BestLine], rng: &mut Xoshiro256PlusPlus) {
    let choices = count_nearly_equal(lines);
    if choices > 1 {
        lines[..=rng.random_range(0..choices)].rotate_right(1);
    }
}

fn count_nearly_equal(lines: &[BestLine]) -> usize {
    let Some(Score::Cp(best)) = lines.first().map(|line| line.score) else {
        return 0;
    };
    lines.iter().take_while(|line| line.depth > 0 && line.score.rank() >= best - NEARLY_EQUAL).count()
}
