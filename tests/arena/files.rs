//! No run loses a file, or a game.

use std::{
    fs,
    io::{BufRead, BufReader, Lines},
    process::{Child, ChildStdout, Stdio},
};

use crate::{DUEL, Hall};

/// Its output is a pipe that fills up, so it cannot end before that is read.
fn running(hall: &Hall) -> (Child, Lines<BufReader<ChildStdout>>) {
    let name = "n".repeat(4000);
    let words = format!(
        "match --engine name=a{name} --engine name=b --each cmd=UGOLKI nodes=20 --rounds 20 --out games.pdn --json"
    );
    let mut child = hall.command(&words).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.nth(2);
    (child, lines)
}

#[cfg(unix)]
#[test]
fn a_file_that_an_editor_saves_during_the_match_still_gets_every_game() {
    for renames in [true, false] {
        let hall = Hall::new();
        let (mut child, mut lines) = running(&hall);
        let text = hall.read("games.pdn");
        let stale = text.split_inclusive("\n\n").take(4).collect::<String>().replacen("{book}", "{mine}", 1);
        lines.nth(3);
        hall.write(if renames { "saved" } else { "games.pdn" }, stale);
        fs::rename(hall.0.path().join("saved"), hall.0.path().join("games.pdn")).ok();
        lines.for_each(drop);
        assert!(child.wait().unwrap().success());
        assert_eq!(hall.games("games.pdn").len(), 40);
        assert!(hall.read("games.pdn").contains("{mine}"));
    }
}

#[cfg(unix)]
#[test]
fn an_editor_that_empties_the_file_and_writes_it_later_breaks_no_game() {
    let hall = Hall::new();
    let (mut child, lines) = running(&hall);
    let text = hall.read("games.pdn");
    let stale = text.split_inclusive("\n\n").take(4).collect::<String>().replacen("{book}", "{my own}", 1);
    let reader = std::thread::spawn(|| lines.count());
    hall.save_slowly("games.pdn", &stale);
    reader.join().unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(hall.games("games.pdn").len(), 40);
    assert!(hall.read("games.pdn").starts_with(&stale));
}

#[test]
fn an_input_is_spared_under_any_name() {
    let hall = Hall::new();
    let at = |name: &str| hall.0.path().join(name);
    hall.write("one.md", "1. c2-d2 1-0");
    fs::hard_link(at("one.md"), at("link.md")).unwrap();
    for words in ["analyse INPUT --out", "review INPUT --out", "rate INPUT --report", "samples INPUT --out"] {
        for (input, out) in [("one.md", "link.md"), ("-", "one.md")] {
            let mut command = hall.command(&format!("{} {out} --force", words.replace("INPUT", input)));
            let output = command.stdin(fs::File::open(at("one.md")).unwrap()).output().unwrap();
            assert!(String::from_utf8_lossy(&output.stderr).contains("would be lost"), "{words}: {output:?}");
        }
    }
    hall.refuses(&format!("{DUEL} --openings one.md --log link.md"), 2, "a file of its own");
    hall.refuses(&format!("{DUEL} --openings one.md --out link.md"), 2, "a file of its own");
    assert_eq!(hall.read("one.md"), "1. c2-d2 1-0");
}

#[cfg(unix)]
#[test]
fn the_games_are_rescued_if_an_editor_spoils_their_file() {
    let hall = Hall::new();
    let (child, lines) = running(&hall);
    hall.write("saved", "a letter");
    fs::rename(hall.0.path().join("saved"), hall.0.path().join("games.pdn")).unwrap();
    lines.for_each(drop);
    let output = child.wait_with_output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), hall.read("games.pdn").as_str()), (Some(1), "a letter"), "{message}");
    assert!(hall.games(message.split_whitespace().last().unwrap()).len() >= 3);
}

#[test]
fn a_running_matchs_file_is_not_replaced_even_by_force() {
    let hall = Hall::new();
    hall.write("one.pdn", "1. c2-d2 1-0");
    let (mut child, lines) = running(&hall);
    hall.refuses("review one.pdn --out games.pdn --force", 1, "games.pdn");
    hall.refuses(&format!("{DUEL} --log games.pdn"), 1, "games.pdn");
    lines.for_each(drop);
    assert!(child.wait().unwrap().success());
    assert_eq!(hall.games("games.pdn").len(), 40);
}

#[test]
fn a_file_that_is_there_is_replaced_only_by_force() {
    let hall = Hall::new();
    hall.write("one.pdn", "1. c2-d2 1-0");
    hall.write("games.txt", hall.run("selfplay --games 9 --nodes 20").stdout);
    assert!(hall.run("samples games.txt --out samples.bin").status.success());
    for words in [
        "review one.pdn --nodes 50 --out",
        "rate one.pdn --report",
        "samples games.txt --out",
        "fit samples.bin --out",
        &format!("{DUEL} --report"),
    ] {
        hall.write("notes.md", "mine");
        hall.refuses(&format!("{words} notes.md"), 2, "--force");
        assert_eq!(hall.read("notes.md"), "mine");
        assert!(hall.run(&format!("{words} notes.md --force")).status.success(), "{words}");
        assert_ne!(fs::read(hall.0.path().join("notes.md")).unwrap(), b"mine");
    }
}

#[test]
fn a_match_that_goes_on_rewrites_its_report_and_no_other_file() {
    let hall = Hall::new();
    let words = format!("{DUEL} --out games.pdn --report r.md --report r.csv --report r.html");
    hall.json(&words);
    hall.json(&format!("{words} --rounds 2"));
    assert!(hall.read("r.md").contains("all 4 games"));
    hall.write("README.md", "mine");
    hall.refuses(&format!("{words} --report README.md"), 2, "--force");
}

#[test]
fn samples_from_a_cut_off_input_leave_no_file() {
    let hall = Hall::new();
    let games = hall.run("selfplay --games 90 --nodes 1").stdout;
    hall.write("games.txt", &games[..games.len() - 9]);
    hall.refuses("samples games.txt --out samples.bin", 1, "line 90");
    assert_eq!(fs::read_dir(hall.0.path()).unwrap().count(), 1);
}

#[test]
fn marks_that_reorder_text_reach_no_terminal_and_no_report() {
    let hall = Hall::new();
    hall.write("g.pdn", "[White \"a\u{202e}b\"] [Black \"\u{2067}c\"] 1. c2-d2 1-0\n\n1. c2\u{202e}-d2 *");
    for words in [
        "replay g.pdn",
        "replay g.pdn --json",
        "review g.pdn --nodes 50",
        "rate g.pdn --json",
        "rate g.pdn --report r.md --report r.csv --report r.html",
    ] {
        let output = hall.run(words);
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(said.contains('b') && !said.contains(['\u{202e}', '\u{2067}']), "{words}: {said}");
    }
    assert!(
        ["r.md", "r.csv", "r.html"].iter().all(|name| !hall.read(name).contains(['\u{202e}', '\u{2067}']))
    );
}

/// The release wrote these at its deadline of 40, and with a limit that did not apply.
#[test]
fn a_released_match_goes_on_under_the_rules_that_it_was_begun_with() {
    for (variant, file) in [
        ("corners-4x4", include_str!("../data/released-4x4-match.pdn")),
        ("russian", include_str!("../data/released-limit-match.pdn")),
    ] {
        let hall = Hall::new();
        hall.write("games.pdn", file);
        let words = format!(
            "match --engine name=a --engine name=b --each cmd=ugolki nodes=20 --variant {variant} --rounds 2 --out games.pdn"
        );
        let folder = std::path::Path::new(crate::common::BINARY).parent().unwrap();
        let output = hall.command(&words).env("PATH", folder).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        assert_eq!(
            hall.report("rate games.pdn")["pairs"]
                .as_array()
                .unwrap()
                .iter()
                .filter_map(|count| count.as_u64())
                .sum::<u64>(),
            2
        );
        assert_eq!(
            hall.read("games.pdn").matches("[HomeDeadline \"40\"]").count(),
            if variant == "russian" { 0 } else { 2 }
        );
    }
}

#[test]
fn a_match_writes_nothing_into_an_engines_own_files() {
    let hall = Hall::new();
    let net = include_bytes!("../data/released/corners.net");
    hall.write("net.md", net);
    for flag in ["--log net.md", "--report net.md --force", "--out net.md"] {
        hall.refuses(&format!("{DUEL} option.EvalFile=net.md {flag}"), 2, "is in use here");
    }
    assert!(std::fs::read(hall.0.path().join("net.md")).unwrap() == net);
}
