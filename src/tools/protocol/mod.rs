//! The text protocols: each dialect's messages and its loop.

pub mod dxp;
pub(crate) mod hub;
mod input;
mod output;
mod standstill;
pub mod uci;
mod xboard;

use std::io::Read;

pub use input::{BadLine, Lines};
pub use output::Output;

use ugolki_core::engine::Engine;

/// What the loop does after a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Continue,
    Quit,
}

/// One protocol's side of a conversation. It never waits for a search.
pub trait Dialect {
    fn handle(&mut self, engine: &mut Engine, line: &str) -> Flow;

    /// Tells the client of bad input.
    fn refuse(&self, cause: &str);

    /// A line has come that is not text, or is too long to keep.
    fn unreadable(&mut self, _engine: &mut Engine, line: &BadLine) {
        self.refuse(&line.to_string());
    }

    /// The input has ended: waits for the searches that end by themselves.
    fn finish(&mut self, engine: &mut Engine) {
        engine.finish();
    }
}

/// The dialect that a line asks for by name. UCI and UGI need no asking, and are spoken until then.
fn dialect_named(line: &str, output: Output) -> Option<Box<dyn Dialect>> {
    match line {
        "xboard" => Some(Box::new(xboard::Relay::new(output))),
        "hub" => Some(Box::new(hub::HubSession::new(output))),
        _ => None,
    }
}

/// Answers on standard output until `quit` or the end of the input.
pub fn run(input: impl Read) {
    converse(input, Output::stdout(), None);
}

/// The same, in Hub from the first line.
pub fn run_hub(input: impl Read) {
    let output = Output::stdout();
    converse(input, output, Some(Box::new(hub::HubSession::new(output))));
}

fn converse(input: impl Read, output: Output, chosen: Option<Box<dyn Dialect>>) {
    let mut engine = Engine::new();
    let mut is_chosen = chosen.is_some();
    let mut dialect = chosen.unwrap_or_else(|| Box::new(uci::UciSession::new(output)));
    for line in Lines::new(input) {
        match line {
            Ok(line) => {
                log::debug!("< {line}");
                if !is_chosen && let Some(chosen) = dialect_named(&line, output) {
                    engine.stop();
                    engine.finish();
                    dialect = chosen;
                    is_chosen = true;
                }
                is_chosen |= matches!(line.as_str(), "uci" | "ugi");
                if dialect.handle(&mut engine, &line) == Flow::Quit {
                    return;
                }
            }
            Err(line) => dialect.unreadable(&mut engine, &line),
        }
    }
    dialect.finish(&mut engine);
}
