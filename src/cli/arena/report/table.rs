//! The standings and the crosstable as cells of text, for every report that people read.

use ugolki_tools::arena::{Fitted, Standing};

use super::Report;

/// The column of names; all the others hold figures.
pub(super) const NAME: usize = 1;
/// A file has room for a wider crosstable than a screen.
pub(super) const MOST_CROSSED: usize = 100;
pub(super) const HEADS: [&str; 10] =
    ["#", "Engine", "Rating", "Games", "Won", "Drawn", "Lost", "Points", "S-B", "Forfeits"];

pub(super) fn cells(own: &Standing) -> [String; HEADS.len()] {
    [
        own.rank.to_string(),
        own.name.clone(),
        rating(own.fitted),
        own.games.to_string(),
        own.wins.to_string(),
        own.draws.to_string(),
        own.losses.to_string(),
        format!("{:.1}", own.points),
        format!("{:.2}", own.sonneborn_berger),
        own.forfeits.to_string(),
    ]
}

fn rating(fitted: Fitted) -> String {
    let margin = fitted.rating_margin.map_or("inf".into(), |margin| format!("{margin:.1}"));
    fitted.rating.map_or("-".into(), |rating| format!("{} ± {margin}", tenths(rating)))
}

/// Rounds to one decimal. Adding 0.0 turns -0.0 into 0.0.
pub(super) fn tenths(figure: f64) -> String {
    format!("{:.1}", (figure * 10.0).round() / 10.0 + 0.0)
}

impl Report<'_> {
    /// The opponents that the crosstable has columns for: all of them, or none if they are over `most`.
    pub(super) fn crossed(&self, most: usize) -> &[Standing] {
        if self.standings.len() <= most { &self.standings } else { &[] }
    }

    /// The heads, then a row for each engine with the points that it took from each of `crossed`.
    pub(super) fn rows(&self, crossed: &[Standing], name: fn(&str) -> String) -> Vec<Vec<String>> {
        let mut heads = HEADS.map(String::from).to_vec();
        heads.extend(crossed.iter().map(|other| format!("v {}", other.rank)));
        let mut rows = vec![heads];
        for own in &self.standings {
            let mut row = cells(own).to_vec();
            row[NAME] = name(&own.name);
            for other in crossed {
                row.push(match self.tally.score_against(own, other) {
                    Some((points, _)) => tenths(points),
                    None => "-".into(),
                });
            }
            rows.push(row);
        }
        rows
    }
}
