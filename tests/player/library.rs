//! The library of games, through the page's requests.

use std::fs;

use serde_json::{Value, json};

use crate::serve::Server;

const IMPORT: &str = "POST /api/games/import";

fn game(event: &str, white: &str, date: &str, moves: &str) -> String {
    format!("[Event \"{event}\"] [White \"{white}\"] [Date \"{date}\"] [Variant \"corners\"]\n{moves}\n\n")
}

fn ids(server: &Server, query: &str) -> Value {
    let games = server.json(&format!("GET /api/games?{query}"), "")["games"].take();
    games.as_array().unwrap().iter().map(|game| game["id"].clone()).collect()
}

#[test]
fn games_are_searched_filtered_and_sorted() {
    let server = Server::start();
    let games = [
        game("Spring Cup", "Пётр", "2021.03.??", "1. c2-d2 1-0"),
        game("Autumn Cup", "Ann", "05.10.2019", "1. c3-d3 0-1"),
        game("Spring Open", "Ann", "????.??.??", "1. c3-c4 *"),
        "[GameType \"25\"] [Date \"2020.01.01\"] [White \"Bo\"] 1. c3-d4 1/2-1/2".into(),
    ];
    server.ask(IMPORT, &games.concat());
    server.page("new-game", json!({ "skill": 2 }));
    for (query, wanted) in [
        ("", json!([5, 4, 3, 2, 1])),
        ("shelf=own", json!([5])),
        ("text=skill+2", json!([5])),
        ("text=ANN+spring", json!([3])),
        ("text=%D0%BF%D0%B5%D1%82%D1%80", json!([1])),
        ("variant=russian", json!([4])),
        ("result=0-1", json!([2])),
        ("result=*&shelf=imported", json!([3])),
        ("shelf=imported&order=newest", json!([1, 4, 2, 3])),
        ("shelf=imported&order=oldest", json!([2, 4, 1, 3])),
        ("offset=1&limit=2", json!([4, 3])),
    ] {
        assert_eq!(ids(&server, query), wanted, "{query}");
    }
}

#[test]
fn a_removed_game_keeps_its_number_and_comes_back_whole() {
    let server = Server::start();
    server.ask(IMPORT, &game("Cup", "Ann", "2020", "1. c2-d2 {mine} *"));
    let before = server.pdn(1);
    for _ in 0..2 {
        drop(server.ask("DELETE /api/games/1", ""));
    }
    assert_eq!(server.post(&json!({ "action": "game", "game": 1 })).0, 404);
    assert_eq!(server.page("new-game", json!({}))["game"], 2);
    assert_eq!([ids(&server, ""), ids(&server, "shelf=removed")], [json!([2]), json!([1])]);
    assert_eq!(server.user.run(&["play", "--list", "--json"], "").json().len(), 1);
    server.ask("POST /api/games/1/restore", "");
    assert_eq!(server.pdn(1), before);
    assert_eq!(server.post(&json!({ "action": "shelve", "games": [9], "removed": false })).0, 404);
}

#[test]
fn a_long_file_is_imported_once_and_with_progress() {
    let server = Server::start();
    let moves = format!("1. c2-d2 {{{}}} *", "word ".repeat(400));
    let file: String = (0..600).map(|number| game(&format!("Cup {number}"), "Ann", "2020", &moves)).collect();
    assert!(file.len() > 1 << 20);
    let lines = server.ask(&format!("{IMPORT}?progress=true"), &file);
    assert!(lines.matches("\"done\"").count() == 6 && lines.contains("imported: 600."), "{lines}");
    let again = server.json(IMPORT, &(file + &game("Cup 1", "Ann", "2020", "1. c2-d2 {other notes} *")));
    assert_eq!((&again["ids"], &again["skipped"]), (&json!([601]), &json!(600)));
}

#[test]
fn the_list_follows_files_that_were_changed_by_hand_and_outlives_a_damaged_catalogue() {
    let server = Server::start();
    let file: String =
        (0..110).map(|number| game(&format!("Cup {number}"), "Ann", "2020", "c2-d2 *")).collect();
    server.ask(IMPORT, &file);
    for id in 3..=110 {
        fs::remove_file(server.user.file(&format!("games/{id}.pdn"))).unwrap();
    }
    let first = server.user.file("games/1.pdn");
    let catalogue = server.user.file("catalogue-1.jsonl");
    fs::write(&first, fs::read_to_string(&first).unwrap().replace("Ann", "Bella")).unwrap();
    assert_eq!([ids(&server, "text=bella"), ids(&server, "")], [json!([1]), json!([2, 1])]);
    assert!(fs::read_to_string(&catalogue).unwrap().lines().count() < 5);
    fs::write(catalogue, b"[[1,\xff").unwrap();
    assert_eq!(ids(&server, ""), json!([2, 1]));
}

#[test]
fn an_import_takes_the_chosen_rules_where_the_tags_give_none() {
    let server = Server::start();
    let moves = "1. c2-d2 f7-e7 2. c3-d4";
    let refused = server.json(IMPORT, moves);
    assert!(
        refused["faults"][0].as_str().unwrap().ends_with("legal as “Corners, with diagonals”."),
        "{refused}"
    );
    server.ask(&format!("{IMPORT}?variant=corners-diagonal&homeDeadline=30&finish=first"), moves);
    let saved = server.pdn(1);
    assert!(saved.contains("[HomeDeadline \"30\"]\n[Finish \"first\"]"), "{saved}");
}

#[test]
fn a_game_that_could_not_be_read_back_is_refused() {
    let server = Server::start();
    let tags: String = (0..996).map(|number| format!("[Tag{number} \"x\"]\n")).collect();
    let long = format!("1. c2-d2 {} *", format!("{{{}}}\n", "я ".repeat(300_000)).repeat(3));
    for file in [game("Cup", "Ann", "2020", &(tags + "1. c2-d2 *")), game("Cup", "Ann", "2020", &long)] {
        let answer = server.json(IMPORT, &file);
        assert_eq!((&answer["ids"], answer["faults"].as_array().unwrap().len()), (&json!([]), 1), "{answer}");
    }
    assert_eq!(server.json("GET /api/games", "")["notices"], json!([]));
}

#[test]
fn going_on_with_an_imported_or_a_finished_game_keeps_the_original() {
    let server = Server::start();
    let undo = |id: u32| server.update(id, json!({ "change": "undo" }))["note"].take();
    server.ask(IMPORT, &game("Cup", "Ann", "2020", "1. c2-d2 f7-e7 2. c3-d3 {mine} (2. c3-c4) *"));
    let original = server.pdn(1);
    assert_eq!([undo(1), undo(1)], [json!("The game as it was is kept as game 2."), Value::Null]);
    assert_eq!(server.pdn(2), original);
    assert_eq!([ids(&server, "shelf=own"), ids(&server, "shelf=imported")], [json!([1]), json!([2])]);

    let line =
        json!({ "fen": "5PPP/5PPP/6PP/5P2/8/pp4p1/ppp5/ppp5 w 39", "finish": "first", "moves": ["f5-f6"] });
    server.page("new-game", json!({ "line": line }));
    undo(3);
    assert_eq!(ids(&server, "result=1-0"), json!([4]));
}

#[test]
fn a_file_with_a_title_or_side_lines_is_copied_only_while_it_is_as_it_was_typed() {
    let server = Server::start();
    server.page("new-game", json!({ "line": { "moves": ["c2-d2"] } }));
    let file = server.user.file("games/1.pdn");
    let edited = format!("My best game\n{}", fs::read_to_string(&file).unwrap().replace("d2", "d2 (c3-d3)"));
    fs::write(&file, &edited).unwrap();
    server.user.run(&["play", "--resume", "--no-coach"], "f7-e7\nc3-c4\n").says(&["Move 2: Black"]);
    assert_eq!(fs::read_to_string(server.user.file("games/1.pdn.original-1")).unwrap(), edited);
    assert!(fs::read_to_string(file).unwrap().contains("(1. c3-d3) 1... f7-e7 2. c3-c4"));
    assert_eq!(fs::read_dir(server.user.file("games")).unwrap().count(), 2);
}

#[test]
fn a_guess_can_be_asked_about_before_anything_is_saved() {
    let server = Server::start();
    let careful = format!("{IMPORT}?ask=true");
    let tagged = game("Cup", "Ann", "2020", "1. c2-d2 *");
    let mixed = format!("{tagged}1. c3-d4 f6-e5 2. d4:f6 *");
    let answer = server.json(&careful, &mixed);
    assert!(answer["question"].as_str().unwrap().contains("read as Russian draughts"), "{answer}");
    assert_eq!(ids(&server, ""), json!([]));
    assert_eq!(server.json(&careful, &tagged)["ids"], json!([1]));
    assert_eq!(server.json(&format!("{careful}&variant=brazilian"), &mixed)["ids"], json!([2]));
}

#[test]
fn a_review_is_that_of_the_api_and_is_worked_out_once_for_a_game_as_it_stands() {
    let server = Server::start();
    let moves = ["c2-d2", "f7-e7", "a2:c2:e2", "h7:f7:d7", "e2:c2:a2"];
    server.page("new-game", json!({ "line": { "moves": moves } }));
    let review = |language: &str| -> Vec<Value> {
        let request = json!({ "action": "review-game", "game": 1, "lang": language });
        let lines = server.ask("POST /api?progress=true", &request.to_string());
        lines
            .lines()
            .filter_map(|line| serde_json::from_str::<Value>(line).ok()?.get("rating").cloned())
            .collect()
    };
    let api = server.user.run(&["api"], json!({ "action": "review", "moves": moves }).to_string()).json();
    let gist = |rating: &Value| json!([rating["line"], rating["chances"], rating["comment"]]);
    assert!(review("en").iter().map(gist).eq(api[0]["moves"].as_array().unwrap().iter().map(gist)));

    let kept = server.user.file("reviews/1.json");
    fs::write(&kept, fs::read_to_string(&kept).unwrap().replace("Лучше было", "KEPT")).unwrap();
    assert!(review("ru")[4]["comment"].as_str().unwrap().contains("KEPT"));
    let nodes = server.page("study", json!({ "game": 1 }))["nodes"].take();
    let export = json!({ "game": 1, "line": {}, "nodes": nodes, "lang": "ru" });
    assert!(server.page("annotated", export).to_string().contains("KEPT"));
    server.update(1, json!({ "change": "undo" }));
    assert_eq!(review("ru").len(), 4);
}

#[test]
fn a_game_under_another_house_rule_is_another_game() {
    let server = Server::start();
    let plain = game("Cup", "Ann", "2020", "1. c2-d2 *");
    let import = |query: &str, tag: &str| {
        server.json(&format!("{IMPORT}?{query}"), &format!("{tag}{plain}"))["ids"].take()
    };
    assert_eq!(import("", "[HomeDeadline \"30\"]"), json!([1]));
    assert_eq!(import("", "[HomeDeadline \"0\"]"), json!([2]));
    assert_eq!(import("homeDeadline=30", ""), json!([]));
    assert_eq!(import("", ""), json!([3]));
    assert_eq!(import("", "[HomeDeadline \"40\"]"), json!([]));
    for (id, rule) in (4..).zip(["moveLimit=50", "mirrorLimit=7", "finish=first"]) {
        assert_eq!([import(rule, ""), import(rule, "")], [json!([id]), json!([])], "{rule}");
    }
}

#[test]
fn a_study_does_not_stand_for_its_game() {
    let server = Server::start();
    let file = game("Cup", "Ann", "2020", "1. c2-d2 *");
    server.ask(IMPORT, &file);
    let study = server.pdn(server.study(1));
    server.ask("DELETE /api/games/1", "");
    assert_eq!(server.json(IMPORT, &study)["ids"], json!([]));
    assert_eq!(server.json(IMPORT, &file)["ids"], json!([1]));
}

#[test]
fn a_study_keeps_the_game_that_it_began_as() {
    let server = Server::start();
    server.ask(
        IMPORT,
        &game("Cup", "Ann", "2020", "{first} 1. c2-d2! ({or} 1. c3-d3 a1-h8 (1... f6-e6)) f7-e7 $14 1-0"),
    );
    let before = server.pdn(1);
    let mut study = server.page("study", json!({ "game": 1 }));
    assert_eq!(study["nodes"][3]["comment"], "(a1-h8 (f6-e6))");
    study["nodes"][1]["comment"] = "mine".into();
    let fields = json!({ "line": {}, "nodes": study["nodes"], "game": 1, "seen": study["seen"] });
    assert_eq!(server.page("save-study", fields)["game"], 2);
    assert_eq!(server.page("study", json!({ "game": 2 }))["nodes"], study["nodes"]);
    assert!(server.pdn(1) == before && server.pdn(2).contains("[White \"Ann\"]"));
}

#[test]
fn a_side_line_that_begins_with_the_games_own_move_comes_after_the_game() {
    let server = Server::start();
    server.ask("POST /api/games/import", &game("Cup", "Ann", "2020", "1. c2-d2 (1. c2-d2 f6-e6) f7-e7 *"));
    let nodes = server.page("study", json!({ "game": 1 }))["nodes"].take();
    assert_eq!([1, 2, 3, 4].map(|place| &nodes[place]["text"]), ["c2-d2", "f7-e7", "c2-d2", "f6-e6"]);
}

#[test]
fn the_mistakes_of_each_recent_game_are_looked_for_and_none_solves_its_own_puzzle() {
    let server = Server::start();
    for game in [1, 2] {
        server.page(
            "new-game",
            json!({ "line": { "variant": "russian", "fen": "B:WKc1,Ke1,Kg1,Ka3,Kh2:BKh8" } }),
        );
        for text in ["h8-g7", "e1-f2", "g7-h8", "f2-e1"].repeat(2) {
            server.update(game, json!({ "change": "move", "text": text }));
        }
    }
    for game in [2, 1] {
        assert_eq!(server.page("exercises", json!({}))["unreviewed"], game);
        let mistakes = server.page("review-game", json!({ "game": game }))["mistakes"].take();
        let name = mistakes.as_array().unwrap().last().unwrap();
        assert_eq!(server.page("exercise", json!({ "name": name, "moves": ["f2-e1"] }))["state"], "wrong");
    }
    assert!(server.page("exercises", json!({}))["unreviewed"].is_null());
}
