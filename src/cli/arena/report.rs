//! The last word on a match: a crosstable and a rating for people, or one line of JSON.

use serde_json::{Value, json};

use crate::{
    arena::{Pairs, Rating, Sprt, Standing, Tally, Verdict},
    rules::excerpt,
};

/// A wider crosstable would not fit on a screen.
const MOST_CROSSED: usize = 20;

pub(super) fn of_pairs(pairs: Pairs, sprt: Option<Sprt>, as_json: bool) -> String {
    if as_json {
        let mut line = pairs_json(pairs, pairs.rating(), sprt);
        line["games"] = json!(2 * pairs.total());
        return line.to_string();
    }
    pairs_text(pairs, pairs.rating(), sprt)
}

/// All but the standings is from the side of the first engine.
pub(super) fn of_tally(tally: &Tally, sprt: Option<Sprt>, as_json: bool) -> String {
    let Some(Standing { name, games, wins, draws, losses, rating, pairs, .. }) = tally.first() else {
        return String::new();
    };
    if as_json {
        let mut line = pairs_json(pairs, rating, sprt);
        let counts = [("games", games), ("wins", wins), ("draws", draws), ("losses", losses)];
        for (key, count) in
            counts.into_iter().chain([("total_games", tally.games()), ("total_plies", tally.plies())])
        {
            line[key] = json!(count);
        }
        line["name"] = json!(name);
        line["standings"] = json!(tally.standings());
        return line.to_string();
    }
    let record = format!("{}: +{wins} ={draws} -{losses} in {games} games", excerpt(&name));
    format!("{}\n{record}\n{}", crosstable(tally), pairs_text(pairs, rating, sprt))
}

fn pairs_json(pairs: Pairs, rating: Rating, sprt: Option<Sprt>) -> Value {
    let mut line = json!({ "pairs": pairs, "elo": rating.elo, "margin": rating.margin });
    if let Some(sprt) = sprt {
        line["llr"] = json!(sprt.llr(pairs));
        line["bounds"] = json!(sprt.bounds());
        line["verdict"] = json!(sprt.verdict(pairs));
    }
    line
}

fn pairs_text(pairs: Pairs, rating: Rating, sprt: Option<Sprt>) -> String {
    let text = format!("Pairs: {}\nElo: {}", pairs.0.map(|count| count.to_string()).join(","), elo(rating));
    let Some(sprt) = sprt else { return text };
    let verdict = match sprt.verdict(pairs) {
        Some(Verdict::H0) => format!("H0 accepted: {} Elo rather than {}", sprt.elo0, sprt.elo1),
        Some(Verdict::H1) => format!("H1 accepted: {} Elo rather than {}", sprt.elo1, sprt.elo0),
        None => "undecided".into(),
    };
    format!("{text}\nLLR: {}, {verdict}", llr(&sprt, pairs))
}

pub(super) fn elo(rating: Rating) -> String {
    match (rating.elo, rating.margin) {
        (Some(elo), Some(margin)) => format!("{elo:+.1} ± {margin:.1}"),
        (Some(elo), None) => format!("{elo:+.1} ± inf"),
        (None, _) => "unbounded".into(),
    }
}

pub(super) fn llr(sprt: &Sprt, pairs: Pairs) -> String {
    let [lower, upper] = sprt.bounds();
    format!("{:.2} ({lower:.2}, {upper:.2})", sprt.llr(pairs))
}

fn crosstable(tally: &Tally) -> String {
    let standings = tally.standings();
    let crossed = if standings.len() <= MOST_CROSSED { &standings[..] } else { &[] };
    let heads = ["#", "Engine", "Games", "Points", "S-B", "Forfeits", "Elo"].map(String::from);
    let head = heads.into_iter().chain((1..=crossed.len()).map(|rank| format!("v {rank}"))).collect();
    let row = |(own, rank): (&Standing, usize)| {
        let cells = [
            rank.to_string(),
            excerpt(&own.name),
            own.games.to_string(),
            format!("{:.1}", own.points),
            format!("{:.2}", own.sonneborn_berger),
            own.forfeits.to_string(),
            elo(own.rating),
        ];
        let against =
            |other| tally.points_against(own, other).map_or("-".into(), |points| format!("{points:.1}"));
        cells.into_iter().chain(crossed.iter().map(against)).collect()
    };
    aligned(&std::iter::once(head).chain(standings.iter().zip(1..).map(row)).collect::<Vec<_>>())
}

/// The second column, of names, is set to the left, and the figures to the right.
fn aligned(rows: &[Vec<String>]) -> String {
    let widest = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(widest).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| match column {
            1 => format!("{cell:<width$}"),
            _ => format!("{cell:>width$}"),
        });
        cells.collect::<Vec<_>>().join("  ") + "\n"
    };
    rows.iter().map(line).collect()
}
