//! The limits of `docs/limits.md`, under a cap on memory and processor time.

use std::{fs, io::Write, process::Command};

use crate::common::{BINARY, Process};

fn capped(megabytes: u32) -> Command {
    let mut command = Command::new("sh");
    let script = format!("ulimit -d {} && ulimit -t 60 && exec \"$0\" \"$@\"", megabytes << 10);
    command.args(["-c", &script, BINARY]);
    command
}

/// The exit code, and all that it wrote.
fn replay<'a>(megabytes: u32, pieces: impl IntoIterator<Item = &'a str>) -> (Option<i32>, String) {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    for piece in pieces {
        file.write_all(piece.as_bytes()).unwrap();
    }
    let output = capped(megabytes).args(["replay", "--json"]).arg(file.path()).output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn a_record_far_larger_than_memory_is_read() {
    let game = format!("1. c2-d2 {{{}}} f7-e7 *\n", "words ".repeat(100_000));
    let (code, output) = replay(32, [game.as_str(); 100]);
    assert_eq!((code, output.matches("\"plies\":2").count()), (Some(0), 100));
}

#[test]
fn a_game_past_a_limit_is_refused_by_that_limit_and_the_next_is_read() {
    let tags: String = (0..1002).map(|number| format!("[Tag{number} \"\"]\n")).collect();
    let kings = "[Variant \"russian\"] [FEN \"W:WKa3:BKh6\"]\n";
    for (game, cause) in [
        (tags, "more than 1000 tags"),
        (format!("{kings}{}", "a3-b4 h6-g5 b4-a3 g5-h6\n".repeat(6300)), "more than 25000 plies"),
        (
            format!("c2-d2 {}", format!("{{{}}}\n", "a".repeat(1 << 19)).repeat(33)),
            "more than 16777216 bytes",
        ),
        (format!("c2-d2 {{{}}}", "some words\n".repeat(100_000)), "not closed within 1048576 bytes"),
        (format!("c2-d2 {}{}", "(".repeat(101), ")".repeat(101)), "more than 100 deep"),
    ] {
        let (code, output) = replay(128, [game.as_str(), " *\n\n[White \"next\"]\n1. c2-d2 *\n"]);
        assert!(code == Some(1) && output.contains(cause) && output.contains("next"), "{cause}: {output}");
    }
}

#[test]
fn a_command_past_a_limit_is_refused_by_that_limit_and_the_engine_stays_up() {
    let net = tempfile::NamedTempFile::new().unwrap();
    fs::write(&net, vec![0; (16 << 20) + 1]).unwrap();
    let shuffle = "a3-b4 h6-g5 b4-a3 g5-h6 ".repeat(6300);
    let mut engine = Process::spawn(&mut capped(128));
    engine.send("setoption name UCI_Variant value russian");
    for (command, cause) in [
        ("a".repeat(20 << 20), "longer than 1048576 bytes"),
        ("setoption name Hash value 256".into(), "cannot be allocated"),
        ("setoption name Threads value 1025".into(), "1024"),
        ("setoption name Move Limit value 10001".into(), "10000"),
        (format!("setoption name EvalFile value {}", net.path().display()), "larger than 16 MB"),
        (format!("position fen W:WKa3:BKh6 moves {shuffle}"), "25000 plies"),
    ] {
        let answer = engine.sync(&command).concat();
        assert!(answer.starts_with("info string error") && answer.contains(cause), "{cause}: {answer}");
    }
    assert_ne!(engine.best("position startpos\ngo depth 3"), "0000");
}
