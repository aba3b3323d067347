//! `ugolki replay`

use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::Args;
use serde_json::json;
use ugolki_app::text::Language;
use ugolki_core::{
    excerpt::{escape_controls, excerpt},
    record::Replayed,
};

use crate::cli::{input, output, rules_args::RulesArgs};

const EXAMPLES: &str = "\
A game's own tags come before the flags for the rules.

Examples:
  ugolki replay games.pdn
  echo '1. c2-d2 f7-e7 2. a2:e2' | ugolki replay - --json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Arguments {
    /// PDN, or a bare list of moves; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Write one JSON object a game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RulesArgs,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let mut games = 0;
    let mut bad_games = 0;
    let mut bad_files = 0;
    for path in &arguments.files {
        let mut items = input::games(path, &arguments.rules, Language::English).zip(1..).peekable();
        if items.peek().is_none() {
            output::warn(format_args!("error: {} holds no game", path.display()));
            bad_files += 1;
        }
        for (item, number) in items {
            match item {
                Ok(game) => {
                    let describe = if arguments.json { as_json } else { as_text };
                    output::print(describe(path, number, &game))?;
                    games += 1;
                    bad_games += u64::from(game.fault.is_some());
                }
                Err(error) => {
                    output::warn(format_args!("error: {error:#}"));
                    bad_files += 1;
                }
            }
        }
    }
    ensure!(bad_games == 0, "{bad_games} of {games} games could not be played to the end");
    ensure!(bad_files == 0, "{bad_files} of {} files could not be checked", arguments.files.len());
    Ok(())
}

fn as_json(path: &Path, number: u64, replayed: &Replayed) -> String {
    let Replayed { record, game, fault, .. } = replayed;
    let line = json!({
        "file": path.to_string_lossy(),
        "game": number,
        "white": record.tag("White"),
        "black": record.tag("Black"),
        "variant": game.variant().name(),
        "plies": game.plies(),
        "fen": game.fen(),
        "result": replayed.written_result(),
        "reason": game.outcome().map(|outcome| outcome.reason.to_string()),
        "error": fault.as_ref().map(ToString::to_string),
    });
    line.to_string()
}

fn as_text(path: &Path, number: u64, replayed: &Replayed) -> String {
    let Replayed { record, game, fault, .. } = replayed;
    let names = record.tag("White").zip(record.tag("Black"));
    let names = names.map(|(white, black)| format!(" ({} - {})", excerpt(white), excerpt(black)));
    let reason = game.outcome().map(|outcome| format!(" ({})", outcome.reason));
    let verdict = match fault {
        Some(fault) => format!("error: {fault}"),
        None => format!(
            "{} {}, {}{}, {}",
            game.plies(),
            if game.plies() == 1 { "ply" } else { "plies" },
            replayed.written_result(),
            reason.unwrap_or_default(),
            game.fen()
        ),
    };
    format!(
        "{}: game {number}{}: {verdict}",
        escape_controls(path.display(), '\n'),
        names.unwrap_or_default()
    )
}
