//! The report as one line of JSON.

use serde_json::{Value, json};
use ugolki_tools::arena::{Pairs, Performance, Sprt, Standing, Tally};

pub(super) fn of_pairs(pairs: Pairs, sprt: Option<Sprt>) -> String {
    let mut line = statistics(pairs, pairs.performance(), sprt);
    line["games"] = json!(2 * pairs.total());
    line.to_string()
}

/// All but the standings is from the side of the first engine.
pub(super) fn of_tally(
    tally: &Tally,
    first: &Standing,
    standings: &[Standing],
    sprt: Option<Sprt>,
) -> String {
    let mut line = statistics(first.pairs, first.performance, sprt);
    for (key, count) in [
        ("games", first.games),
        ("wins", first.wins),
        ("draws", first.draws),
        ("losses", first.losses),
        ("total_games", tally.games()),
        ("repeated_games", tally.repeated_games()),
        ("total_plies", tally.plies()),
    ] {
        line[key] = json!(count);
    }
    line["name"] = json!(first.name);
    line["standings"] = json!(standings);
    line.to_string()
}

fn statistics(pairs: Pairs, performance: Performance, sprt: Option<Sprt>) -> Value {
    let mut line = json!({ "pairs": pairs, "elo": performance.elo, "margin": performance.margin });
    if let Some(sprt) = sprt {
        line["llr"] = json!(sprt.llr(pairs));
        line["model"] = json!(sprt.model());
        line["bounds"] = json!(sprt.bounds());
        line["verdict"] = json!(sprt.verdict(pairs));
    }
    line
}
