//! The files in which the endgame tables of draughts are kept.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::Context;

use crate::{
    eval::draughts::tables::{Scope, Tables},
    rules::{
        Settings, Variant, Visitor,
        draughts::{DraughtsRules, Size},
        race::{Geometry, RaceRules},
    },
    store,
};

/// The tables that have been built for a variant. A damaged file is reported and passed over.
pub(super) fn find(variant: Variant) -> Option<Tables> {
    let path = path_of(variant).ok().filter(|path| path.is_file())?;
    let complain = |cause: &String| {
        log::error!("cannot use {}: {cause}; run 'ugolki tables --variant {variant}'", path.display());
    };
    load(&path, variant).inspect_err(complain).ok()
}

fn path_of(variant: Variant) -> Result<PathBuf, store::StoreError> {
    Ok(store::data_folder()?.join("tables").join(format!("{variant}.bin")))
}

fn load(path: &Path, variant: Variant) -> Result<Tables, String> {
    // One byte more shows that a file is too long, without reading all of it.
    let most = Tables::file_size() + 1;
    let mut bytes = Vec::with_capacity(most);
    let read = File::open(path).and_then(|file| file.take(most as u64).read_to_end(&mut bytes));
    read.map_err(|error| error.to_string())?;
    Tables::from_bytes(variant.name(), bytes)
}

/// Solves a variant's tables and caches them, unless a sound file is there already.
pub(crate) fn build(variant: Variant, stages_done: &dyn Fn(usize)) -> anyhow::Result<(PathBuf, Tables)> {
    let path = path_of(variant)?;
    if let Some(tables) = path.is_file().then(|| load(&path, variant).ok()).flatten() {
        return Ok((path, tables));
    }
    // Better to fail before the work than after it.
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    }
    let tables = variant.visit(Settings::default(), Solve(stages_done));
    let tables = tables.with_context(|| format!("{variant} has no endgame tables"))?;
    store::write_atomically(&path, &tables.to_bytes(variant.name()))?;
    Ok((path, tables))
}

struct Solve<'a>(&'a dyn Fn(usize));

impl Visitor for Solve<'_> {
    type Output = Option<Tables>;

    fn race<G: Geometry>(self, _: RaceRules<G>) -> Self::Output {
        None
    }

    fn draughts<S: Size>(self, rules: DraughtsRules<S>) -> Self::Output {
        Tables::solve(&rules, Scope::All, &|stages| {
            self.0(stages);
            true
        })
    }
}
