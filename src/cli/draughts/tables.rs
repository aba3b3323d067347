//! `ugolki tables`

use std::path::PathBuf;

use anyhow::Context;
use clap::Args;
use indicatif::ProgressBar;
use serde_json::json;
use ugolki_core::{
    engine::table_cache,
    eval::draughts::tables::{Scope, TableFile, Tables},
    rules::Variant,
};
use ugolki_files::{Folder, Storage};

use crate::cli::{BadUsage, output};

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

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let &Arguments { variant, pieces, json } = arguments;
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
    let (path, tables) = build(variant, scope)?;
    let path = path.display().to_string();
    let decided = tables.decided();
    let longest = tables.longest_win();
    let report = if json {
        json!({ "variant": variant.name(), "file": path, "decided": decided, "longest": longest }).to_string()
    } else {
        format!("{path}: {decided} positions won or lost, at most {longest} plies from a fresh count")
    };
    Ok(output::print(report)?)
}

/// Solves a variant's tables and keeps them, unless a sound file holds as many pieces already. An outdated
/// file is replaced by one of no fewer pieces.
fn build(variant: Variant, mut scope: Scope) -> anyhow::Result<(PathBuf, Tables)> {
    let folder = Folder::of_user()?;
    let name = table_cache::file_name(variant);
    // Better to fail before the work than after it.
    let path = folder.make_way_for(&name)?;
    if path.is_file() {
        match table_cache::load(&path, variant) {
            Ok(TableFile::Current(tables)) if tables.scope().pieces >= scope.pieces => {
                return Ok((path, tables));
            }
            Ok(TableFile::Outdated(tables)) if tables.scope().pieces > scope.pieces => scope = tables.scope(),
            _ => {}
        }
    }
    let progress = ProgressBar::new(scope.stages().count() as u64);
    let tables = table_cache::solve(variant, scope, &|stages| progress.set_position(stages as u64));
    progress.finish_and_clear();
    let tables = tables.with_context(|| format!("{variant} has no endgame tables"))?;
    folder.write(&[(&name, &tables.to_bytes(variant.name()))])?;
    Ok((path, tables))
}
