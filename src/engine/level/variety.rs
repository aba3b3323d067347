//! Picks among nearly equal opening moves.

use rand::{RngExt, rngs::Xoshiro256PlusPlus};

use crate::{
    engine::{Analysis, BestLine, Player, Turn},
    search::Score,
};

const OPENING_MOVES: u32 = 4;
const CANDIDATES: usize = 4;
/// How much worse than the best a move may be.
const NEARLY_EQUAL: i32 = 20;

pub(super) fn think(player: &mut Player, turn: &Turn, rng: &mut Xoshiro256PlusPlus) -> Analysis {
    if turn.game.move_number() > OPENING_MOVES {
        return player.think(turn);
    }
    let mut options = turn.options.clone();
    options.lines = options.lines.max(CANDIDATES);
    let as_asked = |mut analysis: Analysis| {
        analysis.lines.truncate(turn.options.lines);
        analysis
    };
    let report = |analysis| {
        if let Some(report) = turn.report {
            report(as_asked(analysis));
        }
    };
    let mut analysis = player.think(&Turn { options: &options, report: Some(&report), ..*turn });
    let choices = count_nearly_equal(&analysis.lines);
    if choices > 1 {
        analysis.lines[..=rng.random_range(0..choices)].rotate_right(1);
    }
    as_asked(analysis)
}

fn count_nearly_equal(lines: &[BestLine]) -> usize {
    let Some(Score::Cp(best)) = lines.first().map(|line| line.score) else {
        return 0;
    };
    lines.iter().take_while(|line| line.depth > 0 && line.score.rank() >= best - NEARLY_EQUAL).count()
}
