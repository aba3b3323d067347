//! The option `BookFile`.

use std::collections::HashSet;

use serde_json::json;
use ugolki::Game;

use crate::{Hall, common::Process};

/// The moves to a position, and its lines with their scores.
type Known<'a> = (&'a str, &'a [(i32, &'a str)]);

fn engine_with(hall: &Hall, book: &[Known]) -> Process {
    let entry = |&(moves, lines): &Known| {
        let mut game = Game::new(Default::default(), Default::default());
        for mv in moves.split_whitespace() {
            game.play(mv).unwrap();
        }
        let line = |&(cp, moves): &(i32, &str)| json!({"cp": cp, "depth": 30, "moves": Vec::from_iter(moves.split(' '))});
        format!(
            "{}\n",
            json!({"variant": "corners", "fen": game.fen(), "lines": Vec::from_iter(lines.iter().map(line))})
        )
    };
    hall.write("book", book.iter().map(entry).collect::<String>());
    let mut engine = Process::spawn(&mut hall.command(""));
    assert_eq!(engine.sync("setoption name BookFile value book"), [""; 0]);
    engine
}

/// The line that it plays from the book, with its score.
fn from_book(engine: &mut Process, position: &str, words: &str) -> Option<String> {
    let said = engine.ask(&format!("position startpos moves {position}\ngo depth 1 {words}"), "bestmove");
    let info = said.iter().find(|line| line.starts_with("info depth 30 "))?;
    let score = info.split(" score ").nth(1)?.split(" nodes").next()?;
    Some(format!("{score}: {}", info.split(" pv ").nth(1)?))
}

const START: Known = ("", &[(10, "a3-a4"), (5, "b3-b4 h6-h5")]);

#[test]
fn scores_are_backed_up_through_reflections() {
    let hall = Hall::new();
    assert_eq!(from_book(&mut engine_with(&hall, &[START]), "", "").unwrap(), "cp 10: a3-a4");
    let mut engine = engine_with(&hall, &[START, ("c1-d1", &[(30, "g6-g5 c2-d2")])]);
    assert_eq!(from_book(&mut engine, "", "").unwrap(), "cp 5: b3-b4 h6-h5");
    assert_eq!(from_book(&mut engine, "", "searchmoves a3-a4").unwrap(), "cp -30: a3-a4 f7-e7 b3-b4");
    assert_eq!(from_book(&mut engine, "a3-a4", "").unwrap(), "cp 30: f7-e7 b3-b4");
}

#[test]
fn a_move_that_was_not_listed_counts_if_its_position_is_there() {
    let hall = Hall::new();
    let mut engine = engine_with(&hall, &[START, ("a2:a4", &[(-40, "h6-h5")])]);
    assert!(from_book(&mut engine, "", "").unwrap().starts_with("cp 40: "));
}

#[test]
fn it_searches_where_all_that_the_book_knows_is_refuted() {
    let hall = Hall::new();
    let mut engine = engine_with(&hall, &[START, ("a3-a4", &[(200, "h6-h5")]), ("b3-b4", &[(200, "h6-h5")])]);
    assert_eq!(from_book(&mut engine, "", ""), None);
}

#[test]
fn it_serves_only_a_game_at_full_strength_under_its_own_rules() {
    let hall = Hall::new();
    for option in
        ["Move Limit value 50", "UCI_AnalyseMode value true", "Level value Strong", "BookFile value <empty>"]
    {
        let mut engine = engine_with(&hall, &[START]);
        let said = engine.ask(&format!("setoption name {option}\ngo depth 1"), "bestmove").concat();
        assert!(!said.contains("depth 30"), "{option}");
        assert_eq!(said.contains("BookFile was made for other rules"), option.starts_with("Move"));
    }
    let mut engine = engine_with(&hall, &[START]);
    engine.sync("setoption name Move Limit value 100");
    assert_eq!(from_book(&mut engine, "", "").unwrap(), "cp 10: a3-a4");
}

#[test]
fn variety_picks_among_the_moves_that_are_nearly_as_good() {
    let hall = Hall::new();
    let mut engine = engine_with(&hall, &[("", &[(10, "a3-a4"), (5, "b3-b4"), (-60, "c3-c4")])]);
    engine.sync("setoption name Variety value true");
    let moves = (1..20).map(|seed| engine.best(&format!("setoption name Seed value {seed}\ngo depth 1")));
    assert_eq!(moves.collect::<HashSet<_>>(), ["a3-a4", "b3-b4"].map(String::from).into());
}

#[test]
fn a_file_from_analyse_is_played_in_each_family_and_a_bad_one_is_refused() {
    let hall = Hall::new();
    hall.write("start", "startpos");
    let mut engine = Process::spawn(&mut hall.command(""));
    for variant in ["corners-3x4", "english", "chinese-checkers"] {
        assert!(
            hall.run(&format!("analyse start --variant {variant} --depth 3 --grow 6 --out {variant}"))
                .status
                .success()
        );
        engine.sync(&format!(
            "setoption name UCI_Variant value {variant}\nsetoption name BookFile value {variant}"
        ));
        let said = engine.ask("go depth 1", "bestmove");
        assert!(said[0].starts_with("info depth 3 ") && said[0].contains(" nodes 0 "), "{said:?}");
    }
    hall.write("bad", hall.read("english").replacen("\"moves\":[\"", "\"moves\":[\"x", 1));
    for (file, cause) in [("bad", "line 1"), ("start", "line 1"), (".", "not a file")] {
        assert!(engine.sync(&format!("setoption name BookFile value {file}"))[0].contains(cause));
    }
}
