//! The text protocols: each dialect's messages and its loop.

mod input;
mod output;
pub(crate) mod uci;

use std::io::{self, BufRead};

pub(crate) use input::Lines;
pub(crate) use output::Output;

use crate::engine::Engine;

/// What the loop does after a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Flow {
    Continue,
    Quit,
}

/// One protocol's side of a conversation. It never waits for a search.
trait Dialect {
    fn handle(&mut self, engine: &mut Engine, line: &str) -> Flow;

    /// Tells the client of bad input.
    fn refuse(&self, cause: &str);
}

/// Talks on standard input and output until `quit` or the end of the input.
pub(crate) fn run() {
    converse(io::stdin().lock(), Output::stdout());
}

fn converse(input: impl BufRead, output: Output) {
    let mut engine = Engine::new();
    let mut dialect: Box<dyn Dialect> = Box::new(uci::Session::new(output));
    for line in Lines::new(input) {
        match line {
            Ok(line) => {
                log::debug!("< {line}");
                if dialect.handle(&mut engine, &line) == Flow::Quit {
                    return;
                }
            }
            Err(cause) => dialect.refuse(&cause.to_string()),
        }
    }
    engine.finish();
}
