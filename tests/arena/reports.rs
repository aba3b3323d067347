//! Fitted ratings, and the files of `--report`.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde_json::{Value, json};

use crate::{DUEL, Hall};

/// Records of `(white, black, result, how often)`.
fn records(games: &[(&str, &str, &str, usize)]) -> String {
    let record = |&(white, black, result, times): &(&str, &str, &str, usize)| {
        format!("[Variant \"corners\"] [White \"{white}\"] [Black \"{black}\"] {result}\n").repeat(times)
    };
    games.iter().map(record).collect()
}

fn rate(games: &[(&str, &str, &str, usize)], flags: &str) -> Value {
    let hall = Hall::new();
    hall.write("games.pdn", records(games));
    hall.report(&format!("rate games.pdn {flags}"))
}

fn standing<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["standings"].as_array().unwrap().iter().find(|row| row["name"] == name).unwrap()
}

fn figure(report: &Value, name: &str, key: &str) -> Option<f64> {
    standing(report, name)[key].as_f64()
}

#[test]
fn a_gap_is_what_the_score_between_two_players_says() {
    let games = [("a", "b", "1-0", 19), ("a", "b", "0-1", 1), ("b", "c", "1-0", 150), ("b", "c", "0-1", 50)];
    let report = rate(&games, "");
    let [a, b, c] = ["a", "b", "c"].map(|name| figure(&report, name, "rating").unwrap());
    assert!((a - b - 400.0 * 19f64.log10()).abs() < 1e-6 && (b - c - 400.0 * 3f64.log10()).abs() < 1e-6);
    assert!((a + b + c).abs() < 1e-6);
    assert_eq!(json!([standing(&report, "a")["rank"], report["standings"][0]["name"]]), json!([1, "b"]));
    let anchored = rate(&games, "--anchor c=-100");
    assert_eq!(
        json!([figure(&anchored, "c", "rating"), figure(&anchored, "c", "rating_margin")]),
        json!([-100.0, 0.0])
    );
    assert!((figure(&anchored, "a", "rating").unwrap() - (a - c - 100.0)).abs() < 1e-6);
    let textbook = 1.96 * 400.0 / 10f64.ln() / (200.0f64 * 0.75 * 0.25).sqrt();
    assert!((figure(&anchored, "b", "rating_margin").unwrap() - textbook).abs() < 0.5, "{anchored}");
}

#[test]
fn several_anchors_keep_their_ratings_and_the_rest_are_fitted_to_them_all() {
    let games = [
        ("a", "low", "1-0", 90),
        ("a", "low", "0-1", 10),
        ("a", "high", "1-0", 10),
        ("a", "high", "0-1", 90),
    ];
    let apart = [("far", "b", "1-0", 5), ("far", "b", "0-1", 5), ("low", "high", "1-0", 50)];
    let report =
        rate(&[&games[..], &apart].concat(), "--anchor low=1000 --anchor high=1600 --anchor far=2500");
    for (name, wanted) in [("low", 1000.0), ("high", 1600.0), ("far", 2500.0), ("a", 1300.0), ("b", 2500.0)] {
        assert!((figure(&report, name, "rating").unwrap() - wanted).abs() < 1e-3, "{name}: {report}");
    }
    assert_eq!(figure(&report, "high", "rating_margin"), Some(0.0));
}

#[test]
fn an_engine_that_sweeps_one_anchor_and_is_swept_by_another_has_a_bounded_rating() {
    let report =
        rate(&[("a", "low", "1-0", 20), ("a", "high", "0-1", 20)], "--anchor low=0 --anchor high=1000");
    assert!((figure(&report, "a", "rating").unwrap() - 500.0).abs() < 1e-3, "{report}");
    assert!(figure(&report, "a", "rating_margin") > Some(100.0), "{report}");
}

#[test]
fn the_anchor_of_the_scale_plays_whole_games() {
    let report = Hall::new()
        .report("match --engine name=one --engine name=anchor arg=anchor --each cmd=UGOLKI depth=1");
    assert_eq!(json!([report["games"], standing(&report, "anchor")["forfeits"]]), json!([2, 0]));
}

#[test]
fn simulated_ratings_fall_within_their_margins_as_often_as_promised() {
    const PLAYERS: usize = 40;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let names: Vec<String> = (0..PLAYERS).map(|number| format!("p{number}")).collect();
    let truth: Vec<f64> = (0..PLAYERS).map(|number| 20.0 * (number as f64 - 19.5)).collect();
    let mut errors = Vec::new();
    for _ in 0..5 {
        let mut games = Vec::new();
        for own in 0..PLAYERS {
            // Each meets a few others, mostly stronger ones, in very unequal numbers of games.
            for other in
                [1, rng.random_range(2..12), rng.random_range(2..PLAYERS)].map(|step| (own + step) % PLAYERS)
            {
                let expected = 1.0 / (1.0 + 10f64.powf((truth[other] - truth[own]) / 400.0));
                let draws = 1.6 * expected * (1.0 - expected);
                for _ in 0..2 << rng.random_range(1..6) {
                    let luck = rng.random::<f64>() - (expected - draws / 2.0);
                    let result = if luck < 0.0 {
                        "1-0"
                    } else if luck < draws {
                        "1/2-1/2"
                    } else {
                        "0-1"
                    };
                    games.push((names[own].as_str(), names[other].as_str(), result, 1));
                }
            }
        }
        let report = rate(&games, "");
        let error = |(name, truth): (&String, &f64)| {
            (figure(&report, name, "rating").unwrap() - truth)
                / figure(&report, name, "rating_margin").unwrap()
        };
        errors.extend(names.iter().zip(&truth).map(error));
    }
    let within = |share: f64| errors.iter().filter(|error| error.abs() <= share).count();
    // Of 200, 190 are due within the margin, and 135 within half of it.
    assert!(within(1.0) >= 180 && (110..=160).contains(&within(0.5)), "{} and {}", within(1.0), within(0.5));
}

#[test]
fn a_clean_sweep_has_no_margin_and_strangers_have_no_rating() {
    let games =
        [("a", "b", "1-0", 3), ("b", "a", "1-0", 1), ("a", "zero", "1-0", 10), ("x", "y", "1/2-1/2", 1)];
    let report = rate(&games, "");
    let known = ["a", "b", "zero", "x"]
        .map(|name| ["rating", "rating_margin"].map(|key| figure(&report, name, key).is_some()));
    assert_eq!(known, [[true, true], [true, true], [true, false], [false, false]]);
    let gap = figure(&report, "a", "rating").unwrap() - figure(&report, "zero", "rating").unwrap();
    assert!((gap - 400.0 * 21f64.log10()).abs() < 1e-6, "one draw is added: {gap}");
    assert_eq!(figure(&rate(&games, "--anchor y=7"), "x", "rating"), Some(7.0));
}

#[test]
fn two_players_of_one_name_play_each_game_once() {
    for (name, white) in [("?", "White"), ("twin", "twin (White)")] {
        let report = rate(&[(name, name, "1-0", 3)], "");
        assert_eq!(
            json!([report["name"], report["games"], report["wins"], report["losses"]]),
            json!([white, 3, 3, 0])
        );
    }
}

#[test]
fn too_many_players_are_ranked_without_ratings() {
    let names: Vec<String> = (0..1001).map(|number| number.to_string()).collect();
    let games: Vec<_> = names.windows(2).map(|two| (two[0].as_str(), two[1].as_str(), "1-0", 1)).collect();
    let hall = Hall::new();
    hall.write("games.pdn", records(&games));
    hall.refuses("rate games.pdn --report all.html", 0, "more than 1000 players");
    assert!(hall.read("all.html").contains("left out for more than 100 engines"));
}

#[test]
fn names_stay_text_in_every_report() {
    let hall = Hall::new();
    let markup = "<script>a|b*</script>";
    let formula = "=1+2;@x,y";
    hall.write("games.pdn", records(&[(markup, formula, "1-0", 2), (formula, markup, "1-0", 1)]));
    let flags = "--report r.html --report r.md --report r.csv --sprt elo0=0 elo1=5";
    hall.report(&format!("rate games.pdn --anchor '{markup}=0' {flags}"));
    let page = hall.read("r.html");
    assert!(page.contains("<bdi>&lt;script&gt;a|b*&lt;/script&gt;</bdi>") && !page.contains("<script"));
    let markdown = hall.read("r.md");
    assert!(
        markdown.contains("| 1 | &lt;script&gt;a\\|b\\*&lt;/script&gt; | 0.0 ± 0.0 | 3 |")
            && !markdown.contains('<')
    );
    let sheet = hall.read("r.csv");
    assert!(
        sheet.starts_with("rank,name,rating,") && sheet.contains("\n2,\"'=1+2;'@x,y\",-120.4,"),
        "{sheet}"
    );
}

#[test]
fn a_report_shows_the_course_of_a_test() {
    let hall = Hall::new();
    let report =
        hall.report(&format!("{DUEL} --rounds 3 --sprt elo0=0 elo1=50 --report r.html --report r.md"));
    let page = hall.read("r.html");
    let points = page.split_once("points=\"").unwrap().1.split('"').next().unwrap();
    assert_eq!(points.split(' ').count(), 4);
    assert!(hall.read("r.md").ends_with(&format!("| 6 | {:.2} |\n", report["llr"].as_f64().unwrap())));
}

#[test]
fn a_report_that_cannot_be_made_is_refused_before_any_game() {
    let hall = Hall::new();
    for (flags, code, cause) in [
        ("--report r.pdf", 2, ".html, .md or .csv"),
        ("--report missing/r.md", 1, "no such folder"),
        ("--report ./games.csv", 2, "of its own"),
        ("--anchor nobody=0", 2, "no engine is named 'nobody'"),
        ("--anchor strong=1 --anchor strong=2", 2, "given twice"),
        ("--anchor strong", 2, "NAME=ELO"),
        ("--anchor strong=nan", 2, "NAME=ELO"),
    ] {
        hall.refuses(&format!("{DUEL} --out games.csv {flags}"), code, cause);
    }
    assert!(!hall.0.path().join("games.csv").exists());
}
