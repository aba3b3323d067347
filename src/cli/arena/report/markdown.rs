//! The report as Markdown.

use ugolki_core::record::one_line;

use super::{
    Results,
    table::{MOST_CROSSED, NAME},
};

const COURSE_ROWS: usize = 10;

pub(super) fn page(results: &Results) -> String {
    let rows = results.rows(results.crossed(MOST_CROSSED), escaped);
    let notes: Vec<_> = std::iter::once(escaped(&results.scale()))
        .chain(results.notes().into_iter().map(Into::into))
        .collect();
    let lines = results.first_lines(&escaped(&results.first.name));
    let mut page = format!("# Standings\n\n{}\n{}\n\n", table(&rows, Some(NAME)), notes.join("\n"));
    page += &format!("## The first engine\n\n- Results of {}\n", lines.join("\n- "));
    if let Some(sprt) = results.sprt {
        let course = results.course(&sprt, COURSE_ROWS).into_iter();
        let course = course.map(|(games, llr)| vec![games.to_string(), format!("{llr:.2}")]);
        let rows: Vec<_> = std::iter::once(vec!["Games".into(), "LLR".into()]).chain(course).collect();
        page += &format!("\n## The course of the test\n\n{}", table(&rows, None));
    }
    page
}

fn table(rows: &[Vec<String>], set_left: Option<usize>) -> String {
    let rule = (0..rows[0].len())
        .map(|column| if Some(column) == set_left { ":--" } else { "--:" }.into())
        .collect();
    let rows = [&rows[0], &rule].into_iter().chain(&rows[1..]);
    rows.map(|row| format!("| {} |\n", row.join(" | "))).collect()
}

/// Every sign that could begin markup, a link or a tag, as one that stands for itself.
fn escaped(text: &str) -> String {
    let signs = one_line(text)
        .chars()
        .map(|c| match c {
            '<' => "&lt;".into(),
            '>' => "&gt;".into(),
            '&' => "&amp;".into(),
            _ if "\\`*_{}[]()#!|~:@$".contains(c) => format!("\\{c}"),
            _ => c.to_string(),
        })
        .collect::<String>();
    signs.replace("www.", "www\\.")
}
