use std::{fs, process::Command};

use ugolki::{Game, Settings, Variant};

use crate::{
    common::{BINARY, Process, run},
    think,
};

const CLASSIC: &[u8] = include_bytes!("../../src/core/eval/race/nets/corners.net");
/// Where a net's file has the number of its policy's outputs, and where its weights begin.
const POLICY_OUTPUTS: usize = 80;
const WEIGHTS: usize = 82;

fn evaluation(engine: &mut Process) -> Vec<String> {
    engine.sync("position startpos moves c2-d2 f7-e7 a2:e2\neval")
}

#[test]
fn every_code_path_searches_the_same_nodes() {
    let nodes = ["portable", "avx2", "avx512"].map(|path| {
        let output =
            Command::new(BINARY).args(["bench", "--depth", "6"]).env("UGOLKI_CPU", path).output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert_eq!(text.contains("code path: portable"), path == "portable" || !has_avx2());
        text.lines().last().unwrap().split(' ').next().unwrap().parse::<u64>().unwrap()
    });
    assert_eq!(nodes, [nodes[0]; 3]);
}

fn has_avx2() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

#[test]
fn a_net_from_a_file_is_used_and_a_damaged_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let mut engine = Process::start();
    let load = |engine: &mut Process, bytes: &[u8]| {
        let path = folder.path().join("a net.net");
        fs::write(&path, bytes).unwrap();
        engine.sync(&format!("setoption name EvalFile value {}", path.display())).concat()
    };
    let built_in = evaluation(&mut engine);

    let mut silent = CLASSIC.to_vec();
    silent[WEIGHTS..].fill(0);
    assert!(load(&mut engine, &silent).contains("checksum"));
    assert!(load(&mut engine, &CLASSIC[..5000]).contains("cut short"));
    assert!(load(&mut engine, b"hello").contains("not a net"));
    assert!(load(&mut engine, &[&CLASSIC[..8], &[9], &CLASSIC[9..]].concat()).contains("version 9"));
    assert_eq!(evaluation(&mut engine), built_in);

    let checksum = crc32fast::hash(&silent[16..]);
    silent[12..16].copy_from_slice(&checksum.to_le_bytes());
    assert_eq!(load(&mut engine, &silent), "");
    assert_ne!(evaluation(&mut engine), built_in);
    let elsewhere = engine.ask("setoption name UCI_Variant value english\ngo depth 1", "bestmove");
    assert!(elsewhere[0].contains("EvalFile is a net of corners"), "{elsewhere:?}");
    engine.send("setoption name UCI_Variant value corners\nsetoption name EvalFile value <empty>");
    assert_eq!(evaluation(&mut engine), built_in);
}

#[test]
fn the_net_serves_every_house_rule_handicap_and_rout() {
    for commands in [
        "position startpos",
        "position fen 6pp/8/8/8/8/8/8/PP6 w 1",
        "position fen 5ppp/2PPPppp/2PPPppp/3PP3/8/8/8/P7 w 20",
        "setoption name Home Deadline value 0",
        "setoption name Home Deadline value 41",
        "setoption name Finish value filled",
    ] {
        let terms = Process::start().sync(&format!("{commands}\neval"));
        assert!(terms.iter().any(|line| line.starts_with("net")), "{commands}");
    }
}

#[test]
fn a_net_of_version_1_gives_the_scores_that_it_always_gave() {
    let mut engine = Process::start();
    engine.send(concat!(
        "setoption name EvalFile value ",
        env!("CARGO_MANIFEST_DIR"),
        "/tests/data/released/corners.net"
    ));
    assert_eq!(evaluation(&mut engine).pop().unwrap(), "Evaluation: -68 cp for White");
}

/// Gives the engine a net that has been changed, with its checksum put right.
fn load_changed(engine: &mut Process, mut net: Vec<u8>, at: usize, bytes: &[u8]) -> String {
    net[at..][..bytes.len()].copy_from_slice(bytes);
    let checksum = crc32fast::hash(&net[16..]);
    net[12..16].copy_from_slice(&checksum.to_le_bytes());
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, net).unwrap();
    engine.sync(&format!("setoption name EvalFile value {}", file.path().display())).concat()
}

fn chances(engine: &mut Process, position: &str) -> Vec<u32> {
    engine.send("setoption name UCI_ShowWDL value true");
    let (info, _) = think(engine, position, "depth 1");
    crate::field(&info, "wdl")[..3].iter().map(|share| share.parse().unwrap()).collect()
}

#[test]
fn a_net_of_version_2_gives_its_old_scores_with_the_built_in_chances() {
    let mut engine = Process::start();
    let complaints = engine.sync(concat!(
        "setoption name UCI_Variant value giveaway\nsetoption name EvalFile value ",
        env!("CARGO_MANIFEST_DIR"),
        "/tests/data/released/giveaway.net"
    ));
    assert_eq!(complaints, [""; 0]);
    assert_eq!(
        engine.sync("position startpos moves c3-b4\neval").pop().unwrap(),
        "Evaluation: -18 cp for White"
    );
    assert!(chances(&mut engine, "startpos").iter().all(|share| (1..999).contains(share)));
}

#[test]
fn chances_come_from_the_net_and_differ_by_colour() {
    let mut engine = Process::start();
    let built_in = chances(&mut engine, "startpos");
    let load = |engine: &mut Process, fields: [i16; 8]| {
        load_changed(engine, CLASSIC.to_vec(), 64, &fields.map(i16::to_le_bytes).concat())
    };
    assert_eq!(load(&mut engine, [1, 900, -900, 20, 900, -900, 20, 40]), "");
    assert_eq!(chances(&mut engine, "startpos"), [1, 1, 998]);
    assert_eq!(chances(&mut engine, "startpos moves c2-d2"), [998, 1, 1]);
    assert_eq!(load(&mut engine, [1, 0, 0, 0, 0, 0, 0, 0]), "");
    assert_eq!(chances(&mut engine, "startpos"), built_in);
    assert!(load(&mut engine, [1, -9, 0, 20, 0, 0, 20, 40]).contains("impossible"));
    assert!(load(&mut engine, [2, 0, 0, 0, 0, 0, 0, 0]).contains("2 sets of last layers"));
}

#[test]
fn chances_are_fitted_to_a_match_and_leave_the_weights_alone() {
    let folder = tempfile::tempdir().unwrap();
    let [games, old, new] =
        ["games", "old", "new"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let fit = || run(&["fit", &games, "--chances", "--start", &old, "--out", &new]).status.code();
    fs::write(&old, CLASSIC).unwrap();
    let mut game = Game::new(Variant::default(), Settings::default());
    let mut different = Vec::new();
    for first in game.legal_moves() {
        game.play(&first.to_string()).unwrap();
        let record = |reply| format!("1. {first} {{+0.10/5 0.1s}} {reply} {{-0.10/5 0.1s}} 0-1\n\n");
        different.extend(game.legal_moves().into_iter().map(record));
        game.undo();
    }
    fs::write(&games, different[..99].concat().repeat(2)).unwrap();
    assert_eq!(fit(), Some(1));
    let unscored = different.concat().replace("0.10/5", "");
    fs::write(&games, unscored.clone() + &different[..99].concat()).unwrap();
    assert_eq!(fit(), Some(1));
    fs::write(&games, unscored + &different[..100].concat()).unwrap();
    assert_eq!(fit(), Some(0));
    assert_eq!(fs::read(&new).unwrap()[WEIGHTS..], CLASSIC[WEIGHTS..]);
    let mut engine = Process::start();
    engine.send(format!("setoption name EvalFile value {new}"));
    assert!(chances(&mut engine, "startpos")[2] > 900);
}

#[test]
fn a_net_whose_inputs_are_another_boards_is_refused() {
    let old = include_bytes!("../data/released/corners.net");
    let answer = load_changed(&mut Process::start(), old.to_vec(), 16, b"russian");
    assert!(answer.contains("not those of russian"), "{answer}");
}

#[test]
fn a_policy_that_the_engine_cannot_run_is_refused() {
    let mut engine = Process::start();
    assert!(load_changed(&mut engine, CLASSIC.to_vec(), 16, b"russian").contains("it has a policy"));
    assert!(load_changed(&mut engine, CLASSIC.to_vec(), POLICY_OUTPUTS, &[64]).contains("has 64 outputs"));
}

#[test]
fn a_net_of_version_3_gives_its_old_scores_and_chances() {
    let mut engine = Process::start();
    engine.send(concat!(
        "setoption name UCI_Variant value giveaway\nsetoption name EvalFile value ",
        env!("CARGO_MANIFEST_DIR"),
        "/tests/data/released/giveaway-3.net"
    ));
    assert_eq!(
        engine.sync("position startpos moves c3-b4\neval").pop().unwrap(),
        "Evaluation: -20 cp for White"
    );
    assert_eq!(chances(&mut engine, "startpos moves c3-b4"), [496, 70, 434]);
}

#[test]
fn fitting_learns_from_games_old_and_new_and_a_wider_net_starts_where_the_old_one_was() {
    let folder = tempfile::tempdir().unwrap();
    let [games, samples, net] =
        ["games", "samples", "net"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let released = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/released");
    // With no net, so that the games stay the same when the built-in one is trained.
    fs::write(&games, run(&["selfplay", "--games", "60", "--nodes", "50", "--net", "none"]).stdout).unwrap();
    assert!(fs::read_to_string(&games).unwrap().contains("\"finish\":"));
    assert!(
        run(&["samples", &games, &format!("{released}/selfplay.txt"), "--out", &samples]).status.success()
    );
    let losses = |flags: &[&str]| {
        let report =
            String::from_utf8(run(&[&["fit", &samples, "--out", &net, "--force"], flags].concat()).stdout)
                .unwrap();
        let figure = |text: &str| text.split([',', '\n']).next().unwrap().parse::<f64>().unwrap();
        report.split("loss ").skip(1).map(figure).collect::<Vec<_>>()
    };
    let untrained = losses(&["--epochs", "0.001", "--width", "128", "--policy"]);
    let trained = losses(&["--epochs", "10", "--width", "128", "--policy", "--threads", "2"]);
    assert!(trained[0] < 0.8 * untrained[0], "the score: {trained:?}, {untrained:?}");
    assert!(trained[1] < 0.8 * untrained[1], "the policy: {trained:?}, {untrained:?}");

    assert_eq!(
        run(&["fit", &samples, "--out", &net, "--force", "--policy", "--variant", "halma"]).status.code(),
        Some(2)
    );

    let start = folder.path().join("start").to_str().unwrap().to_owned();
    fs::copy(&net, &start).unwrap();
    let weights = |keep| {
        losses(&["--epochs", "1", "--start", &start, "--keep", keep]);
        let bytes = fs::read(&net).unwrap();
        bytes[WEIGHTS..].as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect::<Vec<_>>()
    };
    let [fitted, mean, kept] = ["0", "0.5", "1"].map(weights);
    assert!(fs::read(&net).unwrap() == fs::read(&start).unwrap() && fitted != kept);
    assert!((0..mean.len()).all(|index| (fitted[index] + kept[index] - 2 * mean[index]).abs() <= 2));

    losses(&[
        "--epochs",
        "0",
        "--start",
        &format!("{released}/corners.net"),
        "--width",
        "384",
        "--dense",
        "32",
    ]);
    let mut engine = Process::start();
    assert!(engine.sync(&format!("setoption name EvalFile value {net}")).is_empty());
    assert_eq!(evaluation(&mut engine).pop().unwrap(), "Evaluation: -68 cp for White");

    assert_eq!(run(&["samples", &games, "--out", &net]).status.code(), Some(2));
    assert_eq!(run(&["fit", &samples, "--out", &games]).status.code(), Some(2));
    assert_eq!(run(&["fit", &games, "--out", &net, "--force"]).status.code(), Some(1));
}

#[test]
fn a_book_is_fixed_by_its_seed_and_keeps_to_its_band() {
    let book = |seed| {
        String::from_utf8(run(&["book", "--count", "5", "--nodes", "2000", "--seed", seed]).stdout).unwrap()
    };
    let openings = book("3");
    assert_eq!((openings.lines().count(), &openings), (5, &book("3")));
    assert_ne!(openings, book("4"));
    for moves in openings.lines() {
        let (info, _) = think(&mut Process::start(), &format!("startpos moves {moves}"), "nodes 2000");
        assert!((20..=120).contains(&crate::field(&info, "cp")[0].parse::<i32>().unwrap().abs()), "{info}");
    }
}

#[test]
fn the_running_sums_agree_with_a_fresh_evaluation() {
    let mut engine = Process::start();
    let position = "startpos moves c2-d2";
    let (info, _) = think(&mut engine, position, "depth 1 searchmoves f7-e7");
    let fresh = engine.sync(&format!("position {position} f7-e7\neval")).pop().unwrap();
    let for_white: i32 = fresh.split(' ').nth(1).unwrap().parse().unwrap();
    assert_eq!(crate::score(&info), format!("cp {}", -for_white));
}

#[test]
fn self_play_is_fixed_by_its_seed_and_becomes_samples() {
    let play = |seed| run(&["selfplay", "--games", "2", "--nodes", "100", "--seed", seed]).stdout;
    let games = play("5");
    assert_eq!(games, play("5"));
    assert_ne!(games, play("6"));

    let folder = tempfile::tempdir().unwrap();
    let [input, output] =
        ["games", "samples"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    fs::write(&input, &games).unwrap();
    assert!(run(&["samples", &input, "--out", &output]).status.success());
    let samples = fs::read(&output).unwrap();
    let bytes_of =
        |at: usize| (u32::from_le_bytes(samples[at..at + 4].try_into().unwrap()) as usize).div_ceil(8);
    let games = String::from_utf8(games).unwrap();
    let plies =
        |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["moves"].as_array().unwrap().len();
    let positions: usize = games.lines().map(plies).sum();
    assert_eq!(
        samples.len(),
        44 + 2 * positions * (2 * bytes_of(32) + bytes_of(36) + 4 + usize::from(samples[40]))
    );

    assert_eq!(run(&["samples", &input, "--out", &input]).status.code(), Some(2));
    assert_eq!(run(&["samples", "no such file", "--out", &input, "--force"]).status.code(), Some(1));
    let other = run(&["fit", &output, "--variant", "corners-diagonal", "--out", &input, "--force"]);
    assert!(
        String::from_utf8(other.stderr).unwrap().contains("samples of corners, and not of corners-diagonal")
    );
    assert_eq!(fs::read_to_string(&input).unwrap(), games);

    fs::write(&input, games + "{\"variant\"").unwrap();
    let refusal = run(&["samples", &input, "--out", &output, "--force"]);
    assert_eq!(refusal.status.code(), Some(1));
    assert!(String::from_utf8(refusal.stderr).unwrap().contains("line 3: this is not a whole game"));
    let refusal = run(&["samples", &input, "--variant", "english", "--out", &output, "--force"]);
    assert!(String::from_utf8(refusal.stderr).unwrap().contains("a game of corners, and not of english"));
}
