//! `ugolki perft`

use std::{
    io::{self, Write},
    sync::atomic::AtomicBool,
};

use clap::{Args, value_parser};
use serde_json::json;
use ugolki_core::rules::Game;

use super::rules_args::RulesArgs;

#[derive(Args)]
#[command(after_help = "Example:\n  ugolki perft 6 --variant corners-3x4")]
pub(super) struct Arguments {
    /// The length of the paths, in plies
    #[arg(value_parser = value_parser!(u32).range(0..=i64::from(Game::MAX_PERFT_DEPTH)))]
    depth: u32,
    /// The position to count from [default: the starting position]
    #[arg(long, value_name = "F")]
    fen: Option<String>,
    /// Write one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RulesArgs,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let variant = arguments.rules.variant();
    let settings = arguments.rules.settings();
    let game = match arguments.fen.as_deref() {
        None | Some("startpos") => Game::new(variant, settings),
        Some(fen) => Game::from_fen(variant, settings, fen)?,
    };
    let mut stdout = io::stdout().lock();
    let mut total = u64::from(arguments.depth == 0);
    for (mv, paths) in game.divide(arguments.depth, &AtomicBool::new(false)) {
        total += paths;
        if arguments.json {
            writeln!(stdout, "{}", json!({ "move": mv.as_str(), "nodes": paths }))?;
        } else {
            writeln!(stdout, "{mv}: {paths}")?;
        }
    }
    if arguments.json {
        writeln!(stdout, "{}", json!({ "depth": arguments.depth, "nodes": total }))?;
    } else {
        writeln!(stdout, "Nodes searched: {total}")?;
    }
    Ok(())
}
