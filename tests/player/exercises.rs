use std::{collections::BTreeSet, fs};

use serde_json::{Value, json};

use crate::{
    referee::{Board, Move, in_target},
    serve::Server,
    user::User,
};

fn listed(collection: &str) -> Vec<Value> {
    User::new().run(&[collection, "--json"], "").json()
}

/// The right first moves by the referee's exhaustive search, for a goal that fewer moves cannot meet.
fn proved(exercise: &Value) -> Option<Vec<Move>> {
    let fen = exercise["fen"].as_str()?;
    let count = exercise["moves"].as_u64()? as usize;
    let board = Board::read(fen);
    let misplaced: fn(bool, (i32, i32)) -> bool = match exercise["kind"].as_str()? {
        "longest-jump" => {
            let most = board.moves().iter().map(|mv| mv.hops).max();
            return Some(board.moves().into_iter().filter(|mv| Some(mv.hops) == most).collect());
        }
        "leave-home" => {
            assert!(fen.ends_with(&format!(" {}", 41 - count)), "{fen}");
            |white, man| in_target(!white, man)
        }
        kind if kind == format!("finish-in-{count}") => |white, man| !in_target(white, man),
        _ => return None,
    };
    assert!(count == 1 || board.forcing_moves(count - 1, misplaced).is_empty(), "{fen}");
    Some(board.forcing_moves(count, misplaced))
}

fn check_solutions(exercise: &Value, proved: &[Move]) {
    let ends = |mv: &Value| mv.as_str().map(|text| [&text[..2], &text[text.len() - 2..]].concat()).unwrap();
    let given: BTreeSet<String> = exercise["solutions"].as_array().unwrap().iter().map(ends).collect();
    assert!(!given.is_empty(), "{exercise}");
    assert_eq!(given, proved.iter().map(|mv| mv.ends()).collect(), "{exercise}");
}

#[test]
fn every_puzzle_has_just_the_solutions_that_exhaustive_search_finds() {
    let puzzles = listed("puzzles");
    let distinct =
        |field: &str| puzzles.iter().map(|puzzle| puzzle[field].as_str().unwrap()).collect::<BTreeSet<_>>();
    assert!(distinct("fen").len() >= 50);
    assert_eq!(distinct("id").len(), puzzles.len());
    assert_eq!(distinct("kind"), ["finish-in-2", "finish-in-3", "leave-home", "longest-jump"].into());
    for puzzle in puzzles.iter() {
        check_solutions(puzzle, &proved(puzzle).unwrap());
    }
}

#[test]
fn the_course_has_fifteen_steps_that_the_referee_agrees_with() {
    let lessons = listed("lessons");
    assert_eq!(lessons.len(), 15);
    for lesson in lessons.iter().filter(|lesson| lesson["kind"] != "reach") {
        check_solutions(lesson, &proved(lesson).unwrap());
    }
}

#[test]
fn a_lesson_refuses_a_wrong_move_and_remembers_being_solved() {
    let user = User::new();
    let first = user.run(&["lessons"], "c3-c4\nc3-e5\nhint\nc3-d3\nc3-c4\n");
    first.says(&[
        "1. A step",
        "does not reach",
        "not a legal move",
        "man on c3",
        "Solved!",
        "2. No diag",
        "Right.",
    ]);
    user.run(&["lessons", "--list"], "").says(&["✓   1  A step", "     2  No diagonals"]);
    assert!(!user.run(&["lessons"], "").stdout.contains("1. A step"));
}

#[test]
fn each_right_answer_to_a_puzzle_is_accepted() {
    let has_two = |puzzle: &Value| puzzle["solutions"][1].is_string();
    let puzzle = listed("puzzles").into_iter().find(has_two).unwrap();
    for solution in puzzle["solutions"].as_array().unwrap() {
        User::new()
            .run(&["puzzles", puzzle["id"].as_str().unwrap()], solution.as_str().unwrap())
            .says(&["Right."]);
    }
}

#[test]
fn a_lesson_of_draughts_can_be_named_without_its_variant() {
    User::new().run(&["lessons", "two-for-one"], "").says(&["16. Two for one", "gh4 is from file g to h4"]);
}

#[test]
fn an_unknown_lesson_is_bad_usage() {
    User::new().run(&["lessons", "999"], "").fails(2, "no lesson or puzzle '999'");
    User::new().run(&["lessons", "--variant", "halma"], "").fails(2, "no lessons or puzzles for halma");
    User::new().run(&["lessons", "1", "--variant", "russian"], "").fails(2, "run from 16 to");
}

#[test]
fn a_second_hint_gives_the_move() {
    User::new().run(&["lessons", "1"], "hint\nhint").says(&["Look at the man on", "Try "]);
}

#[test]
fn damaged_progress_is_reported_and_kept() {
    let user = User::new();
    fs::write(user.file("progress.json"), "{ broken").unwrap();
    user.run(&["lessons", "1"], "c3-d3").fails(0, "progress.json.damaged-1");
    assert_eq!(fs::read_to_string(user.file("progress.json.damaged-1")).unwrap(), "{ broken");
}

#[test]
fn a_puzzle_whose_solution_was_shown_does_not_count() {
    let user = User::new();
    let puzzles = user.run(&["puzzles", "--json"], "").json();
    let puzzle = puzzles.iter().find(|puzzle| puzzle["moves"] == 1).unwrap();
    let id = puzzle["id"].as_str().unwrap();
    let solution = puzzle["solutions"][0].as_str().unwrap();
    for help in ["solution", "hint\nhint"] {
        user.run(&["puzzles", id], format!("{help}\n{solution}\n")).says(&["does not count"]);
    }
    assert!(!user.run(&["puzzles", "--list"], "").stdout.contains('✓'));
    user.run(&["puzzles", id], format!("solution\nrestart\n{solution}\n"))
        .says(&["earns no tick", "Solved!"]);
    let again = user.run(&["puzzles", id], format!("solution\n{solution}\n"));
    again.says(&["keeps its tick"]);
    assert!(!again.stdout.contains("does not count"));
    assert!(user.run(&["puzzles", "--list"], "").stdout.contains('✓'));
}

#[test]
fn a_lesson_whose_solution_was_shown_says_so() {
    let lesson = User::new().run(&["lessons", "1"], "solution\nc3-d3\n");
    lesson.says(&["That is the solution. The sides take turns"]);
    assert!(!lesson.stdout.contains("Solved!"));
}

#[test]
fn a_combination_answers_a_wrong_move_and_counts_the_men_after_the_last_capture() {
    User::new().run(&["puzzles", "combination-1"], "e3-d4\nf4-e5\nb4:d6:f8\n").says(&[
        "the reply is c5:e3:g5",
        "The exchange goes on",
        "You took 4 men and gave 3. Kings: you have 1",
        "Solved!",
    ]);
}

/// The id and the solution of a puzzle of one move, and a legal move that is wrong.
fn short_puzzle() -> [String; 3] {
    let puzzle = listed("puzzles").into_iter().find(|puzzle| puzzle["moves"] == 1).unwrap();
    let request = json!({ "action": "position", "fen": puzzle["fen"] });
    let legal = User::new().run(&["api"], request.to_string()).json()[0]["moves"].take();
    let solutions = puzzle["solutions"].as_array().unwrap();
    let wrong = legal.as_array().unwrap().iter().find(|mv| !solutions.contains(mv)).unwrap();
    [&puzzle["id"], &solutions[0], wrong].map(|text| text.as_str().unwrap().into())
}

#[test]
fn a_failed_puzzle_is_offered_again_until_it_is_solved_unaided() {
    let [id, solution, wrong] = short_puzzle();
    for failure in [&wrong, "solution", "hint\nhint"] {
        let user = User::new();
        user.run(&["puzzles", "--again"], "").says(&["No puzzle waits"]);
        user.run(&["puzzles", &id], failure).says(&["Puzzles to try again: 1."]);
        assert_eq!(user.run(&["puzzles", "--again", "--list"], "").stdout.lines().count(), 2);
        user.run(&["puzzles", "--again"], format!("{wrong}\n{solution}"))
            .says(&["Solved!", "to try again: 1."]);
        user.run(&["puzzles", "--again"], &solution).says(&["Solved!", "That is all"]);
        user.run(&["puzzles", "--again"], "").says(&["No puzzle waits"]);
    }
}

#[test]
fn a_first_hint_or_a_slip_of_the_keys_fails_no_puzzle() {
    let [id, ..] = short_puzzle();
    let user = User::new();
    user.run(&["puzzles", &id], "hint\nz9").says(&["Look at the man on", "not a legal move"]);
    user.run(&["puzzles", "--again"], "").says(&["No puzzle waits"]);
}

#[test]
fn the_mistakes_of_a_finished_game_become_puzzles_in_the_terminal_and_on_the_page() {
    let server = Server::start();
    let user = &server.user;
    user.run(&["puzzles", "--mistakes"], "").says(&["No mistakes of yours"]);
    let game = user.run(&["play", "--two-players", "--no-coach"], "c3-d3\ng6:e6\nd3-c3\nresign white");
    game.says(&["ugolki puzzles --mistakes"]);
    user.run(&["puzzles", "--mistakes", "--list"], "").says(&["1  Move 2: d3-c3"]);
    user.run(&["puzzles", "--mistakes", "9"], "").fails(2, "no lesson or puzzle '9'");

    let tried = user.run(&["puzzles", "--mistakes"], "d3-c3\nhint\nhint");
    tried.says(&["In the game you played d3-c3", "There is a better one.", "to try again: 1."]);
    let on_the_page =
        || server.page("exercises", json!({}))["exercises"].as_array().unwrap().last().cloned().unwrap();
    assert_eq!(on_the_page()["failed"], true);

    let best = tried.stdout.split("Try ").nth(1).unwrap().split('.').next().unwrap();
    user.run(&["puzzles", "--again"], best).says(&["Solved!"]);
    assert_eq!([&on_the_page()["solved"], &on_the_page()["failed"]], [true, false]);
}

#[test]
fn a_game_that_was_reviewed_before_its_resignation_still_gives_puzzles() {
    let server = Server::start();
    let user = &server.user;
    user.run(&["play", "--two-players", "--no-coach"], "c3-d3\ng6:e6\nd3-c3\n").says(&[]);
    assert_eq!(server.page("review-game", json!({ "game": 1 }))["mistakes"], json!([]));
    user.run(&["play", "--resume", "1", "--no-coach"], "resign white").says(&[]);
    user.run(&["puzzles", "--mistakes", "--list"], "").says(&["Move 2: d3-c3"]);
    assert!(server.page("exercises", json!({}))["unreviewed"].is_null());
}

#[test]
fn a_game_that_has_ended_otherwise_since_its_review_is_looked_through_again() {
    let server = Server::start();
    let play = |text: &str| server.update(1, json!({ "change": "move", "text": text }));
    let unreviewed = || server.page("exercises", json!({}))["unreviewed"].take();
    server.page("new-game", json!({ "line": { "variant": "russian", "fen": "W:WKa1:Bd4" } }));
    play("a1:e5");
    server.page("review-game", json!({ "game": 1 }));
    assert!(unreviewed().is_null());
    server.update(1, json!({ "change": "undo" }));
    play("a1:f6");
    // Game 2 is the copy that keeps the first ending.
    server.page("review-game", json!({ "game": 2 }));
    assert_eq!(unreviewed(), 1);
}
