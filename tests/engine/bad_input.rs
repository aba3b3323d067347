use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::{common::Process, is_legal};

fn assert_one_error(lines: &[String], cause: &str) {
    assert!(
        lines.len() == 1 && lines[0].starts_with("info string error: ") && lines[0].contains(cause),
        "{lines:?}"
    );
}

#[test]
fn a_refused_position_gets_one_error_and_no_move_until_a_good_one() {
    let mut engine = Process::start();
    for (position, cause) in [
        ("startpos moves c3-d3 c2-d2", "Black has no man on c2"),
        ("startpos moves a1-a2", "a2 is occupied"),
        ("startpos c3-d3", "expected 'moves'"),
        ("fen rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "is not a man"),
        ("fen 5ppp/5ppp/5p", "8 rows"),
        ("fen 7p/8/8/8/8/8/8/P7", "side to move"),
        ("fen 7p/8/8/8/8/8/8/P8 w 1", "8 squares"),
        ("fen 7p/8/8/8/8/8/8/P99999999999999999999999 w 1", "8 squares"),
        ("fen 7p/8/8/8/8/8/8/8 w 1", "White has 0 men"),
        ("fen 7p/8/8/8/8/8/PP6/PPPPPPPP w 1", "White has 10 men"),
        ("fen 7p/8/8/8/8/8/8/P7 w 4294967295", "move number"),
        ("fen 7P/8/8/8/8/8/8/7p w 9 moves h8-h7", "the game is over"),
        ("", "needs 'startpos' or 'fen'"),
    ] {
        assert_one_error(&engine.sync(&format!("position {position}")), cause);
        assert_eq!(engine.best("go depth 1"), "0000");
        assert_ne!(engine.best("position startpos\ngo depth 1"), "0000");
    }
}

#[test]
fn a_position_line_that_cannot_be_read_counts_as_refused() {
    let long = format!("position startpos moves {}", "c3-d3 ".repeat(200_000));
    for (line, cause) in
        [(&b"position startpos moves \xF1\x33-d3"[..], "UTF-8"), (long.as_bytes(), "longer than")]
    {
        let mut engine = Process::start();
        engine.send(line);
        assert_one_error(&engine.sync(""), cause);
        assert_eq!(engine.best("go depth 1"), "0000");
    }
}

#[test]
fn a_bad_command_gets_one_error_and_the_options_stay() {
    let mut engine = Process::start();
    engine.send("setoption name MultiPV value 2");
    for (line, cause) in [
        ("frobnicate", "unknown command 'frobnicate'"),
        ("setoption name Colour value red", "unknown option 'Colour'"),
        ("setoption name MultiPV value 0", "range"),
        ("setoption name MultiPV value many", "whole number"),
        ("setoption name Hash value 99999999999999999999", "range"),
        ("setoption name Hash value 1048576", "cannot be allocated"),
        ("setoption name UCI_Variant value chess", "corners-3x4"),
        ("setoption name Ponder value maybe", "false, true"),
        ("setoption Hash 3", "needs a name"),
        ("query weather", "unknown query"),
        ("go perft 1000", "depth up to"),
        ("go perft", "needs a number"),
    ] {
        assert_one_error(&engine.sync(line), cause);
    }
    engine.send(b"\xFF\xC0");
    assert_one_error(&engine.sync(""), "UTF-8");
    assert_eq!(engine.ask("go depth 1", "bestmove").len(), 3);
}

#[test]
fn a_bad_go_gets_one_error_and_still_a_move() {
    let mut engine = Process::start();
    for (go, cause) in
        [("depth x", "needs a number"), ("deph 3", "'deph'"), ("searchmoves a1-h8", "illegal move")]
    {
        let lines = engine.ask(&format!("go {go}"), "bestmove");
        assert_one_error(&lines[..1], cause);
        assert!(is_legal(&mut engine, &lines.last().unwrap()["bestmove ".len()..]));
    }
}

#[test]
fn a_go_line_that_cannot_be_read_still_gets_a_move() {
    let mut engine = Process::start();
    engine.send(b"go searchmoves \xF1\x33-d3");
    let lines = engine.until("bestmove");
    assert_one_error(&lines[..1], "UTF-8");
    assert!(is_legal(&mut engine, &lines.last().unwrap()["bestmove ".len()..]));
}

#[test]
fn commands_in_utf16_are_read_and_a_stray_mark_is_only_a_bad_line() {
    let units = || "\u{feff}position startpos moves с2–d2\r\nquery fen\r\n".encode_utf16();
    let little = units().flat_map(u16::to_le_bytes);
    let big = units().flat_map(u16::to_be_bytes);
    for bytes in [little.collect::<Vec<u8>>(), big.collect()] {
        let mut engine = Process::start();
        engine.send(bytes);
        assert_eq!(engine.until("response"), ["response 5ppp/5ppp/5ppp/8/8/PPP5/PP1P4/PPP5 b 1"]);
    }
    let mut engine = Process::start();
    engine.send(b"\xFF\xFE\0?");
    assert_one_error(&engine.sync(""), "UTF-8");
}

#[test]
fn every_go_among_random_commands_gets_one_legal_answer() {
    let positions = [
        "startpos",
        "startpos moves c3-d3",
        "fen 7P/p3P1PP/3PP2P/p7/p5P1/ppp3P1/p7/pp6 w 21",
        "fen 5PPP/5PPP/6PP/5P2/8/pp6/pppp4/ppp5 w 39",
        "fen 8/8/5p2/8/8/2P5/8/8 b 40",
    ];
    let limits = [
        "infinite",
        "ponder movetime 5",
        "nodes 3000",
        "movetime 3",
        "depth 4",
        "wtime 60 btime 60",
        "mate 1",
    ];
    let others = [
        "stop",
        "ponderhit",
        "ucinewgame",
        "isready",
        "setoption name Threads value 2",
        "setoption name Threads value 1",
        "setoption name Hash value 2",
        "setoption name MultiPV value 3",
        "setoption name Evaluation value Handmade",
        "setoption name Evaluation value Learned",
        "go perft 3",
        "nonsense",
    ];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    let mut engine = Process::start();
    let mut searched = Vec::new();
    for _ in 0..600 {
        if rng.random_bool(0.3) {
            let position = positions.choose(&mut rng).unwrap();
            engine.send(format!("position {position}\ngo {}", limits.choose(&mut rng).unwrap()));
            searched.push(position);
        } else {
            engine.send(others.choose(&mut rng).unwrap());
        }
        std::thread::sleep(std::time::Duration::from_micros(rng.random_range(0..2000)));
    }
    let lines = engine.finish();
    let answers: Vec<_> = lines.iter().filter_map(|line| line.strip_prefix("bestmove ")).collect();
    assert_eq!(answers.len(), searched.len());
    let mut referee = Process::start();
    for (answer, position) in answers.iter().zip(searched) {
        referee.send(format!("position {position}"));
        assert!(is_legal(&mut referee, answer), "{answer} in {position}");
    }
}

#[test]
fn a_negative_count_is_an_error_and_a_negative_clock_is_not() {
    let mut engine = Process::start();
    for limit in ["depth", "nodes", "mate"] {
        let said = engine.ask(&format!("go {limit} -1"), "bestmove");
        assert_eq!(said[0], format!("info string error: go {limit} cannot be negative"));
    }
    assert!(!engine.ask("go wtime -5 btime 100", "bestmove").concat().contains("error"));
}
