use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use ugolki::{Game, Settings, Variant};

use crate::common::{Process, rows};

/// Longer counts are left to `scripts/benchmark.py`.
const LONGEST_COUNT: u64 = 30_000_000;

fn game(fen: &str) -> Game {
    Game::from_fen(Variant::default(), Settings::default(), fen).unwrap()
}

#[test]
fn move_counts_match_the_table() {
    let mut engine = Process::start();
    for row in rows(include_str!("../data/corners-perft.txt")) {
        engine.send(format!("setoption name UCI_Variant value {}\nposition fen {}", row[0], row[1]));
        let counts = row[2].split(' ').take_while(|count| count.parse::<u64>().unwrap() < LONGEST_COUNT);
        for (count, depth) in counts.zip(1..) {
            let lines = engine.ask(&format!("go perft {depth}"), "Nodes");
            assert_eq!(lines.last().unwrap(), &format!("Nodes searched: {count}"), "{row:?}");
        }
    }
}

#[test]
fn games_end_as_the_table_says() {
    let mut engine = Process::start();
    for row in rows(include_str!("../data/corners-ends.txt")) {
        assert!(engine.sync(&format!("position fen {} moves {}", row[0], row[1])).is_empty());
        assert_eq!(engine.query("result"), row[2], "{row:?}");
        assert_eq!(engine.query("gameover"), (row[2] != "none").to_string());
        assert_eq!(engine.query("moves").is_empty(), row[2] != "none");
    }
}

#[test]
fn each_end_has_its_reason_and_follows_its_setting() {
    let copied = "startpos moves c3-d3 f6-e6 c2-d2 f7-e7";
    for (option, position, result, reason) in [
        ("Mirror Limit value 2", copied, "p1win", "mirror"),
        ("Mirror Limit value 3", copied, "none", "none"),
        ("Mirror Limit value 2", "startpos moves c3-d3 f6-e6 c2-d2 f8-e8", "none", "none"),
        (
            "Mirror Limit value 30",
            "fen 5PPP/5PPP/4P1PP/8/8/pp1p4/ppp5/ppp5 w 30 moves e6-f6 d3-c3",
            "draw",
            "finish",
        ),
        ("Home Deadline value 2", copied, "draw", "home-rule"),
        ("Home Deadline value 0", "fen 8/8/4p3/8/8/2P5/8/8 w 60", "none", "none"),
        ("Move Limit value 2", copied, "draw", "move-limit"),
        ("Move Limit value 0", "fen 8/8/8/7p/8/p7/p7/Ppp5 w 20", "p2win", "no-move"),
    ] {
        for order in [[0, 1], [1, 0]] {
            let commands = [format!("setoption name {option}"), format!("position {position}")];
            let mut engine = Process::start();
            engine.send(order.map(|index| commands[index].as_str()).join("\n"));
            assert_eq!([engine.query("result"), engine.query("reason")], [result, reason], "{commands:?}");
        }
    }
}

#[test]
fn a_move_is_read_in_every_lenient_form() {
    let game = game("5ppp/5ppp/5ppp/8/8/PPP5/PP1P4/PPP5 w 2");
    for text in
        ["a2:c2:e2", "a2:e2", "a2-e2", "a2e2", "A2xC2XE2", "a2–e2", "a2—e2", "а2:с2:е2", "a2:c2:c4:c2:e2"]
    {
        assert_eq!(game.parse_move(text).unwrap().as_str(), "a2:c2:e2", "{text}");
    }
    for text in
        ["a2:a4:e2", "a2:c2:a2", "c3-d3-e3", "c3-d4", "f6-e6", "a2", "a2:", "a0-a1", "i1-i2", "a2:c2:d2", ""]
    {
        assert!(game.parse_move(text).is_err(), "{text}");
    }
}

#[test]
fn a_position_is_read_in_every_lenient_form() {
    for (tail, written) in [("w", "w 1"), ("w 0", "w 1"), ("b - - 0 7", "b 7"), ("b  12", "b 12")] {
        assert_eq!(game(&format!("7p/8/8/8/8/8/8/P7 {tail}")).fen(), format!("7p/8/8/8/8/8/8/P7 {written}"));
    }
}

#[test]
fn random_games_survive_being_written_and_read() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(7);
    for variant in Variant::all().filter(|variant| variant.name().starts_with("corners")) {
        let mut game = Game::new(variant, Settings::default());
        while let Some(mv) = game.legal_moves().choose(&mut rng) {
            let copy = Game::from_fen(variant, Settings::default(), &game.fen()).unwrap();
            for legal in game.legal_moves() {
                assert_eq!(copy.parse_move(legal.as_str()).as_ref(), Ok(&legal));
            }
            game.play(mv.as_str()).unwrap();
        }
        assert!(game.outcome().is_some());
        while game.undo() {}
        assert_eq!(game.fen(), Game::new(variant, Settings::default()).fen());
    }
}

#[test]
fn the_finish_decides_when_a_race_is_won() {
    let level = "fen 5PPP/5PPP/4P1PP/8/8/pp1p4/ppp5/ppp5 w 30 moves e6-f6";
    let blocked = "fen 5PPp/5PPP/4P1PP/3P4/8/pp6/ppp5/pp6 w 30 moves e6-f6";
    let mut engine = Process::start();
    for (finish, position, result) in [
        ("last-reply", level, "none"),
        ("last-reply", &format!("{level} d3-c3"), "draw"),
        ("first", level, "p1win"),
        ("filled", level, "p1win"),
        ("last-reply", blocked, "none"),
        ("first", blocked, "none"),
        ("filled", blocked, "p1win"),
        ("first", "fen 5PPP/5PPP/4P1PP/8/8/pp1p4/ppp5/ppp5 b 30 moves d3-c3", "p2win"),
    ] {
        assert!(
            engine.sync(&format!("setoption name Finish value {finish}\nposition {position}")).is_empty()
        );
        assert_eq!(engine.query("result"), result, "{finish}: {position}");
    }
}
