//! What each family of games adds to the common search, and the steps that they share.

use std::ops::ControlFlow;

use super::draws::DrawProver;
use crate::{
    engine::{
        analysis::{Analysis, BestLine},
        request::SearchRequest,
        wdl::WdlModel,
    },
    eval::{Evaluator, Term, chances::Chances},
    rules::{Game, Notation, TypedGame},
    search::{Root, Score, Search, SearchResult, Task, TimeMargins, Timer, Tuning, Variation},
};

/// The search of one family of games: races or draughts. It is given only games of its own variant that are
/// not over.
pub(super) trait Family: Send {
    fn analyse(&mut self, request: &SearchRequest) -> Option<Analysis>;
    fn forget(&mut self);
    fn terms(&self, game: &Game) -> Option<Vec<Term>>;
}

pub(super) fn timer<'a>(request: &SearchRequest<'a>, moves_ahead: u32) -> Timer<'a> {
    let margins = TimeMargins { overhead: request.options.move_overhead, delay: request.delay };
    Timer::new(request.signals, request.began, request.limits, margins, moves_ahead)
}

/// Searches the moves of the request, and turns what is found into an [`Analysis`].
pub(super) fn run<P: Notation, E: Evaluator<P>>(
    search: &mut Search<P, E>,
    game: &TypedGame<P>,
    request: &SearchRequest,
    timer: Timer,
    chances: Option<Chances>,
) -> Analysis {
    let mut moves = game.now.legal_moves(&game.rules);
    if !request.moves.is_empty() {
        let wanted: Vec<_> = request.moves.iter().filter_map(|mv| game.find(mv)).collect();
        moves.retain(|mv| wanted.contains(mv));
    }
    let root = Root { position: game.now, past: &game.past, moves: &moves };
    search.prepare(request.pool);
    let prover = request.options.show_chances.then(|| DrawProver::new(game, &search.evaluator, timer));
    let wdl_model = WdlModel::new(request.game, chances);
    let describe = |variation: &Variation| {
        let first = moves[variation.root_move];
        let mut line = BestLine {
            score: variation.score,
            bound: variation.bound,
            depth: variation.depth,
            moves: game.describe_line(first, &variation.replies),
            standstill: match variation.score {
                Score::Cp(_) => {
                    search.evaluator.standstill(&root.position, root.past, first, &variation.replies)
                }
                _ => None,
            },
            is_proven_draw: false,
            wdl_model,
        };
        line.is_proven_draw = prover.as_ref().is_some_and(|prover| prover.proves(&line));
        line
    };
    let tuning = request.options.tuning(request.game.variant(), search.evaluator.has_policy());
    run_search(request, timer, tuning, &describe, &|task| search.run(&root, task))
}

/// The part of [`run`] that is the same for every board, and so is compiled once.
fn run_search(
    request: &SearchRequest,
    timer: Timer,
    tuning: Tuning,
    describe: &(dyn Fn(&Variation) -> BestLine + Sync),
    search: &dyn Fn(&Task) -> SearchResult,
) -> Analysis {
    let SearchRequest { limits, options, .. } = *request;
    let analysis = |progress: &SearchResult| Analysis {
        lines: progress.lines.iter().map(describe).collect(),
        overrun: timer.overrun(),
        nodes: progress.nodes,
        time: request.began.elapsed(),
        deepest_ply: progress.deepest_ply.max(progress.lines[0].depth),
        hashfull: options.tt.hashfull(),
    };
    let report = |progress: &SearchResult| {
        let Some(report) = request.report else { return ControlFlow::Continue(()) };
        let of_nodes = limits.nodes.map_or(0.0, |nodes| progress.nodes as f64 / nodes.max(1) as f64);
        report(analysis(progress), of_nodes.max(timer.share_used()))
    };
    analysis(&search(&Task {
        lines: request.lines,
        limits,
        timer,
        tuning,
        tt: &options.tt,
        pool: request.pool,
        report: &report,
    }))
}
