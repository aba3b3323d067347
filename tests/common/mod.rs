//! Drives the real binary through pipes.
//! Each test program uses its own part of this, and so declares the module as `pub`.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdin, Command, Output, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

pub const BINARY: &str = env!("CARGO_BIN_EXE_ugolki");
/// Only a hang takes this long, however busy the machine is.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Process {
    child: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Process {
    pub fn start() -> Self {
        Self::spawn(&mut Command::new(BINARY))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let output = BufReader::new(child.stdout.take().unwrap());
        thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { input: child.stdin.take(), child, lines }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Sends `text` and a line end in one write.
    pub fn send(&mut self, text: impl AsRef<[u8]>) {
        self.input.as_mut().unwrap().write_all(&[text.as_ref(), b"\n"].concat()).unwrap();
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let mut seen: Vec<String> = Vec::new();
        while !seen.last().is_some_and(|line| line.starts_with(prefix)) {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => seen.push(line),
                Err(cause) => panic!("no '{prefix}' ({cause}) after {seen:?}"),
            }
        }
        seen
    }

    pub fn ask(&mut self, text: &str, prefix: &str) -> Vec<String> {
        self.send(text);
        self.until(prefix)
    }

    /// Sends `text` and `isready`, and returns what came before `readyok`.
    pub fn sync(&mut self, text: &str) -> Vec<String> {
        let mut lines = self.ask(&format!("{text}\nisready"), "readyok");
        lines.pop();
        lines
    }

    pub fn query(&mut self, what: &str) -> String {
        let answer = self.ask(&format!("query {what}"), "response").pop().unwrap();
        answer["response".len()..].trim_start().into()
    }

    /// The move of the next `bestmove` after sending `text`.
    pub fn best(&mut self, text: &str) -> String {
        self.ask(text, "bestmove").last().unwrap().split(' ').nth(1).unwrap().into()
    }

    /// The lines that arrive within `time`.
    pub fn listen(&mut self, time: Duration) -> Vec<String> {
        thread::sleep(time);
        self.lines.try_iter().collect()
    }

    /// Ends the input, and returns the remaining lines of a process that exits with 0.
    pub fn finish(mut self) -> Vec<String> {
        self.input = None;
        self.await_exit()
    }

    pub fn await_exit(&mut self) -> Vec<String> {
        let mut seen = Vec::new();
        loop {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => seen.push(line),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("no exit after {seen:?}"),
            }
        }
        assert!(self.child.wait().unwrap().success());
        seen
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Runs a subcommand to its end.
pub fn run(arguments: &[&str]) -> Output {
    Command::new(BINARY).args(arguments).stdin(Stdio::null()).output().unwrap()
}

/// The rows of a table: fields separated by ` ; `, and comments after `#`.
pub fn rows(table: &str) -> Vec<Vec<&str>> {
    let cases =
        table.lines().filter_map(|line| line.split('#').next()).filter(|line| !line.trim().is_empty());
    cases.map(|line| line.split(';').map(str::trim).collect()).collect()
}
