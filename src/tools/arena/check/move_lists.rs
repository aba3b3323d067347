//! Compares an engine's own lists and counts of moves with ours, and finds the smallest position that differs.

use std::{sync::atomic::AtomicBool, time::Duration};

use ugolki_core::rules::{Game, Square};

use super::{
    TrialResult, playouts,
    probe::{Flaw, Probe, quoted},
};
use crate::protocol::uci::{engine_line::EngineLine, request};

const LISTED_POSITIONS: usize = 100;
const COUNTED_POSITIONS: usize = 12;
const COUNTED_DEPTH: u32 = 2;
/// A message names no more moves than this.
const MOVES_NAMED: usize = 4;

/// How an engine's moves differ from ours.
struct Difference {
    /// The number of moves that differ.
    size: u64,
    words: String,
}

/// An engine's answer to `go perft`.
struct Count {
    total: u64,
    /// The first moves, if it lists them.
    moves: Vec<String>,
}

type Comparison = fn(&mut Probe, &Game) -> Result<Option<Difference>, Flaw>;

pub(super) fn query(probe: &mut Probe) -> TrialResult {
    if probe.query(probe.start, "moves")?.is_none() {
        return Ok(Some("it does not offer 'query moves', so nothing was compared".into()));
    }
    let games = playouts::sample(&probe.positions, LISTED_POSITIONS);
    for game in &games {
        if let Some(difference) = compare_listed(probe, game)? {
            return Err(locate(probe, game, difference, compare_listed)?);
        }
    }
    Ok(Some(format!("its moves are ours in {} positions", games.len())))
}

pub(super) fn perft(probe: &mut Probe) -> TrialResult {
    let timeout = probe.prompt_timeout();
    if !matches!(count(probe, probe.start, 1, timeout), Ok(Some(_))) {
        probe.discard();
        return Ok(Some("it does not offer 'go perft', so nothing was compared".into()));
    }
    // Engines differ on whether a count goes on past the end of a race.
    let is_open = |game: &Game| {
        !game.variant().is_race()
            || game.legal_moves().iter().filter_map(|mv| game.after(mv)).all(|next| next.outcome().is_none())
    };
    let games: Vec<_> =
        playouts::sample(&probe.positions, COUNTED_POSITIONS).into_iter().filter(is_open).collect();
    for game in &games {
        for depth in 1..=COUNTED_DEPTH {
            if let Some(difference) = compare_counted(probe, game, depth)? {
                return Err(narrow(probe, game, depth, difference)?);
            }
        }
    }
    Ok(Some(format!("its counts are ours to depth {COUNTED_DEPTH} in {} positions", games.len())))
}

/// Follows a wrong count down to the position whose own moves are wrong.
fn narrow(probe: &mut Probe, game: &Game, depth: u32, difference: Difference) -> Result<Flaw, Flaw> {
    if depth == 1 {
        return locate(probe, game, difference, |probe, game| compare_counted(probe, game, 1));
    }
    for next in game.legal_moves().iter().filter_map(|mv| game.after(mv)) {
        if let Some(difference) = compare_counted(probe, &next, depth - 1)? {
            return narrow(probe, &next, depth - 1, difference);
        }
    }
    let advice =
        "each move is right when it is given alone, so mend how the count makes and takes back moves";
    Ok(Flaw(format!("after {}: {}; {advice}", probe.quote_position(game), difference.words)))
}

/// A position that is right when it is set up was spoilt by a move on the way to it.
fn locate(
    probe: &mut Probe,
    game: &Game,
    mut difference: Difference,
    compare: Comparison,
) -> Result<Flaw, Flaw> {
    let is_right_when_set_up = match playouts::set_up(game) {
        Some(set_up) if game.plies() > 0 => compare(probe, &set_up)?.is_none(),
        _ => false,
    };
    if !is_right_when_set_up {
        return Ok(smallest(probe, game, difference, compare));
    }
    let mut shortest = game.clone();
    let mut earlier = game.clone();
    while earlier.undo() {
        if let Some(found) = compare(probe, &earlier)? {
            shortest = earlier.clone();
            difference = found;
        }
    }
    let advice = "It is right when the position is set up, so mend how it plays the moves that it is given";
    Ok(Flaw(format!("after {}: {}. {advice}", probe.quote_position(&shortest), difference.words)))
}

/// Takes pieces off for as long as the difference stays, and does not grow as it would if the engine had
/// refused the position.
fn smallest(probe: &mut Probe, game: &Game, mut difference: Difference, compare: Comparison) -> Flaw {
    let mut game = game.clone();
    let mut has_shrunk = true;
    while has_shrunk {
        has_shrunk = false;
        for cell in game.board().cells.into_iter().filter(|cell| cell.piece.is_some()) {
            let Some(smaller) = without(&game, cell.square) else { continue };
            match compare(probe, &smaller) {
                Ok(Some(found)) if found.size <= difference.size => {
                    game = smaller;
                    difference = found;
                    has_shrunk = true;
                }
                Ok(_) => {}
                Err(_) => {
                    has_shrunk = false;
                    break;
                }
            }
        }
    }
    Flaw(format!(
        "after {}: {}. Mend its move generator for this position",
        probe.quote_position(&game),
        difference.words
    ))
}

fn without(game: &Game, square: Square) -> Option<Game> {
    let board = game.board();
    let piece = |other: Square| board.at(other.column(), other.row())?.piece.filter(|_| other != square);
    let smaller =
        Game::from_pieces(game.variant(), game.settings(), &piece, (game.turn(), game.move_number()));
    smaller.ok().filter(|smaller| smaller.outcome().is_none())
}

fn compare_listed(probe: &mut Probe, game: &Game) -> Result<Option<Difference>, Flaw> {
    let listed = probe.query(game, "moves")?.unwrap_or_default();
    Ok(compare_moves(game, listed.split_whitespace()))
}

fn compare_counted(probe: &mut Probe, game: &Game, depth: u32) -> Result<Option<Difference>, Flaw> {
    let timeout = probe.engine.answer_timeout();
    let Some(theirs) = count(probe, game, depth, timeout)? else {
        return Err(Flaw(format!(
            "after {}: no 'Nodes searched:' for 'go perft {depth}'",
            probe.quote_position(game)
        )));
    };
    let ours: u64 = game.divide(depth, &AtomicBool::new(false)).map(|(_, paths)| paths).sum();
    if depth == 1
        && !theirs.moves.is_empty()
        && let Some(difference) = compare_moves(game, theirs.moves.iter().map(String::as_str))
    {
        return Ok(Some(difference));
    }
    if theirs.total == ours {
        return Ok(None);
    }
    let words = format!("'go perft {depth}' counts {}, and should count {ours}", theirs.total);
    Ok(Some(Difference { size: theirs.total.abs_diff(ours), words }))
}

/// Any spelling of a move will do.
fn compare_moves<'a>(game: &Game, listed: impl Iterator<Item = &'a str>) -> Option<Difference> {
    let mut missing = game.legal_moves();
    let mut faults = Vec::new();
    for text in listed {
        match game.parse_move(text).map(|mv| missing.iter().position(|other| *other == mv)) {
            Ok(Some(index)) => {
                missing.remove(index);
            }
            Ok(None) => faults.push(format!("it lists {} twice, or by a second route", quoted(text))),
            Err(error) => faults.push(format!("it lists the {error}")),
        }
    }
    faults.extend(missing.iter().map(|mv| format!("it lacks {mv}")));
    let size = faults.len() as u64;
    if faults.len() > MOVES_NAMED {
        let more = faults.split_off(MOVES_NAMED).len();
        faults.push(format!("and {more} more"));
    }
    (size > 0).then(|| Difference { size, words: faults.join("; ") })
}

/// Sends `go perft`. Gives `None` if the engine takes the command for a search, or does not answer.
fn count(probe: &mut Probe, game: &Game, depth: u32, timeout: Duration) -> Result<Option<Count>, Flaw> {
    let deadline = probe.send(&[&request::position(game), &format!("go perft {depth}")])? + timeout;
    let mut moves = Vec::new();
    while let Some(line) = probe.receive(deadline)? {
        let counted =
            line.rsplit_once(": ").and_then(|(label, paths)| Some((label, paths.trim().parse().ok()?)));
        match counted {
            Some((label, total)) if label.eq_ignore_ascii_case("Nodes searched") => {
                return Ok(Some(Count { total, moves }));
            }
            Some((label, _)) if !label.contains(' ') && label.contains(char::is_numeric) => {
                moves.push(label.into())
            }
            _ if matches!(EngineLine::parse(&line), EngineLine::BestMove(_)) => break,
            _ => {}
        }
    }
    Ok(None)
}
