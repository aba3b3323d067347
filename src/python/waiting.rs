//! Waits for another thread, with the interpreter free and an ear for Ctrl-C.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use pyo3::{exceptions::PyRuntimeError, prelude::*};

/// How soon Ctrl-C is noticed.
const POLL: Duration = Duration::from_millis(10);

/// The next message, or `None` once the senders are gone. `meanwhile` is called often until then.
pub fn receive<T: Send>(
    py: Python<'_>,
    messages: &mut Receiver<T>,
    mut meanwhile: impl FnMut(),
) -> PyResult<Option<T>> {
    loop {
        py.check_signals()?;
        meanwhile();
        let messages = &mut *messages;
        match py.detach(move || messages.recv_timeout(POLL)) {
            Ok(message) => return Ok(Some(message)),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
}

/// The one message of a piece of work.
pub fn result<T: Send>(py: Python<'_>, mut message: Receiver<T>, meanwhile: impl FnMut()) -> PyResult<T> {
    receive(py, &mut message, meanwhile)?.ok_or_else(|| PyRuntimeError::new_err("the engine has failed"))
}

/// Does `work` on a thread of its own. Ctrl-C calls `stop`, which must end it.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> T + Send + 'static,
    stop: impl FnOnce(),
) -> PyResult<T> {
    let (sender, message) = mpsc::channel();
    thread::Builder::new().spawn(move || drop(sender.send(work())))?;
    result(py, message, || {}).inspect_err(|_| stop())
}
