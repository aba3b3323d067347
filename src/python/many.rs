//! Analyses a stream of games side by side, each with one thread and an empty table.

use std::{
    collections::VecDeque,
    num::NonZero,
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, Receiver, Sender},
    },
    thread,
};

use pyo3::{exceptions::PyException, prelude::*, types::PyIterator};
use ugolki_core::{self as core, Analysis, engine::BatchWorker, search::Signals};

use crate::{
    arguments::{in_range, value_error, wrong_type},
    game::Game,
    limits::Limits,
    line::{self, Line},
    waiting,
};

/// The games that are read ahead for each thread, so that none idles behind a long search.
const READ_AHEAD: usize = 32;

type Job = (core::Game, Sender<Analysis>);

/// The lines of each game, in the order of the games. `analyse_many` makes it.
#[pyclass(module = "ugolki._native")]
pub struct Analyses {
    /// `None` once they have run out.
    games: Option<Py<PyIterator>>,
    jobs: Sender<Job>,
    /// The answers to come. An error of `games` waits its turn here, so that no earlier answer is lost.
    pending: Mutex<VecDeque<PyResult<Receiver<Analysis>>>>,
    most_pending: usize,
    signals: Arc<Signals>,
}

#[pymethods]
impl Analyses {
    #[new]
    fn new(
        games: &Bound<'_, PyAny>,
        limits: &Limits,
        lines: i64,
        jobs: Option<i64>,
        hash: i64,
    ) -> PyResult<Self> {
        let games = games.try_iter()?;
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let threads = match jobs {
            Some(jobs) => cores.min(in_range("jobs", jobs, 1..=i64::MAX)? as usize),
            None => cores,
        };
        let workers =
            BatchWorker::team(threads, hash, lines).map_err(|error| value_error(format!("{error:#}")))?;
        let limits = core::Limits { analysis: true, ..limits.of_a_search() };
        let signals = Arc::new(Signals::default());
        let (jobs, queue) = mpsc::channel();
        let queue = Arc::new(Mutex::new(queue));
        for worker in workers {
            let feeder = Feeder { limits: limits.clone(), signals: signals.clone(), queue: queue.clone() };
            thread::Builder::new().spawn(move || feeder.run(worker))?;
        }
        let most_pending = threads * READ_AHEAD;
        Ok(Self { games: Some(games.unbind()), jobs, pending: Mutex::default(), most_pending, signals })
    }

    fn __iter__(slf: PyRef<'_, Self>) -> PyRef<'_, Self> {
        slf
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Vec<Line>>> {
        self.next_lines(py).inspect_err(|_| self.close())
    }
}

impl Analyses {
    fn next_lines(&mut self, py: Python<'_>) -> PyResult<Option<Vec<Line>>> {
        self.read_ahead(py)?;
        let Some(answer) = self.pending().pop_front() else { return Ok(None) };
        line::lines(py, waiting::result(py, answer?, || {})?).map(Some)
    }

    fn read_ahead(&mut self, py: Python<'_>) -> PyResult<()> {
        let Some(mut games) = self.games.as_ref().map(|games| games.bind(py).clone()) else { return Ok(()) };
        while self.games.is_some() && self.pending().len() < self.most_pending {
            match games.next().map(|game| self.submit(&game?)) {
                Some(Ok(answer)) => self.pending().push_back(Ok(answer)),
                Some(Err(error)) if error.is_instance_of::<PyException>(py) => {
                    self.pending().push_back(Err(error));
                    self.games = None;
                }
                Some(Err(interruption)) => return Err(interruption),
                None => self.games = None,
            }
        }
        Ok(())
    }

    fn submit(&self, game: &Bound<'_, PyAny>) -> PyResult<Receiver<Analysis>> {
        let game = game.cast::<Game>().map_err(|_| wrong_type("each of the games is a Game", game))?;
        let (sender, answer) = mpsc::channel();
        self.jobs.send((game.try_borrow()?.0.clone(), sender)).ok();
        Ok(answer)
    }

    fn pending(&mut self) -> &mut VecDeque<PyResult<Receiver<Analysis>>> {
        self.pending.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn close(&mut self) {
        self.signals.stop();
        self.games = None;
        self.pending().clear();
    }
}

impl Drop for Analyses {
    fn drop(&mut self) {
        self.signals.stop();
    }
}

/// Hands the games of the queue to one worker.
struct Feeder {
    limits: core::Limits,
    signals: Arc<Signals>,
    queue: Arc<Mutex<Receiver<Job>>>,
}

impl Feeder {
    fn run(&self, mut worker: BatchWorker) {
        while let Some((game, answer)) = self.next_job() {
            answer.send(worker.analyse(&game, &self.limits, &self.signals)).ok();
        }
    }

    fn next_job(&self) -> Option<Job> {
        let job = self.queue.lock().ok()?.recv().ok()?;
        (!self.signals.is_stopped()).then_some(job)
    }
}
