//! Racing on, where waiting would only put off the end.

use std::ops::ControlFlow;

use crate::{
    engine::{analysis::Analysis, analyst::Analyst, request::Request},
    eval::{MOVE, race},
    rules::{Color, Finish, Game, Move},
    search::Limits,
};

/// A side is without hope at the first of these scores, at the second once the sides have passed, and at the
/// third if it is only blocking: a block keeps the score small however far behind the count of the race is.
const LOST: i32 = -5 * MOVE / 2;
const LOST_IN_PURE_RACE: i32 = -3 * MOVE / 2;
const LOSING: i32 = -MOVE;
const LOST_BY_COUNT: i32 = -4 * MOVE;
/// The share of the limits after which a hopeless search ends, to leave the rest for the move to play.
const LONG_ENOUGH: f64 = 0.3;
/// A game that is still its own mirror image at this move is being copied.
const COPIED_MOVE: u32 = 37;

pub(super) fn choose(analyst: &mut Analyst, request: &Request) -> Analysis {
    let races_on = |analysis: &Analysis| is_copied(request.game) || is_hopeless(request.game, analysis);
    let report = |analysis: Analysis, used| {
        let gives_up = used >= LONG_ENOUGH && races_on(&analysis);
        request.tell(analysis, used)?;
        if gives_up { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let analysis = analyst.analyse(&Request { report: Some(&report), ..*request });
    if races_on(&analysis) { race_on(analyst, request, analysis) } else { analysis }
}

/// A lost search sits at home until the deadline, and one that is copied waits. This puts first a move that
/// races on, with the score that the rest of the limits find for it.
fn race_on(analyst: &mut Analyst, request: &Request, mut delaying: Analysis) -> Analysis {
    let moves = &quickest_moves(request);
    let nodes = request.limits.nodes.map(|nodes| nodes.saturating_sub(delaying.nodes));
    if delaying.best_move().is_none_or(|mv| moves.contains(mv)) {
        return delaying;
    }
    let limits = &Limits { nodes, depth: Some(delaying.lines[0].depth), ..request.limits.clone() };
    let mut racing = analyst.analyse(&Request { moves, limits, lines: 1, report: None, ..*request });
    delaying.lines.retain(|line| line.moves.first() != racing.best_move());
    racing.lines.extend(delaying.lines.into_iter().take(request.lines - 1));
    Analysis { nodes: racing.nodes + delaying.nodes, ..racing }
}

fn quickest_moves(request: &Request) -> Vec<Move> {
    let moves = request.candidates();
    let quickest = race::count(request.game).map(|count| count.quickest_moves(&moves));
    quickest.filter(|quickest| !quickest.is_empty()).unwrap_or(moves)
}

/// The longer a side's race, the more can still happen. Where a man at home blocks nothing, a lost side has
/// no way to drag the game out.
fn is_hopeless(game: &Game, analysis: &Analysis) -> bool {
    let Some(score) = analysis.lines.first().map(|line| line.score.rank()) else { return false };
    game.variant().has_home_rule()
        && game.settings().finish != Finish::Filled
        && score <= LOSING
        && race::count(game).is_some_and(|count| {
            let only_blocks = || count.lead().is_some_and(|lead| lead <= LOST_BY_COUNT);
            let lost = if game.sides_have_passed() { LOST_IN_PURE_RACE } else { LOST };
            score <= -count.travel() / 3 && (score <= lost || only_blocks())
        })
}

/// Without diagonals or a mirror limit ahead, waiting for a copier gains nothing.
fn is_copied(game: &Game) -> bool {
    let (settings, number) = (game.settings(), game.move_number());
    game.variant().can_be_copied()
        && game.turn() == Color::White
        && number >= COPIED_MOVE
        && settings.mirror_limit < number
        && game.is_mirrored()
}
