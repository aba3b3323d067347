//! `Move`

use pyo3::{prelude::*, types::PyList};
use ugolki_core::{self as core, Square};

/// A move, as a game or an engine gives it. Its `str()` is its notation, such as `c2-d2`.
#[pyclass(frozen, module = "ugolki")]
pub struct Move(pub Form);

pub enum Form {
    Made(core::Move),
    /// The core makes a move only in its position, which a pickle does not hold.
    Unpickled(Box<Written>),
}

pub struct Written {
    pub text: String,
    path: Vec<String>,
    captured: Vec<String>,
}

impl From<core::Move> for Move {
    fn from(mv: core::Move) -> Self {
        Self(Form::Made(mv))
    }
}

pub fn list(py: Python<'_>, moves: Vec<core::Move>) -> PyResult<Bound<'_, PyList>> {
    PyList::new(py, moves.into_iter().map(Move::from))
}

pub fn names(squares: &[Square]) -> Vec<String> {
    squares.iter().map(Square::to_string).collect()
}

#[pymethods]
impl Move {
    /// The square that it starts from.
    #[getter]
    fn start(&self) -> String {
        match &self.0 {
            Form::Made(mv) => mv.start().to_string(),
            Form::Unpickled(mv) => mv.path.first().cloned().unwrap_or_default(),
        }
    }

    /// The square that it ends on.
    #[getter]
    fn end(&self) -> String {
        match &self.0 {
            Form::Made(mv) => mv.end().to_string(),
            Form::Unpickled(mv) => mv.path.last().cloned().unwrap_or_default(),
        }
    }

    /// The square that it starts from, then every square that it lands on.
    #[getter]
    fn path(&self) -> Vec<String> {
        match &self.0 {
            Form::Made(mv) => names(mv.path()),
            Form::Unpickled(mv) => mv.path.clone(),
        }
    }

    /// The squares of the pieces that it takes.
    #[getter]
    fn captured(&self) -> Vec<String> {
        match &self.0 {
            Form::Made(mv) => names(mv.captured()),
            Form::Unpickled(mv) => mv.captured.clone(),
        }
    }

    pub fn __str__(&self) -> &str {
        match &self.0 {
            Form::Made(mv) => mv.as_str(),
            Form::Unpickled(mv) => &mv.text,
        }
    }

    fn __repr__(&self) -> String {
        format!("<Move {}>", self.__str__())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.__str__() == other.__str__()
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.__str__().into_pyobject(py)?.hash()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
        let unpickle = py.get_type::<Self>().getattr("_unpickle")?;
        Ok((unpickle, (self.__str__().to_owned(), self.path(), self.captured())))
    }

    #[staticmethod]
    fn _unpickle(text: String, path: Vec<String>, captured: Vec<String>) -> Self {
        Self(Form::Unpickled(Box::new(Written { text, path, captured })))
    }
}
