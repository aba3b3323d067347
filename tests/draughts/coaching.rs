use std::{collections::BTreeSet, fs};

use serde_json::Value;
use ugolki::{Engine, Limits, Score};

use crate::{after, common, game, json_lines};

const TRAPS: &str = include_str!("../data/draughts-traps.txt");

fn solutions(exercise: &Value) -> BTreeSet<&str> {
    exercise["solutions"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect()
}

#[test]
fn each_opening_trap_is_a_lesson_with_its_shots() {
    let lessons = json_lines(&["lessons", "--json", "--variant", "russian"]);
    let traps = common::rows(TRAPS);
    assert_eq!(lessons.len(), traps.len());
    for (lesson, trap) in lessons.iter().zip(traps) {
        assert_eq!(lesson["fen"], after("russian", "startpos", trap[0]).fen());
        assert_eq!(solutions(lesson), trap[1].split(' ').collect(), "{lesson}");
    }
}

#[test]
fn review_flags_the_move_that_allows_each_trap() {
    for trap in common::rows(TRAPS) {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, format!("[GameType \"25\"] {} *", trap[0])).unwrap();
        let last = json_lines(&["review", file.path().to_str().unwrap(), "--json"]).pop().unwrap();
        assert_eq!(last["ply"], trap[0].split(' ').count());
        assert!(last["verdict"] == "mistake" || last["verdict"] == "blunder", "{trap:?}: {last}");
    }
}

/// The puzzles are proved by a plain count of material, so the engine is a second opinion.
#[test]
fn each_puzzle_is_a_sacrifice_that_the_engine_plays_too() {
    let puzzles = json_lines(&["puzzles", "--json", "--variant", "russian"]);
    assert!(puzzles.iter().map(|puzzle| puzzle["fen"].as_str()).collect::<BTreeSet<_>>().len() >= 30);
    let titles: BTreeSet<_> = puzzles.iter().map(|puzzle| puzzle["title"].as_str()).collect();
    assert_eq!(titles.len(), puzzles.len());
    let mut engine = Engine::new();
    for puzzle in &puzzles {
        let mut game = game("russian", puzzle["fen"].as_str().unwrap());
        let analysis = engine.think(&game, Limits::nodes(30_000));
        let best = analysis.best_move().unwrap().as_str();
        assert_eq!(solutions(puzzle), [best].into(), "{puzzle}");
        assert!(matches!(analysis.lines[0].score, Score::Cp(30..) | Score::Win(_)), "{puzzle}");
        game.play(best).unwrap();
        assert!(game.legal_moves().iter().all(|reply| reply.as_str().contains(':')), "{puzzle}");
    }
}
