//! The engine over UCI and UGI, and its own subcommands.

mod api;
mod bad_input;
#[path = "../common/mod.rs"]
pub mod common;
mod faults;
mod halma;
mod honesty;
mod house_rules;
mod library;
#[cfg(target_os = "linux")]
mod limits;
mod manual;
mod nets;
mod rules;
mod search;
mod sporting;
mod subcommands;
mod talking;
mod variety;

use common::Process;

/// The words that follow `name` in an `info` line.
fn field<'a>(line: &'a str, name: &str) -> Vec<&'a str> {
    line.split(' ').skip_while(|&word| word != name).skip(1).collect()
}

/// The score of an `info` line, such as `mate 2`.
fn score(line: &str) -> String {
    field(line, "score")[..2].join(" ")
}

/// Searches, and returns the last `info` line and the move.
fn think(engine: &mut Process, position: &str, limits: &str) -> (String, String) {
    let mut lines = engine.ask(&format!("position {position}\ngo {limits}"), "bestmove");
    let best = field(&lines.pop().unwrap(), "bestmove")[0].into();
    (lines.pop().unwrap(), best)
}

fn is_legal(engine: &mut Process, mv: &str) -> bool {
    engine.query("moves").split(' ').any(|legal| legal == mv)
}

fn ends(mv: &str) -> (&str, &str) {
    (&mv[..2], &mv[mv.len() - 2..])
}
