//! The protocol of XBoard and WinBoard (CECP, version 2), for the races on 8×8.
//!
//! Here the engine keeps the game and moves unasked, so it must act when a search ends as well as when a
//! line arrives. The session therefore has a thread of its own, and gets both from one queue.

mod command;
mod reply;
mod session;
mod timing;

use std::{
    sync::mpsc::{self, Sender},
    thread::{self, JoinHandle},
};

use command::Command;
use session::{Input, XboardSession};
use ugolki_core::engine::Engine;

use super::{Dialect, Flow, Output};

/// Passes commands to the session, which it starts on the first line by handing it the engine.
pub(super) struct Relay {
    output: Output,
    session: Option<(Sender<Input>, JoinHandle<()>)>,
}

impl Relay {
    pub fn new(output: Output) -> Self {
        Self { output, session: None }
    }

    fn end_with(&mut self, last: Input) {
        if let Some((queue, thread)) = self.session.take() {
            queue.send(last).ok();
            thread.join().ok();
        }
    }
}

impl Dialect for Relay {
    fn handle(&mut self, engine: &mut Engine, line: &str) -> Flow {
        let command = Command::parse(line);
        if command == Ok(Command::Quit) {
            self.end_with(Input::Command(command));
            return Flow::Quit;
        }
        let (queue, _) = self.session.get_or_insert_with(|| {
            let (queue, messages) = mpsc::channel();
            let session = XboardSession::new(std::mem::take(engine), self.output, queue.clone());
            (queue, thread::spawn(move || session.run(&messages)))
        });
        match queue.send(Input::Command(command)) {
            Ok(()) => Flow::Continue,
            Err(_) => Flow::Quit,
        }
    }

    fn refuse(&self, cause: &str) {
        if let Some((queue, _)) = &self.session {
            queue.send(Input::Command(Err(reply::error(cause, "")))).ok();
        }
    }

    fn finish(&mut self, _: &mut Engine) {
        self.end_with(Input::End);
    }
}
