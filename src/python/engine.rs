//! `Engine`

use std::{
    process,
    sync::{Mutex, MutexGuard, PoisonError, mpsc},
};

use pyo3::{
    prelude::*,
    types::{PyBool, PyDict, PyString, PyTuple},
};
use ugolki_core::{self as core, Analysis, engine::Event};

use crate::{
    arguments::{unknown_keyword, value_error, wrong_type},
    game::{Game, read_move},
    limits::Limits,
    line::{self, Line},
    moves::Move,
    waiting,
};

/// Each keyword, and its option in the protocol.
const KEYWORDS: [(&str, &str); 12] = [
    ("threads", "Threads"),
    ("hash", "Hash"),
    ("skill", "Skill Level"),
    ("level", "Level"),
    ("elo", "UCI_Elo"),
    ("seed", "Seed"),
    ("variety", "Variety"),
    ("haste", "Haste"),
    ("eval_file", "EvalFile"),
    ("book_file", "BookFile"),
    ("evaluation", "Evaluation"),
    ("endgame_tables", "Endgame Tables"),
];

/// Searches games of any variant, and remembers what it has found from one search to the next.
///
/// The keywords are options of the protocol: `threads`, `hash`, `skill`, `level`, `elo`, `seed`,
/// `variety`, `haste`, `eval_file`, `book_file`, `evaluation` and `endgame_tables`. A search leaves Python's
/// other threads free, and Ctrl-C ends it.
#[pyclass(frozen, module = "ugolki")]
pub struct Engine {
    running: Mutex<Running>,
    /// The keywords, with their values as text.
    options: Vec<(&'static str, String)>,
}

struct Running {
    engine: core::Engine,
    /// The process that has the engine's threads.
    owner: u32,
}

impl Running {
    fn start(options: &[(&'static str, String)]) -> PyResult<Self> {
        let mut engine = core::Engine::new();
        for (keyword, option) in KEYWORDS {
            if let Some((_, value)) = options.iter().find(|(given, _)| *given == keyword) {
                engine
                    .set_option(option, value)
                    .map_err(|error| value_error(format!("{keyword}: {error}")))?;
            }
        }
        if options.iter().any(|(given, _)| *given == "elo") {
            engine.set_option("UCI_LimitStrength", "true").map_err(|error| value_error(error.to_string()))?;
        }
        Ok(Self { engine, owner: process::id() })
    }
}

impl Engine {
    /// No Python code may run while this is held, or another thread could take the interpreter and wait here.
    fn running(&self) -> PyResult<MutexGuard<'_, Running>> {
        let mut running = self.running.lock().unwrap_or_else(PoisonError::into_inner);
        // A child of `multiprocessing` inherits an engine without its threads.
        if running.owner != process::id() {
            std::mem::forget(std::mem::replace(&mut *running, Running::start(&self.options)?));
        }
        Ok(running)
    }

    /// With a number of `lines` it analyses, and without one it chooses a move.
    fn search(
        &self,
        py: Python<'_>,
        game: &core::Game,
        limits: &Limits,
        lines: Option<i64>,
    ) -> PyResult<Analysis> {
        let notes = self.running()?.engine.take_notes(game.variant());
        for note in notes {
            py.import("warnings")?.call_method1("warn", (note,))?;
        }
        let (sender, answer) = mpsc::channel();
        let listener = move |event| {
            if let Event::Done(analysis) = event {
                sender.send(analysis).ok();
            }
        };
        let stopper = {
            let engine = &mut self.running()?.engine;
            let count = lines.unwrap_or(1).to_string();
            engine.set_option("MultiPV", &count).map_err(|error| value_error(format!("lines: {error}")))?;
            engine.set_show_wdl(lines.is_some());
            engine.go(game, core::Limits { analysis: lines.is_some(), ..limits.of_a_search() }, listener)
        };
        let pass_stop_on = || {
            if limits.stopped() {
                stopper.stop();
            }
        };
        waiting::result(py, answer, pass_stop_on).inspect_err(|_| stopper.stop())
    }
}

/// The limits of a search in `game`, from the arguments that all searches take.
fn read_limits(
    game: &core::Game,
    limits: Option<&Limits>,
    (time, depth, nodes): (Option<f64>, Option<i64>, Option<i64>),
    root_moves: Option<&Bound<'_, PyAny>>,
) -> PyResult<Limits> {
    let mut limits = limits.cloned().unwrap_or_default().with(time, depth, nodes)?;
    let Some(root_moves) = root_moves else { return Ok(limits) };
    if root_moves.is_instance_of::<PyString>() {
        return Err(wrong_type("root_moves is a list of moves", root_moves));
    }
    limits.limits.search_moves.clear();
    for mv in root_moves.try_iter()? {
        limits.limits.search_moves.push(read_move(game, &mv?)?.to_string());
    }
    if limits.limits.search_moves.is_empty() {
        return Err(value_error("root_moves is empty"));
    }
    Ok(limits)
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (**options))]
    fn new(options: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let mut given = Vec::new();
        for (name, value) in options.into_iter().flatten() {
            let name: String = name.extract()?;
            let Some(&(keyword, _)) = KEYWORDS.iter().find(|(keyword, _)| *keyword == name) else {
                return Err(unknown_keyword("option", &name, KEYWORDS.iter().map(|&(keyword, _)| keyword)));
            };
            if value.is_instance_of::<PyBool>() {
                given.push((keyword, value.is_truthy()?.to_string()));
            } else if !value.is_none() {
                given.push((keyword, value.str()?.to_str()?.to_owned()));
            }
        }
        Ok(Self { running: Mutex::new(Running::start(&given)?), options: given })
    }

    /// The move that the engine plays, at its skill. A game with no legal move raises `ValueError`.
    ///
    /// `time` is in seconds, and with no limit it takes one. `root_moves` are the only moves to consider.
    #[pyo3(signature = (game, limits=None, *, time=None, depth=None, nodes=None, root_moves=None))]
    fn play(
        &self,
        game: &Bound<'_, Game>,
        limits: Option<&Limits>,
        time: Option<f64>,
        depth: Option<i64>,
        nodes: Option<i64>,
        root_moves: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Move> {
        let py = game.py();
        let game = game.try_borrow()?.0.clone();
        let limits = read_limits(&game, limits, (time, depth, nodes), root_moves)?;
        match (self.search(py, &game, &limits, None)?.best_move(), game.outcome()) {
            (Some(mv), _) => Ok(mv.clone().into()),
            (None, Some(end)) => Err(value_error(format!("the game is over ({})", end.reason))),
            (None, None) => Err(value_error("none of the root_moves is legal here")),
        }
    }

    /// The best `lines`, the best first, at full strength. It takes the limits of `play`.
    ///
    /// A finished game has one line, with its score and no moves.
    #[pyo3(signature = (game, limits=None, *, time=None, depth=None, nodes=None, root_moves=None, lines=1))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn analyse(
        &self,
        game: &Bound<'_, Game>,
        limits: Option<&Limits>,
        time: Option<f64>,
        depth: Option<i64>,
        nodes: Option<i64>,
        root_moves: Option<&Bound<'_, PyAny>>,
        lines: i64,
    ) -> PyResult<Vec<Line>> {
        let py = game.py();
        let game = game.try_borrow()?.0.clone();
        let limits = read_limits(&game, limits, (time, depth, nodes), root_moves)?;
        line::lines(py, self.search(py, &game, &limits, Some(lines))?)
    }

    /// Forgets all that earlier searches have found.
    fn new_game(&self) -> PyResult<()> {
        self.running()?.engine.new_game();
        Ok(())
    }

    /// A copy has the same options, and remembers nothing.
    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
        let keywords = PyDict::new(py);
        for (keyword, value) in &self.options {
            keywords.set_item(keyword, value)?;
        }
        Ok((PyTuple::empty(py), keywords))
    }
}
