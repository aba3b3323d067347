use std::{fs, path::Path, process::Command};

use rand::{
    RngExt, SeedableRng,
    rngs::Xoshiro256PlusPlus,
    seq::{IndexedRandom, SliceRandom},
};
use ugolki::{Color, Engine, Game, Limits, Reason, Score, Settings};

use crate::{
    after,
    common::{self, BINARY, Process},
    draws::on_long_diagonal,
    game,
};

const DIAGONAL_AT_STAKE: &str = "W:Wg1,a1,Kh2:BKa5";

fn in_home(home: &Path) -> Command {
    let mut command = Command::new(BINARY);
    command.env("UGOLKI_HOME", home);
    command
}

fn engine_in(home: &Path, variant: &str) -> Process {
    let mut engine = Process::spawn(&mut in_home(home));
    engine.sync(&format!("setoption name UCI_Variant value {variant}"));
    engine
}

fn build_in(home: &Path, variant: &str) {
    assert!(in_home(home).args(["tables", "--variant", variant]).output().unwrap().status.success());
}

/// The score in the last line of a search, with a mate as a great one.
fn last_score(output: &str) -> i32 {
    let mut words = output.rsplit(" score ").next().unwrap().split(' ');
    let scale = if words.next() == Some("mate") { 10_000 } else { 1 };
    scale * words.next().unwrap().parse::<i32>().unwrap()
}

fn score_in(home: &Path, fen: &str) -> i32 {
    let mut engine = engine_in(home, "russian");
    last_score(&engine.ask(&format!("position fen {fen}\ngo depth 2"), "bestmove").join("\n"))
}

/// Lets the engine play both sides to the end. Returns the side that it first claimed a win for, and the winner.
fn play_out(engine: &mut Process, variant: &str, fen: &str, moves: &str, go: &str) -> [Option<Color>; 2] {
    let mut game = after(variant, fen, moves);
    let mut position = format!("position fen {fen} moves {moves}");
    let mut claims = Vec::new();
    while game.outcome().is_none() {
        let lines = engine.ask(&format!("{position}\n{go}"), "bestmove");
        let score = last_score(&lines.join("\n"));
        if score.abs() >= 3800 {
            claims.push(if score > 0 { game.turn() } else { !game.turn() });
        }
        let best = lines.last().unwrap().split(' ').nth(1).unwrap();
        game.play(best).unwrap();
        position = format!("{position} {best}");
    }
    [claims.first().copied(), game.outcome().unwrap().winner]
}

/// Four pieces with a count that may be running, and a few moves.
fn random_ending(variant: &str, random: &mut Xoshiro256PlusPlus) -> (String, String) {
    loop {
        let mut squares: Vec<u32> = (1..=32).collect();
        squares.shuffle(random);
        let mut piece = |place: usize| format!("{}{}", ["K", ""].choose(random).unwrap(), squares[place]);
        let fen = format!("W:W{},{},{}:BK{}", piece(0), piece(1), piece(2), squares[3]);
        let fen = format!("{fen}:H{}", random.random_range(0..if variant == "english" { 80 } else { 30 }));
        let Ok(mut game) = Game::from_fen(variant.parse().unwrap(), Settings::default(), &fen) else {
            continue;
        };
        let mut moves = Vec::new();
        for _ in 0..random.random_range(0..6) {
            if let Some(mv) = game.legal_moves().choose(random).filter(|_| game.outcome().is_none()) {
                game.play(mv.as_str()).unwrap();
                moves.push(mv.as_str().to_owned());
            }
        }
        if game.outcome().is_none() {
            return (fen, moves.join(" "));
        }
    }
}

/// Black tries every way of keeping to the long diagonal, and White's win stands after each.
fn assert_the_diagonal_is_lost(engine: &mut Process, moves: &str) {
    let lines =
        engine.ask(&format!("position fen {DIAGONAL_AT_STAKE} moves {moves}\ngo depth 2"), "bestmove");
    assert!(last_score(&lines.join("\n")) >= 3800, "{moves}");
    let moves = format!("{moves} {}", lines.last().unwrap().split(' ').nth(1).unwrap());
    let game = after("russian", DIAGONAL_AT_STAKE, &moves);
    assert!(game.outcome().is_none_or(|outcome| outcome.winner.is_some()), "{moves}");
    for reply in game.legal_moves() {
        if reply.as_str().contains('-') && on_long_diagonal(reply.path()[1].name()) {
            assert_the_diagonal_is_lost(engine, &format!("{moves} {}", reply.as_str()));
        }
    }
}

#[test]
fn every_win_that_the_tables_claim_is_won_within_the_counts() {
    let home = tempfile::tempdir().unwrap();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for variant in ["english", "russian"] {
        build_in(home.path(), variant);
        let mut engine = engine_in(home.path(), variant);
        let mut wins = 0;
        for _ in 0..150 {
            let (fen, moves) = random_ending(variant, &mut random);
            let [claimed, winner] = play_out(&mut engine, variant, &fen, &moves, "go depth 3");
            assert_eq!(claimed, winner, "{variant} {fen} {moves}");
            wins += u32::from(winner.is_some());
        }
        assert!(wins > 30, "{variant}: {wins}");
    }
    let mut engine = engine_in(home.path(), "russian");
    assert_eq!(
        play_out(&mut engine, "russian", DIAGONAL_AT_STAKE, "", "go depth 2"),
        [Some(Color::White); 2]
    );
    assert_the_diagonal_is_lost(&mut engine, "");
    // The last five moves run on through the crowning.
    assert_eq!(score_in(home.path(), "B:WKh2,b6:BKb8:H7"), 0);
}

#[test]
fn no_win_is_claimed_whose_only_way_leads_through_a_third_repetition() {
    let mut engine = crate::engine("english");
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut wins = 0;
    for _ in 0..100 {
        let mut squares: Vec<u32> = (1..=32).collect();
        squares.shuffle(&mut random);
        let count = random.random_range(30..70);
        let fen = format!("W:WK{},K{}:BK{}:H{count}", squares[0], squares[1], squares[2]);
        // Both sides play well for two moves, take the second back, and take the first back: the position
        // between the two has then come twice.
        let mut game = game("english", &fen);
        let mut there = Vec::new();
        while there.len() < 4 && game.outcome().is_none() {
            let best = engine.best(&format!("position fen {fen} moves {}\ngo depth 1", there.join(" ")));
            game.play(&best).unwrap();
            there.push(best);
        }
        if game.outcome().is_some() {
            continue;
        }
        let back = [2, 3, 0, 1].map(|place| there[place].rsplit('-').collect::<Vec<_>>().join("-"));
        if back.iter().all(|mv| game.play(mv).is_ok()) {
            let moves = format!("{} {}", there.join(" "), back.join(" "));
            let [claimed, winner] = play_out(&mut engine, "english", &fen, &moves, "go depth 1");
            assert_eq!(claimed, winner, "{fen} {moves}");
            wins += u32::from(winner.is_some());
        }
    }
    assert!(wins > 10, "{wins}");
}

/// A file of version 1 whose sampled entries are the release's. All the others claim a win at once.
fn write_released(home: &Path, variant: &str) {
    let rows = common::rows(include_str!("../data/released/tables.txt"));
    let mut entries = vec![2; 11_017_633];
    for sample in rows.iter().find(|row| row[0] == variant).unwrap()[1].split(' ') {
        let (offset, entry) = sample.split_once(':').unwrap();
        entries[offset.parse::<usize>().unwrap()] = entry.parse::<i8>().unwrap() as u8;
    }
    let checksum = crc32fast::hash(&[variant.as_bytes(), &entries].concat());
    entries.extend([b"UGOLKITB".as_slice(), &1u32.to_le_bytes(), &checksum.to_le_bytes()].concat());
    fs::create_dir_all(home.join("tables")).unwrap();
    fs::write(home.join(format!("tables/{variant}.bin")), entries).unwrap();
}

#[test]
fn a_file_of_version_one_gives_only_what_is_sound_until_it_is_built_again() {
    let home = tempfile::tempdir().unwrap();
    write_released(home.path(), "russian");
    write_released(home.path(), "english");
    assert_eq!(score_in(home.path(), "W:Wb4,h6:BKb8"), 0);
    assert!(score_in(home.path(), DIAGONAL_AT_STAKE) < 3800);
    assert!(score_in(home.path(), "W:WKa1,Kc1,Ke1:BKb8") >= 3800);

    let english = || {
        let commands = home.path().join("commands");
        let search = "ucinewgame\nposition fen W:WKa1,Kc1,e1:BKh8\ngo depth 1\nisready\n";
        let afresh = "setoption name Evaluation value Handmade\n";
        fs::write(&commands, format!("setoption name UCI_Variant value english\n{search}{afresh}{search}"))
            .unwrap();
        let output = in_home(home.path())
            .env_remove("RUST_LOG")
            .stdin(fs::File::open(commands).unwrap())
            .output()
            .unwrap();
        let notices =
            String::from_utf8_lossy(&output.stderr).matches("ugolki tables --variant english").count();
        (last_score(&String::from_utf8_lossy(&output.stdout)) >= 3800, notices)
    };
    assert_eq!(english(), (true, 1));
    build_in(home.path(), "english");
    assert_eq!(english(), (true, 0));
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
    let limits = Limits { mate: Some(4), ..Limits::default() };
    let analysis = Engine::new().think(&game("russian", "W:WKa1,Kb2:BKh8"), limits);
    assert!(matches!(analysis.lines[0].score, Score::Win(_)), "{analysis:?}");
}

#[test]
fn the_tables_are_built_once_and_used_unless_damaged() {
    let home = tempfile::tempdir().unwrap();
    let won = "W:WKa1,c1,g1:BKb8";
    let drawn = "W:Wb4,h6:BKb8";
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
        assert!(score.abs() < 30 && draws > 850, "{variant}: {score} {draws}");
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
