//! The trials of the rules: a legal move while a game goes on, none after its end, and the right result.

use std::cmp::Reverse;

use ugolki_core::rules::{Finish, Game, Move};

use super::{
    TrialResult,
    endings::Endings,
    playouts,
    probe::{Flaw, Probe, is_no_move, quoted},
};

const POSITIONS: usize = 6;

pub(super) fn history(probe: &mut Probe) -> TrialResult {
    let games = playouts::sample(&probe.positions, POSITIONS);
    try_all(
        probe,
        &games,
        "play every move of the position command, and move for the side whose turn it is then",
    )
}

pub(super) fn fen(probe: &mut Probe) -> TrialResult {
    let games: Vec<_> =
        playouts::sample(&probe.positions, POSITIONS).iter().filter_map(playouts::set_up).collect();
    let result =
        try_all(probe, &games, "read the pieces and the side to move from the position that is given");
    probe.misreads_fen = result.is_err();
    result
}

/// The positions with the longest chains, and those that the chains lead to.
pub(super) fn long_chains(probe: &mut Probe) -> TrialResult {
    let mut chains = Vec::new();
    for game in &probe.positions {
        if let Some(longest) = game.legal_moves().into_iter().max_by_key(Move::hops) {
            chains.push((game, longest));
        }
    }
    chains.sort_by_key(|(_, mv)| Reverse(mv.hops()));
    chains.dedup_by(|one, other| one.1 == other.1);
    let mut games = Vec::new();
    for (game, mv) in chains.iter().take(POSITIONS / 2) {
        if let Some(before) = playouts::set_up(game)
            && let Some(after) = before.after(mv)
        {
            games.extend([after, before]);
        }
    }
    games.retain(|game| game.outcome().is_none());
    try_all(probe, &games, "a chain lists every landing square, may turn, and ends on the last of them")
}

pub(super) fn finished_game(probe: &mut Probe) -> TrialResult {
    let games = match Endings::of(probe.start) {
        Some(endings) => endings.won(),
        None => probe.positions.iter().filter(|game| game.outcome().is_some()).take(2).cloned().collect(),
    };
    probe.declines_finished_games = true;
    let result = try_all(probe, &games, "when the game is over, answer 'go' with 'bestmove 0000'");
    probe.declines_finished_games = result.is_ok();
    result
}

pub(super) fn last_reply(probe: &mut Probe) -> TrialResult {
    let rule = match probe.start.settings().finish {
        Finish::First if probe.start.variant().has_home_rule() => {
            "the first side with all its men in its target wins at once"
        }
        Finish::Filled if probe.start.variant().has_home_rule() => {
            "a side wins at once when its target is full, with a man of its own in it"
        }
        _ => {
            "the game is judged after Black's move, so Black has a last reply to a finished White, and may draw by it"
        }
    };
    try_endings(probe, Endings::finishes, rule)
}

pub(super) fn deadline(probe: &mut Probe) -> TrialResult {
    let deadline = probe.start.settings().home_deadline;
    let rule = format!(
        "after Black's move {deadline}, a side with a man in its own home loses, and if both have one it is a draw"
    );
    try_endings(probe, Endings::deadlines, &rule)
}

pub(super) fn move_limit(probe: &mut Probe) -> TrialResult {
    try_endings(
        probe,
        Endings::move_limits,
        "after Black's move at the limit, the side with more men in its target wins",
    )
}

pub(super) fn mirror_limit(probe: &mut Probe) -> TrialResult {
    try_endings(
        probe,
        Endings::mirror_limits,
        "Black loses if the position is its own mirror image after its move at the limit",
    )
}

fn try_endings<'a>(probe: &mut Probe<'a>, games: fn(&Endings<'a>) -> Vec<Game>, rule: &str) -> TrialResult {
    let Some(endings) = Endings::of(probe.start) else { return Ok(None) };
    try_all(probe, &games(&endings), rule)
}

fn try_all(probe: &mut Probe, games: &[Game], rule: &str) -> TrialResult {
    let rule = if probe.misreads_fen { "first see to the trial 'fen'" } else { rule };
    for game in games {
        try_one(probe, game).map_err(|Flaw(fault)| Flaw(format!("{fault}. To mend: {rule}")))?;
    }
    Ok(match games.len() {
        0 => None,
        1 => Some("it is right in the position that tries this".into()),
        count => Some(format!("it is right in {count} positions")),
    })
}

fn try_one(probe: &mut Probe, game: &Game) -> Result<(), Flaw> {
    match game.outcome() {
        None => probe.legal_move(game)?,
        // An engine that always plays on has been told so once, and its moves show nothing here.
        Some(_) if !probe.declines_finished_games => {}
        Some(end) => {
            let text = probe.quick_move(game)?;
            if !is_no_move(&text) {
                let fault = format!("it named {}, though the game is over ({})", quoted(&text), end.reason);
                return Err(Flaw(format!("after {}: {fault}", probe.quote_position(game))));
            }
        }
    }
    let result = match game.outcome().map(|end| end.winner) {
        None => "none",
        Some(None) => "draw",
        Some(Some(winner)) if winner == game.first_player() => "p1win",
        Some(Some(_)) => "p2win",
    };
    let is_over = game.outcome().is_some().to_string();
    let is_first = (game.turn() == game.first_player()).to_string();
    for (what, ours) in [("p1turn", is_first.as_str()), ("gameover", &is_over), ("result", result)] {
        if let Some(theirs) = probe.query(game, what)?
            && theirs != ours
        {
            let fault = format!("'query {what}' gives {}, and should give '{ours}'", quoted(&theirs));
            return Err(Flaw(format!("after {}: {fault}", probe.quote_position(game))));
        }
    }
    Ok(())
}
