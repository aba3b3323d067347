//! `ugolki analyse`

mod journal;
mod pool;
mod positions;
mod remote;
mod results;

use std::{
    collections::HashSet,
    num::NonZero,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use anyhow::{Context, bail, ensure};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use journal::Journal;
use pool::WorkerPool;
use results::Results;
use ugolki_core::{
    engine::book::{Book, Subject},
    rules::Game,
    search::Limits,
};

use super::{
    BadUsage,
    output::{self, Force},
    rules_args::RulesArgs,
};

const LINES_OF_A_TREE: u16 = 4;
/// A tree grows by this share of its size at a time, so that its shape does not depend on the cores.
const GROWTH: usize = 8;

const EXAMPLES: &str = "\
Running the same command again goes on from what --out holds. With --force it begins afresh.

Examples:
  ugolki analyse positions.txt --movetime 5000 --lines 3 --out analysis.jsonl
  echo startpos | ugolki analyse - --nodes 1000000 --grow 500 --out book.jsonl";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// PDN, or a position, a list of moves or an object of JSON on each line; - is standard input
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
    /// The positions that are searched at once; if the limit is time, the last few share the rest [default: one for each core]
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
    /// Like --pending, but end each list with an empty line, and read its results from standard input
    #[arg(long, requires = "out", conflicts_with = "pending")]
    remote: bool,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    rules: RulesArgs,
}

/// An analysis under way.
struct AnalysisRun {
    /// The starting position, under the rules that the flags give.
    start: Game,
    journal: Journal,
    searcher: Searcher,
    bar: ProgressBar,
}

/// Who searches the positions that have no result yet.
enum Searcher {
    Local(WorkerPool),
    Remote,
    /// Nobody does: they are only listed.
    ListOnly,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let file = &arguments.file;
    let out = arguments.out.as_deref();
    if let Some(out) = out {
        ensure!(out != Path::new("-"), BadUsage("--out needs the name of a file".into()));
        output::spare_inputs(out, &[file])?;
    }
    if arguments.remote && file == Path::new("-") {
        bail!(BadUsage("--remote reads results from standard input, so the positions need a file".into()));
    }
    let start = arguments.rules.start();
    let given = positions::read(file, &arguments.rules)
        .with_context(|| format!("cannot take positions from {}", file.display()))?;
    let limits = arguments.limits();
    let default_lines = if arguments.grow.is_some() { LINES_OF_A_TREE } else { 1 };
    let lines = arguments.lines.unwrap_or(default_lines).into();
    let growth = arguments.grow.unwrap_or(0) as usize;
    let searcher = if arguments.pending {
        Searcher::ListOnly
    } else if arguments.remote {
        Searcher::Remote
    } else {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let jobs = arguments.jobs.map_or_else(cores, usize::from);
        Searcher::Local(WorkerPool::new(jobs, given.len() + growth, arguments.hash, &limits, lines)?)
    };
    let journal = Journal::open(out, arguments.force, Results::new(&limits, lines))?;
    let known = journal.results.count();
    if known > 0 && !arguments.pending {
        output::warn(format_args!("going on from the positions already analysed: {known}"));
    }
    let style = ProgressStyle::with_template("{bar:20} {pos}/{len} positions, {eta} left")?;
    let bar = ProgressBar::new((given.len() + growth) as u64).with_style(style);
    let mut run = AnalysisRun { start, journal, searcher, bar: bar.with_finish(ProgressFinish::AndClear) };
    if run.complete(&given)? && run.grow(&given, growth)? {
        run.journal.close()?;
    }
    Ok(())
}

impl Arguments {
    fn limits(&self) -> Limits {
        let move_time = self.movetime.map(|millis| Duration::from_millis(millis.into()));
        Limits { nodes: self.nodes, depth: self.depth, move_time, analysis: true, ..Limits::default() }
            .or_usual_time()
    }
}

impl AnalysisRun {
    /// Gives each position its place in the output and its result, and says whether all have one.
    fn complete(&mut self, subjects: &[Subject]) -> anyhow::Result<bool> {
        let results = &mut self.journal.results;
        let mut missing = Vec::new();
        let mut seen = HashSet::new();
        for subject in subjects {
            let number = results.number(subject);
            results.listed.push(number);
            if !results.is_complete(number) && seen.insert(number) {
                missing.push(subject);
            }
        }
        if missing.len() < subjects.len() {
            self.bar.inc((subjects.len() - missing.len()) as u64);
            self.bar.reset_eta();
        }
        let keep = |entry| {
            self.bar.inc(1);
            self.journal.add(entry, &self.bar)
        };
        match &mut self.searcher {
            Searcher::Local(pool) => pool.search(&missing, keep)?,
            Searcher::Remote => remote::search(&missing, &self.start, keep)?,
            Searcher::ListOnly => {
                remote::list(&missing, &self.start)?;
                return Ok(missing.is_empty());
            }
        }
        Ok(true)
    }

    /// The tree is grown again from its roots each time, with what the journal knows. So a run that is
    /// broken off, or lengthened, ends as an unbroken one does.
    fn grow(&mut self, roots: &[Subject], wanted: usize) -> anyhow::Result<bool> {
        let mut added = 0;
        while added < wanted {
            let results = &mut self.journal.results;
            let book = Book::gather(|add| {
                for number in results.listed.clone() {
                    add(&results.entry(number)?);
                }
                Ok(())
            })?;
            let games = book.frontier(roots, results.listed.len().div_ceil(GROWTH).min(wanted - added));
            if games.is_empty() {
                let warning =
                    format!("warning: the tree ends after {added} positions; more --lines widen it");
                self.bar.suspend(|| output::warn(warning));
                break;
            }
            let mut subjects = Vec::new();
            for game in &games {
                let subject = Subject::of_fen(game);
                // If only its mirror image has been analysed, that result is used.
                match book.image(game).map(|image| Subject::of_fen(&image)) {
                    Some(image) if results.knows(&image) && !results.knows(&subject) => subjects.push(image),
                    _ => subjects.push(subject),
                }
            }
            if !self.complete(&subjects)? {
                return Ok(false);
            }
            added += games.len();
        }
        Ok(true)
    }
}
