//! Has another program search: the positions go to standard output, and the results come from standard input.

use std::{collections::HashSet, io};

use anyhow::{Context, ensure};
use ugolki_core::{
    engine::book::{AnalysedPosition, Subject},
    rules::Game,
};

use super::positions;
use crate::cli::output;

pub(super) fn list(subjects: &[&Subject], start: &Game) -> io::Result<()> {
    for subject in subjects {
        output::print(positions::line_for(subject, start))?;
    }
    Ok(())
}

/// An empty line ends the list. `keep` gets each result as it comes, in any order.
pub(super) fn search(
    subjects: &[&Subject],
    start: &Game,
    mut keep: impl FnMut(AnalysedPosition) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    if subjects.is_empty() {
        return Ok(());
    }
    list(subjects, start)?;
    output::print("")?;
    let mut awaited: HashSet<&Subject> = subjects.iter().copied().collect();
    while !awaited.is_empty() {
        let mut line = String::new();
        ensure!(
            io::stdin().read_line(&mut line)? > 0,
            "the results have ended, with {} to come",
            awaited.len()
        );
        let entry =
            AnalysedPosition::parse(line.as_bytes()).context("a result is not from ugolki analyse")?;
        ensure!(
            awaited.remove(&entry.subject),
            "a result is for {}, which was not asked for",
            entry.subject.fen
        );
        keep(entry)?;
    }
    Ok(())
}
