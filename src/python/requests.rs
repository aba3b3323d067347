//! The requests of `ugolki api`, as text in and text out.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use ugolki_app::{coach::Cancel, requests::Answerer};

use crate::waiting;

/// Each holds a table, which takes longer to make than most requests take to answer.
fn idle_answerers() -> MutexGuard<'static, Vec<Answerer>> {
    static IDLE: Mutex<Vec<Answerer>> = Mutex::new(Vec::new());
    IDLE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Answers one line of `ugolki api`.
#[pyfunction]
pub fn answer(py: Python<'_>, line: String) -> PyResult<String> {
    let mut answerer = idle_answerers().pop().unwrap_or_default();
    let cancel = Cancel::default();
    let heard = cancel.clone();
    let work = move || (answerer.answer_json(&line, &heard), answerer);
    let (text, answerer) = waiting::run(py, work, || cancel.set())?;
    idle_answerers().push(answerer);
    Ok(text)
}
