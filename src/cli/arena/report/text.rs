//! The report for a terminal.

use ugolki_core::excerpt::excerpt;
use ugolki_tools::arena::{Pairs, Performance, Sprt, Standing, Verdict};

use super::{Report, table::NAME};

/// A wider crosstable would not fit on a screen.
const MOST_CROSSED: usize = 20;

pub(super) fn of_report(report: &Report) -> String {
    let table = aligned(&report.rows(report.crossed(MOST_CROSSED), excerpt));
    let notes: String = report.notes().into_iter().flat_map(|note| [note, "\n"]).collect();
    format!("{table}{notes}\n{}", report.first_lines(&excerpt(&report.first.name)).join("\n"))
}

pub(super) fn of_pairs(pairs: Pairs, performance: Performance, sprt: Option<Sprt>) -> Vec<String> {
    let counts = pairs.0.map(|count| count.to_string()).join(",");
    let mut lines = vec![format!("Pairs: {counts}"), format!("Elo: {}", elo(performance))];
    if let Some(sprt) = sprt {
        let Sprt { elo0, elo1, .. } = sprt;
        let model = sprt.model();
        let verdict = match sprt.verdict(pairs) {
            Some(Verdict::H0) => format!("H0 accepted: {elo0} {model} Elo rather than {elo1}"),
            Some(Verdict::H1) => format!("H1 accepted: {elo1} {model} Elo rather than {elo0}"),
            None => format!("undecided between {elo0} and {elo1} {model} Elo"),
        };
        lines.push(format!("LLR: {}, {verdict}", llr(&sprt, pairs)));
    }
    lines
}

/// An engine's results so far, in a few words.
pub(in crate::cli::arena) fn state(own: &Standing) -> String {
    format!("+{} ={} -{}  Elo {}", own.wins, own.draws, own.losses, elo(own.performance))
}

fn elo(performance: Performance) -> String {
    match (performance.elo, performance.margin) {
        (Some(elo), Some(margin)) => format!("{elo:+.1} ± {margin:.1}"),
        (Some(elo), None) => format!("{elo:+.1} ± inf"),
        (None, _) => "unbounded".into(),
    }
}

pub(in crate::cli::arena) fn llr(sprt: &Sprt, pairs: Pairs) -> String {
    let [lower, upper] = sprt.bounds();
    format!("{:.2} ({lower:.2}, {upper:.2})", sprt.llr(pairs))
}

/// Names are set to the left, and figures to the right.
fn aligned(rows: &[Vec<String>]) -> String {
    let widest = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(widest).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| match column {
            NAME => format!("{cell:<width$}"),
            _ => format!("{cell:>width$}"),
        });
        cells.collect::<Vec<_>>().join("  ") + "\n"
    };
    rows.iter().map(line).collect()
}
