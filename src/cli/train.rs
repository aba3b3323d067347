//! `ugolki selfplay`, `ugolki samples` and `ugolki book`

use std::{
    io::{self, BufRead, BufReader, Write},
    path::PathBuf,
};

use anyhow::{Context, bail, ensure};
use clap::{Args, ValueEnum, value_parser};
use indicatif::ProgressIterator;
use ugolki_core::{
    engine::Options,
    excerpt::excerpt,
    rules::{Game, Move, Variant},
};
use ugolki_train::{BookGenerator, SampleWriter, SelfPlay};

use super::{BadUsage, input, output::Force, rules_args::RulesArgs};

#[derive(Args)]
#[command(after_help = "Example:\n  ugolki selfplay --games 1000 --nodes 1000 --net none > games.txt")]
pub(super) struct SelfPlayArguments {
    /// The game to play
    #[arg(long, value_name = "V", default_value_t)]
    variant: Variant,
    /// How many games to play
    #[arg(long, default_value_t = 100)]
    games: u32,
    /// The nodes of each search
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Fixes the games, for one version of the engine and the same endgame tables
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The net to play with, or 'none' [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    net: Option<String>,
}

#[derive(Args)]
#[command(after_help = "Example:\n  ugolki samples games.txt --out samples.bin")]
pub(super) struct SamplesArguments {
    /// The game that was played
    #[arg(long, value_name = "V", default_value_t)]
    variant: Variant,
    /// Games from `selfplay`; '-' is standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Where to write the samples
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
}

#[derive(Args)]
#[command(after_help = "Example:\n  ugolki book --count 500 --seed 1 > sharp.txt")]
pub(super) struct BookArguments {
    /// How many openings to write
    #[arg(long, default_value_t = 100)]
    count: usize,
    /// The length of each
    #[arg(long, default_value_t = 8, value_parser = value_parser!(u8).range(1..=60))]
    plies: u8,
    /// The least lead of either side, where 100 is a move or a man
    #[arg(long, value_name = "SCORE", default_value_t = 40)]
    least: u16,
    /// The greatest lead
    #[arg(long, value_name = "SCORE", default_value_t = 90)]
    most: u16,
    /// The nodes of the search that checks an opening
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Fixes the openings, for one version of the engine
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How each opening is written
    #[arg(long, default_value = "moves")]
    format: Format,
    #[command(flatten)]
    rules: RulesArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// The moves from the start
    Moves,
    /// The position after them
    Fen,
    /// That position, with its counters as operations
    Epd,
}

impl Format {
    fn write(self, game: &Game) -> String {
        let fen = game.fen();
        match self {
            Self::Moves => game.history().iter().map(Move::as_str).collect::<Vec<_>>().join(" "),
            Self::Fen => fen,
            Self::Epd => {
                // Only a race's FEN has fields, and its last is the move number.
                let position = fen.rsplit_once(' ').map_or(fen.clone(), |(start, _)| format!("{start} - -"));
                format!("{position} hmvc {}; fmvn {};", game.reversible_plies(), game.move_number())
            }
        }
    }
}

pub(super) fn book(arguments: &BookArguments) -> anyhow::Result<()> {
    let &BookArguments { count, plies, least, most, nodes, seed, format, ref rules } = arguments;
    ensure!(least <= most, BadUsage(format!("--least is {least}, which is more than --most, {most}")));
    let lead = least.into()..=most.into();
    let book = BookGenerator::new(rules.start(), plies.into(), lead, nodes, seed);
    let mut stdout = io::stdout().lock();
    let mut written = 0;
    for game in book.take(count).progress_count(count as u64) {
        writeln!(stdout, "{}", format.write(&game))?;
        written += 1;
    }
    ensure!(
        written == count,
        "only {written} such openings were found; widen the band, or give more --plies"
    );
    Ok(())
}

pub(super) fn self_play(arguments: &SelfPlayArguments) -> anyhow::Result<()> {
    let mut options = Options::default();
    options.variant = arguments.variant;
    // Searches this short gain more from a table that stays in the cache than from a large one.
    options.set("Hash", "1")?;
    match arguments.net.as_deref() {
        Some("none") => options.set("Evaluation", "Handmade")?,
        path => options.set("EvalFile", path.unwrap_or_default())?,
    }
    if let Some(other) = options.evaluation.idle_file(arguments.variant) {
        bail!("the net was trained for {}, not {}", excerpt(other), arguments.variant);
    }
    let mut self_play = SelfPlay::new(options, arguments.nodes, arguments.seed);
    let mut stdout = io::stdout().lock();
    for _ in (0..arguments.games).progress() {
        writeln!(stdout, "{}", serde_json::to_string(&self_play.play())?)?;
    }
    Ok(())
}

pub(super) fn samples(arguments: &SamplesArguments) -> anyhow::Result<()> {
    let mut writer =
        SampleWriter::new(arguments.variant, arguments.force.draft(&arguments.out, &arguments.files)?);
    for path in arguments.files.iter().progress() {
        let file = input::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        for (line, number) in BufReader::new(file).lines().zip(1..) {
            let place = || format!("{}, line {number}", path.display());
            let line = line.with_context(place)?;
            let episode = serde_json::from_str(&line)
                .context("this is not a whole game from ugolki selfplay")
                .with_context(place)?;
            writer.write_episode(&episode).with_context(place)?;
        }
    }
    Ok(writer.finish()?.commit()?)
}
