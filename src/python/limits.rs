//! `Limits`

use std::sync::Arc;

use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};
use ugolki_core::{self as core, Clock, search::Signals};

use crate::arguments::{duration, in_range, value_error};

/// What ends a search. The first limit that is reached holds, and times are in seconds.
///
/// `clock` is the time that the mover has left, of which an engine takes what it sees fit.
#[pyclass(frozen, module = "ugolki")]
#[derive(Clone, Default)]
pub struct Limits {
    pub limits: core::Limits,
    /// Those of the `go` that these are the limits of.
    pub signals: Option<Arc<Signals>>,
}

impl Limits {
    /// The same, with whichever of these are given in place of its own.
    pub fn with(mut self, time: Option<f64>, depth: Option<i64>, nodes: Option<i64>) -> PyResult<Self> {
        if let Some(time) = time {
            self.limits.move_time = Some(duration("time", time)?);
        }
        if let Some(depth) = depth {
            self.limits.depth = Some(in_range("depth", depth, 1..=u32::MAX.into())? as u32);
        }
        if let Some(nodes) = nodes {
            self.limits.nodes = Some(in_range("nodes", nodes, 1..=i64::MAX)? as u64);
        }
        Ok(self)
    }

    /// For a search whose answer is given as soon as it is found.
    pub fn of_a_search(&self) -> core::Limits {
        let limits = core::Limits { infinite: false, ponder: false, ..self.limits.clone() };
        // The client of a `go` can stop an endless search.
        if self.signals.is_some() { limits } else { limits.or_usual_time() }
    }
}

#[pymethods]
impl Limits {
    #[new]
    #[pyo3(signature = (*, time=None, depth=None, nodes=None, clock=None, increment=None, moves_to_go=None))]
    fn new(
        time: Option<f64>,
        depth: Option<i64>,
        nodes: Option<i64>,
        clock: Option<f64>,
        increment: Option<f64>,
        moves_to_go: Option<i64>,
    ) -> PyResult<Self> {
        let mut made = Self::default().with(time, depth, nodes)?;
        let Some(remaining) = clock else {
            if increment.is_some() || moves_to_go.is_some() {
                return Err(value_error("increment and moves_to_go need a clock"));
            }
            return Ok(made);
        };
        let mut clock =
            Clock::new(duration("clock", remaining)?, duration("increment", increment.unwrap_or(0.0))?);
        if let Some(moves) = moves_to_go {
            clock.moves_to_go = Some(in_range("moves_to_go", moves, 1..=u32::MAX.into())? as u32);
        }
        made.limits.clock = Some(clock);
        Ok(made)
    }

    /// The time for this move, or `None`.
    #[getter]
    fn time(&self) -> Option<f64> {
        self.limits.move_time.map(|time| time.as_secs_f64())
    }

    /// The depth to reach, in plies, or `None`.
    #[getter]
    fn depth(&self) -> Option<u32> {
        self.limits.depth
    }

    /// The positions to visit, or `None`.
    #[getter]
    fn nodes(&self) -> Option<u64> {
        self.limits.nodes
    }

    /// The time on the mover's clock, or `None`.
    #[getter]
    fn clock(&self) -> Option<f64> {
        self.limits.clock.map(|clock| clock.remaining.as_secs_f64())
    }

    /// The time that the clock gains after each move, or `None` without a clock.
    #[getter]
    fn increment(&self) -> Option<f64> {
        self.limits.clock.map(|clock| clock.increment.as_secs_f64())
    }

    /// The moves until the clock is given more time, or `None`.
    #[getter]
    fn moves_to_go(&self) -> Option<u32> {
        self.limits.clock?.moves_to_go
    }

    /// The only moves that the client of `run_engine` wants considered. An empty list means all.
    #[getter]
    fn root_moves(&self) -> Vec<String> {
        self.limits.search_moves.clone()
    }

    /// Whether the client of `run_engine` has asked for the move at once.
    #[getter]
    pub fn stopped(&self) -> bool {
        self.signals.as_ref().is_some_and(|signals| signals.is_stopped())
    }

    fn __getnewargs_ex__<'py>(slf: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
        let keywords = PyDict::new(slf.py());
        for name in ["time", "depth", "nodes", "clock", "increment", "moves_to_go"] {
            let value = slf.getattr(name)?;
            if !value.is_none() {
                keywords.set_item(name, value)?;
            }
        }
        Ok((PyTuple::empty(slf.py()), keywords))
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let (_, keywords) = Self::__getnewargs_ex__(slf)?;
        let keywords: Vec<String> = keywords.iter().map(|(name, value)| format!("{name}={value}")).collect();
        Ok(format!("Limits({})", keywords.join(", ")))
    }
}
