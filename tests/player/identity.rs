//! A game or a study is known again when it is saved twice, and when it comes back from another device.

use std::fs;

use serde_json::{Value, json};

use crate::serve::Server;

const IMPORT: &str = "POST /api/games/import";
const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/released-library");

/// `undo` takes a move back.
fn play(server: &Server, game: u32, moves: &[&str]) {
    for &text in moves {
        let change = if text == "undo" { "undo" } else { "move" };
        server.update(game, json!({ "change": change, "text": text }));
    }
}

/// Two devices that have the same game.
fn two_devices(moves: &[&str]) -> [Server; 2] {
    let first = Server::start();
    let second = Server::start();
    first.page("new-game", json!({ "line": { "moves": moves } }));
    second.restore(&first.backup());
    [first, second]
}

/// The plies of each game in the list, from the first that was added.
fn lengths(server: &Server) -> Vec<u64> {
    let games = server.page("games", json!({}))["games"].take();
    games.as_array().unwrap().iter().rev().map(|game| game["plies"].as_u64().unwrap()).collect()
}

/// A board with one move and a comment on it, and these other fields.
fn board(comment: &str, mut fields: Value) -> Value {
    fields["line"] = json!({});
    fields["nodes"] = json!([{}, { "text": "c2-d2", "comment": comment }]);
    fields
}

/// Opens a study, and saves it with another comment.
fn rewrite(server: &Server, game: u32, comment: &str) {
    let seen = server.page("study", json!({ "game": game }))["seen"].take();
    assert_eq!(
        server.page("save-study", board(comment, json!({ "game": game, "seen": seen })))["game"],
        game
    );
}

#[test]
fn a_game_that_went_on_elsewhere_is_one_game_at_its_later_state() {
    for later in
        [&["c3-d3"][..], &["undo"], &["c3-d3", "undo", "undo", "f6-e6", "c3-c4"], &["undo", "f7-e7", "c3-d3"]]
    {
        let [first, second] = two_devices(&["c2-d2", "f7-e7"]);
        let earlier = first.backup();
        play(&second, 1, later);
        let wanted = second.pdn(1);
        first.restore(&second.backup());
        for device in [first, second] {
            device.restore(&earlier);
            assert_eq!((lengths(&device).len(), &device.pdn(1)), (1, &wanted), "{later:?}");
        }
    }
}

#[test]
fn a_game_that_ended_elsewhere_ends_here_and_comes_back_if_it_was_removed() {
    let [first, second] = two_devices(&["c2-d2"]);
    first.ask("DELETE /api/games/1", "");
    second.update(1, json!({ "change": "resign", "side": "black" }));
    first.restore(&second.backup());
    assert_eq!(first.page("games", json!({})), second.page("games", json!({})));
}

#[test]
fn a_game_that_went_different_ways_is_kept_both_ways_once() {
    let [first, second] = two_devices(&["c2-d2"]);
    play(&first, 1, &["f7-e7"]);
    play(&second, 1, &["f6-e6", "c3-d3"]);
    for _ in 0..2 {
        first.restore(&second.backup());
        assert_eq!(lengths(&first), [2, 3]);
    }
    play(&second, 1, &["f7-e7"]);
    first.restore(&second.backup());
    assert_eq!(lengths(&first), [2, 4]);
}

#[test]
fn a_game_in_which_a_move_was_tried_and_taken_back_elsewhere_stays_one() {
    let [first, second] = two_devices(&["c2-d2"]);
    play(&second, 1, &["f7-e7", "undo"]);
    first.restore(&second.backup());
    play(&first, 1, &["f6-e6"]);
    second.restore(&first.backup());
    assert_eq!(lengths(&second), [2]);
}

#[test]
fn a_study_that_was_saved_a_thousand_times_is_still_known_again() {
    let [first, second] = [Server::start(), Server::start()];
    first.page("save-study", board("first", json!({})));
    let path = first.user.file("games/1.pdn");
    let states: Vec<_> = (0..1000).map(|state| format!("{state:08x}")).collect();
    let tags = format!("[UgolkiEarlier \"{}\"]\n[UgolkiId", states.join(" "));
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("[UgolkiId", &tags)).unwrap();
    second.restore(&first.backup());
    rewrite(&second, 1, "second");
    first.restore(&second.backup());
    assert_eq!(first.backup(), second.backup());
}

#[test]
fn two_games_that_began_alike_stay_two() {
    let [first, second] = [Server::start(), Server::start()];
    first.page("new-game", json!({ "line": { "moves": ["c2-d2"] } }));
    second.page("new-game", json!({ "line": { "moves": ["c2-d2", "f7-e7"] } }));
    first.restore(&second.backup());
    assert_eq!(lengths(&first), [1, 2]);
}

#[test]
fn a_game_and_a_study_of_the_release_are_known_again_after_they_have_changed_elsewhere() {
    let backup = fs::read_to_string(format!("{RELEASED}/backup.json")).unwrap();
    let [first, second] = [Server::start(), Server::start()];
    first.restore(&backup);
    second.restore(&backup);
    second.page("reply", json!({ "game": 7 }));
    rewrite(&second, 6, "a second thought");
    first.restore(&second.backup());
    first.restore(&backup);
    assert_eq!(first.backup(), second.backup());
}

#[test]
fn a_study_that_changed_on_one_device_is_replaced_and_one_that_changed_on_both_is_kept_twice() {
    let [first, second] = [Server::start(), Server::start()];
    first.page("save-study", board("first", json!({})));
    second.restore(&first.backup());
    rewrite(&second, 1, "second");
    rewrite(&second, 1, "third");
    first.restore(&second.backup());
    assert_eq!(first.backup(), second.backup());

    rewrite(&first, 1, "here");
    rewrite(&second, 1, "there");
    first.restore(&second.backup());
    assert!(first.pdn(1).contains("{here}") && first.pdn(2).contains("{there}"));
}

#[test]
fn a_board_that_is_saved_again_is_one_study_or_a_question() {
    let server = Server::start();
    let save = |comment, mut fields: Value| {
        fields["identity"] = "00000000000000a1".into();
        fields["title"] = "Ladders".into();
        server.page("save-study", board(comment, fields))
    };
    assert_eq!([&save("first", json!({}))["game"], &save("first", json!({}))["game"]], [1, 1]);
    let asked = save("second", json!({}));
    assert!(asked["question"].as_str().unwrap().contains("“Ladders”") && server.pdn(1).contains("{first}"));
    assert_eq!(save("second", json!({ "seen": asked["seen"] }))["game"], 1);
    let copy = save("third", json!({ "copy": true }));
    assert!(server.pdn(1).contains("{second}") && server.pdn(2).contains("{third}"));
    let found = server.page("games", json!({ "identity": copy["identity"] }))["games"].take();
    assert_eq!((found.as_array().unwrap().len(), &found[0]["id"]), (1, &json!(2)));
}

#[test]
fn a_study_that_another_tab_has_saved_since_is_not_replaced_unasked() {
    let server = Server::start();
    server.page("save-study", board("first", json!({})));
    let seen = server.page("study", json!({ "game": 1 }))["seen"].take();
    rewrite(&server, 1, "one tab");
    let answer = server.page("save-study", board("the other", json!({ "game": 1, "seen": seen })));
    assert!(answer["question"].is_string() && server.pdn(1).contains("{one tab}"), "{answer}");
    assert_eq!(lengths(&server), [1]);
}

#[test]
fn the_notes_of_a_review_come_back_to_their_game_under_its_new_number() {
    let [first, second] = [Server::start(), Server::start()];
    first.ask(IMPORT, "[Event \"Cup\"] [Variant \"corners\"] 1. c2-d2 *");
    first.page("new-game", json!({}));
    second.page("new-game", json!({ "skill": 1 }));
    let boards = [json!(1), json!(2), Value::Null]
        .map(|game| board("mine", json!({ "key": "s1", "game": game, "rest": { "viewer": "black" } })));
    let backup = first.page("backup", json!({ "boards": boards }))["text"].as_str().unwrap().to_owned();
    assert_eq!(second.restore(&backup.replace("\"parent\":0", "\"parent\":1"))["code"], "no-backup");
    let restored = second.restore(&backup)["boards"].take();
    assert_eq!([0, 1, 2].map(|index| &restored[index]["game"]), [&json!(2), &json!(3), &Value::Null]);
    assert_eq!([&restored[0]["nodes"][1]["comment"], &restored[0]["rest"]["viewer"]], ["mine", "black"]);
}

/// The number that the review of a game has on another device, after a backup has taken it there.
fn carry_review(from: &Server, game: u32, to: &Server) -> Value {
    let boards = [board("mine", json!({ "key": "s1", "game": game, "rest": {} }))];
    let backup = from.page("backup", json!({ "boards": boards }))["text"].take();
    to.restore(backup.as_str().unwrap())["boards"][0]["game"].take()
}

#[test]
fn notes_stay_with_their_own_way_of_a_game_and_find_a_game_that_was_imported() {
    let [first, second] = two_devices(&["c2-d2"]);
    play(&first, 1, &["f7-e7"]);
    play(&second, 1, &["f6-e6"]);
    for _ in 0..2 {
        assert_eq!(carry_review(&second, 1, &first), 2);
    }
    let third = Server::start();
    third.ask(IMPORT, &second.pdn(1));
    assert_eq!(carry_review(&second, 1, &third), 1);
}

#[test]
fn a_board_keeps_the_tags_of_a_game_that_another_tab_has_removed() {
    let server = Server::start();
    server.ask(IMPORT, "[Event \"Cup\"] [WhiteElo \"1900\"] [Variant \"corners\"] 1. c2-d2 0-1");
    for game in [1, 2] {
        server.ask(&format!("DELETE /api/games/{game}"), "");
        assert_eq!(server.page("save-study", board("mine", json!({ "game": game })))["game"], game + 1);
        assert!(server.pdn(game + 1).contains("[WhiteElo \"1900\"]"));
    }
}

#[test]
fn a_note_in_a_line_of_the_coach_is_exported_and_the_sign_of_that_line_is_no_note() {
    let server = Server::start();
    server.page("new-game", json!({ "line": { "moves": ["c2-d2"] } }));
    let nodes = json!([
        {},
        { "text": "c2-d2", "preface": "[ugolki]" },
        { "text": "c3-d3", "preface": "[ugolki]", "comment": "mine" },
    ]);
    let text = server.page("annotated", json!({ "line": {}, "nodes": nodes, "game": 1 }))["text"].take();
    let text = text.as_str().unwrap();
    assert!(text.contains("{mine}") && !text.contains("c2-d2 {[ugolki]"), "{text}");
}

#[test]
fn an_export_has_every_tag_of_its_game_and_every_note() {
    let server = Server::start();
    server.ask(IMPORT, "[Event \"Cup\"] [WhiteElo \"1900\"] [Variant \"corners\"] 1. c2-d2 0-1");
    server.page(
        "new-game",
        json!({ "line": { "moves": ["c2-d2"] }, "skill": 3, "side": "black", "clock": "5+3" }),
    );
    server.update(2, json!({ "change": "resign" }));
    for game in [1, 2] {
        let saved = server.pdn(game);
        for action in ["export-study", "annotated"] {
            let exported = server.page(action, board("mine", json!({ "game": game })))["text"].take();
            let exported = exported.as_str().unwrap();
            for part in saved.lines().filter(|line| line.starts_with('[')).chain(["{mine"]) {
                assert!(exported.contains(part), "{part} in {exported}");
            }
        }
    }
}

#[test]
fn a_resignation_travels_without_its_game() {
    let server = Server::start();
    server.page("new-game", json!({ "line": { "moves": ["c2-d2"] } }));
    let resigned = server.update(1, json!({ "change": "resign", "side": "black" }));
    let ending = server.page("study", json!({ "game": 1 }))["ending"].take();
    let shown = server.page("board", json!({ "line": { "moves": ["c2-d2"] }, "ending": ending }));
    assert_eq!(shown["status"], resigned["position"]["status"]);
    server.page("save-study", board("", json!({ "ending": ending })));
    assert!(server.pdn(2).contains("[Termination \"resignation\"]") && server.pdn(2).contains("1-0"));
}

#[test]
fn a_study_of_several_megabytes_is_saved_and_exported() {
    let server = Server::start();
    let moves = ["c2-d2", "f7-e7", "d2-c2", "e7-f7"].repeat(1750);
    let moves: String = moves.iter().map(|text| format!("{text} {{{}}}\n", "word ".repeat(40))).collect();
    server.ask(
        IMPORT,
        &format!(
            "[Event \"Long\"] [Variant \"corners\"] [HomeDeadline \"0\"] [MoveLimit \"10000\"]\n{moves} *"
        ),
    );
    let opened = server.page("study", json!({ "game": 1 }));
    let fields = json!({ "line": opened["game"]["position"]["line"], "nodes": opened["nodes"], "game": 1 });
    assert!(server.page("export-study", fields.clone())["text"].as_str().unwrap().len() > 1 << 20);
    assert_eq!(server.page("save-study", fields)["game"], 2);
    assert_eq!(server.post(&json!({ "action": "board", "line": {}, "words": moves })).0, 413);
}
