//! Makes a side that has lost a race play on towards its target, where waiting at home would only put off
//! the end.

use std::ops::ControlFlow;

use crate::{
    engine::{analysis::Analysis, analyst::Analyst, request::SearchRequest},
    eval::race,
    rules::{Finish, Move},
    search::Limits,
};

/// Below this expected score, there is next to nothing to lose by racing on.
const HOPELESS: f64 = 0.01;
/// The share of the limits after which a hopeless search ends, to leave the rest for the move to play.
const LONG_ENOUGH: f64 = 0.5;

pub(super) fn choose(analyst: &mut Analyst, request: &SearchRequest) -> Analysis {
    let game = request.game;
    // Only where a man at home blocks something can a lost side drag the game out.
    let can_stall = game.variant().has_home_rule() && game.settings().finish != Finish::Filled;
    // No move can cost more than the best one is worth.
    let races_on = |analysis: &Analysis| {
        can_stall && analysis.lines.first().is_some_and(|best| best.expected_score() < HOPELESS)
    };
    let report = |analysis: Analysis, used| {
        let gives_up = used >= LONG_ENOUGH && races_on(&analysis);
        request.report_progress(analysis, used)?;
        if gives_up { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let analysis = analyst.analyse(&SearchRequest { report: Some(&report), ..*request });
    if races_on(&analysis) { race_on(analyst, request, analysis) } else { analysis }
}

/// A lost search sits at home until the deadline. This puts first a move that races on, with the score that the
/// rest of the limits find for it.
fn race_on(analyst: &mut Analyst, request: &SearchRequest, mut delaying: Analysis) -> Analysis {
    let moves = &quickest_moves(request);
    let nodes = request.limits.nodes.map(|nodes| nodes.saturating_sub(delaying.nodes));
    if delaying.best_move().is_none_or(|mv| moves.contains(mv)) {
        return delaying;
    }
    let limits = &Limits { nodes, depth: Some(delaying.lines[0].depth), ..request.limits.clone() };
    let mut racing = analyst.analyse(&SearchRequest { moves, limits, lines: 1, report: None, ..*request });
    delaying.lines.retain(|line| line.moves.first() != racing.best_move());
    racing.lines.extend(delaying.lines.into_iter().take(request.lines - 1));
    Analysis { nodes: racing.nodes + delaying.nodes, ..racing }
}

fn quickest_moves(request: &SearchRequest) -> Vec<Move> {
    let moves = request.candidates();
    let quickest = race::count(request.game).map(|count| count.quickest_moves(&moves));
    quickest.filter(|quickest| !quickest.is_empty()).unwrap_or(moves)
}
