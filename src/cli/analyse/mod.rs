//! `ugolki analyse`

mod crew;
mod journal;

use std::{
    collections::HashSet,
    num::NonZero,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use anyhow::{Context, ensure};
use clap::{Args, value_parser};
use crew::Crew;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use journal::Journal;

use super::{
    BadUsage, input,
    output::{self, Force},
    rules_args::RulesArgs,
};
use crate::{
    arena::Selection,
    engine::book::{frontier, full_fen},
    rules::Game,
    search::Limits,
};

const USUAL_MILLISECONDS: u64 = 1000;
const LINES_OF_A_TREE: u16 = 4;
/// A tree grows by this share of its size at a time, so that its shape does not depend on the cores.
const GROWTH: usize = 8;

const EXAMPLES: &str = "\
Running the same command again goes on from what --out holds.

Examples:
  ugolki analyse positions.txt --movetime 5000 --lines 3 --out analysis.jsonl
  echo startpos | ugolki analyse - --nodes 1000000 --grow 500 --out book.jsonl";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// PDN, or a position or a list of moves on each line; - is standard input
    file: PathBuf,
    /// The nodes of each search
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Its depth, in plies
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Its time [default: 1000, if there is no other limit]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// The best moves that are wanted of each position [default: 1, or 4 with --grow]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    lines: Option<u16>,
    /// Add N positions to those of the file: the nearest to the best play from them
    #[arg(long, value_name = "N")]
    grow: Option<u32>,
    /// The positions that are searched at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// The size of each job's table
    #[arg(long, value_name = "MB", default_value_t = 16, value_parser = value_parser!(u32).range(1..=1 << 20))]
    hash: u32,
    /// Keep each result in this file as it comes, and not on standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Search nothing, and print the positions that come next, for other machines to search
    #[arg(long, requires = "out", conflicts_with = "force")]
    pending: bool,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    rules: RulesArgs,
}

/// An analysis under way.
struct Work {
    journal: Journal,
    /// `None` only lists what is missing.
    crew: Option<Crew>,
    bar: ProgressBar,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    ensure!(
        arguments.out.as_deref() != Some(Path::new("-")),
        BadUsage("--out needs the name of a file".into())
    );
    let (start, limits) = (arguments.rules.start(), arguments.limits());
    let given = read_positions(&arguments.file, &start)?;
    let lines = arguments.lines.unwrap_or(if arguments.grow.is_some() { LINES_OF_A_TREE } else { 1 }).into();
    let growth = arguments.grow.unwrap_or(0) as usize;
    let cores = || thread::available_parallelism().map_or(1, NonZero::get);
    let jobs = arguments.jobs.map_or_else(cores, usize::from).min(given.len() + growth);
    let crew = (!arguments.pending).then(|| Crew::new(jobs, arguments.hash, &limits, lines)).transpose()?;
    let mut journal = Journal::new(&start, lines);
    if let Some(path) = &arguments.out {
        journal.keep_in(path, &arguments.file, arguments.force, &limits)?;
    }
    if journal.known() > 0 && crew.is_some() {
        output::warn(format_args!("going on from the positions already analysed: {}", journal.known()));
    }
    let style = ProgressStyle::with_template("{bar:20} {pos}/{len} positions, {eta} left")?;
    let bar = ProgressBar::new((given.len() + growth) as u64).with_style(style);
    let mut work = Work { journal, crew, bar: bar.with_finish(ProgressFinish::AndClear) };
    if work.complete(&given)? && work.grow(growth)? {
        work.journal.close()?;
    }
    Ok(())
}

impl Arguments {
    fn limits(&self) -> Limits {
        let usual = (self.nodes.is_none() && self.depth.is_none()).then_some(USUAL_MILLISECONDS);
        let move_time = self.movetime.map(u64::from).or(usual).map(Duration::from_millis);
        Limits { nodes: self.nodes, depth: self.depth, move_time, analysis: true, ..Limits::default() }
    }
}

fn read_positions(path: &Path, start: &Game) -> anyhow::Result<Vec<Game>> {
    input::openings(path, start, Selection::default())
        .with_context(|| format!("cannot take positions from {}", path.display()))
}

impl Work {
    /// Gives each game its place in the output and its result, and says whether all have one.
    fn complete(&mut self, games: &[Game]) -> anyhow::Result<bool> {
        let mut missing = Vec::new();
        let mut seen = HashSet::new();
        for game in games {
            let fen = full_fen(game);
            if !self.journal.enlist(&fen) && seen.insert(fen.clone()) {
                // A result is true of its FEN, whichever way led there.
                missing.push(Game::from_fen(game.variant(), game.settings(), &fen)?);
            }
        }
        let Some(crew) = &mut self.crew else {
            missing.iter().try_for_each(|game| output::print(full_fen(game)))?;
            return Ok(missing.is_empty());
        };
        if missing.len() < games.len() {
            self.bar.inc((games.len() - missing.len()) as u64);
            self.bar.reset_eta();
        }
        crew.search(&missing, |entry| {
            self.bar.inc(1);
            self.journal.add(entry, &self.bar)
        })?;
        Ok(true)
    }

    /// The tree is grown again from its roots each time, with what the journal knows. So a run that is
    /// broken off, or lengthened, ends as an unbroken one does.
    fn grow(&mut self, wanted: usize) -> anyhow::Result<bool> {
        let roots = self.journal.listed().len();
        let mut added = 0;
        while added < wanted {
            let entries = self.journal.listed();
            let games = frontier(&entries, roots, entries.len().div_ceil(GROWTH).min(wanted - added));
            if games.is_empty() {
                let warning =
                    format!("warning: the tree ends after {added} positions; more --lines widen it");
                self.bar.suspend(|| output::warn(warning));
                break;
            }
            let games: Vec<_> = games.into_iter().map(|game| self.journal.as_known(game)).collect();
            if !self.complete(&games)? {
                return Ok(false);
            }
            added += games.len();
        }
        Ok(true)
    }
}
