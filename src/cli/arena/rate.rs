//! `ugolki rate`

use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::Args;
use ugolki_app::text::Language;
use ugolki_tools::arena::{Counted, Pairs, Sprt, Summary, Tally};

use super::report::{self, ReportArgs};
use crate::cli::{BadUsage, input, output, rules_args::RulesArgs};

const EXAMPLES: &str = "\
Examples:
  ugolki rate shard-*.pdn --sprt elo0=0 elo1=5
  ugolki rate games.pdn --anchor old=1500 --report standings.html
  ugolki rate --pairs 34,54,63,64,75 --sprt elo0=0 elo1=10 model=logistic";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Arguments {
    /// Records of games; - is standard input
    #[arg(value_name = "FILE", conflicts_with = "pairs")]
    files: Vec<PathBuf>,
    /// How many pairs of games scored 0, 1/2, 1, 3/2 and 2 points
    #[arg(long, value_name = "A,B,C,D,E", conflicts_with_all = ["anchor", "report"])]
    pairs: Option<Pairs>,
    /// Test elo0=X against elo1=Y; also alpha=, beta= and model=normalized or logistic
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    sprt: Vec<String>,
    #[command(flatten)]
    reports: ReportArgs,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RulesArgs,
}

/// The games that were not counted.
#[derive(Default)]
struct LeftOut {
    unfinished: u64,
    duplicates: u64,
    bad: u64,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    // `--sprt` takes every word after it, the names of files too.
    let mut files = arguments.files.clone();
    let mut words = Vec::new();
    for word in &arguments.sprt {
        if word == "-" || Path::new(word).is_file() {
            files.push(word.into());
        } else {
            words.push(word.clone());
        }
    }
    let sprt = Sprt::parse(&words).map_err(BadUsage)?;
    match (arguments.pairs, files.is_empty()) {
        (Some(pairs), true) => Ok(output::print(report::of_pairs(pairs, sprt, arguments.json))?),
        (None, false) => rate_files(&files, sprt, arguments),
        _ => Err(BadUsage("give either files of games or --pairs".into()).into()),
    }
}

fn rate_files(files: &[PathBuf], sprt: Option<Sprt>, arguments: &Arguments) -> anyhow::Result<()> {
    arguments.reports.check(files, false)?;
    let mut tally = Tally::default();
    let mut left_out = LeftOut::default();
    for path in files {
        count(path, &arguments.rules, &mut tally, &mut left_out)?;
    }
    for (games, why) in [(left_out.unfinished, "unfinished"), (left_out.duplicates, "given twice")] {
        if games > 0 {
            output::warn(format_args!("warning: games left out as {why}: {games}"));
        }
    }
    if tally.matches() > 1 {
        output::warn(format_args!(
            "warning: the games come from {} different match settings",
            tally.matches()
        ));
    }
    ensure!(tally.games() > 0, "there is no finished game to rate");
    arguments.reports.check_anchors(&tally)?;
    arguments.reports.publish(&tally, sprt, arguments.json, false)?;
    ensure!(left_out.bad == 0, "games left out as faulty: {}", left_out.bad);
    Ok(())
}

fn count(path: &Path, rules: &RulesArgs, tally: &mut Tally, left_out: &mut LeftOut) -> anyhow::Result<()> {
    let mut games = input::games(path, rules, Language::English).peekable();
    while let Some(replayed) = games.next().transpose()? {
        let mut summary = Summary::of(&replayed.record);
        summary.result = replayed.result();
        // A match that is running, or was killed, may have written only part of its last game.
        if games.peek().is_none()
            && !replayed.record.is_closed
            && (summary.fingerprint.is_some() || tally.matches() > 0)
        {
            left_out.unfinished += 1;
        } else if let Some(fault) = &replayed.fault {
            output::warn(format_args!("{}: {fault}", path.display()));
            left_out.bad += 1;
        } else {
            match tally.add(&summary) {
                Counted::Yes => {}
                Counted::Unfinished => left_out.unfinished += 1,
                Counted::Duplicate => left_out.duplicates += 1,
            }
        }
    }
    Ok(())
}
