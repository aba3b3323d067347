//! The report as Markdown.

use ugolki_core::record::one_line;

use super::{
    Report,
    table::{MOST_CROSSED, NAME},
};

const HISTORY_ROWS: usize = 10;

pub(super) fn page(report: &Report) -> String {
    let rows = report.rows(report.crossed(MOST_CROSSED), escaped);
    let mut notes = vec![escaped(&report.scale())];
    notes.extend(report.notes().into_iter().map(String::from));
    let lines = report.first_lines(&escaped(&report.first.name));
    let mut page = format!("# Standings\n\n{}\n{}\n\n", table(&rows, Some(NAME)), notes.join("\n"));
    page += &format!("## The first engine\n\n- Results of {}\n", lines.join("\n- "));
    if let Some(sprt) = report.sprt {
        let mut rows = vec![vec!["Games".into(), "LLR".into()]];
        for (games, llr) in report.llr_history(&sprt, HISTORY_ROWS) {
            rows.push(vec![games.to_string(), format!("{llr:.2}")]);
        }
        page += &format!("\n## The course of the test\n\n{}", table(&rows, None));
    }
    page
}

/// The first row is the head. The column `set_left` is aligned to the left, and the others to the right.
fn table(rows: &[Vec<String>], set_left: Option<usize>) -> String {
    let rule = (0..rows[0].len())
        .map(|column| if Some(column) == set_left { ":--" } else { "--:" }.into())
        .collect();
    let rows = [&rows[0], &rule].into_iter().chain(&rows[1..]);
    rows.map(|row| format!("| {} |\n", row.join(" | "))).collect()
}

/// Escapes every character that could begin markup, a link or a tag.
fn escaped(text: &str) -> String {
    let mut signs = String::new();
    for c in one_line(text).chars() {
        match c {
            '<' => signs += "&lt;",
            '>' => signs += "&gt;",
            '&' => signs += "&amp;",
            _ if "\\`*_{}[]()#!|~:@$".contains(c) => signs.extend(['\\', c]),
            _ => signs.push(c),
        }
    }
    signs.replace("www.", "www\\.")
}
