use std::fs;

use serde_json::Value;

use crate::user::User;

/// White's third move takes a chain of two jumps back.
const GAME: &str =
    "[White \"Ann\"]\n[Variant \"corners\"]\n1. c2-d2 {mine} f7-e7 2. a2:c2:e2 h7:f7:d7 3. e2:c2:a2 *";

fn review(pdn: &str) -> Vec<Value> {
    User::new().run(&["review", "-", "--json"], pdn).json()
}

fn is_at_least_a_mistake(rating: &Value) -> bool {
    rating["verdict"] == "mistake" || rating["verdict"] == "blunder"
}

#[test]
fn every_move_is_rated_and_giving_up_two_moves_is_a_mistake() {
    let ratings = review(GAME);
    assert_eq!(ratings.iter().map(|rating| &rating["ply"]).collect::<Vec<_>>(), [1, 2, 3, 4, 5]);
    let loss = |rating: &Value| rating["loss"].as_i64();
    assert!(ratings[..4].iter().all(|rating| loss(rating) < loss(&ratings[4])), "{ratings:?}");
    assert!(is_at_least_a_mistake(&ratings[4]) && ratings[4]["best"] != "e2:c2:a2", "{ratings:?}");
    for rating in ratings {
        assert_eq!(rating["verdict"] == "best", rating["loss"] == 0 && rating["best"] == rating["move"]);
    }
}

#[test]
fn a_won_race_that_is_thrown_away_is_a_blunder() {
    let rating = &review("[FEN \"5PPP/5PPP/6PP/5P2/8/pp2p3/ppp5/ppp5 w 39\"] 39. f5-f4 *")[0];
    assert_eq!((&rating["best"], &rating["verdict"]), (&"f5-f6".into(), &"blunder".into()));
    assert_eq!(rating["loss"], 200);
}

#[test]
fn a_game_that_is_lost_already_brings_no_blame() {
    let rating = &review("[FEN \"5PPP/5PP1/8/4P3/3pP3/p1P5/pp2p3/pp1pp3 w 40\"] 40. e5-f5 *")[0];
    assert_eq!((&rating["verdict"], &rating["reason"]), (&"good".into(), &Value::Null), "{rating}");
    assert!(rating["comment"].as_str().unwrap().contains("lost already"), "{rating}");
}

#[test]
fn a_move_that_wins_at_the_move_limit_is_no_slip() {
    // The step into the target is slow for the race, but only the count of men matters now.
    let pdn = "[MoveLimit \"50\"] [FEN \"5PPP/5PPP/8/3P4/3P1P2/1p1pp3/1pp5/ppp1p3 b 50\"] 50... d3-c3 *";
    assert_eq!(review(pdn)[0]["comment"], "Best move.");
}

#[test]
fn a_man_that_comes_back_is_not_won() {
    let rating = &review("[Variant \"russian\"] [FEN \"W:Wa3,a5,e1,f4,h2:Ba7,c3,c5,f6,h6\"] a5-b6 *")[0];
    assert_ne!(rating["reason"], "missed-shot", "{rating}");
}

#[test]
fn each_side_that_has_moved_gets_its_accuracy() {
    let review =
        User::new().run(&["review", "-"], "[FEN \"5PPP/5PPP/6PP/5P2/8/pp2p3/ppp5/ppp5 w 39\"] 39. f5-f6 *");
    review.says(&["White: Best move 1", "Accuracy 100%", "Black:"]);
    assert_eq!(review.stdout.matches("Accuracy").count(), 1);
}

#[test]
fn even_the_shortest_search_rates_every_move() {
    let pdn = "[Variant \"russian\"] 1. c3-d4 h6-g5 2. b2-c3 d6-e5 3. a3-b4 b6-a5 4. a1-b2 g5-h4 *";
    assert_eq!(User::new().run(&["review", "-", "--json", "--nodes", "1"], pdn).json().len(), 8);
}

#[test]
fn the_race_is_not_counted_once_the_home_rule_has_decided_the_game() {
    let ratings = review(
        "[Finish \"first\"] [FEN \"4P2P/4P1PP/6PP/4p2P/3ppp2/ppp5/3p4/P2p4 b 38\"] 38... f4-f3 39. g6:g8 c3-c2 *",
    );
    assert_eq!(ratings.iter().map(|rating| &rating["loss"]).collect::<Vec<_>>(), [0, 0, 0]);
}

#[test]
fn a_rating_owes_nothing_to_the_moves_rated_before_it() {
    let whole = review(GAME);
    let mut game = ugolki::Game::new(Default::default(), Default::default());
    for rating in whole[..3].iter() {
        game.play(rating["move"].as_str().unwrap()).unwrap();
    }
    let alone = &review(&format!("[FEN \"{}\"] 2... h7:f7:d7 *", game.fen()))[0];
    assert_eq!((&alone["eval"], &alone["line"]), (&whole[3]["eval"], &whole[3]["line"]));
}

#[test]
fn moves_are_numbered_from_the_side_that_begins() {
    User::new()
        .run(&["review", "-", "--variant", "english"], "11-15 23-19")
        .says(&["1.   11-15", "1... 23-19"]);
}

#[test]
fn the_annotated_record_names_its_rules_and_never_replaces_the_piped_one() {
    let user = User::new();
    let words = ["review", "-", "--variant", "corners-diagonal", "--home-deadline", "0", "--out", "out.pdn"];
    user.run(&words, "c3-d4").says(&[]);
    let written = fs::read_to_string(user.file("out.pdn")).unwrap();
    assert!(written.contains("[Variant \"corners-diagonal\"]\n[HomeDeadline \"0\"]"), "{written}");
    user.run(&words, "c3-d4").fails(2, "--force");
}

#[test]
fn the_move_that_allows_a_shot_is_flagged() {
    let ratings = review("[Variant \"russian\"] 1. c3-d4 h6-g5 2. b2-c3 d6-e5 *");
    assert!(is_at_least_a_mistake(&ratings[3]), "{ratings:?}");
    assert!(ratings[3]["comment"].as_str().unwrap().contains("After g3-f4"), "{ratings:?}");
}

#[test]
fn the_annotated_record_keeps_its_comments_and_can_be_read_again() {
    let user = User::new();
    user.run(&["review", "-", "--out", "out.pdn", "--lang", "ru"], GAME).says(&[
        "Ann",
        "e2:c2:a2?",
        "Лучше было",
    ]);
    let annotated = fs::read_to_string(user.file("out.pdn")).unwrap();
    assert!(["{mine", "e2:c2:a2?", "Лучше было"].iter().all(|part| annotated.contains(part)), "{annotated}");
    assert_eq!(review(&annotated), review(GAME));
    user.run(&["review", "out.pdn", "--out", "./out.pdn", "--force"], "").fails(2, "a file of its own");
}

#[test]
fn the_annotated_record_is_written_though_nobody_reads_the_output() {
    let user = User::new();
    fs::write(user.file("in.pdn"), [GAME, GAME].join("\n\n")).unwrap();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_ugolki"));
    command.args(["review", "--nodes", "100", "--out"]).arg(user.file("out.pdn")).arg(user.file("in.pdn"));
    assert!(command.stdout(writer).status().unwrap().success());
    assert_eq!(fs::read_to_string(user.file("out.pdn")).unwrap().matches("{mine").count(), 2);
}

#[test]
fn a_bad_game_is_reported_and_the_next_is_still_reviewed() {
    let outcome = User::new().run(&["review", "-", "--json"], "1. c2-d2 a1-a8 *\n\n1. c3-d3 *\n");
    outcome.fails(1, "line 1");
    assert_eq!(outcome.json().iter().map(|rating| &rating["game"]).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn a_missing_or_empty_file_is_bad_data() {
    User::new().run(&["review", "nothing.pdn"], "").fails(1, "cannot read nothing.pdn");
    User::new().run(&["review", "-"], "").fails(1, "No game");
}

#[test]
fn a_small_slip_in_a_long_lost_game_of_halma_costs_little() {
    let fen = "16/12p3/16/14p1/9p3pPp/8P2p3p/7P2PP4/7P1pP5/3P3pp7/3p3P8/2P1P1pP8/1P2P1p9/2PP3pp7/1pPP2p9/pp14/3P12 w 42";
    let rating = &review(&format!("[Variant \"halma\"] [FEN \"{fen}\"] 42. o12:o14 *"))[0];
    assert!((11..250).contains(&rating["loss"].as_i64().unwrap()), "{rating}");
}

#[test]
fn a_level_opening_of_chinese_checkers_is_reviewed_as_level() {
    let ratings = review("[Variant \"chinese-checkers\"] 1. d1-e6 n1-m6 2. d4-e8 n4-m8 *");
    assert_eq!(ratings.len(), 4);
    assert!(ratings.iter().all(|rating| rating["eval"].as_i64().unwrap().abs() < 100), "{ratings:?}");
}

#[test]
fn a_forced_loss_is_called_that_and_its_line_ends_the_game() {
    let rating = &review("[GameType \"25\"] [FEN \"W:WKc1:BKh8\"] 1. c1-b2 *")[0];
    let comment = rating["comment"].as_str().unwrap();
    assert!(comment.contains("loses by force") && !comment.contains("percentage"), "{rating}");
    assert_eq!((&rating["sequel"][0], &rating["chances"][1]), (&"c1-b2".into(), &0.into()));
    let sequel: Vec<_> = rating["sequel"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
    let rest = format!("{}\nresign\n", sequel.join("\n"));
    let command = ["play", "--two-players", "--no-coach", "--variant", "russian", "--fen", "W:WKc1:BKh8"];
    User::new().run(&command, rest).says(&["Black wins. White has no men left."]);
}

#[test]
fn the_coach_is_told_apart_from_an_author_and_never_repeats_itself() {
    let user = User::new();
    let annotated = |pdn: &str, language: &str, out: &str| {
        user.run(&["review", "-", "--out", out, "--lang", language], pdn).says(&[]);
        fs::read_to_string(user.file(out)).unwrap().replace('\n', " ")
    };
    let authors = format!("[Annotator \"Bo\"]\n{}", GAME.replace("e2:c2:a2", "e2:c2:a2! {bold} (3. c3-c4)"));
    let once = annotated(&authors, "en", "once.pdn");
    for part in ["[Annotator \"Bo, ugolki\"]", "e2:c2:a2! {bold [ugolki: ", "(3. c3-c4) ({[ugolki]} 3. "] {
        assert!(once.contains(part), "{once}");
    }
    assert_eq!(annotated(&annotated(&once, "ru", "ru.pdn"), "en", "again.pdn"), once);
    let unmarked = annotated(GAME, "en", "unmarked.pdn");
    assert_eq!(annotated(&unmarked, "en", "twice.pdn"), unmarked);
}

#[test]
fn text_with_no_move_in_it_replaces_no_file() {
    let user = User::new();
    let out = user.file("notes.pdn");
    std::fs::write(&out, "mine").unwrap();
    user.run(&["review", "-", "--force", "--out", out.to_str().unwrap()], "hello");
    assert_eq!(std::fs::read_to_string(out).unwrap(), "mine");
}
