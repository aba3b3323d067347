//! Chooses the move to play in a game. All that makes play differ from analysis is here: levels, the book,
//! variety, haste and sporting play. They choose what to analyse, and pick among the results.

mod by_book;
mod handicap;
mod sporting;
mod variety;

use handicap::Handicap;
use rand::{
    SeedableRng, TryRng,
    rngs::{SysRng, Xoshiro256PlusPlus},
};

use super::{analysis::Analysis, analyst::Analyst, request::SearchRequest};
use crate::{
    eval::MOVE,
    search::{Limits, Score},
};

/// What a weak level says of a move that it has seen to lose.
const SEEMS_LOST: i32 = -10 * MOVE;

/// Searches for a move to play, with which the first line of the answer begins.
pub(super) fn choose_move(analyst: &mut Analyst, request: &SearchRequest) -> Analysis {
    let game = request.game;
    let options = request.options;
    let contempt = if options.haste { game.variant().info().haste } else { 0 };
    let request = &SearchRequest { contempt, ..*request };
    if let Some(handicap) = Handicap::of(options.weakest_level()) {
        play_weakly(analyst, request, handicap)
    } else if let Some(known) = by_book::choose(request, || rng(request)) {
        known
    } else if options.variety && variety::is_opening(game) {
        variety::choose(analyst, request, &mut rng(request))
    } else {
        sporting::choose(analyst, request)
    }
}

/// A weak level never picks a move that it knows to be bad. It overlooks moves, and plays the best of
/// the rest after a short search, so it stays as weak however good the evaluation becomes.
fn play_weakly(analyst: &mut Analyst, request: &SearchRequest, handicap: Handicap) -> Analysis {
    let noticed = handicap.notice(request.game, request.candidates(), &mut rng(request));
    let nodes = Some(request.limits.nodes.map_or(noticed.nodes, |nodes| nodes.min(noticed.nodes)));
    let limits = &Limits { nodes, ..request.limits.clone() };
    let report = |analysis, used| request.report_progress(without_proven_losses(analysis), used);
    // One thread, so that a level is the same on every machine.
    let request =
        SearchRequest { moves: &noticed.moves, limits, pool: None, report: Some(&report), ..*request };
    without_proven_losses(sporting::choose(analyst, &request))
}

/// A weak level cannot claim a proven loss, since a move that it overlooked may have saved the game.
fn without_proven_losses(mut analysis: Analysis) -> Analysis {
    for line in analysis.lines.iter_mut().filter(|line| !line.moves.is_empty()) {
        if let Score::Loss(_) = line.score {
            line.score = Score::Cp(SEEMS_LOST);
        }
    }
    analysis
}

/// A generator that depends on the seed and the position alone, so a process started for each move chooses
/// the same.
fn rng(request: &SearchRequest) -> Xoshiro256PlusPlus {
    const FNV_PRIME: u64 = 0x0100_0000_01B3;
    let seed = match request.options.seed {
        // With no source of chance, play only repeats itself.
        0 => SysRng.try_next_u64().unwrap_or_default(),
        seed => u64::from(seed) << u8::BITS,
    };
    let mut mixed = seed;
    for byte in request.game.fen().bytes() {
        mixed = (mixed ^ u64::from(byte)).wrapping_mul(FNV_PRIME);
    }
    Xoshiro256PlusPlus::seed_from_u64(mixed)
}
