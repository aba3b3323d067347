//! The standings and the crosstable as cells of text, for every report that people read.

use ugolki_tools::arena::{Fitted, Standing};

use super::Results;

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

/// A small deficit does not read -0.0.
pub(super) fn tenths(figure: f64) -> String {
    format!("{:.1}", (figure * 10.0).round() / 10.0 + 0.0)
}

impl Results<'_> {
    /// The opponents that the crosstable has columns for: all of them, or none if they are over `most`.
    pub(super) fn crossed(&self, most: usize) -> &[Standing] {
        if self.standings.len() <= most { &self.standings } else { &[] }
    }

    /// The heads, then a row for each engine with the points that it took from each of `crossed`.
    pub(super) fn rows(&self, crossed: &[Standing], name: fn(&str) -> String) -> Vec<Vec<String>> {
        let heads = HEADS
            .map(String::from)
            .into_iter()
            .chain(crossed.iter().map(|other| format!("v {}", other.rank)));
        let row = |own: &Standing| {
            let mut cells = cells(own);
            cells[NAME] = name(&own.name);
            let against =
                |other| self.tally.score_against(own, other).map_or("-".into(), |(points, _)| tenths(points));
            cells.into_iter().chain(crossed.iter().map(against)).collect()
        };
        std::iter::once(heads.collect()).chain(self.standings.iter().map(row)).collect()
    }
}
