//! Writes protocol lines whole, from any thread.

use std::{
    fmt::Display,
    io::{self, Write},
    process,
};

#[derive(Clone, Copy)]
pub(crate) struct Output(());

impl Output {
    pub fn stdout() -> Self {
        Self(())
    }

    /// Writes and flushes `text` and a line end. With nobody left to listen, the process ends quietly.
    pub fn send(self, text: impl Display) {
        let line = format!("{text}\n");
        log::debug!("> {}", line.trim_end());
        let mut stdout = io::stdout().lock();
        match stdout.write_all(line.as_bytes()).and_then(|()| stdout.flush()) {
            Ok(()) => {}
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => process::exit(0),
            Err(error) => {
                log::error!("cannot write to standard output: {error}");
                process::exit(1);
            }
        }
    }
}
