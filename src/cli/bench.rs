//! `ugolki bench`

use std::io::{self, Write};

use clap::{Args, value_parser};
use serde_json::json;
use ugolki_core::{
    cpu::Vectors,
    engine::{Analysis, Engine, bench},
};

use super::rules_args::RulesArgs;

#[derive(Args)]
#[command(after_help = "Example:\n  ugolki bench --variant russian --depth 12")]
pub(super) struct Arguments {
    /// The depth to which each position is searched
    #[arg(long, default_value_t = bench::DEFAULT_DEPTH, value_parser = value_parser!(u32).range(1..=100))]
    depth: u32,
    /// The number of threads; with more than one, the node count varies from run to run
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..=1024))]
    threads: u32,
    /// Write one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RulesArgs,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let mut engine = Engine::new();
    engine.set_option("Threads", &arguments.threads.to_string())?;
    let mut stdout = io::stdout().lock();
    let mut total = Analysis::default();
    for game in bench::positions(arguments.rules.variant(), arguments.rules.settings()) {
        let analysis = bench::measure(&mut engine, &game, arguments.depth);
        total.nodes += analysis.nodes;
        total.time += analysis.time;
        if arguments.json {
            writeln!(stdout, "{}", json!({ "fen": game.fen(), "nodes": analysis.nodes }))?;
        } else {
            writeln!(stdout, "{:>10}  {}", analysis.nodes, game.fen())?;
        }
    }
    let nodes = total.nodes;
    let speed = total.nodes_per_second();
    let path = Vectors::chosen().name();
    if arguments.json {
        writeln!(stdout, "{}", json!({ "nodes": nodes, "nps": speed, "path": path }))?;
    } else {
        writeln!(stdout, "code path: {path}\n{nodes} nodes {speed} nps")?;
    }
    Ok(())
}
