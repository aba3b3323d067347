//! The same command goes on from what `--out` holds.

use crate::{DUEL, Hall, common::Process};

fn command(rounds: u32) -> String {
    format!("{DUEL} --rounds {rounds} --out games.pdn")
}

#[test]
fn a_file_cut_anywhere_loses_no_whole_game_and_counts_none_twice() {
    let hall = Hall::new();
    let (report, whole, games) = (hall.report(&command(2)), hall.read("games.pdn"), hall.games("games.pdn"));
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
