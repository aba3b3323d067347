//! CuteGames, a runner that knows no rules: the lines that it sends, and the records that it writes.

use ugolki::{Color, Game, Settings, Variant};

use crate::{Hall, common::Process};

#[test]
fn a_runner_without_rules_plays_a_whole_game_by_queries() {
    let mut engines = [Process::start(), Process::start()];
    for engine in &mut engines {
        engine.ask("ugi", "ugiok");
        assert_eq!(engine.sync("setoption name hash value 2\nuginewgame"), [""; 0]);
    }
    let mut game = Game::new(Variant::default(), Settings::default());
    for mv in ["c2d2", "f6f5"] {
        game.play(mv).unwrap();
    }
    let mut position = String::from("position fen startpos moves c2d2 f6f5");
    loop {
        for engine in engines.iter_mut() {
            assert_eq!(engine.sync(&position), [""; 0]);
        }
        if engines[0].query("gameover") == "true" {
            break;
        }
        let mover = usize::from(engines[0].query("p1turn") == "false");
        let answer =
            engines[mover].ask("go p1time 100 p2time 100 p1inc 1 p2inc 1", "bestmove").pop().unwrap();
        // CuteGames waits for ever unless the line is exactly two words.
        let ["bestmove", mv] = answer.split(' ').collect::<Vec<_>>()[..] else { panic!("{answer}") };
        position = format!("{position}{} {mv}", if game.history().len() == 2 { " moves" } else { "" });
        game.play(mv).unwrap();
    }
    let result = match game.outcome().unwrap().winner {
        Some(Color::White) => "p1win",
        Some(Color::Black) => "p2win",
        None => "draw",
    };
    assert_eq!(engines.map(|mut engine| engine.query("result")), [result; 2]);
}

const AFTER_OPENING: &str = "5ppp/5ppp/6pp/5p2/8/PPP5/PP1P4/PPP5";

/// One opening, as a file may have it.
fn openings() -> [String; 4] {
    [
        "c2-d2 f6-f5".into(),
        "startpos moves c2-d2 f6-f5".into(),
        format!("{AFTER_OPENING} w 2"),
        format!("{AFTER_OPENING} w - - hmvc 0; fmvn 2;"),
    ]
}

fn record([first, second]: [&str; 2], opening: &str, moves: &str, result: &str) -> String {
    format!(
        "[Event \"*\"]\n[Site \"CuteGames\"]\n[Date \"??\"]\n[Round \"1\"]\n[white \"{first}\"]\n\
         [black \"{second}\"]\n[Result \"{result}\"]\n[FEN \"{opening}\"]\n\n{moves} {result}\n\n\n"
    )
}

#[test]
fn any_line_of_a_book_is_a_position_to_the_engine_and_in_the_record() {
    let hall = Hall::new();
    let mut engine = Process::start();
    let reached = "5ppp/5ppp/6pp/5p2/8/PP1P4/PP1P4/PPP5 b 2";
    for opening in openings() {
        assert_eq!(engine.sync(&format!("position fen {opening} moves c3-d3")), [""; 0]);
        assert_eq!(engine.query("fen"), reached);
        hall.write("games.pgn", record(["a", "b"], &opening, "1. c3-d3", "1-0"));
        assert!(hall.run("review games.pgn --nodes 1 --out ours.pdn --force").status.success());
        assert!(hall.read("ours.pdn").contains("[White \"a\"]"));
        for file in ["games.pgn", "ours.pdn"] {
            assert_eq!(hall.report(&format!("replay {file}"))["fen"], reached, "{opening}");
        }
    }
}

#[test]
fn games_are_paired_by_their_openings_whatever_their_order() {
    let hall = Hall::new();
    let games = [(["a", "b"], "c2-d2"), (["a", "b"], "c3-d3"), (["b", "a"], "c2-d2"), (["b", "a"], "c3-d3")];
    let text = games.map(|(names, opening)| {
        record(names, opening, "1... f6-f5", if opening == "c2-d2" { "1-0" } else { "0-1" })
    });
    hall.write("games.pgn", text.concat());
    assert_eq!(hall.report("rate games.pgn")["pairs"], serde_json::json!([0, 0, 2, 0, 0]));
}

#[test]
fn its_first_player_is_black_where_black_moves_first() {
    let hall = Hall::new();
    hall.write("games.pgn", record(["first", "second"], "startpos", "1. 11-15 23-19", "1-0"));
    assert!(hall.run("review games.pgn --nodes 1 --out ours.pdn").status.success());
    for file in ["games.pgn", "ours.pdn"] {
        assert_eq!(hall.report(&format!("replay {file}"))["black"], "first");
        assert_eq!(hall.report(&format!("rate {file}"))["standings"][0]["name"], "first");
    }
}
