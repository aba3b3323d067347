//! The standings and the crosstable as CSV.

use ugolki_core::record::one_line;

use super::{
    Report,
    table::{MOST_CROSSED, tenths},
};

/// The columns have the names of the fields in the JSON report.
const HEADS: [&str; 11] = [
    "rank",
    "name",
    "rating",
    "rating_margin",
    "games",
    "wins",
    "draws",
    "losses",
    "points",
    "sonneborn_berger",
    "forfeits",
];

pub(super) fn sheet(report: &Report) -> anyhow::Result<String> {
    let mut sheet = csv::Writer::from_writer(Vec::new());
    let crossed = report.crossed(MOST_CROSSED);
    let opponents = crossed.iter().map(|other| format!("v {}", other.rank));
    sheet.write_record(HEADS.map(String::from).into_iter().chain(opponents))?;
    let figure = |figure: Option<f64>| figure.map(tenths).unwrap_or_default();
    for own in &report.standings {
        let cells: [String; HEADS.len()] = [
            own.rank.to_string(),
            as_text(&own.name),
            figure(own.fitted.rating),
            figure(own.fitted.rating_margin),
            own.games.to_string(),
            own.wins.to_string(),
            own.draws.to_string(),
            own.losses.to_string(),
            own.points.to_string(),
            own.sonneborn_berger.to_string(),
            own.forfeits.to_string(),
        ];
        let against = |other| figure(report.tally.score_against(own, other).map(|(points, _)| points));
        sheet.write_record(cells.into_iter().chain(crossed.iter().map(against)))?;
    }
    Ok(String::from_utf8(sheet.into_inner()?)?)
}

/// A spreadsheet would run a cell that begins as a formula does. Where its separator is the semicolon, a
/// cell begins after each of those too.
fn as_text(name: &str) -> String {
    let guarded = |cell: &str| {
        let is_formula = cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{cell}", if is_formula { "'" } else { "" })
    };
    one_line(name).split(';').map(guarded).collect::<Vec<_>>().join(";")
}
