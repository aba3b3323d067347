//! The native half of the Python package. It turns Python's calls into those of the core and the app.
//!
//! The comments on what Python sees are its docstrings, and `ugolki/_native.pyi` gives the types.

mod arguments;
mod arrays;
mod batch;
mod engine;
mod game;
mod legal;
mod limits;
mod line;
mod many;
mod moves;
mod outcome;
mod records;
mod requests;
mod ugi;
mod waiting;

use pyo3::prelude::*;

/// The native half of the package. Use the names that `ugolki` exports.
#[pymodule]
mod _native {
    use std::{
        ffi::OsString,
        io::{self, Write},
        path::PathBuf,
    };

    use pyo3::{
        prelude::*,
        types::{PySequence, PyTuple},
    };
    use ugolki_core::{Variant, learning::Encoding};

    #[pymodule_export]
    use crate::{
        batch::Batch,
        engine::Engine,
        game::Game,
        legal::Legal,
        limits::Limits,
        line::Line,
        many::Analyses,
        moves::Move,
        outcome::{Outcome, Piece},
        records::{Record, Records, read_games},
        requests::answer,
        ugi::speak_ugi,
    };

    #[pymodule_init]
    fn complete(module: &Bound<'_, PyModule>) -> PyResult<()> {
        PySequence::register::<Legal>(module.py())?;
        module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
        module.add("VARIANTS", PyTuple::new(module.py(), Variant::names())?)?;
        module.add("MAX_PLIES", ugolki_core::Game::MAX_PLIES)?;
        module.add("MAX_OBSERVED", Encoding::GREATEST_VALUE)
    }

    /// Runs the `ugolki` program, whose name is the first of `words`, and returns its exit code.
    ///
    /// `binary` is the file of this module.
    #[pyfunction]
    fn run_program(py: Python<'_>, words: Vec<OsString>, binary: PathBuf) -> u8 {
        let code = py.detach(|| ugolki::run_program(words, &binary));
        // Rust does this itself only at the end of its own `main`.
        io::stdout().flush().ok();
        code
    }
}
