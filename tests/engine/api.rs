use std::process::Command;

use serde_json::{Value, json};

use crate::common::{BINARY, Process};

fn start(jobs: &str) -> Process {
    Process::spawn(Command::new(BINARY).args(["api", "--jobs", jobs]))
}

fn next(api: &mut Process) -> Value {
    serde_json::from_str(&api.until("")[0]).unwrap()
}

fn ask(api: &mut Process, request: impl ToString) -> Value {
    api.send(request.to_string());
    next(api)
}

#[test]
fn each_action_answers_for_its_own_game_and_rules() {
    let mut api = start("1");
    let fen = "5PPP/5PPP/4P1PP/8/8/pp1p4/ppp5/ppp5 w 45";
    let ended = ask(
        &mut api,
        json!({ "id": "a", "action": "position", "fen": fen, "finish": "first", "moves": ["e6-f6"] }),
    );
    assert_eq!(
        ended,
        json!({ "id": "a", "fen": "5PPP/5PPP/5PPP/8/8/pp1p4/ppp5/ppp5 b 45", "turn": "black", "moves": [], "played": ["e6-f6"], "result": "1-0", "reason": "finish" })
    );
    assert_eq!(
        ask(&mut api, json!({ "id": 2, "action": "move", "fen": fen, "depth": 3 })),
        json!({ "id": 2, "move": "e6-f6", "cp": 0, "wdl": [0, 1000, 0] })
    );

    let lines = &ask(&mut api, json!({ "action": "analyse", "fen": fen, "lines": 2, "depth": 4 }))["lines"];
    assert_eq!(lines[0], json!({ "cp": 0, "wdl": [0, 1000, 0], "depth": 4, "moves": ["e6-f6", "d3-c3"] }));
    assert_eq!(lines[1]["mate"], -1);

    let review = ask(
        &mut api,
        json!({ "action": "review", "fen": fen, "moves": ["e6-d6", "d3-c3"], "ply": 1, "nodes": 500 }),
    );
    let [rated] = &review["moves"].as_array().unwrap()[..] else { panic!("{review}") };
    assert_eq!((&rated["verdict"], &rated["line"]), (&json!("blunder"), &json!(["e6-f6", "d3-c3"])));

    let picture = ask(
        &mut api,
        json!({ "action": "picture", "variant": "russian", "moves": ["c3-d4"], "arrows": ["c3-d4", "f6-g5"] }),
    );
    let count = |tag| picture["svg"].as_str().unwrap().matches(tag).count();
    assert_eq!((count("<circle"), count("<polyline")), (24, 2));
}

#[test]
fn a_bad_request_gets_its_cause_and_the_next_is_still_answered() {
    let mut api = start("1");
    for (request, id, cause) in [
        ("[1]", json!(null), "one JSON object"),
        (r#"{"id": 1}"#, json!(1), "no action"),
        (r#"{"id": 2, "action": "move", "node": 5}"#, json!(2), "unknown field 'node'"),
        (r#"{"id": 3, "action": "move", "skill": 21}"#, json!(3), "from 0 to 20"),
        (r#"{"id": 3, "action": "move", "elo": 5}"#, json!(3), "elo is a whole number from"),
        (r#"{"id": 4, "action": "move", "moves": "c2-d2"}"#, json!(4), "bad moves"),
        (r#"{"id": 5, "action": "position", "moves": ["c2-e4"]}"#, json!(5), "illegal move"),
        (r#"{"id": 6, "action": "review", "ply": 1}"#, json!(6), "the game has 0"),
        (r#"{"id": 7, "action": "position", "moveLimit": 10001}"#, json!(7), "from 0 to 10000"),
        (r#"{"id": 8, "action": "position", "mirrorLimit": -1}"#, json!(8), "from 0 to 10000"),
        (r#"{"id": 9, "action": "move", "seed": 1800000000000}"#, json!(9), "from 0 to 2147483647"),
        (r#"{"id": 10, "action": "move", "skill": "6"}"#, json!(10), "skill is a whole number"),
        (r#"{"id": 11, "action": "move", "nodes": -1}"#, json!(11), "nodes is a number, from 0"),
        (
            r#"{"id": 12, "action": "picture", "moves": ["c2-d2"], "arrows": ["c3-d3"]}"#,
            json!(12),
            "bad arrow",
        ),
    ] {
        let answer = ask(&mut api, request);
        assert!(answer["id"] == id && answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
    assert_eq!(api.finish(), [""; 0]);
}

#[test]
fn a_limit_may_have_a_fraction_or_an_exponent() {
    let mut api = start("1");
    let whole = ask(&mut api, r#"{"action": "analyse", "nodes": 1000}"#);
    assert!(whole["lines"].is_array(), "{whole}");
    assert_eq!(ask(&mut api, r#"{"action": "analyse", "nodes": 1e3, "movetime": 3600000.5}"#), whole);
}

#[test]
fn a_cancelled_request_answers_whether_it_runs_or_waits() {
    let mut api = start("1");
    for id in [1, 2] {
        api.send(json!({ "id": id, "action": "move", "movetime": 3_600_000 }).to_string());
    }
    for target in [2, 1] {
        let first = ask(&mut api, json!({ "id": "stop", "action": "cancel", "target": target }));
        let answers = [first, next(&mut api)];
        assert!(answers.contains(&json!({ "id": "stop" })), "{answers:?}");
        assert!(
            answers.iter().any(|answer| answer["id"] == target && answer["move"].is_string()),
            "{answers:?}"
        );
    }
}

#[test]
fn an_answer_does_not_depend_on_the_other_requests() {
    let request = |id: usize| {
        let variant = ["corners", "corners", "russian"][id % 3];
        json!({ "id": id, "action": "analyse", "variant": variant, "nodes": 300 + 100 * (id % 4) })
    };
    let mut api = start("3");
    for id in 0..1200 {
        api.send(request(id).to_string());
    }
    let answers: Vec<Value> = api.finish().iter().map(|line| serde_json::from_str(line).unwrap()).collect();
    let alone: Vec<Value> = (0..12).map(|id| ask(&mut start("1"), request(id))).collect();
    assert_eq!(answers.len(), 1200);
    for answer in answers {
        assert_eq!(answer["lines"], alone[answer["id"].as_u64().unwrap() as usize % 12]["lines"]);
    }
}

#[test]
fn a_thousand_requests_wait_in_the_queue_and_a_flood_waits_outside() {
    // A cancel is answered as soon as it is read, so its place among the answers shows when that was.
    let answered_before_the_cancel = |movetime: u32, flood: usize| {
        let mut api = start("1");
        api.send(json!({ "id": "first", "action": "move", "movetime": movetime }).to_string());
        for id in 0..flood {
            api.send(json!({ "id": id, "action": "review", "ply": 1 }).to_string());
        }
        api.send(json!({ "id": "stop", "action": "cancel", "target": "first" }).to_string());
        let answers = api.finish();
        assert_eq!(answers.len(), flood + 2);
        answers.iter().position(|answer| answer.contains("stop")).unwrap()
    };
    answered_before_the_cancel(3_600_000, 1000);
    assert!(answered_before_the_cancel(300, 3000) > 1900);
}

#[test]
fn a_request_has_its_variants_own_deadline_and_no_rule_that_it_lacks() {
    let mut api = start("1");
    let late = json!({ "action": "position", "variant": "corners-4x4", "fen": "8/8/4pppp/8/8/8/8/P7 w 41" });
    assert_eq!(ask(&mut api, late)["result"], "*");
    let refused = ask(&mut api, json!({ "action": "position", "variant": "russian", "moveLimit": 3 }));
    assert_eq!(refused["error"], "russian has no rule moveLimit");
}

#[test]
fn a_cancelled_review_says_so() {
    let mut api = start("1");
    api.send(json!({ "id": 1, "action": "review", "moves": ["c2-d2"], "depth": 90 }).to_string());
    api.send(json!({ "id": 2, "action": "cancel", "target": 1 }).to_string());
    let answers = [next(&mut api), next(&mut api)];
    assert!(
        answers.contains(
            &json!({ "id": 1, "moves": [], "accuracy": { "white": null, "black": null }, "cancelled": true })
        ),
        "{answers:?}"
    );
}

#[cfg(unix)]
#[test]
fn a_search_ends_when_nobody_is_left_to_read_its_answer() {
    use std::{io::Write, process::Stdio, thread, time::Duration};
    let mut api =
        Command::new(BINARY).arg("api").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(api.stdin.take().unwrap(), "{}", json!({ "action": "analyse", "depth": 90 })).unwrap();
    drop(api.stdout.take());
    let has_ended = (0..1200).any(|_| {
        thread::sleep(Duration::from_millis(50));
        api.try_wait().unwrap().is_some()
    });
    api.kill().ok();
    assert!(api.wait().unwrap().success() && has_ended);
}

#[test]
fn an_error_has_its_code_its_ply_and_the_players_language() {
    let mut api = start("1");
    for game in
        [json!({ "moves": ["c2-d2", "f7-d5"] }), json!({ "pdn": "1. c2-d2 f7-d5", "variant": "corners" })]
    {
        let mut request = game;
        request["action"] = "position".into();
        request["lang"] = "ru".into();
        let answer = ask(&mut api, request);
        assert_eq!((&answer["code"], &answer["ply"]), (&json!("illegal-move"), &json!(2)), "{answer}");
        assert!(answer["error"].as_str().unwrap().contains("не ведёт"), "{answer}");
    }
}

#[test]
fn a_record_serves_as_the_game_and_its_moves_come_back_in_our_spelling() {
    let mut api = start("1");
    let pdn = "[GameType \"25\"]\r\n1. cd4 fe5 2. d4xf6 {takes} *";
    let answer = ask(&mut api, json!({ "action": "position", "pdn": pdn }));
    assert_eq!(answer["played"], json!(["c3-d4", "f6-e5", "d4:f6"]));
    for (more, code) in [
        (json!({ "pdn": pdn, "moves": [] }), "two-sources"),
        (json!({ "pdn": pdn.repeat(2) }), "not-one-game"),
    ] {
        let mut request = more;
        request["action"] = "position".into();
        assert_eq!(ask(&mut api, request)["code"], code);
    }
}

#[test]
fn the_movers_clock_ends_a_search_and_searchmoves_narrows_one() {
    let mut api = start("1");
    let hurried = json!({ "action": "move", "moves": ["c2-d2"], "depth": 90, "wtime": 1e9, "btime": 300, "movestogo": 9 });
    assert!(ask(&mut api, hurried)["cp"].is_number());
    let narrowed = json!({ "action": "analyse", "searchmoves": ["a3-a4"], "lines": 3, "nodes": 500 });
    let lines = ask(&mut api, narrowed)["lines"].take();
    assert_eq!((&lines[0]["moves"][0], lines.as_array().unwrap().len()), (&json!("a3-a4"), 1));
}

#[test]
fn what_needs_no_search_does_not_wait_behind_one() {
    let mut api = start("1");
    api.send(json!({ "id": 1, "action": "analyse", "depth": 90 }).to_string());
    let about = ask(&mut api, json!({ "action": "about" }));
    let variants = about["variants"].as_array().unwrap();
    assert_eq!(about["version"], env!("CARGO_PKG_VERSION"));
    assert!(variants.contains(&json!({ "name": "russian" })));
    assert!(variants.iter().any(|each| each["name"] == "corners-4x4" && each["homeDeadline"] == 80));
    assert_eq!(ask(&mut api, json!({ "action": "position" }))["turn"], "white");
}

#[test]
fn the_schema_is_printed_and_a_table_that_cannot_be_is_refused() {
    let run = |arguments: &[&str]| Command::new(BINARY).arg("api").args(arguments).output().unwrap();
    let schema: Value = serde_json::from_slice(&run(&["--schema"]).stdout).unwrap();
    assert!(schema["$defs"]["MoveRequest"]["properties"]["wtime"].is_object());
    assert!(run(&["--hash", "1"]).status.success() && !run(&["--hash", "0"]).status.success());
}

#[test]
fn the_actions_of_the_library_are_unknown_where_there_is_none() {
    let mut api = start("1");
    for action in ["setup", "games", "new-game", "hint"] {
        assert_eq!(ask(&mut api, json!({ "action": action }))["code"], "unknown-action");
    }
}

#[test]
fn a_search_does_not_wait_behind_whole_reviews() {
    let mut api = start("1");
    for id in [1, 2] {
        api.send(json!({ "id": id, "action": "review", "moves": ["c2-d2"], "depth": 90 }).to_string());
    }
    assert_eq!(ask(&mut api, json!({ "id": 3, "action": "move", "nodes": 100 }))["id"], 3);
    let one_ply = json!({ "id": 4, "action": "review", "moves": ["c2-d2"], "ply": 1, "nodes": 100 });
    assert_eq!(ask(&mut api, one_ply)["id"], 4);
}

#[test]
fn a_move_takes_a_rating_variety_and_haste_which_the_next_request_does_not_inherit() {
    let mut api = start("1");
    let lowest = ask(&mut api, json!({ "action": "about" }))["ratings"][0].take();
    let mut answers = |fields: Value| -> Vec<Value> {
        let request = |seed: u32| {
            let mut request = fields.clone();
            request["action"] = "move".into();
            request["nodes"] = 5000.into();
            request["seed"] = seed.into();
            request
        };
        (1..=10).map(|seed| ask(&mut api, request(seed))).collect()
    };
    let plain = answers(json!({}));
    assert_eq!(answers(json!({ "elo": lowest })), answers(json!({ "skill": 0 })));
    let varied = answers(json!({ "variety": true }));
    assert!(varied.iter().any(|answer| answer["move"] != varied[0]["move"]), "{varied:?}");
    assert_eq!(answers(json!({})), plain);
    let hasty = answers(json!({ "variant": "chinese-checkers", "haste": true }));
    assert_ne!(hasty, answers(json!({ "variant": "chinese-checkers" })));
}

#[test]
fn a_review_gives_each_sides_accuracy() {
    let fen = "5PPP/5PPP/4P1PP/8/8/pp1p4/ppp5/ppp5 w 45";
    let request = json!({ "action": "review", "fen": fen, "moves": ["e6-d6", "d3-c3"], "nodes": 500 });
    let accuracy = ask(&mut start("1"), request)["accuracy"].take();
    assert!(accuracy["white"].as_u64().unwrap() < 10 && accuracy["black"] == 100, "{accuracy}");
}

#[test]
fn a_record_has_the_rules_the_tags_and_the_result_and_is_read_again() {
    let mut api = start("1");
    let tags = json!({ "White": "a \"b\"]\n[FEN", "Result": "0-1" });
    let request = json!({ "action": "record", "moves": ["c2d2"], "moveLimit": 50, "tags": tags });
    let pdn = ask(&mut api, request)["pdn"].take();
    let wanted = "[White \"a \\\"b\\\"] [FEN\"]\n[Variant \"corners\"]\n[MoveLimit \"50\"]\n[Result \"0-1\"]\n\n1. c2-d2 0-1\n\n";
    assert_eq!(pdn, wanted);
    let commented = wanted.replace("d2 ", "d2 {mine} ");
    let again = ask(&mut api, json!({ "action": "record", "pdn": commented, "tags": { "Event": "Cup" } }));
    assert_eq!(again["pdn"], format!("[Event \"Cup\"]\n{commented}"));
}

#[test]
fn no_tag_of_a_record_can_falsify_its_game() {
    let mut api = start("1");
    let won = "5PPP/5PPP/5PPP/8/8/pp1p4/ppp5/ppp5 w 45";
    for (tags, code) in [
        (json!(["White"]), "bad-tags"),
        (json!({ "Round": 1 }), "bad-tags"),
        (json!({ "a \"b\"] [c": "" }), "bad-tag-name"),
        (json!({ "variant": "halma" }), "tag-changes-game"),
        (json!({ "Result": "won" }), "bad-result-tag"),
        (json!({ "Result": "0-1" }), "bad-pdn"),
    ] {
        let answer = ask(&mut api, json!({ "action": "record", "fen": won, "tags": tags }));
        assert_eq!(answer["code"], code, "{answer}");
    }
}
