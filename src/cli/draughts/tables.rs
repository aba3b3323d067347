//! `ugolki tables`

use std::io::{self, Write};

use clap::Args;
use indicatif::ProgressBar;
use serde_json::json;

use crate::{
    cli::BadUsage,
    engine::table_cache,
    eval::draughts::tables::{Scope, Tables},
    rules::{Variant, draughts::Width},
};

#[derive(Args)]
#[command(after_help = "Example:\n  ugolki tables --variant english")]
pub(in crate::cli) struct Arguments {
    /// A draughts variant on 8×8
    #[arg(long, value_name = "V", default_value = "russian")]
    variant: Variant,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
}

fn has_tables(variant: &Variant) -> bool {
    variant.dialect().is_some_and(|dialect| dialect.width == Width::Eight)
}

pub(super) fn run(&Arguments { variant, json }: &Arguments) -> anyhow::Result<()> {
    if !has_tables(&variant) {
        let names: Vec<_> = Variant::all().filter(has_tables).map(Variant::name).collect();
        return Err(
            BadUsage(format!("{variant} has no endgame tables; these do: {}", names.join(", "))).into()
        );
    }
    let progress = ProgressBar::new(Tables::stages(Scope::All).count() as u64);
    let (path, tables) = table_cache::build(variant, &|stages| progress.set_position(stages as u64))?;
    progress.finish_and_clear();
    let (path, decided, longest) = (path.display().to_string(), tables.decided(), tables.longest_win());
    let report = if json {
        json!({ "variant": variant.name(), "file": path, "decided": decided, "longest": longest }).to_string()
    } else {
        format!(
            "{path}: {decided} positions won or lost, at most {longest} plies from a capture or a crowning"
        )
    };
    Ok(writeln!(io::stdout(), "{report}")?)
}
