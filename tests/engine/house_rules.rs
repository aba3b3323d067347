use ugolki::{Game, Settings, read_games, write_game};

use crate::common::{Process, run};

/// White has a man at home after move 40.
const LATE: &str = "8/8/4pppp/8/8/8/8/P7 w 41";

fn deadline_of(pdn: &str) -> u32 {
    read_games(pdn.as_bytes(), None).next().unwrap().unwrap().game().settings().home_deadline
}

#[test]
fn each_variant_has_its_own_deadline_until_another_is_set() {
    let mut engine = Process::start();
    for (setting, is_over) in [
        ("UCI_Variant value corners", "true"),
        ("UCI_Variant value corners-4x4", "false"),
        ("Home Deadline value 40", "true"),
        ("Home Deadline value -1", "false"),
        ("UCI_Variant value corners-4x4-diagonal", "true"),
    ] {
        engine.send(format!("setoption name {setting}\nposition fen {LATE}"));
        assert_eq!(engine.query("gameover"), is_over, "{setting}");
    }
}

#[test]
fn a_record_without_a_deadline_has_its_variants_own_unless_we_stored_it() {
    for (tags, deadline) in [("", 60), ("[UgolkiFormat \"1\"]", 40), ("[Match \"1-2\"] [Seats \"1 2\"]", 40)]
    {
        assert_eq!(deadline_of(&format!("[Variant \"corners-3x4\"] {tags} 1. d3-e3 *")), deadline, "{tags}");
    }
}

#[test]
fn a_deadline_is_written_unless_it_and_the_variants_own_are_both_40() {
    for (variant, deadline, is_written) in
        [("corners", 40, false), ("corners", 60, true), ("corners-3x4", 40, true), ("corners-3x4", 60, true)]
    {
        let settings = Settings { home_deadline: deadline, ..Settings::default() };
        let pdn = write_game(&Game::new(variant.parse().unwrap(), settings), "a", "b");
        assert_eq!((pdn.contains("HomeDeadline"), deadline_of(&pdn)), (is_written, deadline), "{pdn}");
    }
}

#[test]
fn a_flag_for_a_rule_that_the_variant_lacks_is_refused() {
    for (variant, flag, value) in [("russian", "--move-limit", "3"), ("halma", "--finish", "first")] {
        let output = run(&["perft", "1", "--variant", variant, flag, value]);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && message.contains(&format!("{variant} has no rule {flag}")),
            "{message}"
        );
    }
}

#[test]
fn an_option_that_does_not_apply_is_named_once_and_kept() {
    let mut engine = Process::start();
    engine.send("setoption name Move Limit value 3\nsetoption name UCI_Variant value russian");
    let mut notes = || {
        engine
            .ask("go depth 1", "bestmove")
            .iter()
            .filter(|line| line.contains("Move Limit does not apply to russian"))
            .count()
    };
    assert_eq!([notes(), notes()], [1, 0]);
    engine.send("setoption name UCI_Variant value corners\nposition fen 8/8/4pppp/8/8/8/8/P7 w 4");
    assert_eq!(engine.query("reason"), "move-limit");
}

#[test]
fn corners_4x3_is_3x4_with_files_and_ranks_exchanged() {
    let seen = |variant, moves| {
        let mut engine = Process::start();
        // Each has a net of its own.
        engine.send("setoption name Evaluation value Handmade");
        engine.send(format!("setoption name UCI_Variant value {variant}\nposition startpos moves {moves}"));
        [engine.ask("go perft 3", "Nodes").pop(), engine.ask("eval", "Evaluation").pop()]
    };
    assert_eq!(seen("corners-4x3", "b4-b5 f6-e6 b2:d2"), seen("corners-3x4", "d2-e2 f6-f5 b2:b4"));
}
