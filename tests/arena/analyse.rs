//! `ugolki analyse`

use std::{collections::HashSet, fs::File};

use serde_json::{Value, json};

use crate::{DUEL, Hall, common::Process};

const KEPT: &str = "analyse positions --nodes 300 --out kept";

fn entries(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn output(hall: &Hall, words: &str) -> String {
    let output = hall.run(words);
    assert!(output.status.success(), "{words}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn each_position_gets_in_its_turn_what_a_request_would() {
    let hall = Hall::new();
    let openings = ["c3-d3", "a3-a4 h6-h5", "c3-d3", "b3-b4", "c2-d2 f7-e7"];
    hall.write("positions", openings.join("\n"));
    let found = entries(&output(&hall, "analyse positions --nodes 500 --lines 2 --jobs 3 --move-limit 70"));
    assert_eq!(found.len(), openings.len());
    let mut api = Process::spawn(&mut hall.command("api --jobs 1"));
    for (entry, opening) in found.iter().zip(openings) {
        assert_eq!(
            json!([entry["variant"], entry["moveLimit"], entry["homeDeadline"]]),
            json!(["corners", 70, 40])
        );
        let moves: Vec<_> = opening.split(' ').collect();
        let request = json!({"action": "analyse", "moves": moves, "nodes": 500, "lines": 2, "moveLimit": 70});
        assert_eq!(entry["lines"], entries(&api.ask(&request.to_string(), "{")[0])[0]["lines"]);
    }
}

#[test]
fn it_goes_on_from_a_torn_file_and_after_positions_were_added() {
    let hall = Hall::new();
    hall.write("positions", "c3-d3\nb3-b4\na3-a4\n");
    output(&hall, KEPT);
    let marked = hall.read("kept").replacen("]}\n", "],\"note\":\"mine\"}\n", 1);
    hall.write("positions", "c2-d2\nc3-d3\nb3-b4\na3-a4\n");
    let whole = output(&hall, "analyse positions --nodes 300");
    for cut in [1, 2, 40, marked.lines().last().unwrap().len() - 3] {
        hall.write("kept", &marked[..marked.len() - cut]);
        output(&hall, KEPT);
        assert_eq!(entries(&hall.read("kept"))[1]["note"], "mine");
        assert_eq!(hall.read("kept").replace(",\"note\":\"mine\"", ""), whole);
    }
    hall.write("positions", "b3-b4\n");
    output(&hall, &format!("{KEPT} --lines 2"));
    let lines: Vec<_> =
        entries(&hall.read("kept")).iter().map(|entry| entry["lines"].as_array().unwrap().len()).collect();
    assert_eq!(lines, [2, 1, 1, 1]);
}

#[cfg(unix)]
#[test]
fn a_file_that_an_editor_saves_meanwhile_still_gets_every_result() {
    let hall = Hall::new();
    hall.write("positions", output(&hall, "book --count 30 --nodes 100"));
    let mut analysis = hall.command("analyse positions --movetime 30 --jobs 1 --out kept").spawn().unwrap();
    let path = hall.0.path().join("kept");
    let draft = hall.0.path().join("draft");
    while std::fs::read_to_string(&path).unwrap_or_default().matches('\n').count() < 3 {
        assert!(analysis.try_wait().unwrap().is_none());
    }
    hall.write("draft", hall.read("kept").lines().nth(1).unwrap().replace("]}]}", "]}],\"note\":\"mine\"}"));
    std::fs::rename(draft, path).unwrap();
    assert!(analysis.wait().unwrap().success());
    let kept = entries(&hall.read("kept"));
    assert_eq!((kept.len(), &kept[1]["note"]), (30, &json!("mine")));
}

#[cfg(unix)]
#[test]
fn an_editor_that_empties_the_file_and_writes_it_later_breaks_no_line() {
    let hall = Hall::new();
    hall.write("positions", output(&hall, "book --count 30 --nodes 100"));
    let mut analysis = hall.command("analyse positions --movetime 20 --jobs 1 --out kept").spawn().unwrap();
    let path = hall.0.path().join("kept");
    while std::fs::read_to_string(&path).unwrap_or_default().matches('\n').count() < 3 {
        assert!(analysis.try_wait().unwrap().is_none());
    }
    let first = hall.read("kept").lines().next().unwrap().replace("]}]}", "]}],\"note\":\"mine\"}\n");
    hall.save_slowly("kept", &first);
    assert!(analysis.wait().unwrap().success());
    let kept = entries(&hall.read("kept"));
    assert_eq!((kept.len(), &kept[0]["note"]), (30, &json!("mine")));
}

#[test]
fn another_file_is_left_alone_unless_it_is_forced() {
    let hall = Hall::new();
    hall.write("positions", "c3-d3\n");
    output(&hall, KEPT);
    let ours = hall.read("kept");
    for (text, flags, cause) in [
        (&ours[..], "--depth 2", "another --nodes"),
        (&format!("{ours}my notes"), "", "line 2 is not from"),
        (r#"{"variant":"mine"}"#, "", "line 1 is not from"),
    ] {
        hall.write("kept", text);
        hall.refuses(&format!("{KEPT} {flags}"), 2, cause);
        assert_eq!(hall.read("kept"), text);
    }
    output(&hall, &format!("{KEPT} --force"));
    assert_eq!(hall.read("kept"), ours);
    hall.refuses("analyse positions --out positions --force", 2, "would be lost");
}

#[test]
fn force_begins_afresh_even_with_equal_limits() {
    let hall = Hall::new();
    hall.write("positions", "c3-d3\n");
    output(&hall, KEPT);
    hall.write("positions", "b3-b4\n");
    output(&hall, &format!("{KEPT} --force"));
    assert_eq!(hall.read("kept"), output(&hall, "analyse positions --nodes 300"));
}

#[test]
fn what_a_user_has_added_to_a_result_outlasts_a_new_search() {
    let hall = Hall::new();
    hall.write("positions", "c3-d3\nc3-d3\n");
    output(&hall, KEPT);
    let mut kept = entries(&hall.read("kept"));
    kept[0]["note"] = "first".into();
    kept[1]["note"] = "second".into();
    kept[0]["lines"][0]["mark"] = "on the best move".into();
    kept[0]["lines"][0]["bound"] = "under a name of ours".into();
    kept[1]["lines"][0] = json!({"cp": 0, "depth": 1, "moves": ["h6-h5"], "mark": "on a poor move"});
    hall.write("kept", format!("{}\n{}\n", kept[0], kept[1]));
    output(&hall, &format!("{KEPT} --lines 2"));
    for entry in entries(&hall.read("kept")) {
        assert_eq!(entry["lines"].as_array().unwrap().len(), 2);
        assert_eq!([&entry["note"], &entry["note-2"]], ["second", "first"]);
        for mark in ["on the best move", "on a poor move", "under a name of ours"] {
            assert!(entry.to_string().contains(mark), "{entry}");
        }
    }
}

/// The lines that `api` gives for a game.
fn asked(hall: &Hall, mut request: Value) -> Value {
    request["action"] = "analyse".into();
    request["nodes"] = 300.into();
    let mut api = Process::spawn(&mut hall.command("api --jobs 1"));
    entries(&api.ask(&request.to_string(), "{")[0])[0]["lines"].clone()
}

/// Each result is what `api` says of its game, and gives the same result when it is read again.
fn check_against_requests(hall: &Hall, requests: &[Value]) -> Vec<Value> {
    output(hall, KEPT);
    let found = entries(&hall.read("kept"));
    assert_eq!(found.len(), requests.len());
    for (entry, request) in found.iter().zip(requests) {
        assert_eq!(entry["lines"], asked(hall, request.clone()), "{request}");
    }
    assert_eq!(output(hall, "analyse kept --nodes 300"), hall.read("kept"));
    assert_eq!(output(hall, &format!("{KEPT} --pending")), "");
    found
}

#[test]
fn each_record_is_searched_under_its_own_tags() {
    let hall = Hall::new();
    let late = "[FEN \"8/4PPP1/4PPP1/4PP2/1ppp4/1ppp4/1ppp4/P7 w 39\"]\n*\n\n";
    let records = [
        format!("[HomeDeadline \"0\"]\n{late}"),
        late.into(),
        "[GameType \"25\"]\n1. c3-d4 *\n\n".into(),
        "[Variant \"corners-4x4\"]\n*\n\n".into(),
    ];
    hall.write("positions", records.concat());
    let found = check_against_requests(&hall, &records.map(|pdn| json!({"pdn": pdn})));
    let chance_of_a_loss = |entry: &Value| entry["lines"][0]["wdl"][2].as_u64().unwrap();
    assert!(chance_of_a_loss(&found[0]) < 500 && chance_of_a_loss(&found[1]) > 900);
    assert_eq!([&found[0]["homeDeadline"], &found[3]["homeDeadline"]], [0, 80]);
}

#[test]
fn a_line_of_json_names_its_game_as_a_request_does() {
    let hall = Hall::new();
    let requests = [
        json!({"moves": ["c3-d3", "f6-f5"], "id": 7}),
        json!({"variant": "english", "moves": ["11-15"]}),
        json!({"finish": "first", "fen": "5ppp/5ppp/5ppp/8/3P4/PP6/PPP5/PPP5 b 7", "moves": ["h6-h5"]}),
        json!({"pdn": "[MoveLimit \"50\"] 1. c2-d2 *"}),
    ];
    hall.write("positions", requests.iter().map(|request| format!("{request}\n")).collect::<String>());
    check_against_requests(&hall, &requests);
    let flagged = entries(&output(&hall, "analyse positions --nodes 1 --finish filled"));
    assert_eq!([&flagged[0]["finish"], &flagged[2]["finish"]], ["filled", "first"]);
}

#[test]
fn a_finished_game_gets_its_score_and_the_rest_are_searched() {
    let hall = Hall::new();
    let fens = ["5PPP/5PPP/5PPP/8/8/8/8/p6p w 30", "5ppp/5ppp/5ppp/8/3P4/PP6/PPP5/PPP5 b 7"];
    hall.write("positions", fens.join("\n"));
    let found = check_against_requests(&hall, &fens.map(|fen| json!({"fen": fen})));
    assert_eq!(found[0]["lines"][0]["moves"], json!([]));
    assert_eq!(entries(&output(&hall, "analyse positions --nodes 300 --grow 2")).len(), 4);
}

#[test]
fn a_position_that_is_about_to_be_repeated_keeps_its_past() {
    let hall = Hall::new();
    let moves = "a1-b2 h6-g5 b2-a1 g5-h6 a1-b2 h6-g5 b2-a1".split(' ').collect::<Vec<_>>();
    let request = json!({"variant": "russian", "fen": "W:WKa1,a3,a5,b4,e1,g1:BKh6", "moves": moves});
    hall.write("positions", request.to_string());
    let found = check_against_requests(&hall, &[request]);
    assert_eq!(found[0]["reachedBy"]["moves"], json!(moves));
}

#[test]
fn text_that_could_change_a_result_is_never_passed_over() {
    let hall = Hall::new();
    let fen = "5ppp/5ppp/5ppp/8/3P4/PP6/PPP5/PPP5";
    let selfplay = output(&hall, "selfplay --games 1 --nodes 1");
    for text in [
        r#"{"move":["c3-d3"]}"#,
        r#"{"moves":["c3-d3"],"searchmoves":["h6-h5"]}"#,
        r#"{"moves":["c3-d3"]"#,
        "{'moves': []}",
        "{\"moves\":[\"c3-d3\"]}\n[Event \"?\"]\n*",
        "c3-d3\n{a remark}",
        "c3-d3 f6-f5 * b3-b4",
        "c3-d3 [HomeDeadline \"0\"]",
        "{first} [HomeDeadline \"0\"] c3-d3",
        "--home-deadline 0\nc3-d3",
        "Variant: corners-3x4\n[Event \"?\"]\n*",
        &format!("{fen} w 1\n1. b3-b4 h6-h5\n2. a3-a4 *"),
        &format!("{fen} b - - fmvn 4; home_deadline 0;"),
        &selfplay,
    ] {
        hall.write("positions", text);
        hall.refuses("analyse positions --nodes 1", 1, "line ");
        hall.refuses(&format!("{DUEL} --openings positions"), 1, "line ");
    }
}

#[test]
fn a_released_file_goes_on() {
    let hall = Hall::new();
    let released = include_str!("../data/released/analysis.jsonl");
    hall.write("kept", released);
    hall.write("positions", "startpos\n");
    assert_eq!(output(&hall, &format!("{KEPT} --grow 6 --pending")), "");
    assert_eq!(hall.read("kept"), released);
    output(&hall, &format!("{KEPT} --grow 8"));
    let kept = hall.read("kept");
    assert!(released.lines().all(|line| kept.contains(line)));
    assert_eq!(kept.lines().count(), released.lines().count() + 2);
}

#[test]
fn another_program_can_do_the_searches() {
    let hall = Hall::new();
    hall.write("positions", "c3-d3\n{\"variant\":\"russian\"}\n");
    let whole = output(&hall, "analyse positions --nodes 300");
    hall.write("pending", output(&hall, &format!("{KEPT} --pending")));
    let found = output(&hall, "analyse pending --nodes 300");
    let answer = |text: String| {
        hall.write("found", text);
        let found = File::open(hall.0.path().join("found")).unwrap();
        hall.command(&format!("{KEPT} --remote")).stdin(found).output().unwrap()
    };
    let broken_off = answer(found.lines().last().unwrap().into());
    assert_eq!(String::from_utf8(broken_off.stdout).unwrap(), hall.read("pending") + "\n");
    assert!(!broken_off.status.success());
    assert!(answer(found.lines().next().unwrap().into()).status.success());
    assert_eq!(hall.read("kept"), whole);
}

/// It waits at a full pipe, where its peak can be read.
#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_with_each_search() {
    use std::io::{BufRead, BufReader};
    let hall = Hall::new();
    let position = |number: u32| json!({"homeDeadline": 0, "moveLimit": 9000, "fen": format!("5ppp/5ppp/5ppp/8/8/PPP5/PPP5/PPP5 w {number}")});
    hall.write("positions", (1..4000).map(|number| format!("{}\n", position(number))).collect::<String>());
    let mut command = hall.command("analyse positions --nodes 50 --jobs 2 --hash 1");
    let mut analysis = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(analysis.stdout.take().unwrap()).lines();
    lines.nth(3000).unwrap().unwrap();
    let status = std::fs::read_to_string(format!("/proc/{}/status", analysis.id())).unwrap();
    lines.count();
    assert!(analysis.wait().unwrap().success());
    let peak = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
    assert!(peak.parse::<u32>().unwrap() < 100_000, "{peak} kB");
}

#[test]
fn a_tree_holds_no_position_twice_and_is_the_same_however_it_was_grown() {
    let hall = Hall::new();
    hall.write("positions", "startpos\n");
    let tree = output(&hall, "analyse positions --nodes 300 --grow 60 --jobs 1");
    output(&hall, &format!("{KEPT} --grow 25 --jobs 3"));
    output(&hall, &format!("{KEPT} --grow 60 --jobs 2"));
    assert_eq!(hall.read("kept"), tree);
    let mut seen = HashSet::new();
    for entry in entries(&tree) {
        let game =
            ugolki::Game::from_fen(Default::default(), Default::default(), entry["fen"].as_str().unwrap())
                .unwrap();
        let board = game.board();
        let men =
            |turn: fn(usize) -> (usize, usize)| {
                Vec::from_iter((0..64).map(turn).map(|(column, row)| {
                    board.at(column, row).unwrap().piece.map(|man| man.color.to_string())
                }))
            };
        let either = men(|place| (place % 8, place / 8)).min(men(|place| (place / 8, place % 8)));
        assert!(seen.insert((either, game.move_number())), "{entry}");
    }
    assert!(seen.len() == 61 && seen.iter().any(|&(_, number)| number > 2));
}

#[test]
fn a_tree_grows_where_the_play_is_best() {
    let hall = Hall::new();
    hall.write("positions", "startpos\n");
    let line = |cp: i32, mv: &str| json!({"cp": cp, "depth": 5, "moves": [mv]});
    let start = "5ppp/5ppp/5ppp/8/8/PPP5/PPP5/PPP5 w 1";
    let lines = [line(0, "a3-a4"), line(-300, "b3-b4")];
    hall.write("kept", json!({"variant": "corners", "fen": start, "nodes": 300, "lines": lines}).to_string());
    output(&hall, &format!("{KEPT} --lines 2 --grow 8"));
    let kept = hall.read("kept");
    assert!(kept.contains("8/P7/1PP5/PPP5/PPP5 b 1") && !kept.contains("8/1P6/P1P5/PPP5/PPP5 b 1"), "{kept}");
}

#[test]
fn a_line_that_is_taken_for_a_title_is_named() {
    let hall = Hall::new();
    hall.write("positions", "strtpos\nc3-d3\n");
    let said = String::from_utf8(hall.run(KEPT).stderr).unwrap();
    assert!(said.contains("'strtpos' is taken for a title, so the list begins after line 1"), "{said}");
    assert_eq!(entries(&hall.read("kept")).len(), 1);
}

#[test]
fn a_line_within_a_comment_may_begin_with_any_sign() {
    let hall = Hall::new();
    hall.write(
        "game",
        "# mine {\n[Event \"{\"]\n# too\n1. c2-d2 {good\n;-) } f7-e7 2. c3-d3 {and\n#1} f6-f5 *",
    );
    let output = hall.run("analyse game --depth 1");
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(result["fen"], "5ppp/4p1pp/6pp/5p2/8/PP1P4/PP1P4/PPP5 w 3");
}

#[test]
fn a_rule_that_no_reader_would_find_is_an_error_in_each() {
    let hall = Hall::new();
    let cases = [
        ("[Home Deadline \"0\"]", "a tag named HomeDeadline"),
        ("[Home_Deadline \"0\"]", "a tag named HomeDeadline"),
        ("[Game Type \"26\"]", "a tag named GameType"),
        ("Finish: first\n[Event \"x\"]", "would not be read"),
        ("[HomeDeadline \"0\"]\n[HomeDeadline \"40\"]", "HomeDeadline is given twice"),
    ];
    for (head, cause) in cases {
        hall.write("game", format!("{head}\n1. c3-d3 *"));
        hall.refuses("analyse game --depth 1", 1, cause);
        assert!(String::from_utf8_lossy(&hall.run("replay game").stdout).contains(cause), "{head}");
    }
    hall.write("game", "corners-diagonal\n[Event \"x\"]\n1. c3-d3 *");
    hall.refuses("analyse game --depth 1", 1, "would not be read");
    hall.write("game", "Finish of the cup\n[Annotator \"A\"][Annotator \"B\"]\n1. c3-d3 *");
    assert!(hall.run("review game --nodes 10 --out reviewed").status.success());
    assert!(hall.read("reviewed").contains("[Annotator_1 \"A\"]"), "{}", hall.read("reviewed"));
}

#[test]
fn an_opening_from_a_record_keeps_its_move_number() {
    let hall = Hall::new();
    hall.write("opening", "[GameType \"25\"][FEN \"B:Wc3,e3,a1:Bb6,f6,h8\"] 23... b6-a5 *");
    hall.report(&format!("{} --variant russian --openings opening --maxmoves 2 --out games", crate::DUEL));
    assert!(hall.read("games").contains("23... b6-a5"), "{}", hall.read("games"));
}
