//! All that a shell can ask, as typed requests and answers. [`Request`] lists them.
//!
//! The engine's requests are the documented ones. Each names its own game, and an [`Answerer`] is enough to answer
//! it. The library's requests are those of the page and the terminal: saved games, reviews and exercises. They need
//! an [`App`], and are answered in a [`Context`]. A shell knows no rules: it is sent cells, men and legal moves, and
//! sends back the text of a move.

mod analysis;
mod backup;
mod context;
#[cfg(test)]
mod declarations;
mod engine;
mod envelope;
mod error;
pub mod exercises;
mod fields;
mod game_spec;
pub mod games;
mod import;
pub mod library;
mod mistakes;
mod request;
pub mod review;
mod setup;
mod study;
pub mod view;

pub use context::{App, Context, Notice, Upload};
pub use engine::{Answerer, ReviewedMove};
pub use envelope::{Envelope, Reply, Scope};
pub use error::{Failure, RequestError};
pub use fields::Fields;
pub use game_spec::{GameFields, GameSpec};
pub use request::{Action, Report, Request};

/// The JSON Schema of the engine's requests. A test makes it from their types.
pub const SCHEMA: &str = include_str!("schema.json");
