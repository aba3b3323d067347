//! Engines that misbehave, as shell scripts.

use std::{
    fs::File,
    io::Read,
    os::unix::process::CommandExt,
    process::{Command, Stdio},
};

use serde_json::json;

use crate::Hall;

/// A match against an engine that is sound until it is asked for a move, and then runs `fault`.
fn against(hall: &Hall, fault: &str, words: &str) -> String {
    let engine = format!(
        "echo started >> starts
        while read -r word rest; do
            case $word in ugi) echo ugiok;; isready) echo readyok;; go) {fault};; esac
        done"
    );
    hall.write("faulty.sh", engine);
    format!(
        "match --engine cmd=UGOLKI depth=1 --engine name=faulty cmd=sh arg=faulty.sh {words} --out games.pdn"
    )
}

#[track_caller]
fn forfeits(fault: &str, words: &str, termination: &str, details: &str) {
    let hall = Hall::new();
    let lines = hall.json(&against(&hall, fault, words));
    assert_eq!(json!([lines[0]["termination"], lines[1]["termination"]]), json!([termination, termination]));
    assert_eq!(json!([lines[2]["wins"], lines[2]["standings"][1]["forfeits"]]), json!([2, 2]));
    assert_eq!(hall.read("starts").lines().count(), 2, "it is restarted");
    assert_eq!(hall.read("games.pdn").matches(details).count(), 2, "{}", hall.read("games.pdn"));
    assert_eq!(hall.report("rate games.pdn"), lines[2]);
}

#[test]
fn a_crash_loses() {
    forfeits("exit 3", "depth=1", "crash", "Termination \"crash\"");
    forfeits("exec sleep 600 >&-", "depth=1", "crash", "it closed its output");
}

#[test]
fn a_hang_loses() {
    forfeits("sleep 600", "depth=1 timeout=1", "hang", "forfeits (hang)");
}

#[test]
fn overstepping_the_clock_loses() {
    forfeits("sleep 600", "tc=0.05", "time forfeit", "no move within 50.0ms");
    forfeits("sleep 600", "st=0.02 timemargin=10", "time forfeit", "no move within 30.0ms");
}

#[test]
fn the_match_and_its_record_show_the_end_of_the_standard_error_of_an_engine_that_gives_no_move() {
    for (then, words) in [("exit 1", "depth=1"), ("sleep 600", "depth=1 timeout=1"), ("sleep 600", "tc=1")] {
        let hall = Hall::new();
        let output = hall.run(&against(&hall, &format!("seq 101 115 >&2; {then}"), words));
        let lines: Vec<String> = (106..=115).map(|number| format!("| {number}")).collect();
        let shown = String::from_utf8(output.stderr).unwrap();
        assert!(shown.contains(&format!("ends with\n{}\n", lines.join("\n"))), "{shown}");
        assert!(hall.read("games.pdn").contains(&format!("ends with {}}}", lines.join(" "))), "{words}");
    }
}

#[test]
fn a_frame_with_a_long_path_and_a_message_in_another_code_page_are_shown() {
    let hall = Hall::new();
    let frame = format!("File /{}engine.py, line 77", "folder/".repeat(20));
    let fault = format!(r"printf '{frame}\nKeyError: \365\356\344\n%01000d\n' 0 >&2; exit 1");
    let shown = String::from_utf8(hall.run(&against(&hall, &fault, "depth=1")).stderr).unwrap();
    let lines = format!("| {frame}\n| KeyError: {}\n| {}...\n", "\u{fffd}".repeat(3), "0".repeat(300));
    assert!(shown.contains(&lines), "{shown}");
}

#[test]
fn a_hang_in_the_handshake_shows_the_standard_error_too() {
    let hall = Hall::new();
    hall.write("mute.sh", "echo no net >&2; sleep 600");
    for words in ["", "proto=hub --variant russian"] {
        let command = format!(
            "match --engine cmd=UGOLKI depth=1 --engine cmd=sh arg=mute.sh depth=1 timeout=0.5 {words}"
        );
        hall.refuses(&command, 0, "\n| no net\n");
    }
}

#[test]
fn a_flood_loses() {
    forfeits("yes info string more", "depth=1", "flood", "without an answer");
    forfeits("cat /dev/zero", "depth=1", "flood", "without an answer");
    forfeits("yes >&2", "depth=1", "flood", "without an answer");
}

#[test]
fn an_illegal_move_loses_and_stays_text() {
    forfeits("echo 'bestmove }1-0[\"'", "depth=1", "illegal move", "illegal move ')1-0[\"'");
    forfeits("echo bestmove 0000", "depth=1", "illegal move", "illegal move '0000'");
}

#[test]
fn a_program_that_is_no_engine_loses_every_game() {
    let hall = Hall::new();
    for (program, termination) in [("cmd=true", "crash"), ("cmd=cat timeout=0.1", "hang")] {
        let lines = hall.json(&format!("match --engine {program} --engine cmd=UGOLKI --each depth=1"));
        assert_eq!(json!([lines[0]["termination"], lines[2]["losses"]]), json!([termination, 2]));
    }
}

#[test]
fn no_escape_code_from_an_engine_is_passed_on() {
    let hall = Hall::new();
    let codes = r"\033]0;title\007\302\233";
    let refusing = format!(r"printf 'ugiok\ninfo string error: {codes}\nreadyok\n'; cat");
    let refusing_in_hub = format!(r"printf 'wait\nerror message={codes}\nready\n'; cat");
    let crashing = format!(r"printf '{codes}\n' >&2");
    for (script, words) in [(refusing, ""), (refusing_in_hub, "proto=hub --variant russian"), (crashing, "")]
    {
        hall.write("rude.sh", script);
        let command = format!(
            "match --engine cmd=UGOLKI depth=1 --engine cmd=sh arg=rude.sh depth=1 {words} --log log"
        );
        let shown = String::from_utf8(hall.run(&command).stderr).unwrap();
        assert!(shown.contains("?]0;title??"), "{shown:?}");
        assert!(!(shown + &hall.read("log")).contains(|c: char| c.is_control() && c != '\n'));
    }
}

/// Sends a match a signal once an engine hangs. Returns its exit code.
fn signalled(signal: &str) -> Option<i32> {
    let hall = Hall::new();
    let pipe = hall.0.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let words = against(&hall, "sleep 600 > pipe", "depth=1 timeout=600");
    let runner =
        hall.command(&words).process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The pipe opens when the engine's own child has started, and ends when that has gone.
    let mut pipe = File::open(pipe).unwrap();
    let send = format!("kill -{signal} -{}", runner.id());
    assert!(Command::new("sh").args(["-c", &send]).status().unwrap().success());
    let code = runner.wait_with_output().unwrap().status.code();
    assert_eq!(pipe.read_to_end(&mut Vec::new()).unwrap(), 0);
    assert_eq!(hall.read("games.pdn"), "");
    code
}

#[test]
fn a_signal_records_no_unfinished_game_and_leaves_no_process() {
    assert_eq!(signalled("INT"), Some(130));
    assert_eq!(signalled("TERM"), Some(143));
    // If these tests run under nohup, the hang-up is rightly ignored.
    if !Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap().success() {
        assert_eq!(signalled("HUP"), Some(129));
    }
}

#[test]
fn a_match_under_nohup_outlives_its_terminal() {
    let hall = Hall::new();
    let words = hall.command(&against(&hall, "kill -HUP $PPID; echo bestmove none", "depth=1"));
    let mut command = Command::new("nohup");
    command.arg(words.get_program()).args(words.get_args()).current_dir(hall.0.path());
    assert_eq!(command.output().unwrap().status.code(), Some(0));
    assert_eq!(hall.games("games.pdn").len(), 2);
}
