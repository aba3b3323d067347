use std::{fs, process::Command};

use crate::{
    common::{BINARY, Process, run},
    think,
};

const CLASSIC: &[u8] = include_bytes!("../../src/eval/race/nets/corners.net");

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
    silent.iter_mut().rev().take(16).for_each(|byte| *byte = 0);
    assert!(load(&mut engine, &silent).contains("checksum"));
    assert!(load(&mut engine, &CLASSIC[..5000]).contains("cut short"));
    assert!(load(&mut engine, b"hello").contains("not a net"));
    assert!(load(&mut engine, &[&CLASSIC[..8], &[9], &CLASSIC[9..]].concat()).contains("version 9"));
    assert_eq!(evaluation(&mut engine), built_in);

    let checksum = crc32fast::hash(&silent[16..]);
    silent[12..16].copy_from_slice(&checksum.to_le_bytes());
    assert_eq!(load(&mut engine, &silent), "");
    assert_ne!(evaluation(&mut engine), built_in);
    engine.send("setoption name EvalFile value <empty>");
    assert_eq!(evaluation(&mut engine), built_in);
}

#[test]
fn race_distance_alone_judges_what_the_net_has_not_seen() {
    let uses_net = |commands| {
        Process::start().sync(&format!("{commands}\neval")).iter().any(|line| line.starts_with("net"))
    };
    assert!(uses_net("position startpos"));
    assert!(!uses_net("position fen 6pp/8/8/8/8/8/8/PP6 w 1"));
    assert!(!uses_net("setoption name Home Deadline value 0"));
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
    assert_eq!(samples.len(), 8 + 2 * positions * (2 * bytes_of(0) + bytes_of(4) + 4));

    assert_eq!(run(&["samples", &input, "--out", &input]).status.code(), Some(2));
    assert_eq!(run(&["samples", "no such file", "--out", &input]).status.code(), Some(1));
    assert_eq!(fs::read_to_string(&input).unwrap(), games);

    fs::write(&input, games + "{\"variant\"").unwrap();
    let refusal = run(&["samples", &input, "--out", &output]);
    assert_eq!(refusal.status.code(), Some(1));
    assert!(String::from_utf8(refusal.stderr).unwrap().contains("line 3"));
}
