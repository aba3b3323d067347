//! `Batch`

use pyo3::{exceptions::PyIndexError, prelude::*, types::PyDict};
use ugolki_core::learning;

use crate::{
    arguments::{in_range, is_white, new_game, value_error},
    arrays,
    game::Game,
    legal::place,
};

/// `size` games that move in step, for training. A finished game begins again.
///
/// It takes `fen` and the house rules as `Game` does, and `seed` fixes `random_actions`. Each step makes new
/// arrays, so those of earlier steps can be kept.
#[pyclass(module = "ugolki")]
pub struct Batch {
    batch: learning::Batch,
    /// These are made when they are first asked for after a step.
    observations: Option<Py<PyAny>>,
    masks: Option<Py<PyAny>>,
}

impl Batch {
    fn forget_arrays(&mut self) {
        self.observations = None;
        self.masks = None;
    }
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (variant, size, *, fen=None, seed=None, **rules))]
    fn new(
        variant: &str,
        size: i64,
        fen: Option<&str>,
        seed: Option<i64>,
        rules: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let start = new_game(variant, fen, rules)?;
        let seed = seed.map(|seed| in_range("seed", seed, 0..=i64::MAX)).transpose()?;
        let batch = learning::Batch::new(&start, size, seed.map(|seed| seed as u64)).map_err(value_error)?;
        Ok(Self { batch, observations: None, masks: None })
    }

    /// Every action of the variant is below this number.
    #[getter]
    fn action_count(&self) -> usize {
        self.batch.encoding().action_count()
    }

    /// An array with each game's `observation()` as a row.
    #[getter]
    fn observations(&mut self, py: Python<'_>) -> PyResult<&Py<PyAny>> {
        let array = match self.observations.take() {
            Some(array) => array,
            None => {
                let shape = [self.__len__(), self.batch.encoding().observation_size()];
                arrays::filled(py, &shape, |rows| self.batch.observe(rows))?.unbind()
            }
        };
        Ok(self.observations.insert(array))
    }

    /// An array with each game's `mask()` as a row.
    #[getter]
    fn masks(&mut self, py: Python<'_>) -> PyResult<&Py<PyAny>> {
        let array = match self.masks.take() {
            Some(array) => array,
            None => {
                let shape = [self.__len__(), self.action_count()];
                arrays::filled(py, &shape, |rows| self.batch.mask(rows))?.unbind()
            }
        };
        Ok(self.masks.insert(array))
    }

    /// An array with each game's side to move, which is true for `WHITE`.
    #[getter]
    fn turns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        arrays::collected(py, self.batch.turns().map(|turn| u8::from(is_white(turn))))
    }

    /// Plays one action in each game, and returns the arrays `rewards` and `done`.
    ///
    /// A reward is for the side that moved: 1 if it has won, -1 if it has lost, and else 0. Where `done` is
    /// true, the game has begun again. If any action is illegal, none is played and `ValueError` is raised.
    fn step<'py>(&mut self, actions: &Bound<'py, PyAny>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        let py = actions.py();
        let actions = arrays::integers("actions", actions)?;
        let batch = &mut self.batch;
        let steps = py.detach(|| batch.step(&actions)).map_err(value_error)?;
        self.forget_arrays();
        let rewards = arrays::collected(py, steps.iter().map(|step| step.reward))?;
        let done = arrays::collected(py, steps.iter().map(|step| u8::from(step.done)))?;
        Ok((rewards, done))
    }

    /// An array with a legal action for each game, chosen at random.
    fn random_actions<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        arrays::collected(py, self.batch.random_actions().into_iter().map(i64::from))
    }

    /// Begins every game again.
    fn reset(&mut self) {
        self.batch.reset();
        self.forget_arrays();
    }

    /// A copy of one of the games, with its moves.
    fn game(&self, index: isize) -> PyResult<Game> {
        let size = self.batch.size();
        match place(index, size).and_then(|place| self.batch.game(place)) {
            Some(game) => Ok(Game(game)),
            None => Err(PyIndexError::new_err(format!("no game {index} in a batch of {size}"))),
        }
    }

    fn __len__(&self) -> usize {
        self.batch.size()
    }
}
