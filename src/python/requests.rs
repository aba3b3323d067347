//! The requests of `ugolki api`, as text in and text out.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use ugolki_app::{
    coach::Cancel,
    requests::{Answerer, Envelope, Scope},
};

use crate::waiting;

/// Each holds a table, which takes longer to make than most requests take to answer.
fn idle_answerers() -> MutexGuard<'static, Vec<Answerer>> {
    static IDLE: Mutex<Vec<Answerer>> = Mutex::new(Vec::new());
    IDLE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The searches that Python's threads are waiting for, each with its `id` as JSON.
fn running() -> MutexGuard<'static, Vec<(String, Arc<Cancel>)>> {
    static RUNNING: Mutex<Vec<(String, Arc<Cancel>)>> = Mutex::new(Vec::new());
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Answers one line of `ugolki api`.
#[pyfunction]
pub fn answer(py: Python<'_>, line: &str) -> PyResult<String> {
    let envelope = Envelope::read(line.as_bytes(), Scope::Engine);
    if let Some(target) = envelope.cancels().map(ToString::to_string) {
        for (_, other) in running().iter().filter(|(id, _)| *id == target) {
            other.set();
        }
    }
    let cancel = Arc::new(Cancel::default());
    if envelope.searches() {
        running().push((envelope.id.to_string(), cancel.clone()));
    }
    let mut answerer = idle_answerers().pop().unwrap_or_default();
    let heard = cancel.clone();
    let work = move || (answerer.reply(envelope, &heard).to_string(), answerer);
    let outcome = waiting::run(py, work, || cancel.set());
    running().retain(|(_, other)| !Arc::ptr_eq(other, &cancel));
    let (text, answerer) = outcome?;
    idle_answerers().push(answerer);
    Ok(text)
}
