//! The table of kings alone, which a process solves once for all its searches.

use std::{
    collections::HashMap,
    panic::{self, AssertUnwindSafe},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
    time::Duration,
};

use once_cell::sync::Lazy;

use crate::{
    eval::draughts::tables::{Scope, Tables},
    rules::{
        Variant,
        draughts::{DraughtsRules, Size},
    },
};

const POLL_INTERVAL: Duration = Duration::from_millis(1);

/// A variant's entry is `None` while its table is being solved.
type Solved = HashMap<Variant, Option<Arc<Tables>>>;

static SOLVED: Lazy<Mutex<Solved>> = Lazy::new(Mutex::default);

fn solved() -> MutexGuard<'static, Solved> {
    SOLVED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The table, if it is ready before `keep_waiting` returns false. The work goes on in the background,
/// except where there are no threads.
pub(super) fn table<S: Size>(
    variant: Variant,
    rules: &DraughtsRules<S>,
    keep_waiting: &dyn Fn() -> bool,
) -> Option<Arc<Tables>> {
    let mut is_first = false;
    solved().entry(variant).or_insert_with(|| {
        is_first = true;
        None
    });
    if is_first {
        let own_rules = rules.clone();
        let work = move || solve(variant, &own_rules, &|| true);
        if cfg!(target_family = "wasm") || thread::Builder::new().spawn(work).is_err() {
            solve(variant, rules, keep_waiting);
        }
    }
    loop {
        let table = solved().get(&variant)?.clone();
        if table.is_some() || !keep_waiting() {
            return table;
        }
        thread::sleep(POLL_INTERVAL);
    }
}

fn solve<S: Size>(variant: Variant, rules: &DraughtsRules<S>, go_on: &dyn Fn() -> bool) {
    // A fault in the solver must not leave searches waiting for ever.
    let tables = panic::catch_unwind(AssertUnwindSafe(|| Tables::solve(rules, Scope::KINGS, &|_| go_on())));
    match tables.ok().flatten() {
        Some(tables) => solved().insert(variant, Some(Arc::new(tables))),
        None => solved().remove(&variant),
    };
}
