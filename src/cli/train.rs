//! `ugolki selfplay` and `ugolki samples`

use std::{
    io::{self, BufRead, BufReader, BufWriter, Write},
    path::PathBuf,
};

use anyhow::{Context, bail};
use clap::{Args, value_parser};
use indicatif::ProgressIterator;

use super::{BadUsage, input, output::OutFile};
use crate::{
    engine::Options,
    rules::{Variant, excerpt},
    train::{SampleWriter, SelfPlay},
};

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
    /// Fixes the games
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
    if let Some(other) = options.evaluation.file_variant().filter(|&name| name != arguments.variant.name()) {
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
    let out = OutFile::new(&arguments.out);
    if arguments.files.iter().any(|path| out.may_be(path)) {
        bail!(BadUsage("--out may be one of the files of games, which would be lost; name a new one".into()));
    }
    let mut writer = SampleWriter::new(arguments.variant, BufWriter::with_capacity(1 << 20, out));
    for path in arguments.files.iter().progress() {
        let file = input::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        for (line, number) in BufReader::new(file).lines().zip(1..) {
            let episode = line.map_err(anyhow::Error::from).and_then(|line| Ok(serde_json::from_str(&line)?));
            episode
                .and_then(|episode| writer.write_episode(&episode))
                .with_context(|| format!("{}, line {number}", path.display()))?;
        }
    }
    writer.finish()
}
