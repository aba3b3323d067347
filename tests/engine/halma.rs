//! Halma and Chinese checkers.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use ugolki::{Color, Engine, Game, Limits, Reason, Score, Settings};

use crate::common::{Process, rows};

const VARIANTS: [&str; 3] = ["halma", "chinese-checkers", "chinese-checkers-15"];

fn start(variant: &str) -> Game {
    Game::new(variant.parse().unwrap(), Settings::default())
}

fn star(fen: &str) -> Game {
    Game::from_fen("chinese-checkers".parse().unwrap(), Settings::default(), fen).unwrap()
}

#[test]
fn move_counts_match_the_table() {
    let mut engine = Process::start();
    for row in rows(include_str!("../data/halma-perft.txt")) {
        engine.send(format!("setoption name UCI_Variant value {}\nposition {}", row[0], row[1]));
        for (count, depth) in row[2].split(' ').zip(1..) {
            let lines = engine.ask(&format!("go perft {depth}"), "Nodes");
            assert_eq!(lines.last().unwrap(), &format!("Nodes searched: {count}"), "{row:?}");
        }
    }
}

#[test]
fn the_starting_positions_are_written_last_row_first() {
    let halma = "11ppppp/11ppppp/12pppp/13ppp/14pp/16/16/16/16/16/16/PP14/PPP13/PPPP12/PPPPP11/PPPPP11 w 1";
    assert_eq!(start("halma").fen(), halma);
    assert_eq!(
        start("chinese-checkers-15").fen(),
        "p/pp/ppp/pppp/4ppppp4/12/11/10/9/10/11/12/4PPPPP4/PPPP/PPP/PP/P w 1"
    );
}

#[test]
fn the_far_files_can_be_typed_in_cyrillic() {
    let mut game = start("halma");
    game.play("e1-f1").unwrap();
    assert_eq!(game.parse_move("р12-о11").unwrap().as_str(), "p12-o11");
    assert_eq!(game.parse_move("М16:К14").unwrap().as_str(), "m16:k14");
}

#[test]
fn a_man_left_at_home_blocks_nothing_and_there_is_no_last_reply() {
    let mut game = star("p/PP/PPP/PPP1/8P4/12/11/10/P3p4/10/11/12/13/4/3/2/1 w 30");
    assert_eq!(game.outcome(), None);
    game.play("m9-n4").unwrap();
    assert_eq!(
        game.outcome().map(|end| (end.winner, end.reason)),
        Some((Some(Color::White), Reason::Finish))
    );
}

#[test]
fn filling_ones_own_home_round_an_intruder_loses() {
    let mut game = star("1/2/3/4/13/12/11/10/9/10/11/12/4P8/1PPp/PPP/PP/P w 9");
    game.play("e5-d1").unwrap();
    assert_eq!(game.outcome().unwrap().winner, Some(Color::Black));
}

#[test]
fn there_is_no_home_rule_and_men_are_counted_after_move_200() {
    let fen = |number| format!("1/2/3/P3/13/12/11/10/4p4/10/11/12/13/4/3/2/P w {number}");
    assert_eq!(star(&fen(200)).outcome(), None);
    let end = star(&fen(201)).outcome().unwrap();
    assert_eq!((end.winner, end.reason), (Some(Color::White), Reason::MoveLimit));
}

#[test]
fn random_games_survive_being_written_and_read() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(7);
    for mut game in VARIANTS.map(start) {
        for _ in 0..150 {
            let copy = Game::from_fen(game.variant(), Settings::default(), &game.fen()).unwrap();
            let moves = game.legal_moves();
            let mv = moves.choose(&mut rng).unwrap();
            let ends = [mv.path()[0].name(), mv.path().last().unwrap().name()].concat();
            assert_eq!(copy.parse_move(&ends).as_ref(), Ok(mv));
            game.play(mv.as_str()).unwrap();
        }
    }
}

#[test]
fn the_engine_fills_its_target_against_a_player_who_leaves_a_man_at_home() {
    for (variant, seat) in VARIANTS.into_iter().zip(["p16", "q1", "p1"]) {
        let mut game = start(variant);
        let mut engine = Engine::new();
        while game.outcome().is_none() {
            let mut limits = Limits::nodes(2000);
            if game.turn() == Color::Black {
                let others = game.legal_moves().into_iter().filter(|mv| mv.path()[0].name() != seat);
                limits.search_moves = others.map(|mv| mv.to_string()).collect();
                limits.depth = Some(1);
            }
            let mv = engine.think(&game, limits).best_move().unwrap().to_string();
            game.play(&mv).unwrap();
        }
        let end = game.outcome().unwrap();
        assert_eq!((end.winner, end.reason), (Some(Color::White), Reason::Finish), "{game:?}");
    }
}

/// The seeded openings of matches depend on this order.
#[test]
fn legal_moves_are_listed_row_by_row() {
    let first_moves = |variant| {
        start(variant).legal_moves().iter().take(6).map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(first_moves("halma"), "c1:e3 d1:f1 d1:f3 e1-f1 e1-f2 e1:e3");
    assert_eq!(first_moves("chinese-checkers"), "c1:e5 c1:e7 c2:e6 c2:e8 c3:e7 c3:e9");
}

#[test]
fn a_win_is_not_claimed_while_a_backward_move_stops_it() {
    // From k4, White threatens k4:m6:o2. A man on l6 can step back to m6.
    let score = |row_l| {
        let game = star(&format!("p/PP/P1P/PPPP/13/{row_l}/11/2P7/9/10/11/12/pp11/4/3/2/1 w 30"));
        let mut limits = Limits::depth(5);
        limits.search_moves = vec!["j3-k4".into()];
        Engine::new().think(&game, limits).lines[0].score
    };
    assert_eq!(score("4P6p"), Score::Win(2));
    assert_ne!(score("4Pp6"), Score::Win(2));
}

#[test]
fn haste_shortens_the_games_of_chinese_checkers() {
    let plies = |haste| {
        let mut engine = Engine::new();
        engine.set_option("Haste", haste).unwrap();
        let length = |first: &ugolki::Move| {
            let mut game = start("chinese-checkers");
            game.play(first.as_str()).unwrap();
            while let Some(mv) = engine.think(&game, Limits::nodes(1000)).best_move() {
                game.play(mv.as_str()).unwrap();
            }
            assert_eq!(game.outcome().unwrap().reason, Reason::Finish);
            game.history().len()
        };
        start("chinese-checkers").legal_moves().iter().take(6).map(length).sum::<usize>()
    };
    let hasty = plies("true");
    let patient = plies("false");
    assert!(hasty < patient * 19 / 20, "{hasty} plies against {patient}");
}

#[test]
fn analysis_has_no_haste() {
    let line_at_depth_4 = |haste, go| {
        let setup =
            format!("setoption name UCI_Variant value chinese-checkers\nsetoption name Haste value {haste}");
        let line = Process::start().ask(&format!("{setup}\ngo {go}"), "info depth 4").pop().unwrap();
        line.split(" nps ").next().unwrap().to_owned()
    };
    assert_eq!(line_at_depth_4(true, "infinite"), line_at_depth_4(false, "depth 5"));
    assert_ne!(line_at_depth_4(true, "depth 5"), line_at_depth_4(false, "depth 5"));
}

#[test]
fn a_standstill_that_the_mover_can_end_leaves_no_mark_on_its_score() {
    let score = |rounds| {
        let mut game = start("chinese-checkers");
        for mv in ["d1-e5", "n1-m5", "e5-d1", "m5-n1"].repeat(rounds) {
            game.play(mv).unwrap();
        }
        match Engine::new().think(&game, Limits::depth(12)).lines[0].score {
            Score::Cp(cp) => cp,
            proven => panic!("{proven:?}"),
        }
    };
    let fresh = score(0);
    let after_waiting = score(4);
    assert!((after_waiting - fresh).abs() < 50, "{after_waiting} against {fresh}");
}

#[test]
fn the_engine_finishes_against_a_player_who_stops_halfway() {
    for (variant, stop) in VARIANTS.into_iter().zip([40, 20, 30]) {
        let mut game = start(variant);
        let mut engine = Engine::new();
        while game.outcome().is_none() {
            let mv = if game.turn() == Color::White || game.move_number() < stop {
                engine.think(&game, Limits::nodes(2000)).best_move().unwrap().clone()
            } else {
                let last = game.history().into_iter().nth_back(1).unwrap();
                let back = [last.path().last().unwrap().name(), last.path()[0].name()].concat();
                game.parse_move(&back).unwrap_or_else(|_| game.legal_moves().remove(0))
            };
            game.play(mv.as_str()).unwrap();
        }
        let end = game.outcome().unwrap();
        assert_eq!((end.winner, end.reason), (Some(Color::White), Reason::Finish), "{game:?}");
    }
}
