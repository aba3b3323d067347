//! The same command goes on from what `--out` holds.

use std::{fs, path::Path};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::{
    DUEL, Hall,
    common::{BINARY, Process},
};

/// Short games, under a name that not every code page can spell.
const SHORT: &str =
    "match --engine name=Уголки --engine name=b --each cmd=UGOLKI depth=1 --move-limit 7 --out games.pdn";

type Edit = fn(&str) -> String;

/// What editors and people do to a file, without changing its games.
const EDITS: [Edit; 13] = [
    |text| text.replace('\n', "\r"),
    |text| text.replace('\n', "\r\n"),
    |text| text.replace('\n', "\n  "),
    |text| format!("\t{}", text.replace('\n', "\n\t")),
    |text| text.replace('\n', " \n"),
    |text| text.replace("\n\n", "\n"),
    |text| text.replace("} ", "}\n"),
    |text| text.replace("}\n", "} "),
    |text| text.replace("]\n[", "] ["),
    |text| text.trim_end().into(),
    |text| format!("{} {{well played}} ; really", text.trim_end()),
    |text| format!("Our match\n\n{text}"),
    |text| text.replace(" {book}", ""),
];

const ENCODINGS: [fn(&str) -> Vec<u8>; 6] = [
    |text| text.into(),
    |text| format!("\u{feff}{text}").into(),
    |text| format!("{text}\u{1a}").into(),
    |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    |text| encoding_rs::WINDOWS_1251.encode(text).0.into(),
];

fn bytes(hall: &Hall) -> Vec<u8> {
    fs::read(hall.0.path().join("games.pdn")).unwrap()
}

#[test]
fn a_file_that_was_saved_again_keeps_every_byte_and_goes_on() {
    let hall = Hall::new();
    hall.report(SHORT);
    let first_round = hall.read("games.pdn");
    let longer = format!("{SHORT} --rounds 2");
    let report = hall.report(&longer);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for case in 0..2 * EDITS.len() {
        let mut text = EDITS[case % EDITS.len()](&first_round);
        let mut encode = ENCODINGS[0];
        if case >= EDITS.len() {
            text = EDITS.choose(&mut rng).unwrap()(&text);
            encode = ENCODINGS[case % ENCODINGS.len()];
        }
        hall.write("games.pdn", encode(&text));
        assert_eq!(hall.json(&longer)[2..], *std::slice::from_ref(&report), "{text:?}");
        assert!(bytes(&hall).starts_with(&encode(&text)), "{text:?}");
        assert_eq!(hall.report("rate games.pdn")["total_games"], 4, "{text:?}");
    }
}

#[test]
fn a_file_that_cannot_be_read_is_left_as_it_is() {
    let hall = Hall::new();
    hall.report(SHORT);
    let unmarked: Vec<u8> = hall.read("games.pdn").encode_utf16().flat_map(u16::to_le_bytes).collect();
    hall.write("games.pdn", &unmarked);
    hall.refuses(SHORT, 1, "UTF-16 with no byte-order mark");
    assert_eq!(bytes(&hall), unmarked);
}

#[test]
fn a_torn_end_is_dropped_only_while_it_is_as_we_wrote_it() {
    let hall = Hall::new();
    let report = hall.report(SHORT);
    let whole = hall.read("games.pdn");
    let second = whole.rfind("[Event").unwrap();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for case in 0..24 {
        let cut = rng.random_range(second + 1..whole.len() - 2);
        hall.write("games.pdn", [&whole.as_bytes()[..cut], &[0; 9][..case % 2 * 9]].concat());
        assert_eq!(hall.json(SHORT)[1..], *std::slice::from_ref(&report), "cut at {cut}");
        assert!(hall.read("games.pdn").starts_with(&whole[..second]));
    }
    let torn = &whole[..whole.rfind(" 6. ").or(whole.rfind("\n6. ")).unwrap()];
    let notes =
        [" my notes", "\nmy notes\n", " {my notes}", " 6. a1-h8", " {my notes", "\n\n", "\n; my notes"];
    let changed = EDITS[..5].iter().map(|edit| edit(torn)).chain(notes.map(|note| format!("{torn}{note}")));
    for text in changed.chain([whole.replacen("{book}", "{book", 1), "\0\0\0".into(), "{my notes}".into()]) {
        hall.write("games.pdn", &text);
        hall.run(SHORT);
        assert!(hall.read("games.pdn").starts_with(&text), "{text:?}");
    }
    hall.write("games.pdn", EDITS[1](torn));
    hall.refuses(SHORT, 1, "has no end, and has been changed");
}

#[test]
fn files_from_the_first_release_go_on() {
    for (words, file) in [
        (
            "--engine name=a tc=100+1 --engine name=b tc=200 --move-limit 6",
            include_str!("../data/released-corners-match.pdn"),
        ),
        (
            "--engine name=a --engine name=b --variant antidraughts --draw movenumber=6 score=9000",
            include_str!("../data/released-antidraughts-match.pdn"),
        ),
    ] {
        for (text, played) in [(file, 2), (&file[..file.len() - 40], 3)] {
            let hall = Hall::new();
            hall.write("games.pdn", text);
            let mut runner = hall.command(&format!(
                "match {words} --each cmd=ugolki depth=1 --rounds 2 --out games.pdn --json"
            ));
            let output = runner.env("PATH", Path::new(BINARY).parent().unwrap()).output().unwrap();
            assert_eq!(String::from_utf8_lossy(&output.stdout).lines().count(), played + 1, "{output:?}");
            assert_eq!(hall.games("games.pdn").len(), 4);
        }
    }
}

fn command(rounds: u32) -> String {
    format!("{DUEL} --rounds {rounds} --out games.pdn")
}

#[test]
fn a_file_cut_anywhere_loses_no_whole_game_and_counts_none_twice() {
    let hall = Hall::new();
    let report = hall.report(&command(2));
    let whole = hall.read("games.pdn");
    let games = hall.games("games.pdn");
    let third = whole.match_indices("[Event").nth(2).unwrap().0;
    let cuts = [(3, 0), (third - 3, 1), (third - 2, 2), (third - 1, 2), (third, 2)];
    let within_third = [1, 30, 110, 130, 200, 500].map(|length| (third + length, 2));
    for (cut, kept) in cuts.into_iter().chain(within_third) {
        hall.write("games.pdn", &whole[..cut]);
        if kept > 0 {
            assert_eq!(hall.report("rate games.pdn")["games"], kept, "cut at {cut}");
        }
        let lines = hall.json(&command(2));
        assert_eq!(lines[4 - kept..], *std::slice::from_ref(&report), "cut at {cut}");
        assert_eq!(hall.games("games.pdn"), games, "cut at {cut}");
    }
}

#[test]
fn a_killed_match_ends_as_an_unbroken_one_does() {
    let hall = Hall::new();
    let mut runner =
        Process::spawn(&mut hall.command(&format!("{} --concurrency 2 --json", command(100_000))));
    runner.until("{");
    hall.refuses(&command(1), 1, "another match is writing");
    drop(runner);
    let rounds = hall.read("games.pdn").matches("[Event").count() as u32 + 3;
    let unbroken = hall.report(&format!("{DUEL} --rounds {rounds} --out unbroken.pdn"));
    let held = hall.read("games.pdn");
    let last_round =
        held.split("[Round \"").skip(1).filter_map(|rest| rest.split('"').next()?.parse().ok()).max();
    assert!(last_round <= Some(rounds));
    assert_eq!(hall.report(&command(rounds)), unbroken);
    assert_eq!(hall.games("games.pdn"), hall.games("unbroken.pdn"));
}

#[test]
fn a_file_from_other_settings_or_from_elsewhere_is_refused_untouched() {
    let hall = Hall::new();
    hall.report(&command(1));
    let ours = hall.read("games.pdn");
    for (change, cause) in [
        ("--seed 9", "(openings or seed)"),
        ("--home-deadline 50", "(rules)"),
        ("--finish first", "(rules)"),
        ("--each option.Hash=1", "(engines, options or limits)"),
        ("--resign score=900", "(adjudication)"),
    ] {
        hall.refuses(&format!("{} {change}", command(2)), 1, cause);
        assert_eq!(hall.read("games.pdn"), ours);
    }
    for text in
        ["shopping list\n", "[White \"me\"]\n[Result \"*\"]\n\n1. c3-d3 *\n\n", &format!("{ours}my notes")]
    {
        hall.write("games.pdn", text);
        hall.refuses(&command(2), 1, "not from ugolki match");
        assert_eq!(hall.read("games.pdn"), text);
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_ends_the_match_with_whole_games() {
    let hall = Hall::new();
    let runner = hall.command(&command(10));
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 20; exec \"$@\"", "sh"]).current_dir(hall.0.path());
    let output = limited.arg(runner.get_program()).args(runner.get_args()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write to games.pdn"));
    assert_eq!(output.status.code(), Some(1));
    assert!((1..20).contains(&hall.games("games.pdn").len()));
    assert_eq!(hall.report(&command(10)), hall.report(&format!("{DUEL} --rounds 10")));
}
