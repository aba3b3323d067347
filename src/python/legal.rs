//! `Legal`

use pyo3::{
    IntoPyObjectExt,
    basic::CompareOp,
    exceptions::PyIndexError,
    prelude::*,
    types::{PyIterator, PyList, PySlice, PyString},
};
use ugolki_core::{
    self as core,
    learning::{Action, Encoded},
};

use crate::moves::Move;

/// The legal moves or actions of one position, as a sequence that does not change when the game goes on.
///
/// It makes an item only when one is asked for, so `len` and `random.choice` are quicker than with a list.
#[pyclass(frozen, sequence, generic, module = "ugolki")]
pub struct Legal {
    actions: Vec<Action>,
    /// With this, the items are its moves.
    position: Option<Encoded>,
}

impl Legal {
    pub fn moves(game: &core::Game) -> Self {
        let position = Encoded::of(game);
        Self { actions: position.actions(), position: Some(position) }
    }

    pub fn actions(game: &core::Game) -> Self {
        Self { actions: Encoded::of(game).actions(), position: None }
    }

    fn item<'py>(&self, py: Python<'py>, action: Action) -> PyResult<Bound<'py, PyAny>> {
        match &self.position {
            Some(position) => position.find(action).map(Move::from).into_bound_py_any(py),
            None => action.into_bound_py_any(py),
        }
    }

    fn list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let list = PyList::empty(py);
        for &action in &self.actions {
            list.append(self.item(py, action)?)?;
        }
        Ok(list)
    }
}

/// The place that an index means, which counts from the end if it is negative.
pub fn place(index: isize, length: usize) -> Option<usize> {
    let place = if index < 0 { length.checked_add_signed(index)? } else { index as usize };
    (place < length).then_some(place)
}

#[pymethods]
impl Legal {
    /// How many there are, as in python-chess, or how many of them are `item`, as in a list.
    #[pyo3(signature = (item=None, /))]
    fn count(&self, item: Option<&Bound<'_, PyAny>>) -> PyResult<usize> {
        match item {
            Some(item) => self.__contains__(item).map(usize::from),
            None => Ok(self.actions.len()),
        }
    }

    /// The place of an item.
    #[pyo3(signature = (item, /))]
    fn index(&self, item: &Bound<'_, PyAny>) -> PyResult<usize> {
        self.list(item.py())?.index(item)
    }

    fn __len__(&self) -> usize {
        self.actions.len()
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = index.py();
        if index.is_instance_of::<PySlice>() {
            return self.list(py)?.as_any().get_item(index);
        }
        let index = index.extract()?;
        let count = self.actions.len();
        match place(index, count) {
            Some(place) => self.item(py, self.actions[place]),
            None => Err(PyIndexError::new_err(format!("no move {index} among {count} legal moves"))),
        }
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.list(py)?.try_iter()
    }

    /// A move's own text is among the moves too.
    fn __contains__(&self, item: &Bound<'_, PyAny>) -> PyResult<bool> {
        let (Some(position), Ok(text)) = (&self.position, item.cast::<PyString>()) else {
            return self.list(item.py())?.contains(item);
        };
        let text = text.to_str()?;
        Ok(self.actions.iter().filter_map(|&action| position.find(action)).any(|mv| mv.as_str() == text))
    }

    fn __eq__<'py>(&self, other: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        self.list(other.py())?.rich_compare(other, CompareOp::Eq)
    }

    fn __ne__<'py>(&self, other: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        self.list(other.py())?.rich_compare(other, CompareOp::Ne)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("<Legal {}>", self.list(py)?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
        Ok((py.get_type::<PyList>(), (self.list(py)?,)))
    }
}
