//! `ugolki tables`

use clap::Args;
use indicatif::ProgressBar;
use serde_json::json;

use crate::{
    cli::{BadUsage, output},
    engine::table_cache,
    rules::Variant,
};

#[derive(Args)]
#[command(after_help = "Example:\n  ugolki tables --variant english")]
pub(in crate::cli) struct Arguments {
    /// A draughts variant on 8×8 or 10×10
    #[arg(long, value_name = "V", default_value_t = Variant::usual_draughts())]
    variant: Variant,
    /// The most pieces on the board: 4, or on 8×8 also 5, which takes minutes and 1.3 GB of memory
    #[arg(long, value_name = "N", default_value_t = 4)]
    pieces: usize,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
}

fn has_tables(variant: &Variant) -> bool {
    table_cache::scopes(*variant).next().is_some()
}

pub(super) fn run(&Arguments { variant, pieces, json }: &Arguments) -> anyhow::Result<()> {
    if !has_tables(&variant) {
        let names: Vec<_> = Variant::all().filter(has_tables).map(Variant::name).collect();
        return Err(
            BadUsage(format!("{variant} has no endgame tables; these do: {}", names.join(", "))).into()
        );
    }
    let scope = table_cache::scopes(variant).find(|scope| scope.pieces == pieces).ok_or_else(|| {
        let sizes: Vec<_> = table_cache::scopes(variant).map(|scope| scope.pieces.to_string()).collect();
        BadUsage(format!("--pieces is {pieces}, but the tables of {variant} hold {}", sizes.join(" or ")))
    })?;
    let progress = ProgressBar::no_length();
    let (path, tables) = table_cache::build(variant, scope, &|done, stages| {
        progress.set_length(stages as u64);
        progress.set_position(done as u64);
    })?;
    progress.finish_and_clear();
    let (path, decided, longest) = (path.display().to_string(), tables.decided(), tables.longest_win());
    let report = if json {
        json!({ "variant": variant.name(), "file": path, "decided": decided, "longest": longest }).to_string()
    } else {
        format!("{path}: {decided} positions won or lost, at most {longest} plies from a fresh count")
    };
    Ok(output::print(report)?)
}
