//! `ugolki match`

use std::{
    fs::File,
    path::{Path, PathBuf},
    process,
};

use anyhow::Context;
use clap::{Args, value_parser};
use ugolki_core::rules::{Game, Settings};
use ugolki_tools::arena::{
    self, Adjudication, EngineConfig, MatchFile, Monitor, Openings, Plan, Schedule, Selection, Shard, Sprt,
    Tally, Tournament,
};

use super::{
    engine_args::EngineArgs,
    fastchess::{self, FastchessArgs},
    progress::Scoreboard,
    report::ReportArgs,
    signals::Interrupts,
};
use crate::cli::{
    BadUsage, input,
    output::{self, is_same_file},
    rules_args::RulesArgs,
};

const SPRT_ROUNDS: u32 = 1_000_000;

const EXAMPLES: &str = "\
Running the same command again goes on from what --out holds.

Examples:
  ugolki match --engine cmd=./new name=new option.Hash=16 --engine cmd=./old name=old \\
      --each tc=1+0.01 --rounds 500 --concurrency 2 --sprt elo0=0 elo1=5 --out games.pdn
  ugolki match --engine name=deep depth=4 --engine name=shallow depth=2 --each cmd=ugolki --rounds 20";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    engines: EngineArgs,
    /// Words for every engine, which its own overrule
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    each: Vec<String>,
    /// In a round, opponents play one opening with both colours [default: 1, or a million with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    rounds: Option<u32>,
    /// Leave out the rounds before this one
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    first_round: u32,
    /// Who plays whom
    #[arg(long, value_name = "KIND", default_value = "roundrobin")]
    tournament: Tournament,
    /// How many games run side by side
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Chooses the openings
    #[arg(long, alias = "srand", value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Take the openings from PDN, or from a position or a list of moves on each line; plies=N, start=N and order=random may follow
    #[arg(long, value_name = "FILE", num_args = 1..)]
    openings: Vec<PathBuf>,
    /// Stop once elo0=X or elo1=Y is accepted; also alpha=, beta= and model=normalized or logistic
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    sprt: Vec<String>,
    /// A side loses after movecount=N scores of -score=CP or worse; twosided=true asks the winner too
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    resign: Vec<String>,
    /// After movenumber=M, movecount=N scores within score=CP from both sides are a draw; a capture or a man's move in draughts restarts the count
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    draw: Vec<String>,
    /// Play only the rounds K, K+N, K+2N and so on
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,
    /// Append each game to this file, as PDN
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Go on from --out although an engine's program has changed since
    #[arg(long)]
    mixed_builds: bool,
    /// Append every line to and from the engines to this file
    #[arg(long, value_name = "FILE", num_args = 1..)]
    log: Vec<PathBuf>,
    #[command(flatten)]
    reports: ReportArgs,
    /// Write one JSON object a game, and one for the whole match
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    fastchess: FastchessArgs,
}

/// The files that a match reads and appends to.
struct Files {
    openings: Option<(PathBuf, Selection)>,
    out: Option<PathBuf>,
    log: Option<PathBuf>,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let mut plan = arguments.plan().map_err(BadUsage)?;
    let files = arguments.files().map_err(BadUsage)?;
    arguments.fastchess.ignored.warn();
    let first_game = files.out.as_deref().and_then(MatchFile::first_game);
    let first_game = first_game.filter(|game| game.variant() == plan.start.variant());
    let is_resumed = first_game.is_some();
    // A resumed match keeps the deadline that it began with, unless a flag names one.
    if let Some(game) = &first_game
        && arguments.rules.settings().home_deadline == Settings::OWN
    {
        let settings = Settings { home_deadline: game.settings().home_deadline, ..plan.start.settings() };
        plan.start = Game::new(game.variant(), settings);
    }
    let mut in_use: Vec<PathBuf> = plan.engines.iter().filter_map(EngineConfig::files).flatten().collect();
    for written in files.out.iter().chain(&files.log) {
        output::spare_inputs(written, &in_use)?;
    }
    in_use.extend(files.with_games().chain(&files.log).cloned());
    arguments.reports.check(&in_use, is_resumed)?;
    if let Some((path, selection)) = &files.openings {
        plan.openings = read_openings(path, *selection, &plan)?;
    }
    if plan.schedule.games(plan.engines.len()) == 0 {
        output::warn("warning: none of the rounds falls to this shard");
    }
    let mut tally = Tally::of(plan.engines.iter().map(|engine| engine.name.as_str()));
    arguments.reports.check_anchors(&tally)?;
    let monitor = Monitor::new(files.log.as_deref().map(open_log).transpose()?);
    let match_file = match &files.out {
        Some(path) => Some(MatchFile::open(path, &plan, &mut tally)?),
        None => None,
    };
    if tally.games() > 0 {
        output::warn(format_args!("going on from the games already played: {}", tally.games()));
    }
    let interrupts = Interrupts::catch(&monitor)?;
    let mut progress = Scoreboard::new(&plan, &tally, arguments.json, arguments.fastchess.ratinginterval);
    arena::run(&plan, &monitor, &mut tally, match_file, &mut progress)?;
    drop(progress);
    arguments.reports.publish(&tally, plan.sprt, arguments.json, is_resumed)?;
    if let Some(code) = interrupts.exit_code() {
        output::warn(if files.out.is_some() {
            "interrupted; the same command goes on from here"
        } else {
            "interrupted"
        });
        process::exit(code);
    }
    Ok(())
}

impl Arguments {
    fn plan(&self) -> Result<Plan, String> {
        let engines = EngineConfig::parse_all(&self.engines.0, &self.each)?;
        let sprt = Sprt::parse(&self.sprt)?;
        if engines.len() < 2 {
            return Err("a match needs two engines or more, each after its own --engine".into());
        }
        if sprt.is_some() && engines.len() > 2 {
            return Err("--sprt compares two engines, and no more".into());
        }
        let rounds = match self.rounds {
            None if sprt.is_some() => SPRT_ROUNDS,
            rounds => rounds.unwrap_or(1).saturating_mul(self.fastchess.pairs_a_round()),
        };
        if self.first_round > rounds {
            return Err(format!("--first-round {} lies beyond the last round, {rounds}", self.first_round));
        }
        Ok(Plan {
            start: self.rules.start(),
            engines,
            openings: Openings::Seeded(self.seed),
            adjudication: Adjudication::parse(&self.resign, &self.draw, self.fastchess.maxmoves)?,
            schedule: Schedule {
                tournament: self.tournament,
                first_round: self.first_round,
                rounds,
                shard: self.shard,
            },
            sprt,
            concurrency: self.concurrency.into(),
            event: self.fastchess.event.clone(),
            site: self.fastchess.site.clone(),
            mixes_builds: self.mixed_builds,
        })
    }

    fn files(&self) -> Result<Files, String> {
        let (openings, words) = fastchess::file_and_words(&self.openings);
        let selection = Selection::parse(&words, self.seed)?;
        if openings.is_none() && !words.is_empty() {
            return Err("--openings needs the name of a file, as in file=book.txt".into());
        }
        let files = Files {
            openings: openings.map(|path| (path, selection)),
            out: self
                .out
                .clone()
                .or_else(|| fastchess::file_alone("--pgnout", &self.fastchess.pgnout, "pdn")),
            log: fastchess::file_alone("--log", &self.log, "log"),
        };
        if files.out.iter().chain(&files.log).any(|path| path == Path::new("-")) {
            return Err("--out and --log each need the name of a file".into());
        }
        if files.log.as_ref().is_some_and(|log| files.with_games().any(|path| is_same_file(log, path))) {
            return Err("--log needs a file of its own".into());
        }
        if let (Some(out), Some((openings, _))) = (&files.out, &files.openings)
            && is_same_file(out, openings)
        {
            return Err("--out needs a file of its own".into());
        }
        Ok(files)
    }
}

impl Files {
    /// The files that hold games, which nothing else may be written to.
    fn with_games(&self) -> impl Iterator<Item = &PathBuf> {
        self.out.iter().chain(self.openings.iter().map(|(path, _)| path))
    }
}

pub(super) fn open_log(path: &Path) -> anyhow::Result<File> {
    ugolki_files::refuse_if_in_use(path)?;
    let file = File::options().append(true).create(true).open(path);
    file.with_context(|| format!("cannot write the log to {}", path.display()))
}

fn read_openings(path: &Path, selection: Selection, plan: &Plan) -> anyhow::Result<Openings> {
    let games = input::openings(path, &plan.start, selection)
        .with_context(|| format!("cannot take openings from {}", path.display()))?;
    if games.len() < plan.schedule.rounds as usize {
        output::warn(format_args!(
            "warning: the openings will be used again after round {}; a pair of games that repeats an earlier \
             one is not counted",
            games.len()
        ));
    }
    Ok(Openings::Listed(games))
}
