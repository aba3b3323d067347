//! Faults that other engines have shipped.

use std::{
    io::Write,
    process::{Command, Stdio},
    time::Duration,
};

use crate::{
    common::{BINARY, Process},
    field, is_legal, think,
};

const WON: &str = "fen 5PPP/5PPP/6PP/5P2/8/pp6/pppp4/ppp5 w 39";
const ONE_MOVE: &str = "fen 8/8/8/7p/8/p7/p7/P7 w 20";
const A_WHILE: Duration = Duration::from_millis(200);

fn answers(lines: &[String]) -> Vec<&str> {
    lines.iter().filter_map(|line| line.strip_prefix("bestmove ")).collect()
}

fn is_whites(mv: &str) -> bool {
    mv.starts_with(['a', 'b', 'c'])
}

#[test]
fn an_old_stop_does_not_end_a_new_search() {
    let mut engine = Process::start();
    assert!(answers(&engine.ask("stop\ngo infinite", "info depth 6")).is_empty());
    assert!(is_whites(&engine.best("stop")));
}

#[test]
fn isready_is_answered_during_a_search_that_goes_on() {
    let mut engine = Process::start();
    let lines = engine.ask("go infinite\nisready", "readyok");
    assert_eq!(lines.last().unwrap(), "readyok");
    assert!(answers(&[lines, engine.listen(A_WHILE)].concat()).is_empty());
    assert!(is_whites(&engine.best("stop")));
}

#[test]
fn an_open_ended_search_waits_even_when_there_is_nothing_to_find() {
    for (position, only) in [(WON, "f5-f6"), (ONE_MOVE, "a1-b1")] {
        for (go, release) in
            [("infinite", "stop"), ("ponder wtime 500 btime 500", "ponderhit"), ("ponder depth 1", "stop")]
        {
            let mut engine = Process::start();
            let lines = engine.ask(&format!("position {position}\ngo {go}"), "info depth 1");
            assert!(answers(&[lines, engine.listen(A_WHILE)].concat()).is_empty());
            assert_eq!(engine.best(release), only);
        }
    }
}

#[test]
fn an_instant_ponder_hit_gives_a_timed_search_and_one_answer() {
    let mut engine = Process::start();
    assert!(is_whites(&engine.best("go ponder wtime 1000 btime 1000\nponderhit")));
    assert!(answers(&engine.finish()).is_empty());
}

#[test]
fn a_missed_ponder_gives_two_answers_each_for_its_own_position() {
    let mut engine = Process::start();
    engine.send("position startpos moves c3-d3\ngo ponder\nstop\nposition startpos\ngo depth 2");
    let lines = engine.finish();
    assert_eq!(answers(&lines).into_iter().map(is_whites).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn the_end_of_input_lets_searches_finish_in_order() {
    let mut engine = Process::start();
    engine.send("go depth 8\nposition startpos moves c3-d3\ngo depth 8");
    let lines = engine.finish();
    assert_eq!(answers(&lines).into_iter().map(is_whites).collect::<Vec<_>>(), [true, false]);
    assert_eq!(lines.iter().filter(|line| line.starts_with("info depth 8 ")).count(), 2);
}

#[test]
fn the_end_of_input_stops_a_search_that_would_wait() {
    for go in ["go infinite", "go", "go ponder wtime 100 btime 100"] {
        let mut engine = Process::start();
        engine.send(go);
        assert_eq!(answers(&engine.finish()).len(), 1);
    }
}

#[test]
fn a_new_go_stops_an_infinite_search_and_stop_ends_all_that_wait() {
    let mut engine = Process::start();
    engine.send("go infinite\ngo depth 100\ngo movetime 9999999\ngo perft 30\nstop");
    assert_eq!(answers(&engine.finish()).len(), 3);
}

#[test]
fn quit_ends_any_search() {
    for go in ["go infinite", "go depth 100", "go movetime 9999999", "go perft 30"] {
        let mut engine = Process::start();
        engine.sync(go);
        engine.send("quit");
        assert!(answers(&engine.await_exit()).len() <= 1);
    }
}

#[test]
fn a_closed_output_is_a_quiet_exit() {
    for arguments in [&[][..], &["perft", "3"], &["bench", "--depth", "2"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(BINARY);
        let mut child = command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(writer)
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.as_mut().unwrap().write_all(b"go infinite\n").ok();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }
}

#[test]
fn untidy_input_is_read_as_clean_input() {
    let mut engine = Process::start();
    assert!(engine.sync("\u{feff}position\tstartpos   moves \t c3-d3\r\n\r\n \t\n").is_empty());
    assert_eq!(engine.query("p1turn\r"), "false");
}

#[test]
fn limits_that_leave_no_time_still_get_a_legal_move() {
    let mut engine = Process::start();
    for limits in
        ["wtime -50 btime 900", "movetime 0", "nodes 1", "nodes 0", "depth 0", "wtime 1", "btime 9999999"]
    {
        let (info, best) = think(&mut engine, "startpos", limits);
        assert!(is_legal(&mut engine, &best), "{limits}");
        assert_eq!(field(&info, "depth")[0], "1", "{limits}");
    }
}

#[test]
fn a_bare_go_searches_until_stop() {
    let mut engine = Process::start();
    assert!(answers(&engine.ask("go", "info depth 8")).is_empty());
    assert!(is_whites(&engine.best("stop")));
}

#[test]
fn a_finished_game_gets_a_score_and_no_move() {
    let mut engine = Process::start();
    let lines = engine.ask(&format!("position {WON} moves f5-f6 d2-d3\ngo depth 5"), "bestmove");
    assert_eq!(lines, ["info depth 0 score mate 0", "bestmove 0000"]);
}

#[test]
fn option_names_hold_spaces_in_any_case() {
    let mut engine = Process::start();
    let options =
        "setoption name move overhead value 30\nsetoption name Clear Hash\nsetoption name MULTIPV value 2";
    assert!(engine.sync(options).is_empty());
    assert!(engine.ask("go depth 1", "bestmove")[1].contains(" multipv 2 "));
}

#[test]
fn changes_during_a_search_wait_for_it_and_hold_nothing_up() {
    let mut engine = Process::start();
    let changes = "setoption name Hash value 64\nucinewgame\nsetoption name Threads value 2\nposition startpos moves c3-d3";
    assert!(answers(&engine.sync(&format!("go infinite\n{changes}"))).is_empty());
    assert_eq!(engine.query("p1turn"), "false");
    assert!(is_whites(&engine.best("stop")));
    assert!(!is_whites(&engine.best("go depth 6")));
}

#[test]
fn a_waiting_go_keeps_the_options_that_it_was_sent_with() {
    let mut engine = Process::start();
    engine.send("go depth 9\ngo depth 2\nsetoption name MultiPV value 3\nsetoption name Ponder value true");
    assert!(engine.finish().iter().all(|line| !line.contains("multipv 2") && !line.contains("ponder")));
}

#[cfg(target_os = "linux")]
#[test]
fn no_more_threads_are_started_than_there_are_cores() {
    let mut engine = Process::start();
    assert!(engine.sync("setoption name Threads value 1024").is_empty());
    assert!(is_whites(&engine.best("go wtime 100 btime 100")));
    let threads = std::fs::read_dir(format!("/proc/{}/task", engine.id())).unwrap().count();
    assert!(threads <= std::thread::available_parallelism().unwrap().get() + 2, "{threads} threads");
}

#[test]
fn stop_ends_a_deep_search_with_a_large_table() {
    let mut engine = Process::start();
    engine.ask("setoption name Hash value 512\ngo depth 100", "info depth 12");
    assert!(is_whites(&engine.best("stop")));
}

#[test]
fn an_unknown_word_before_a_command_is_skipped() {
    assert_eq!(Process::start().ask("foo isready", "readyok"), ["readyok"]);
}

#[test]
fn the_habits_of_ugi_runners_are_understood() {
    let mut engine = Process::start();
    assert!(engine.sync("position fen startpos moves c3-d3 moves f6-e6\nmoves c2-d2").is_empty());
    assert_eq!(engine.query("fen"), "5ppp/5ppp/4p1pp/8/8/PP1P4/PP1P4/PPP5 b 2");
    let lines = engine.ask("go p1time 1 p2time 400 p1inc 0 p2inc 0", "bestmove");
    assert_eq!(lines.last().unwrap().split(' ').count(), 2);
    assert!(lines.iter().all(|line| !line.ends_with(' ')));
}
