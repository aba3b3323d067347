//! Finds the endgame tables for a search: the cached ones, or else a small one of kings alone.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
    sync::{Arc, mpsc},
    thread,
    time::Duration,
};

use anyhow::Context;

use crate::{
    engine::{Engine, Turn},
    eval::draughts::tables::{MOST_PIECES, Scope, Tables},
    rules::{
        Line, Settings, Variant, Visitor,
        draughts::{Bits, DraughtsPosition, DraughtsRules, Size},
        race::{Geometry, RaceRules},
    },
    search::Timer,
    store,
};

/// With this few pieces and a king among them, an ending of kings is near enough to prepare for.
const NEAR_THE_END: u32 = 6;
/// The part of a move's time that may go on waiting for the kings' table, once the game is in it.
const LONGEST_WAIT: f64 = 0.7;
const GLANCE: Duration = Duration::from_millis(1);

pub(super) enum Endgames {
    Off,
    Cached(Arc<Tables>),
    /// No file has been built, and no game has needed the kings' table yet.
    Unneeded,
    Solving(mpsc::Receiver<Tables>),
    Kings(Arc<Tables>),
}

impl Endgames {
    pub fn new<S: Size>(variant: Variant, wanted: bool) -> Self {
        if !wanted || !Tables::fit::<S>() {
            return Self::Off;
        }
        let path = path_of(variant).ok().filter(|path| path.is_file());
        let read = |path: PathBuf| {
            let complain = |cause: &String| {
                log::error!(
                    "cannot use {}: {cause}; run 'ugolki tables --variant {variant}'",
                    path.display()
                );
            };
            load(&path, variant).inspect_err(complain).ok()
        };
        path.and_then(read).map_or(Self::Unneeded, |tables| Self::Cached(Arc::new(tables)))
    }

    /// The kings' table is solved on a thread of its own. A search without a clock always waits for it,
    /// so that its result does not depend on the machine.
    pub fn tables_for<S: Size>(
        &mut self,
        line: &Line<DraughtsPosition<S>>,
        turn: &Turn,
        timer: &Timer,
    ) -> Option<Arc<Tables>> {
        let pieces = line.now.occupied().count();
        let is_near = pieces <= NEAR_THE_END && line.now.kings.any();
        if is_near && matches!(self, Self::Unneeded) {
            *self = Self::start_solving(line.rules.clone());
        }
        let is_timed = turn.limits.clock.is_some() || turn.limits.move_time.is_some();
        let is_urgent = pieces as usize <= MOST_PIECES && line.now.kings == line.now.occupied();
        while let Self::Solving(solved) = self {
            let waits = is_near && (is_urgent || !is_timed) && !timer.has_used(LONGEST_WAIT);
            match solved.recv_timeout(if waits { GLANCE } else { Duration::ZERO }) {
                Ok(tables) => *self = Self::Kings(Arc::new(tables)),
                Err(mpsc::RecvTimeoutError::Disconnected) => *self = Self::Off,
                Err(mpsc::RecvTimeoutError::Timeout) if waits => {}
                Err(mpsc::RecvTimeoutError::Timeout) => break,
            }
        }
        match self {
            Self::Cached(tables) => Some(tables.clone()),
            Self::Kings(tables) if is_near => Some(tables.clone()),
            _ => None,
        }
    }

    fn start_solving<S: Size>(rules: DraughtsRules<S>) -> Self {
        let (sender, solved) = mpsc::channel();
        let solve =
            move || Tables::solve(&rules, Scope::KingsOnly, &|| ()).map(|tables| sender.send(tables).ok());
        thread::Builder::new().spawn(solve).map_or(Self::Off, |_| Self::Solving(solved))
    }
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

impl Engine {
    /// Solves a variant's tables and caches them, unless a sound file is there already.
    pub(crate) fn cache_tables(variant: Variant, stage_done: &dyn Fn()) -> anyhow::Result<(PathBuf, Tables)> {
        let path = path_of(variant)?;
        if let Some(tables) = path.is_file().then(|| load(&path, variant).ok()).flatten() {
            return Ok((path, tables));
        }
        // Better to fail before the work than after it.
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        }
        let tables = variant.visit(Settings::default(), Solve(stage_done));
        let tables = tables.with_context(|| format!("{variant} has no endgame tables"))?;
        store::write_atomically(&path, &tables.to_bytes(variant.name()))?;
        Ok((path, tables))
    }
}

struct Solve<'a>(&'a dyn Fn());

impl Visitor for Solve<'_> {
    type Output = Option<Tables>;

    fn race<G: Geometry>(self, _: RaceRules<G>) -> Self::Output {
        None
    }

    fn draughts<S: Size>(self, rules: DraughtsRules<S>) -> Self::Output {
        Tables::solve(&rules, Scope::All, self.0)
    }
}
