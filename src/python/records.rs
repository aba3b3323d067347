//! Reading PDN.

use std::{
    fs::File,
    io,
    path::PathBuf,
    sync::{Mutex, PoisonError},
};

use pyo3::prelude::*;
use ugolki_core::{self as core, RecordError, RecordedGame, Variant};

use crate::{arguments::value_error, game::Game};

/// A game that has been read from a file, with its tags.
#[pyclass(frozen, module = "ugolki")]
pub struct Record(RecordedGame);

#[pymethods]
impl Record {
    /// A new `Game` with the main line, played to its end.
    #[getter]
    fn game(&self) -> Game {
        Game(self.0.game().clone())
    }

    /// The result as the record has it, also where a player resigned, or `*`.
    #[getter]
    fn result(&self) -> &str {
        self.0.result()
    }

    /// The value of a tag, such as `White`, or `None`.
    fn tag(&self, name: &str) -> Option<&str> {
        self.0.tag(name)
    }
}

type Reading = Box<dyn Iterator<Item = Result<RecordedGame, RecordError>> + Send>;

/// The records of a file. A bad one raises `ValueError`, and those after it can still be read.
#[pyclass(module = "ugolki._native")]
pub struct Records(Mutex<Reading>);

#[pymethods]
impl Records {
    fn __iter__(slf: PyRef<'_, Self>) -> PyRef<'_, Self> {
        slf
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Record>> {
        py.check_signals()?;
        let reading = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        Ok(py.detach(|| reading.next()).transpose().map_err(refusal)?.map(Record))
    }
}

/// Reads a file of PDN, one `Record` at a time.
///
/// `variant` serves for the games that name none. Without it, their variant is guessed from their moves.
#[pyfunction]
#[pyo3(signature = (path, variant=None))]
pub fn read_games(path: PathBuf, variant: Option<&str>) -> PyResult<Records> {
    let variant = read_variant(variant)?;
    let with_name = |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", path.display()));
    if path.is_dir() {
        return Err(with_name(io::ErrorKind::IsADirectory.into()).into());
    }
    let file = File::open(&path).map_err(with_name)?;
    Ok(Records(Mutex::new(Box::new(core::read_games(file, variant)))))
}

pub fn only_game(text: &str, variant: Option<&str>) -> PyResult<core::Game> {
    let mut records = core::read_games(text.as_bytes(), read_variant(variant)?);
    let first = records.next().ok_or_else(|| value_error("the text holds no game"))?.map_err(refusal)?;
    if records.next().is_some() {
        return Err(value_error("the text holds more than one game; read_games reads a file of them"));
    }
    Ok(first.game().clone())
}

fn read_variant(name: Option<&str>) -> PyResult<Option<Variant>> {
    name.map(str::parse).transpose().map_err(value_error)
}

fn refusal(error: RecordError) -> PyErr {
    match error {
        RecordError::Input(error) if error.raw_os_error().is_some() => error.into(),
        other => value_error(other),
    }
}
