//! Makes a side that has lost a race play on towards its target, where waiting at home would only put off
//! the end.

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use crate::{
    engine::{analysis::Analysis, analyst::Analyst, request::SearchRequest},
    eval::race,
    rules::{Finish, Move},
    search::{Limits, Score, ScoreBound},
};

/// A position is hopeless if its expected result, from 0 for a loss to 1 for a win, is below this. Even the worst
/// move then throws away next to nothing.
const HOPELESS: f64 = 0.01;
/// The search of a hopeless position stops after this share of its limits, to leave the rest for the racing moves.
const LONG_ENOUGH: f64 = 0.5;

pub(super) fn choose(analyst: &mut Analyst, request: &SearchRequest) -> Analysis {
    let game = request.game;
    // A lost side stalls by leaving a man at home, in the opponent's target. Under `Filled` that blocks nothing,
    // since the man helps to fill the target.
    let can_stall = game.variant().has_home_rule() && game.settings().finish != Finish::Filled;
    // A bound alone shows neither that the position is hopeless, nor that it has stayed so.
    let was_hopeless = AtomicBool::new(false);
    let is_exact = |analysis: &Analysis| analysis.lines.first().is_some_and(|best| best.bound.is_none());
    let is_hopeless = |analysis: &Analysis| {
        let looks_lost = analysis.lines.first().is_some_and(|best| best.expected_score() < HOPELESS);
        can_stall && looks_lost && (is_exact(analysis) || was_hopeless.load(Relaxed))
    };
    let report = |analysis: Analysis, share_used| {
        let mut stops_early = false;
        if is_exact(&analysis) {
            was_hopeless.store(is_hopeless(&analysis), Relaxed);
            stops_early = share_used >= LONG_ENOUGH && is_hopeless(&analysis);
        }
        request.report_progress(analysis, share_used)?;
        if stops_early { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let analysis = analyst.analyse(&SearchRequest { report: Some(&report), ..*request });
    if is_hopeless(&analysis) { search_racing_moves(analyst, request, analysis) } else { analysis }
}

/// The `delaying` analysis of a lost race prefers whatever puts off the end. Unless its best move races already,
/// this searches the quickest moves with what is left of the limits, and puts the best of them first.
fn search_racing_moves(analyst: &mut Analyst, request: &SearchRequest, mut delaying: Analysis) -> Analysis {
    let moves = &quickest_moves(request);
    let nodes = request.limits.nodes.map(|nodes| nodes.saturating_sub(delaying.nodes));
    if delaying.best_move().is_none_or(|mv| moves.contains(mv)) {
        return delaying;
    }
    let limits = &Limits { nodes, depth: Some(delaying.lines[0].depth), ..request.limits.clone() };
    let mut racing = analyst.analyse(&SearchRequest { moves, limits, lines: 1, report: None, ..*request });
    // What is left of the limits may be too little to see what the longer search has.
    let ceiling = delaying.lines[0].score;
    for line in
        racing.lines.iter_mut().filter(|line| matches!(line.score, Score::Cp(cp) if cp > ceiling.rank()))
    {
        // A mate would need its line to the end.
        line.score = if let Score::Cp(_) = ceiling { ceiling } else { Score::Cp(super::SEEMS_LOST) };
        line.bound = (delaying.lines[0].bound != Some(ScoreBound::Lower)).then_some(ScoreBound::Upper);
    }
    delaying.lines.retain(|line| line.moves.first() != racing.best_move());
    racing.lines.extend(delaying.lines.into_iter().take(request.lines - 1));
    Analysis { nodes: racing.nodes + delaying.nodes, ..racing }
}

fn quickest_moves(request: &SearchRequest) -> Vec<Move> {
    let moves = request.candidates();
    let quickest = race::count(request.game).map(|count| count.quickest_moves(&moves));
    quickest.filter(|quickest| !quickest.is_empty()).unwrap_or(moves)
}
