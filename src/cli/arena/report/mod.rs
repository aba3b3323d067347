//! The last word on a match or on a file of games: for the terminal, as JSON, and as a file.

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

use crate::cli::{
    BadUsage,
    output::{self, Force},
};

#[derive(Args)]
pub(super) struct ReportArgs {
    /// Fix one engine's rating; otherwise the ratings average 0
    #[arg(long, value_name = "NAME=ELO")]
    anchor: Option<Anchor>,
    /// Write the standings to a file that ends in .html, .md or .csv; may be repeated
    #[arg(long, value_name = "FILE")]
    report: Vec<PathBuf>,
    #[command(flatten)]
    force: Force,
}

/// All that a report tells.
struct Results<'a> {
    tally: &'a Tally,
    /// In the order of their ranks.
    standings: Vec<Standing>,
    /// The engine from whose side the pairs and the test are told.
    first: Standing,
    anchor: Option<&'a Anchor>,
    sprt: Option<Sprt>,
}

type Format = fn(&Results) -> anyhow::Result<String>;

impl ReportArgs {
    /// Finds what would keep a report from being written, before any work is done for it.
    pub fn check(&self, in_use: &[PathBuf], goes_on: bool) -> anyhow::Result<()> {
        self.report.iter().try_for_each(|path| self.draft(path, in_use, goes_on).map(drop))
    }

    /// A match that `goes_on` replaces a report, and no other file.
    fn draft(&self, path: &Path, in_use: &[PathBuf], goes_on: bool) -> anyhow::Result<Draft> {
        let (_, sign) = format_of(path)?;
        let is_report = || path.is_file() && fs::read_to_string(path).is_ok_and(|text| text.contains(sign));
        Force { force: self.force.force || goes_on && is_report() }.draft(path, in_use)
    }

    pub fn check_anchor(&self, tally: &Tally) -> Result<(), BadUsage> {
        match self.anchor.as_ref().filter(|anchor| !tally.has_player(&anchor.name)) {
            Some(anchor) => {
                Err(BadUsage(format!("--anchor: no engine is named '{}'", excerpt(&anchor.name))))
            }
            None => Ok(()),
        }
    }

    /// Prints the results, and writes each file that was asked for.
    pub fn publish(
        &self,
        tally: &Tally,
        sprt: Option<Sprt>,
        as_json: bool,
        goes_on: bool,
    ) -> anyhow::Result<()> {
        let Some(first) = tally.first() else { return Ok(()) };
        let anchor = self.anchor.as_ref();
        let (mut standings, is_fitted) = tally.standings(anchor);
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
        let results = Results { tally, standings, first, anchor, sprt };
        // The files are still wanted when nobody reads the output.
        let printed = output::print(line.unwrap_or_else(|| text::of_results(&results)));
        for path in &self.report {
            let mut file = self.draft(path, &[], goes_on)?;
            file.write_all(format_of(path)?.0(&results)?.as_bytes())?;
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

/// With words that every report of that format has.
fn format_of(path: &Path) -> Result<(Format, &'static str), BadUsage> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("html" | "htm") => Ok((|results| Ok(html::page(results)), "<title>Standings</title>")),
        Some("md") => Ok((|results| Ok(markdown::page(results)), "# Standings\n\n| # | Engine |")),
        Some("csv") => Ok((csv::sheet, "rank,name,rating,")),
        _ => Err(BadUsage(format!(
            "--report takes a file that ends in .html, .md or .csv, not {}",
            path.display()
        ))),
    }
}

impl Results<'_> {
    /// How the ratings are to be read, in sentences that hold no name.
    fn notes(&self) -> Vec<&'static str> {
        let any = |test: fn(&Standing) -> bool| self.standings.iter().any(test);
        let unbounded =
            "A margin of inf follows a clean sweep: the true gap may be any larger than the one shown.";
        let unrated = "An engine has no rating if no chain of games links it to the rated ones.";
        let is_unbounded = any(|own| own.fitted.rating.is_some() && own.fitted.rating_margin.is_none());
        let is_unrated = any(|own| own.fitted.rating.is_none()) && any(|own| own.fitted.rating.is_some());
        [is_unbounded.then_some(unbounded), is_unrated.then_some(unrated)].into_iter().flatten().collect()
    }

    fn scale(&self) -> String {
        let origin = match self.anchor {
            Some(Anchor { name, elo }) => format!("{name} is fixed at {elo}"),
            None => "they average 0".into(),
        };
        format!(
            "Ratings are fitted to all {} games, and {origin}. Margins are those of 95%.",
            self.tally.games() - self.tally.repeated_games()
        )
    }

    /// The first engine's own results, and the state of the test.
    fn first_lines(&self, name: &str) -> Vec<String> {
        let Standing { games, wins, draws, losses, pairs, performance, .. } = self.first;
        let record = format!("{name}: +{wins} ={draws} -{losses} in {games} games");
        std::iter::once(record).chain(text::of_pairs(pairs, performance, self.sprt)).collect()
    }

    /// The log-likelihood ratio after each of about `points` numbers of games.
    fn course(&self, sprt: &Sprt, points: usize) -> Vec<(u64, f64)> {
        let stages = self.tally.course(&self.first, points);
        stages.into_iter().map(|pairs| (2 * pairs.total(), sprt.llr(pairs))).collect()
    }
}
