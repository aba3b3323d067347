//! Where the endgame tables of draughts are kept: in files, and once in memory for all searches.

use std::{
    collections::HashMap,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use anyhow::Context;
use once_cell::sync::Lazy;

use crate::{
    eval::draughts::tables::{Scope, Tables},
    rules::{
        Settings, Variant, Visitor,
        draughts::{DraughtsRules, Size},
        race::{Geometry, RaceRules},
    },
    store::{Folder, Storage},
};

static LOADED: Lazy<Mutex<HashMap<Variant, Arc<Tables>>>> = Lazy::new(Mutex::default);

/// The tables that have been built for a variant. A damaged file is reported and passed over.
pub(super) fn find(variant: Variant) -> Option<Arc<Tables>> {
    let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(tables) = loaded.get(&variant) {
        return Some(tables.clone());
    }
    let path = Some(Folder::of_user().ok()?.path(&file_name(variant))).filter(|path| path.is_file())?;
    let complain = |cause: &String| {
        log::error!("cannot use {}: {cause}; run 'ugolki tables --variant {variant}'", path.display());
    };
    let tables = Arc::new(load(&path, variant).inspect_err(complain).ok()?);
    loaded.insert(variant, tables.clone());
    Some(tables)
}

fn file_name(variant: Variant) -> String {
    format!("tables/{variant}.bin")
}

fn load(path: &Path, variant: Variant) -> Result<Tables, String> {
    // One byte more shows that a file is too long, without reading all of it.
    let most = Tables::file_sizes(side(variant)).max().unwrap_or(0) + 1;
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(most as u64).read_to_end(&mut bytes));
    read.map_err(|error| error.to_string())?;
    Tables::from_bytes(variant.name(), side(variant), bytes)
}

fn side(variant: Variant) -> usize {
    variant.dialect().map_or(0, |dialect| dialect.width as usize)
}

/// The tables that can be built for a variant, the smallest first.
pub(crate) fn scopes(variant: Variant) -> impl Iterator<Item = Scope> {
    Scope::of_files(side(variant))
}

/// Solves a variant's tables and caches them, unless a sound file holds as many pieces already.
pub(crate) fn build(
    variant: Variant,
    scope: Scope,
    stages_done: &dyn Fn(usize),
) -> anyhow::Result<(PathBuf, Tables)> {
    let (folder, name) = (Folder::of_user()?, file_name(variant));
    // Better to fail before the work than after it.
    let path = folder.make_way_for(&name)?;
    if let Some(tables) = path.is_file().then(|| load(&path, variant).ok()).flatten()
        && tables.scope().pieces >= scope.pieces
    {
        return Ok((path, tables));
    }
    let tables = variant.visit(Settings::default(), Solve(scope, stages_done));
    let tables = tables.with_context(|| format!("{variant} has no endgame tables"))?;
    folder.write(&[(&name, &tables.to_bytes(variant.name()))])?;
    Ok((path, tables))
}

struct Solve<'a>(Scope, &'a dyn Fn(usize));

impl Visitor for Solve<'_> {
    type Output = Option<Tables>;

    fn race<G: Geometry>(self, _: RaceRules<G>) -> Self::Output {
        None
    }

    fn draughts<S: Size>(self, rules: DraughtsRules<S>) -> Self::Output {
        Tables::solve(&rules, self.0, &|stages| {
            self.1(stages);
            true
        })
    }
}
