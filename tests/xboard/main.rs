//! The protocol of XBoard and WinBoard, on the wire.

#[path = "../common/mod.rs"]
pub mod common;

use common::Process;
use ugolki::{Color, Game, Settings, Variant};

const WHITE_FINISHES: &str = "setboard 5PPP/5PPP/6PP/5P2/8/pp6/pppp4/ppp5 w - - 0 39";
/// No test could wait for this clock, so a move on it shows that the search was cut short.
const ENDLESS_CLOCK: &str = "level 0 100000 0";

fn start() -> Process {
    let mut engine = Process::start();
    engine.ask("xboard\nprotover 2", "feature done=1");
    engine
}

/// All that the engine says in answer to `text`, with its move if it makes one.
fn said(engine: &mut Process, text: &str) -> Vec<String> {
    let mut lines = engine.ask(&format!("{text}\nping 7"), "pong 7");
    lines.pop();
    lines
}

/// Plays the move that ends `lines`, which must be legal, in `game`.
fn follow(game: &mut Game, lines: &[String]) {
    game.play(lines.last().unwrap().strip_prefix("move ").unwrap()).unwrap();
}

fn corners() -> Game {
    Game::new(Variant::default(), Settings::default())
}

#[test]
fn the_features_offer_the_races_on_a_chessboard_and_the_options() {
    let features = Process::start().ask("xboard\nprotover 2", "feature done=1").join("\n");
    let variants = features.split("variants=\"").nth(1).unwrap().split('"').next().unwrap();
    assert_eq!(variants.split(',').filter(|name| name.starts_with("corners")).count(), 9);
    assert_eq!(variants.split(',').count(), 9);
    for feature in
        ["usermove=1", "highlight=1", "sigint=0", "smp=1", "\"Home Deadline -spin -1 -1 ", "/// *Master\""]
    {
        assert!(features.contains(feature), "{feature}");
    }
}

#[test]
fn a_variant_is_answered_with_its_board() {
    let mut engine = start();
    let setup = said(&mut engine, "new\nvariant corners-3x4").concat();
    assert!(setup.ends_with(") 8x8+0_fairy 4pppp/4pppp/4pppp/8/8/PPPP4/PPPP4/PPPP4 w - - 0 1"), "{setup}");
    let refusals = said(&mut engine, "new\nvariant atomic\nusermove c3d3");
    assert!(
        refusals[0].starts_with("Error (the variants are corners,")
            && refusals[1].starts_with("Illegal move")
    );
}

#[test]
fn a_lifted_man_has_its_moves_highlighted() {
    let lines = said(&mut start(), "new\nlift c2\nlift a1\nlift z9");
    assert_eq!(
        lines,
        ["highlight 8/8/8/8/2Y5/8/3Y4/8", "highlight 8/8/8/8/8/8/8/8", "highlight 8/8/8/8/8/8/8/8"]
    );
}

#[test]
fn it_plays_either_side_and_takes_moves_back() {
    let mut engine = start();
    let mut game = corners();
    game.play("c2c4").unwrap();
    follow(&mut game, &said(&mut engine, "new\nsd 2\nusermove c2c4"));
    let mut game = corners();
    follow(&mut game, &said(&mut engine, "remove\ngo"));
    assert_eq!(said(&mut engine, "force\nundo\nundo"), ["Error (no move to take back): undo"]);
    assert_eq!(said(&mut engine, "usermove c3d3\nusermove f6f5\nplayother"), [""; 0]);
    assert!(said(&mut engine, "d3e3")[0].starts_with("move "));
}

#[test]
fn a_whole_game_ends_with_the_result_that_the_rules_give() {
    let mut engine = start();
    let mut game = corners();
    engine.send("new\nsd 2");
    let claim = loop {
        let lines = said(&mut engine, "go");
        follow(&mut game, &lines[..1]);
        assert_eq!(lines.len(), 1 + usize::from(game.outcome().is_some()));
        if let Some(claim) = lines.get(1) {
            break claim.clone();
        }
    };
    let result = match game.outcome().unwrap().winner {
        Some(Color::White) => "1-0 {",
        Some(Color::Black) => "0-1 {",
        None => "1/2-1/2 {",
    };
    assert!(claim.starts_with(result), "{claim}");
    assert_eq!(said(&mut engine, "go"), [claim]);
}

#[test]
fn black_gets_one_reply_when_white_finishes() {
    let mut engine = start();
    let lines = said(&mut engine, &format!("new\nforce\n{WHITE_FINISHES}\nsd 3\npost\ngo"));
    assert!(
        lines[lines.len() - 2].contains(" 100001 ") && lines[lines.len() - 1] == "move f5f6",
        "{lines:?}"
    );
    assert_eq!(said(&mut engine, "usermove d2d1"), ["1-0 {White wins: first to finish}"]);
}

#[test]
fn options_change_the_rules_and_bad_values_are_told() {
    let mut engine = start();
    let options = "option Move Limit=1\noption Variety=1\noption Clear Hash\nmemory 8\ncores 2";
    let lines = said(&mut engine, &format!("{options}\nnew\nforce\nusermove c3d3\nusermove f6f5"));
    assert_eq!(lines, ["1/2-1/2 {Draw: by the men in the targets at the move limit}"]);
    assert!(
        said(&mut engine, "option Level=Wizard")[0].starts_with("tellusererror Level cannot be 'Wizard'")
    );
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let mut engine = start();
    for (command, answer) in [
        ("usermove c3h8", "Illegal move (h8 is occupied): c3h8"),
        ("dance", "Error (unknown command): dance"),
        ("st nan", "Error (it needs seconds): st nan"),
        ("level 40", "Error (it needs moves"),
    ] {
        assert!(said(&mut engine, command).concat().starts_with(answer), "{command}");
    }
    let lines = said(&mut engine, "setboard 8/8/8/8/8/8/8/8 w - - 0 1\nusermove c3d3\ngo");
    assert!(lines[0].starts_with("tellusererror Illegal position") && lines[1].starts_with("Illegal move"));
    assert!(lines[2].starts_with("Error ("));
    follow(&mut corners(), &said(&mut engine, "new\nlevel 40 0:30 0\ntime -5\ngo"));
}

#[test]
fn move_now_gives_a_move_and_force_gives_none() {
    let mut engine = start();
    follow(&mut corners(), &said(&mut engine, &format!("new\n{ENDLESS_CLOCK}\ngo\n?")));
    assert_eq!(said(&mut engine, "new\ngo\nforce"), [""; 0]);
    follow(&mut corners(), &said(&mut engine, "st 0.01\ngo"));
}

#[test]
fn analysis_follows_the_board_and_never_moves() {
    let mut engine = start();
    let first_move = |lines: Vec<String>| lines.last().unwrap().split(' ').nth(4).unwrap().to_owned();
    let mut game = corners();
    game.play(&first_move(engine.ask("new\nanalyze", "3 "))).unwrap();
    engine.send(format!("usermove {}", game.history()[0]));
    engine.until("1 ");
    game.play(&first_move(engine.until("3 "))).unwrap();
    engine.ask(".", "stat01: ");
    let hint = engine.ask("hint", "Hint: ").pop().unwrap();
    assert!(game.undo() && game.play(&hint["Hint: ".len()..]).is_ok());
    assert!(said(&mut engine, "exit").iter().all(|line| !line.starts_with("move")));
    assert_eq!(engine.finish(), [""; 0]);
}

#[test]
fn pondering_answers_both_the_expected_move_and_any_other() {
    for is_expected in [true, false] {
        let mut engine = start();
        let mut game = corners();
        follow(&mut game, &engine.ask(&format!("new\nhard\npost\n{ENDLESS_CLOCK}\nsd 4\ngo"), "move "));
        let pondered = engine.until("4 ").pop().unwrap();
        let expected = game.parse_move(pondered.split(' ').nth(4).unwrap()).unwrap();
        let reply = game.legal_moves().into_iter().find(|mv| (*mv == expected) == is_expected).unwrap();
        game.play(reply.as_str()).unwrap();
        let lines = engine.ask(&format!("usermove {reply}"), "move ");
        assert_eq!(lines.iter().any(|line| line.starts_with("1 ")), !is_expected, "{lines:?}");
        follow(&mut game, &lines);
    }
}

#[test]
fn the_end_of_input_waits_for_a_move_and_quit_does_not() {
    let mut engine = start();
    engine.send("new\nhard\nsd 5\ngo");
    follow(&mut corners(), &engine.finish());
    let mut engine = start();
    engine.send(format!("new\n{ENDLESS_CLOCK}\ngo\nquit"));
    assert_eq!(engine.await_exit(), [""; 0]);
}

#[test]
fn bk_shows_the_moves_of_the_book_in_use() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book.jsonl");
    let line = serde_json::json!({"cp": 10, "depth": 30, "moves": ["a3-a4"]});
    let entry = serde_json::json!({"variant": "corners", "fen": corners().fen(), "lines": [line]});
    std::fs::write(&book, entry.to_string()).unwrap();
    let mut engine = start();
    assert!(said(&mut engine, "bk")[0].starts_with(" No opening book is in use"));
    engine.send(format!("option BookFile={}", book.display()));
    assert_eq!(said(&mut engine, "bk"), [" a3a4 (cp 10, depth 30)", ""]);
    assert_eq!(
        said(&mut engine, "force\nusermove b3b4\nbk"),
        [" The book has no move for this position.", ""]
    );
}
