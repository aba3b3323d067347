use crate::common::run;

fn last_line(arguments: &[&str]) -> String {
    let output = run(arguments);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap().lines().last().unwrap().into()
}

#[test]
fn perft_follows_the_variant_the_position_and_the_settings() {
    assert_eq!(last_line(&["perft", "4"]), "Nodes searched: 53824");
    assert_eq!(last_line(&["perft", "0"]), "Nodes searched: 1");
    assert_eq!(
        last_line(&["perft", "3", "--variant", "corners-3x4", "--json"]),
        r#"{"depth":3,"nodes":4412}"#
    );
    assert_eq!(last_line(&["perft", "1", "--fen", "7p/8/8/8/8/8/8/P7 w 1"]), "Nodes searched: 2");
    assert_eq!(last_line(&["perft", "3", "--home-deadline", "1"]), "Nodes searched: 0");
}

#[test]
fn bench_ends_with_its_nodes_and_speed() {
    let line = last_line(&["bench", "--depth", "3", "--variant", "corners-triangle"]);
    let [nodes, "nodes", speed, "nps"] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
    assert!(nodes.parse::<u64>().unwrap() > 100 && speed.parse::<u64>().is_ok());
}

#[test]
fn bad_data_exits_with_1_and_bad_usage_with_2() {
    assert_eq!(run(&["perft", "2", "--fen", "8/8 w"]).status.code(), Some(1));
    assert_eq!(run(&["perft", "two"]).status.code(), Some(2));
    assert_eq!(run(&["perft", "2", "--variant", "chess"]).status.code(), Some(2));
}

#[test]
fn completions_and_manual_pages_cover_the_subcommands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(String::from_utf8(run(&["completions", shell]).stdout).unwrap().contains("concurrency"));
    }
    assert!(String::from_utf8(run(&["manual"]).stdout).unwrap().contains(".TH ugolki 1"));
    let folder = tempfile::tempdir().unwrap();
    assert!(run(&["manual", "--out", folder.path().to_str().unwrap()]).status.success());
    assert!(std::fs::read_to_string(folder.path().join("ugolki-match.1")).unwrap().contains("sprt"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_named_and_a_closed_pipe_is_quiet() {
    use std::{fs::File, process::Command};

    for words in ["perft 2", "bench --depth 1", "completions bash", "manual", "puzzles --json", "selfplay"] {
        let run_into = |output: std::process::Stdio| {
            let ended = Command::new(crate::common::BINARY).args(words.split(' ')).stdout(output).output();
            ended.map(|ended| (ended.status.code(), String::from_utf8(ended.stderr).unwrap())).unwrap()
        };
        let (code, message) = run_into(File::create("/dev/full").unwrap().into());
        assert!(code == Some(1) && message.starts_with("error: No space"), "{words}: {message}");
        let (_, unread) = std::io::pipe().unwrap();
        assert_eq!(run_into(unread.into()), (Some(0), String::new()), "{words}");
    }
}

#[test]
fn the_help_groups_the_subcommands_by_who_needs_them() {
    let help = String::from_utf8(run(&["--help"]).stdout).unwrap();
    let group = |heading: &str| {
        let lines = help
            .split(&format!("\n{heading}:\n"))
            .nth(1)
            .unwrap()
            .lines()
            .take_while(|line| !line.is_empty());
        lines.filter_map(|line| line.split_whitespace().next()).collect::<Vec<_>>()
    };
    assert!(group("For players").contains(&"play") && group("For analysts").contains(&"analyse"));
    // A new subcommand lands here until it is given a group.
    assert_eq!(group("For the shell"), ["completions", "manual"]);
    assert_eq!(group("For training"), ["selfplay", "samples", "fit"]);
    assert_eq!(help.rfind("\nFor "), help.find("\nFor training:"));
}

#[test]
fn subcommands_for_maintainers_are_not_listed_but_have_their_own_help() {
    let help = String::from_utf8(run(&["--help"]).stdout).unwrap();
    assert!(!help.contains("combinations") && !help.contains("constants"), "{help}");
    let own = String::from_utf8(run(&["combinations", "--help"]).stdout).unwrap();
    assert!(own.contains("--seed"), "{own}");
}
