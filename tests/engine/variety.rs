//! The option `Variety`.

use std::{collections::BTreeSet, fs};

use serde_json::json;
use ugolki::Game;

use crate::{common::Process, field};

/// The expected score of each line that the search ended with, in halves of a thousandth, and the move played.
fn choice(engine: &mut Process, seed: u32, position: &str) -> (Vec<u32>, String) {
    let said = engine.ask(
        &format!("setoption name Seed value {seed}\nucinewgame\nposition {position}\ngo nodes 20000"),
        "bestmove",
    );
    let last_depth = said.iter().rposition(|line| line.contains(" multipv 1 ")).unwrap();
    let expected = |line: &String| {
        let wdl = field(line, "wdl");
        2 * wdl[0].parse::<u32>().unwrap() + wdl[1].parse::<u32>().unwrap()
    };
    let scores = said[last_depth..said.len() - 1].iter().map(expected).collect();
    (scores, field(said.last().unwrap(), "bestmove")[0].into())
}

fn engine_with_variety() -> Process {
    let mut engine = Process::start();
    for (name, value) in [("Variety", "true"), ("UCI_ShowWDL", "true"), ("MultiPV", "4")] {
        engine.send(format!("setoption name {name} value {value}"));
    }
    engine
}

#[test]
fn a_choice_costs_at_most_two_hundredths_of_a_point() {
    let mut engine = engine_with_variety();
    for position in ["startpos", "startpos moves c2-d2", "startpos moves c2-d2 f7-e7"] {
        for seed in 1..=12 {
            let (scores, played) = choice(&mut engine, seed, position);
            assert!(scores.iter().max().unwrap() - scores[0] <= 40, "{position}: {played} of {scores:?}");
        }
    }
}

/// The moves that are played from a book that gives these scores to a3-a4, b3-b4 and c3-c4.
fn played_from_book(scores: [i32; 3]) -> Vec<String> {
    let moves = ["a3-a4", "b3-b4", "c3-c4"];
    let line = |(mv, cp)| json!({"cp": cp, "depth": 30, "moves": [mv]});
    let lines: Vec<_> = moves.into_iter().zip(scores).map(line).collect();
    let fen = Game::new(Default::default(), Default::default()).fen();
    let book = tempfile::NamedTempFile::new().unwrap();
    fs::write(&book, json!({"variant": "corners", "fen": fen, "lines": lines}).to_string()).unwrap();
    let mut engine = engine_with_variety();
    engine.send(format!("setoption name BookFile value {}", book.path().display()));
    // Reflections of these moves are in the book too.
    let played = (1..=40).map(|seed| choice(&mut engine, seed, "startpos").1);
    let played: BTreeSet<String> = played.filter(|mv| moves.contains(&mv.as_str())).collect();
    played.into_iter().collect()
}

#[test]
fn the_same_holds_in_a_book() {
    assert_eq!(played_from_book([40, 39, 22]), ["a3-a4", "b3-b4"]);
}

#[test]
fn a_decided_game_gets_the_best_move() {
    assert_eq!(played_from_book([2000, 1000, 900]), ["a3-a4"]);
}
