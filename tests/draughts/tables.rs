use std::{fs, path::Path, process::Command};

use ugolki::{Color, Engine, Limits, Reason, Score};

use crate::{
    common::{self, BINARY, Process},
    game,
};

fn in_home(home: &Path) -> Command {
    let mut command = Command::new(BINARY);
    command.env("UGOLKI_HOME", home);
    command
}

fn score_in(home: &Path, fen: &str) -> i32 {
    let mut engine = Process::spawn(&mut in_home(home));
    let go = format!("setoption name UCI_Variant value russian\nposition fen {fen}\ngo depth 2");
    let lines = engine.ask(&go, "bestmove");
    lines[lines.len() - 2].split(" cp ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn three_kings_take_one_within_the_count_once_they_hold_the_long_diagonal() {
    let mut engine = Engine::new();
    for fen in ["W:WKa1,Kc1,Ke1:BKb8", "B:WKh8,Kb2,Kd4:BKh6", "W:WKc3,Kf8,Kh2:BKg1", "W:WKa1,Kc1,Kg1:BKd8"] {
        let mut game = game("russian", fen);
        while game.outcome().is_none() {
            let analysis = engine.think(&game, Limits::depth(2));
            game.play(analysis.best_move().unwrap().as_str()).unwrap();
        }
        let outcome = game.outcome().unwrap();
        assert_eq!((outcome.winner, outcome.reason), (Some(Color::White), Reason::NoMove), "{fen}");
    }
    let held = engine.think(&game("russian", "W:WKc1,Ke1,Kg1:BKh8"), Limits::depth(2));
    assert_eq!(held.lines[0].score, Score::Cp(0));
}

#[test]
fn a_search_for_a_mate_finds_it_within_the_tables() {
    let mut limits = Limits::default();
    limits.mate = Some(4);
    let analysis = Engine::new().think(&game("russian", "W:WKa1,Kb2:BKh8"), limits);
    assert!(matches!(analysis.lines[0].score, Score::Win(_)), "{analysis:?}");
}

#[test]
fn the_tables_are_built_once_and_used_unless_damaged() {
    let home = tempfile::tempdir().unwrap();
    let (won, drawn) = ("W:WKa1,c1,g1:BKb8", "W:Wb4,h6:BKb8");
    assert!(score_in(home.path(), drawn) != 0);

    let build = || in_home(home.path()).args(["tables", "--json"]).output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&build().stdout).unwrap();
    let file = Path::new(report["file"].as_str().unwrap());
    assert!(score_in(home.path(), won) > 1000);
    assert_eq!(score_in(home.path(), drawn), 0);
    let written = fs::metadata(file).unwrap().modified().unwrap();
    assert!(build().status.success());
    assert_eq!(fs::metadata(file).unwrap().modified().unwrap(), written);

    let mut bytes = fs::read(file).unwrap();
    bytes[1000] ^= 1;
    fs::write(file, bytes).unwrap();
    assert!(score_in(home.path(), won) < 1000);
}

#[test]
fn three_kings_only_draw_with_one_on_the_large_board_unless_it_is_caught() {
    let mut engine = Engine::new();
    let mut score = |fen| engine.think(&game("international", fen), Limits::depth(1)).lines[0].score;
    assert_eq!(score("W:WK1,K2,K3:BK46"), Score::Cp(0));
    assert!(matches!(score("B:WK5,K1,K2:BK46"), Score::Cp(..0) | Score::Loss(_)));
}

#[test]
fn a_draw_that_a_table_knows_shows_as_one_and_kings_without_a_table_score_near_it() {
    let mut engine = Process::start();
    let mut report = |variant: &str, fen: &str| {
        engine.send(format!(
            "setoption name UCI_Variant value {variant}\nsetoption name UCI_ShowWDL value true"
        ));
        let lines = engine.ask(&format!("position fen {fen}\ngo depth 4"), "bestmove");
        let words: Vec<_> = lines[lines.len() - 2].split(" cp ").nth(1).unwrap().split(' ').collect();
        [words[0], words[3]].map(|word| word.parse::<i32>().unwrap())
    };
    assert_eq!(report("english", "W:WK1:BK32"), [0, 1000]);
    for (variant, fen) in [("canadian", "W:WK1,K2,K3:BK67"), ("international", "W:WK47,K48,K49,K50:BK5,K46")]
    {
        let [score, draws] = report(variant, fen);
        assert!(score.abs() < 30 && draws > 900, "{variant}: {score} {draws}");
    }
}

#[test]
fn a_count_that_is_running_out_draws_the_score_towards_zero() {
    let score = |plies| {
        let fen = format!("W:WK46,K47,K48,K49,K50:BK1,K2:H{plies}");
        match Engine::new().think(&game("international", &fen), Limits::depth(1)).lines[0].score {
            Score::Cp(cp) => cp,
            proven => panic!("{proven:?}"),
        }
    };
    assert!(score(0) > 100 && (1..score(0) / 2).contains(&score(42)), "{} {}", score(0), score(42));
}

#[test]
fn tables_that_would_be_too_large_are_refused() {
    for (variant, pieces, cause) in [
        ("canadian", "4", "has no endgame tables"),
        ("corners", "4", "has no endgame tables"),
        ("international", "5", "the tables of international hold 4"),
        ("russian", "6", "the tables of russian hold 4 or 5"),
    ] {
        let output = common::run(&["tables", "--variant", variant, "--pieces", pieces]);
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{variant}");
    }
}

#[test]
fn the_tables_claim_no_win_that_the_last_five_moves_cut_short() {
    let home = tempfile::tempdir().unwrap();
    assert!(in_home(home.path()).args(["tables"]).output().unwrap().status.success());
    assert!(score_in(home.path(), "B:WKh2,b6:BKb8:H7").abs() < 300);
}
