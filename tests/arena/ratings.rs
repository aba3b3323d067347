//! Elo, margins and SPRT.

use serde_json::json;

use crate::{DUEL, Hall, common};

/// Pairs, the test, then the LLR, Elo and margin that the method of Fishtest and fastchess gives.
const TABLE: &str = "
365,16618,36229,16974,390 ; elo0=0 elo1=2 ; 2.2504 ; 0.999 ; 0.923
127,4883,10712,5150,104 ; elo0=-1.75 elo1=0.25 ; 3.0102 ; 1.830 ; 1.699
223,9863,21279,10037,246 ; elo0=0.5 elo1=2.5 model=logistic ; -3.074 ; 0.918 ; 1.206
34,54,63,64,75 ; elo0=0 elo1=10 model=logistic ; 2.5511 ; 55.580 ; 27.653
34,54,63,64,75 ; elo0=0 elo1=10 model=normalized ; 2.4837 ; 55.580 ; 27.653
332,433,498,333,334 ; elo0=0 elo1=5 ; -1.8638 ; -8.643 ; 10.334
0,0,0,0,5550 ; elo0=0 elo1=5 ; 111.7976 ; null ; null
0,0,100,0,0 ; elo0=0 elo1=5 model=logistic ; -1.4416 ; 0 ; 0
";

#[test]
fn the_statistics_agree_with_fishtest() {
    for row in common::rows(TABLE) {
        let report = Hall::new().report(&format!("rate --pairs {} --sprt {}", row[0], row[1]));
        for (key, wanted) in ["llr", "elo", "margin"].into_iter().zip(&row[2..]) {
            match wanted.parse::<f64>() {
                Ok(wanted) => {
                    assert!((report[key].as_f64().unwrap() - wanted).abs() < 6e-4, "{row:?}: {report}")
                }
                Err(_) => assert!(report[key].is_null(), "{row:?}: {report}"),
            }
        }
    }
}

#[test]
fn a_single_pair_has_no_margin() {
    assert!(Hall::new().report("rate --pairs 0,0,1,0,0")["margin"].is_null());
}

#[test]
fn a_decided_test_stops_on_whole_pairs_and_stays_decided() {
    let hall = Hall::new();
    let test = format!("{DUEL} --sprt elo0=0 elo1=100 --concurrency 3 --out games.pdn");
    let report = hall.report(&test);
    assert_eq!(report["verdict"], "H1");
    let pairs: u64 = report["pairs"].as_array().unwrap().iter().map(|count| count.as_u64().unwrap()).sum();
    assert_eq!(report["games"], 2 * pairs);
    assert_eq!(hall.report("rate --sprt elo0=0 elo1=100 games.pdn"), report);
    assert_eq!(hall.json(&test), [report]);
}

#[test]
fn shards_give_the_games_and_the_rating_of_one_run() {
    let hall = Hall::new();
    let whole = hall.report(&format!("{DUEL} --rounds 7 --concurrency 2 --out whole.pdn"));
    for shard in 1..=3 {
        hall.report(&format!("{DUEL} --rounds 7 --shard {shard}/3 --out {shard}.pdn"));
    }
    assert_eq!(hall.games("1.pdn 2.pdn 3.pdn"), hall.games("whole.pdn"));
    assert_eq!(hall.report("rate 3.pdn 1.pdn 2.pdn"), whole);
    assert_eq!(hall.report("rate 2.pdn whole.pdn 2.pdn"), whole, "a game given twice counts once");
    let late = hall.json(&format!("{DUEL} --rounds 8 --first-round 3 --shard 2/3"));
    assert_eq!(late.iter().filter_map(|game| game["round"].as_u64()).collect::<Vec<_>>(), [5, 5, 8, 8]);
}

#[test]
fn equal_points_are_split_by_sonneborn_berger() {
    let hall = Hall::new();
    let games = [
        ("d", "c", "0-1"),
        ("b", "d", "1-0"),
        ("a", "b", "1-0"),
        ("a", "c", "1/2-1/2"),
        ("b", "c", "1-0"),
        ("a", "d", "1/2-1/2"),
    ];
    let record = |(white, black, result)| format!("[White \"{white}\"]\n[Black \"{black}\"]\n{result}\n");
    hall.write("games.pdn", games.map(record).concat());
    let report = hall.report("rate games.pdn");
    let standings = report["standings"].as_array().unwrap().iter();
    let rows: Vec<_> =
        standings.map(|row| json!([row["name"], row["points"], row["sonneborn_berger"]])).collect();
    assert_eq!(json!(rows), json!([["a", 2.0, 3.0], ["b", 2.0, 2.0], ["c", 1.5, 1.5], ["d", 0.5, 1.0]]));
}

#[test]
fn nonsense_is_refused_with_its_cause() {
    let hall = Hall::new();
    hall.write("empty.pdn", "");
    hall.write("bad.pdn", "1. c3-d3 1-0\n1. c3-h8 0-1\n");
    hall.refuses("rate", 2, "--pairs");
    hall.refuses("rate --pairs 1,2,3", 2, "five counts");
    hall.refuses("rate --pairs 1,2,3,4,5 --sprt elo0=5 elo1=0", 2, "less than");
    hall.refuses("rate --pairs 1,2,3,4,5 --sprt elo0=0 elo1=nan", 2, "elo1");
    hall.refuses("rate --pairs 1,2,3,4,5 --sprt elo0=0 elo1=5 alpha=0", 2, "alpha");
    hall.refuses("rate missing.pdn", 1, "missing.pdn");
    hall.refuses("rate empty.pdn", 1, "no finished game");
    hall.refuses("rate bad.pdn", 1, "line 2");
}

#[test]
fn a_clear_lead_in_fractions_of_points_is_a_win() {
    let hall = Hall::new();
    let game = |(result, mv)| format!("[White \"a\"] [Black \"b\"] [Result \"{result}\"] 1. {mv} *\n");
    hall.write("games", [("2.5-0.5", "c2-d2"), ("1.5-0.5", "c3-d3")].map(game).concat());
    let report = hall.report("rate games");
    assert_eq!([&report["wins"], &report["draws"]], [1, 1]);
}
