//! `ugolki analyse`

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::{Hall, common::Process};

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
    let (path, draft) = (hall.0.path().join("kept"), hall.0.path().join("draft"));
    while std::fs::read_to_string(&path).unwrap_or_default().matches('\n').count() < 3 {
        assert!(analysis.try_wait().unwrap().is_none());
    }
    hall.write("draft", hall.read("kept").lines().nth(1).unwrap().replace("]}]}", "]}],\"note\":\"mine\"}"));
    std::fs::rename(draft, path).unwrap();
    assert!(analysis.wait().unwrap().success());
    let kept = entries(&hall.read("kept"));
    assert_eq!((kept.len(), &kept[1]["note"]), (30, &json!("mine")));
}

#[test]
fn another_file_is_left_alone_unless_it_is_forced() {
    let hall = Hall::new();
    hall.write("positions", "c3-d3\n");
    output(&hall, KEPT);
    let ours = hall.read("kept");
    for (text, flags, cause) in [
        (&ours[..], "--depth 2", "another --nodes"),
        (&ours, "--finish first", "other rules"),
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
