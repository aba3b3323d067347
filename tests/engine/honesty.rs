//! A line's score is true of its own first move.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use ugolki::{Color, Engine, Game, Limits, Score, Settings};

use crate::{
    common::{Process, rows},
    ends, field, is_legal, score, think,
};

/// The longest mate that is checked, in plies. Every move and reply is tried, so more would be slow.
const LONGEST_CHECK: u32 = 4;

/// Whether `winner` can force a win within `plies`, by the rules alone.
fn wins_within(game: &mut Game, winner: Color, plies: u32) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.winner == Some(winner);
    }
    let chooses = game.turn() == winner;
    let decides = |mv: &ugolki::Move| {
        game_after(&mut game.clone(), mv.as_str(), |game| wins_within(game, winner, plies - 1)) == chooses
    };
    plies > 0 && game.legal_moves().iter().any(decides) == chooses
}

fn game_after<T>(game: &mut Game, mv: &str, look: impl FnOnce(&mut Game) -> T) -> T {
    game.play(mv).unwrap();
    let seen = look(game);
    game.undo();
    seen
}

/// Checks every mate of every depth and line, and counts them.
fn check_mates(engine: &mut Engine, game: &Game, limits: Limits, longest: u32) -> usize {
    let mut claims = Vec::new();
    for line in engine.start(game, limits).flat_map(|analysis| analysis.lines) {
        let (winner, plies) = match line.score {
            Score::Win(moves) => (game.turn(), 2 * moves - 1),
            Score::Loss(moves) => (!game.turn(), 2 * moves),
            Score::Cp(_) => continue,
        };
        let claim = (line.moves[0].to_string(), winner, plies);
        if plies <= longest && !claims.contains(&claim) {
            claims.push(claim);
        }
    }
    for (mv, winner, plies) in &claims {
        let is_true = game_after(&mut game.clone(), mv, |game| wins_within(game, *winner, *plies));
        assert!(is_true, "{mv} is no win for {winner} in {plies} plies: {game:?} {:?}", game.settings());
    }
    claims.len()
}

#[test]
fn a_lines_mate_is_true_of_its_move_in_every_family() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(12);
    for (variant, finish, games, longest) in [
        ("corners", "last-reply", 4, LONGEST_CHECK - 1),
        ("corners", "filled", 2, LONGEST_CHECK - 1),
        ("corners-diagonal", "first", 2, LONGEST_CHECK - 1),
        ("corners-3x4-diagonal", "last-reply", 2, LONGEST_CHECK - 1),
        ("chinese-checkers", "last-reply", 2, LONGEST_CHECK - 2),
        ("russian", "last-reply", 8, LONGEST_CHECK + 1),
        ("giveaway", "last-reply", 4, LONGEST_CHECK + 1),
    ] {
        let mut settings = Settings::default();
        let mut engine = Engine::new();
        let mut checked = 0;
        settings.finish = finish.parse().unwrap();
        engine.set_option("Endgame Tables", "false").unwrap();
        for _ in 0..games {
            let mut game = Game::new(variant.parse().unwrap(), settings);
            engine.set_option("MultiPV", "1").unwrap();
            while game.outcome().is_none() {
                let best = engine.think(&game, Limits::nodes(300)).best_move().cloned();
                let mv =
                    if rng.random_bool(0.1) { game.legal_moves().choose(&mut rng).cloned() } else { best };
                game.play(mv.unwrap().as_str()).unwrap();
            }
            for _ in 0..6 {
                game.undo();
                for (analyses, lines) in [("true", "3"), ("false", "1"), ("false", "2")] {
                    engine.set_option("UCI_AnalyseMode", analyses).unwrap();
                    engine.set_option("MultiPV", lines).unwrap();
                    let limits = Limits::nodes(1 << rng.random_range(2..13));
                    checked += check_mates(&mut engine, &game, limits, longest);
                }
            }
        }
        assert!(checked >= 5, "only {checked} mates were claimed in {variant}");
    }
}

#[test]
fn wins_that_turn_back_or_wait_for_the_deadline_are_found() {
    let mut engine = Process::start();
    for row in rows(include_str!("../data/corners-hard-wins.txt")) {
        for limits in [&format!("mate {}", row[1]), "nodes 1500000"] {
            engine.send("ucinewgame");
            let (info, best) = think(&mut engine, &format!("fen {}", row[0]), limits);
            assert_eq!(score(&info), format!("mate {}", row[1]), "{row:?} at {limits}");
            assert!(row[2].split(' ').any(|right| ends(right) == ends(&best)), "{best} in {row:?}");
        }
    }
}

#[test]
fn analysis_gives_the_longest_defence_and_each_move_its_own_score() {
    let mut engine = Process::start();
    engine.send("setoption name UCI_AnalyseMode value true");
    let position = "fen 5PPP/5PPP/4PpPP/8/8/pp6/ppp5/ppp5 b 38";
    let (info, best) = think(&mut engine, position, "depth 10");
    assert_eq!(score(&info), "mate -3");
    assert!(!best.starts_with("f6"), "{best}");
    assert_eq!(score(&think(&mut engine, position, "depth 10 searchmoves f6:d6").0), "mate -1");
}

#[test]
fn a_weak_level_claims_no_proven_loss() {
    let mut engine = Process::start();
    engine.send("setoption name UCI_Variant value russian\nsetoption name Level value Novice");
    for seed in 1..=20 {
        let go = format!("setoption name Seed value {seed}\nposition fen B:WK1:B6,18\ngo nodes 1500");
        let lines = engine.ask(&go, "bestmove");
        assert!(lines.iter().all(|line| !line.contains("mate -")), "{lines:?}");
    }
}

#[test]
fn every_limit_cuts_even_the_first_depth_short() {
    for row in rows(include_str!("../data/draughts-crowded.txt")) {
        let mut engine = Process::start();
        engine.send(format!("setoption name UCI_Variant value {}", row[0]));
        for limits in ["movetime 1", "infinite\nstop", "wtime 20 btime 20", "nodes 1"] {
            let (_, best) = think(&mut engine, &format!("fen {}", row[1]), limits);
            assert!(is_legal(&mut engine, &best), "{best} at {limits}");
        }
        assert_eq!(field(&think(&mut engine, &format!("fen {}", row[1]), "nodes 50").0, "nodes")[0], "50");
    }
}

#[test]
fn waiting_is_worth_what_the_move_limit_would_make_of_it() {
    let mut engine = Process::start();
    // Past the deadline, with nobody at home. White has one man in its target, and Black one or none.
    for (fen, count) in [("7P/8/8/4p3/8/8/8/p2P4", "cp 0"), ("7P/8/8/4p3/8/3p4/8/3P4", "cp 300")] {
        let mut after_waiting = |rounds| {
            let moves = "h8-g8 e5-e6 g8-h8 e6-e5 ".repeat(rounds);
            let position = format!("fen {fen} w 50 moves {moves}");
            score(&think(&mut engine, &position, "depth 1 searchmoves h8-g8").0)
        };
        assert_ne!(after_waiting(1), count);
        assert_eq!(after_waiting(3), count);
    }
}

#[test]
fn with_no_deadline_a_man_at_home_holds_the_draw() {
    let mut engine = Process::start();
    engine.send("setoption name Home Deadline value 0");
    let (info, _) = think(&mut engine, "fen 5PPP/5PPP/6PP/8/p7/ppp5/ppp5/Ppp5 b 60", "depth 16");
    assert!(field(&info, "cp")[0].parse::<i32>().unwrap().abs() <= 30, "{info}");
}

#[test]
fn a_forced_draw_shows_as_one() {
    let mut engine = Process::start();
    engine.send("setoption name UCI_ShowWDL value true");
    for limits in ["depth 1", "depth 8"] {
        let (info, _) = think(&mut engine, "fen 5PPP/5PPP/4P1PP/8/8/pp1p4/ppp5/ppp5 w 45", limits);
        assert_eq!(field(&info, "wdl")[..3], ["0", "1000", "0"], "{info}");
    }
}

#[test]
fn the_last_moves_before_the_limit_are_all_searched() {
    let fen = "6PP/5P1P/3P1PP1/5PP1/1pp5/1pp1p3/p1p5/pp6 b 99";
    let mut engine = Process::start();
    engine.send("setoption name UCI_ShowWDL value true");
    let (info, best) = think(&mut engine, &format!("fen {fen}"), "depth 8");
    let mut game = Game::from_fen(Default::default(), Settings::default(), fen).unwrap();
    game.play(&best).unwrap();
    assert!(!wins_within(&mut game, Color::White, 2), "{info}");
    assert_eq!(field(&info, "wdl")[..3], ["0", "1000", "0"], "{info}");
}

#[test]
fn an_estimate_is_never_certain() {
    let mut engine = Process::start();
    engine.send("setoption name UCI_ShowWDL value true");
    for (fen, limits) in [
        ("5ppp/5ppp/4Pppp/4PPPP/5PPP/6P1/8/8 w 20", "depth 2"),
        ("6PP/5P1P/3P1PP1/5PP1/1pp5/1pp1p3/p1p5/pp6 b 96", "depth 12"),
    ] {
        let (info, _) = think(&mut engine, &format!("fen {fen}"), limits);
        assert!(info.contains("score mate") || !field(&info, "wdl")[..3].contains(&"1000"), "{info}");
    }
}

#[test]
fn every_line_is_whole_wherever_the_search_is_broken_off() {
    let mut engine = Process::start();
    let mut mates = 0;
    engine.send("setoption name MultiPV value 2");
    for fen in [
        "5PPP/5PP1/4P1PP/8/1p6/pp1P4/ppp5/ppp5 b 35",
        "5PPP/5PP1/4P1PP/8/1p1P4/1pp5/ppp5/ppp5 b 36",
        "6P1/5pp1/4Pp2/2pPPp2/3Ppp2/1P1p1P2/2pPP3/8 b 18",
    ] {
        for (nodes, lines) in (1..=20).flat_map(|step| [(2000 * step, 1), (1700 * step, 2)]) {
            let go = format!(
                "ucinewgame\nsetoption name MultiPV value {lines}\nposition fen {fen}\ngo nodes {nodes}"
            );
            for info in engine.ask(&go, "bestmove").iter().filter(|line| line.starts_with("info")) {
                let mut game = Game::from_fen(Default::default(), Settings::default(), fen).unwrap();
                for mv in field(info, "pv").iter() {
                    game.play(mv).unwrap();
                }
                assert!(field(info, "depth")[0] == "1" || game.history().len() > 1, "{info}");
                assert!(!info.contains("cp 20000") && !info.contains("cp -20000"), "{info}");
                if let Some(moves) = field(info, "mate").first() {
                    let winner = if moves.starts_with('-') { Color::White } else { Color::Black };
                    assert_eq!(game.outcome().and_then(|end| end.winner), Some(winner), "{info}");
                    mates += 1;
                }
            }
        }
    }
    assert!(mates > 0);
}
