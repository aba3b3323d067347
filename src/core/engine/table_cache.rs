//! Where the endgame tables of draughts are kept: in files, and once in memory for all searches.

use std::{
    collections::HashMap,
    fs::File,
    io::Read,
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

use once_cell::sync::Lazy;

use super::data_folder;
use crate::{
    eval::draughts::tables::{OutdatedTables, Scope, TableFile, Tables},
    rules::{
        Settings, Variant, Visitor,
        draughts::{DraughtsRules, Size},
        race::{Geometry, RaceRules},
    },
};

#[derive(Clone)]
pub(super) enum Cached {
    Current(Arc<Tables>),
    Outdated(Arc<OutdatedTables>),
}

static LOADED: Lazy<Mutex<HashMap<Variant, Cached>>> = Lazy::new(Mutex::default);

/// The tables that have been built for a variant. A damaged file is reported and passed over, and an outdated
/// one is reported once.
pub(super) fn find(variant: Variant) -> Option<Cached> {
    let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(tables) = loaded.get(&variant) {
        return Some(tables.clone());
    }
    let path = data_folder()?.join(file_name(variant));
    if !path.is_file() {
        return None;
    }
    let complain = |cause: &String| {
        log::error!("cannot use {}: {cause}; run 'ugolki tables --variant {variant}'", path.display());
    };
    let tables = match load(&path, variant).inspect_err(complain).ok()? {
        TableFile::Current(tables) => Cached::Current(Arc::new(tables)),
        TableFile::Outdated(tables) => {
            // No lower level of the log is shown by default.
            log::error!(
                "{} is from an older version, and only what is sound in it is used; \
                 run 'ugolki tables --variant {variant}' to build it again",
                path.display()
            );
            Cached::Outdated(Arc::new(tables))
        }
    };
    loaded.insert(variant, tables.clone());
    Some(tables)
}

/// The name of a variant's file within the data folder.
pub fn file_name(variant: Variant) -> String {
    format!("tables/{variant}.bin")
}

pub fn load(path: &Path, variant: Variant) -> Result<TableFile, String> {
    // A file that is too long is not read to its end.
    let most = TableFile::most_bytes(board_width(variant));
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(most as u64).read_to_end(&mut bytes));
    read.map_err(|error| error.to_string())?;
    TableFile::from_bytes(variant.name(), board_width(variant), bytes)
}

fn board_width(variant: Variant) -> usize {
    variant.dialect().map_or(0, |dialect| dialect.width as usize)
}

/// The tables that can be built for a variant, the smallest first.
pub fn scopes(variant: Variant) -> impl Iterator<Item = Scope> {
    Scope::of_files(board_width(variant))
}

/// Builds the tables, or returns `None` if the variant has none. `progress` is told how many stages are
/// done.
pub fn solve(variant: Variant, scope: Scope, progress: &dyn Fn(usize)) -> Option<Tables> {
    variant.visit(Settings::default(), Solve { scope, progress })
}

struct Solve<'a> {
    scope: Scope,
    progress: &'a dyn Fn(usize),
}

impl Visitor for Solve<'_> {
    type Output = Option<Tables>;

    fn race<G: Geometry>(self, _: RaceRules<G>) -> Self::Output {
        None
    }

    fn draughts<S: Size>(self, rules: DraughtsRules<S>) -> Self::Output {
        Tables::solve(&rules, self.scope, &|stages| {
            (self.progress)(stages);
            true
        })
    }
}
