//! The draughts family, through the library and the real binary.

mod coaching;
#[path = "../common/mod.rs"]
pub mod common;
mod draws;
mod dxp;
mod hub;
mod notation;
mod records;
mod rules;
mod search;
mod tables;

use ugolki::{Game, Settings};

const VARIANTS: [&str; 9] = [
    "russian",
    "international",
    "brazilian",
    "canadian",
    "pool",
    "english",
    "italian",
    "giveaway",
    "antidraughts",
];

fn game(variant: &str, fen: &str) -> Game {
    let variant = variant.parse().unwrap();
    match fen {
        "startpos" => Game::new(variant, Settings::default()),
        _ => Game::from_fen(variant, Settings::default(), fen).unwrap(),
    }
}

fn after(variant: &str, fen: &str, moves: &str) -> Game {
    let mut game = game(variant, fen);
    for mv in moves.split_whitespace() {
        game.play(mv).unwrap();
    }
    game
}

/// An engine that is set to `variant`.
fn engine(variant: &str) -> common::Process {
    let mut engine = common::Process::start();
    assert_eq!(engine.sync(&format!("setoption name UCI_Variant value {variant}")), [""; 0]);
    engine
}

fn json_lines(arguments: &[&str]) -> Vec<serde_json::Value> {
    let output = common::run(arguments);
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}
