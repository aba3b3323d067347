//! The final report on a match or on a file of games: for the terminal, as JSON, and as a file.

mod csv;
mod html;
mod json;
mod markdown;
mod table;
mod text;

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use clap::Args;
pub(super) use text::{llr, state};
use ugolki_core::excerpt::excerpt;
use ugolki_files::Draft;
use ugolki_tools::arena::{Anchor, MOST_RATED, Pairs, Sprt, Standing, Tally};

use super::ignored_flags::warn_of_ignored;
use crate::cli::{
    BadUsage,
    output::{self, Force},
};

/// In fastchess, `-report` takes one of these and no file.
const PENTANOMIAL_SWITCHES: [&str; 2] = ["penta=true", "penta=false"];

#[derive(Args)]
pub(super) struct ReportArgs {
    /// Fix an engine's rating; may be repeated. Without it the ratings average 0
    #[arg(long, value_name = "NAME=ELO")]
    anchor: Vec<Anchor>,
    /// Write the standings to a file that ends in .html, .md or .csv; may be repeated
    #[arg(long, value_name = "FILE")]
    report: Vec<PathBuf>,
    #[command(flatten)]
    force: Force,
}

/// All that a report tells.
struct Report<'a> {
    tally: &'a Tally,
    /// In the order of their ranks.
    standings: Vec<Standing>,
    /// The engine from whose side the pairs and the test are told.
    first: Standing,
    anchors: &'a [Anchor],
    sprt: Option<Sprt>,
}

/// A kind of report file.
struct FileFormat {
    render: fn(&Report) -> anyhow::Result<String>,
    /// Text that every such report contains, by which an earlier report is recognised.
    marker: &'static str,
}

impl ReportArgs {
    /// Finds what would keep a report from being written, before any work is done for it.
    pub fn check(&self, in_use: &[PathBuf], is_resumed: bool) -> anyhow::Result<()> {
        if self.files().count() < self.report.len() {
            warn_of_ignored("report penta=");
        }
        for path in self.files() {
            self.draft(path, in_use, is_resumed)?;
        }
        Ok(())
    }

    fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.report
            .iter()
            .filter(|path| !PENTANOMIAL_SWITCHES.iter().any(|switch| path.as_os_str() == *switch))
    }

    /// A resumed match may replace its earlier report without `--force`, but no other file.
    fn draft(&self, path: &Path, in_use: &[PathBuf], is_resumed: bool) -> anyhow::Result<Draft> {
        let marker = format_of(path)?.marker;
        let is_report = || path.is_file() && fs::read_to_string(path).is_ok_and(|text| text.contains(marker));
        let force = self.force.force || (is_resumed && is_report());
        Force { force }.draft(path, in_use)
    }

    pub fn check_anchors(&self, tally: &Tally) -> Result<(), BadUsage> {
        for (index, Anchor { name, .. }) in self.anchor.iter().enumerate() {
            if !tally.has_player(name) {
                return Err(BadUsage(format!("--anchor: no engine is named '{}'", excerpt(name))));
            }
            if self.anchor[..index].iter().any(|earlier| earlier.name == *name) {
                return Err(BadUsage(format!("--anchor: '{}' is given twice", excerpt(name))));
            }
        }
        Ok(())
    }

    /// Prints the results, and writes each file that was asked for.
    pub fn publish(
        &self,
        tally: &Tally,
        sprt: Option<Sprt>,
        as_json: bool,
        is_resumed: bool,
    ) -> anyhow::Result<()> {
        let Some(first) = tally.first() else { return Ok(()) };
        let (mut standings, is_fitted) = tally.standings(&self.anchor);
        if !is_fitted {
            output::warn(format_args!("warning: no ratings are fitted to more than {MOST_RATED} players"));
        }
        if tally.repeated_games() > 0 {
            output::warn(format_args!(
                "warning: games left out because their pair repeats an earlier one move for move: {}; more \
                 evidence needs more openings",
                tally.repeated_games()
            ));
        }
        for name in tally.rebuilt() {
            output::warn(format_args!("warning: the games of {} come from several builds", excerpt(name)));
        }
        let line = as_json.then(|| json::of_tally(tally, &first, &standings, sprt));
        standings.sort_by_key(|standing| standing.rank);
        let report = Report { tally, standings, first, anchors: &self.anchor, sprt };
        // The files are still wanted when nobody reads the output.
        let printed = output::print(line.unwrap_or_else(|| text::of_report(&report)));
        for path in self.files() {
            let mut file = self.draft(path, &[], is_resumed)?;
            let render = format_of(path)?.render;
            file.write_all(render(&report)?.as_bytes())?;
            file.commit()?;
        }
        Ok(printed?)
    }
}

pub(super) fn of_pairs(pairs: Pairs, sprt: Option<Sprt>, as_json: bool) -> String {
    if as_json {
        json::of_pairs(pairs, sprt)
    } else {
        text::of_pairs(pairs, pairs.performance(), sprt).join("\n")
    }
}

fn format_of(path: &Path) -> Result<FileFormat, BadUsage> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("html" | "htm") => {
            Ok(FileFormat { render: |report| Ok(html::page(report)), marker: "<title>Standings</title>" })
        }
        Some("md") => Ok(FileFormat {
            render: |report| Ok(markdown::page(report)),
            marker: "# Standings\n\n| # | Engine |",
        }),
        Some("csv") => Ok(FileFormat { render: csv::sheet, marker: "rank,name,rating," }),
        _ => Err(BadUsage(format!(
            "--report takes a file that ends in .html, .md or .csv, not {}",
            path.display()
        ))),
    }
}

impl Report<'_> {
    /// How the ratings are to be read, in sentences that hold no name.
    fn notes(&self) -> Vec<&'static str> {
        let any = |test: fn(&Standing) -> bool| self.standings.iter().any(test);
        let mut notes = Vec::new();
        if any(|own| own.fitted.rating.is_some() && own.fitted.rating_margin.is_none()) {
            notes.push(
                "A margin of inf follows a clean sweep: the true gap may be any larger than the one shown.",
            );
        }
        if any(|own| own.fitted.rating.is_none()) && any(|own| own.fitted.rating.is_some()) {
            notes.push("An engine has no rating if no chain of games links it to the rated ones.");
        }
        notes
    }

    /// A sentence on what the ratings are measured from.
    fn scale(&self) -> String {
        let fixed: Vec<_> =
            self.anchors.iter().map(|Anchor { name, elo }| format!("{name} is fixed at {elo}")).collect();
        let origin = if fixed.is_empty() { "they average 0".into() } else { fixed.join(", and ") };
        format!(
            "Ratings are fitted to all {} games, and {origin}. Margins are those of 95%.",
            self.tally.games() - self.tally.repeated_games()
        )
    }

    /// The first engine's own results, and the state of the test.
    fn first_lines(&self, name: &str) -> Vec<String> {
        let Standing { games, wins, draws, losses, pairs, performance, .. } = self.first;
        let mut lines = vec![format!("{name}: +{wins} ={draws} -{losses} in {games} games")];
        lines.extend(text::of_pairs(pairs, performance, self.sprt));
        lines
    }

    /// The log-likelihood ratio after each of about `points` numbers of games.
    fn llr_history(&self, sprt: &Sprt, points: usize) -> Vec<(u64, f64)> {
        let stages = self.tally.pair_history(&self.first, points);
        stages.into_iter().map(|pairs| (2 * pairs.total(), sprt.llr(pairs))).collect()
    }
}
