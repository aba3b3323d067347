//! Writes what a client says, for the side of the conversation that drives an engine.

use ugolki_core::rules::Game;

use super::command::{Go, Time, Words};

pub(crate) fn set_option(name: &str, value: &str) -> String {
    match value {
        "" => format!("setoption name {name}"),
        _ => format!("setoption name {name} value {value}"),
    }
}

/// The command for a game so far.
pub(crate) fn position(game: &Game) -> String {
    let fen = game.start_fen();
    let is_usual = fen == Game::new(game.variant(), game.settings()).fen();
    let start = if is_usual { "position startpos".into() } else { format!("position fen {fen}") };
    if game.plies() == 0 { start } else { super::reply::with_moves(&(start + " moves"), &game.history()) }
}

/// UCI gives the clocks by colour, and UGI by player.
pub(crate) fn go(go: &Go, words: Words) -> String {
    let (names, [first, second]): (_, [Time; 2]) = match words {
        Words::Uci => (["wtime", "btime", "winc", "binc"], go.by_color),
        Words::Ugi => (["p1time", "p2time", "p1inc", "p2inc"], go.by_player),
    };
    let clocks = names.into_iter().zip([first.left, second.left, first.increment, second.increment]);
    let limits =
        [("movestogo", go.moves_to_go), ("movetime", go.move_time), ("depth", go.depth), ("nodes", go.nodes)];
    let mut line = String::from(if go.infinite { "go infinite" } else { "go" });
    for (name, value) in clocks.chain(limits) {
        if let Some(value) = value {
            line += &format!(" {name} {value}");
        }
    }
    line
}
