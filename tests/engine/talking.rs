//! An analysis keeps talking, and tells all that it knows.

use std::process::Command;

use serde_json::{Value, json};
use ugolki::{Analysis, Engine, Game, Limits, Score, ScoreBound, Settings};

use crate::common::{BINARY, Process};

/// White can only wait here, and its loss lies at the horizon of a deep search.
const LOST_BY_WAITING: &str = "6P1/5PPP/1PPp1PPP/8/2p5/1p6/pp1p4/ppp5 w 39";
/// The score swings here, so that the search often fails high and low.
const UNSETTLED: &str = "6P1/5pp1/4Pp2/2pPPp2/3Ppp2/1P1p1P2/2pPP3/8 b 18";
const STANDSTILL: &str = "5PPP/2p2P1P/2p1P1PP/2P5/2p5/1p6/ppp5/pp6 w 41";
const LONG_SEARCH: u64 = 4_000_000;

fn game(fen: &str) -> Game {
    Game::from_fen(Default::default(), Settings::default(), fen).unwrap()
}

fn analysis_of(nodes: u64) -> Limits {
    Limits { analysis: true, ..Limits::nodes(nodes) }
}

/// The report of the last depth that a long search completes, and its answer.
fn last_depth_and_answer(fen: &str) -> (Analysis, Analysis) {
    let mut reports: Vec<_> = Engine::new().start(&game(fen), analysis_of(LONG_SEARCH)).collect();
    let answer = reports.pop().unwrap();
    (reports.into_iter().rfind(|report| report.lines[0].bound.is_none()).unwrap(), answer)
}

#[test]
fn a_loss_at_the_horizon_does_not_stall_the_search() {
    let (last_depth, answer) = last_depth_and_answer(LOST_BY_WAITING);
    let is_proven = matches!(answer.lines[0].score, Score::Loss(_));
    assert!(is_proven || last_depth.nodes > LONG_SEARCH / 10, "{last_depth:?}");
    assert!(answer.lines[0].score.rank() < -300, "{answer:?}");
}

#[test]
fn a_loss_that_grows_slowly_does_not_stall_the_search() {
    let (last_depth, _) = last_depth_and_answer("5PPP/7P/2p4P/2P2P2/1pPpp3/p4P2/1pp5/pp6 w 39");
    assert!(last_depth.nodes > LONG_SEARCH / 4, "{last_depth:?}");
}

#[test]
fn a_search_that_is_stopped_after_failing_gives_the_bound_and_not_the_refuted_score() {
    let game = game(UNSETTLED);
    let reports: Vec<_> = Engine::new().start(&game, analysis_of(3_000_000)).collect();
    for bound in [ScoreBound::Lower, ScoreBound::Upper] {
        let fails_first =
            |pair: &&[Analysis]| pair[0].lines[0].bound.is_none() && pair[1].lines[0].bound == Some(bound);
        let pair = reports.windows(2).find(fails_first).unwrap();
        let [before, after] = [0, 1].map(|index| pair[index].lines[0].score.rank());
        assert_eq!(after > before, bound == ScoreBound::Lower);
        let stopped = Engine::new().think(&game, analysis_of(pair[1].nodes + 1));
        assert_eq!(stopped.lines[0].bound, Some(bound));
        assert_eq!(stopped.lines[0].score.rank(), after);
    }
}

#[test]
fn uci_names_a_bound_after_its_score() {
    let lines = Process::start().ask(&format!("position fen {UNSETTLED}\ngo nodes 2000000"), "bestmove");
    let bounds: Vec<_> = lines.iter().filter(|line| line.contains("bound")).collect();
    assert!(!bounds.is_empty());
    for line in bounds {
        assert!(["lowerbound", "upperbound"].contains(&crate::field(line, "cp")[1]), "{line}");
    }
}

#[test]
fn a_line_that_runs_into_a_standstill_says_what_the_count_would_give() {
    let lines = Process::start().ask(&format!("position fen {STANDSTILL}\ngo nodes 3000000"), "bestmove");
    let note = "info string line 1: standstill; the count at the move limit would be 7 to 6, a win for White";
    assert!(lines.iter().any(|line| line == note), "{lines:?}");
    let lively = Engine::new().think(&Game::default(), analysis_of(50_000));
    assert_eq!(lively.lines[0].standstill, None);
}

#[test]
fn a_side_that_races_on_in_a_lost_game_claims_no_more_than_its_best_move_gave() {
    let game = game(LOST_BY_WAITING);
    for nodes in [100_000, 400_000, 900_000] {
        let reports: Vec<_> = Engine::new().start(&game, Limits::nodes(nodes)).collect();
        assert!(reports.last().unwrap().lines[0].score.rank() < -150, "{:?}", reports.last());
    }
}

#[test]
fn a_lost_third_line_does_not_silence_the_bounds_of_the_others() {
    let lines = Process::start().ask(
        "setoption name MultiPV value 3\nposition fen 6P1/8/3pP3/2pPPp2/3Ppp2/2Pp1P2/3pPpp1/7P w 40\n\
         go nodes 1000000 searchmoves c3:e3 h1-h2 c3-c4",
        "bestmove",
    );
    assert!(lines[lines.len() - 2].contains("multipv 3 score mate -1"), "{lines:?}");
    assert!(lines.iter().any(|line| line.contains("bound")), "{lines:?}");
}

#[test]
fn xboard_marks_bounds_and_standstills() {
    let think = |setup: &str, depth: u32| {
        Process::start().ask(&format!("xboard\nnew\nforce\n{setup}\npost\nsd {depth}\nst 1000\ngo"), "move")
    };
    let lines = think(&format!("setboard {}", UNSETTLED.replace(" b ", " b - - 0 ")), 34);
    assert!(lines.iter().any(|line| line.ends_with(" !") || line.ends_with(" ?")), "{lines:?}");
    let waiting = "usermove g6g7\nusermove a1c1\nusermove g7g6\nusermove c1a1\n".repeat(4);
    let lines = think(&format!("setboard {}\n{waiting}", STANDSTILL.replace(" w ", " w - - 0 ")), 22);
    assert!(lines.iter().any(|line| line.contains("{standstill; the count")), "{lines:?}");
}

#[test]
fn hub_and_the_requests_name_a_bound() {
    let unsettled = [
        "Weeebeebbbbebebbeebebeeeeweeewweweewwweweweeeeeeeee",
        "Weeeeeebeebeebeeeebeeeeeeeeeeeeweeweeeweeeweweeeeee",
    ];
    let names_a_bound = |position: &&str| {
        let go = format!("hub\ninit\npos pos={position}\nlevel nodes=1500000\ngo analyze");
        let lines = Process::start().ask(&go, "done");
        lines.iter().any(|line| line.contains(" bound=lower") || line.contains(" bound=upper"))
    };
    assert!(unsettled.iter().any(names_a_bound));

    let reports: Vec<_> = Engine::new().start(&game(UNSETTLED), analysis_of(1_000_000)).collect();
    let failed = reports.iter().find(|report| report.lines[0].bound.is_some()).unwrap();
    let mut api = Process::spawn(Command::new(BINARY).arg("api"));
    let answer =
        api.ask(&json!({ "action": "analyse", "fen": UNSETTLED, "nodes": failed.nodes + 1 }).to_string(), "");
    let answer: Value = serde_json::from_str(&answer[0]).unwrap();
    assert_eq!(answer["lines"][0]["bound"], failed.lines[0].bound.unwrap().name());
}
