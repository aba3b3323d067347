//! A child process that is spoken to in lines. Nothing that it does can block us or fill our memory.

use std::{
    collections::VecDeque,
    io::{self, Read, Write},
    iter,
    process::{Command, ExitStatus, Stdio},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use ugolki_core::record::{TextLines, one_line};

use super::{
    Monitor,
    forfeit::{Failure, Offence},
    process_tree::ProcessTree,
};
use crate::protocol::Lines;

/// More than either of these in answer to one request is a flood.
const MOST_BYTES: usize = 16 << 20;
const MOST_LINES: usize = 200_000;
const QUEUED_LINES: usize = 1024;
/// Enough for the last frames of a traceback, and its message.
const KEPT_STDERR_LINES: usize = 10;
/// In characters. A frame's line number comes after its path, which may be long.
const LONGEST_STDERR_LINE: usize = 300;
/// How soon a wait notices that the match has been stopped.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// The time that a process gets to end by itself.
const GRACE: Duration = Duration::from_millis(500);

/// What the threads that read the process's pipes pass on.
enum Arrival {
    Stdout(Instant, String),
    Stderr(Instant, String),
    Closed,
}

pub(super) struct Child<'a> {
    process: ProcessTree,
    label: String,
    monitor: &'a Monitor,
    requests: Option<Sender<String>>,
    arrivals: Receiver<Arrival>,
    /// The bytes and the lines that it has written since the last request.
    bytes: Arc<AtomicUsize>,
    lines: usize,
    /// Its last lines of standard error, which may tell why it crashed or hung.
    last_stderr: VecDeque<String>,
}

impl<'a> Child<'a> {
    pub fn spawn(mut command: Command, name: &str, monitor: &'a Monitor) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let process = ProcessTree::spawn(command)?;
        let (requests, outbox) = mpsc::channel();
        let (inbox, arrivals) = mpsc::sync_channel(QUEUED_LINES);
        let label = format!("{name}({})", process.id());
        let bytes = Arc::default();
        let requests = Some(requests);
        let mut child = Self {
            process,
            label,
            monitor,
            requests,
            arrivals,
            bytes,
            lines: 0,
            last_stderr: VecDeque::new(),
        };
        child.connect(outbox, inbox)?;
        Ok(child)
    }

    /// Each pipe gets a thread, which ends with the pipe.
    fn connect(&mut self, outbox: Receiver<String>, inbox: SyncSender<Arrival>) -> io::Result<()> {
        let (mut input, output, errors) = self.process.take_pipes().ok_or(io::ErrorKind::BrokenPipe)?;
        let output = Metered { pipe: output, bytes: self.bytes.clone() };
        let errors = Metered { pipe: errors, bytes: self.bytes.clone() };
        let stderr_inbox = inbox.clone();
        thread::Builder::new().spawn(move || {
            for text in outbox {
                if input.write_all(text.as_bytes()).is_err() {
                    break;
                }
            }
        })?;
        thread::Builder::new().spawn(move || forward(lossy_lines(errors), &stderr_inbox, Arrival::Stderr))?;
        thread::Builder::new().spawn(move || {
            forward(Lines::new(output).flatten(), &inbox, Arrival::Stdout);
            inbox.send(Arrival::Closed).ok();
        })?;
        Ok(())
    }

    /// Sends lines in one write, and returns the moment of sending. A closed pipe shows in `receive`.
    pub fn send(&mut self, lines: &[&str]) -> Instant {
        for line in lines {
            self.monitor.log(Instant::now(), &self.label, '<', line);
        }
        self.bytes.store(0, Ordering::Relaxed);
        self.lines = 0;
        let text = lines.join("\n") + "\n";
        let sent = Instant::now();
        if let Some(requests) = &self.requests {
            requests.send(text).ok();
        }
        sent
    }

    /// The next line and the moment that it came, or `None` if none came by `deadline`.
    pub fn receive(&mut self, deadline: Instant) -> Result<Option<(Instant, String)>, Failure> {
        loop {
            if self.monitor.is_stopped() {
                return Err(Failure::Stopped);
            }
            if self.lines > MOST_LINES || self.bytes.load(Ordering::Relaxed) > MOST_BYTES {
                let most = format!("more than {MOST_LINES} lines or {} MB", MOST_BYTES >> 20);
                return Err(Failure::Forfeit(Offence::Flood, format!("it wrote {most} without an answer")));
            }
            let left = deadline.saturating_duration_since(Instant::now());
            match self.arrivals.recv_timeout(left.min(POLL_INTERVAL)) {
                Ok(Arrival::Stdout(when, line)) => {
                    self.lines += 1;
                    self.monitor.log(when, &self.label, '>', &line);
                    return Ok((when <= deadline).then_some((when, line)));
                }
                Ok(Arrival::Stderr(when, line)) => self.note_stderr(when, line),
                Err(RecvTimeoutError::Timeout) if left.is_zero() => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
                _ if self.bytes.load(Ordering::Relaxed) > MOST_BYTES => {}
                Ok(Arrival::Closed) | Err(RecvTimeoutError::Disconnected) => return Err(self.crash()),
            }
        }
    }

    /// Sends the command to quit, closes the input, and gives the process a moment to end.
    pub fn shut_down(&mut self, command: &str) {
        self.send(&[command]);
        self.requests = None;
        self.await_exit(GRACE);
    }

    fn note_stderr(&mut self, when: Instant, line: String) {
        self.lines += 1;
        self.monitor.log(when, &self.label, '!', &line);
        if self.last_stderr.len() == KEPT_STDERR_LINES {
            self.last_stderr.pop_front();
        }
        let mut kept: String = line.chars().take(LONGEST_STDERR_LINE).collect();
        if kept.len() < line.len() {
            kept += "...";
        }
        self.last_stderr.push_back(one_line(&kept));
    }

    fn crash(&mut self) -> Failure {
        let how = match self.await_exit(GRACE) {
            Some(status) => format!("it ended with {status}"),
            None => "it closed its output".into(),
        };
        for _ in 0..QUEUED_LINES {
            let Ok(Arrival::Stderr(when, line)) = self.arrivals.recv_timeout(POLL_INTERVAL) else { break };
            self.note_stderr(when, line);
        }
        self.forfeit(Offence::Crash, &how)
    }

    /// A forfeit for giving no answer, of which its standard error may tell the cause.
    pub fn forfeit(&self, offence: Offence, details: &str) -> Failure {
        Failure::Forfeit(offence, format!("{details}{}", self.stderr_note()))
    }

    /// Its last lines of standard error, if it wrote any, as the end of a sentence. Each begins a line with a bar,
    /// which keeps them apart where the whole is put on one line.
    pub fn stderr_note(&self) -> String {
        let mut note = String::new();
        if !self.last_stderr.is_empty() {
            note += "; its standard error ends with";
        }
        for line in &self.last_stderr {
            note += &format!("\n| {line}");
        }
        note
    }

    pub fn await_exit(&mut self, timeout: Duration) -> Option<ExitStatus> {
        let deadline = Instant::now() + timeout;
        loop {
            match self.process.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }
}

/// A pipe that counts its bytes, and ends once there are too many, even if no line end has come.
struct Metered<R> {
    pipe: R,
    bytes: Arc<AtomicUsize>,
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.pipe.read(buffer)?;
        let earlier = self.bytes.fetch_add(length, Ordering::Relaxed);
        Ok(if earlier > MOST_BYTES { 0 } else { length })
    }
}

/// Passes on the lines of a pipe. A line that is not text is skipped, and control characters are replaced,
/// since they could take over a terminal.
fn forward(
    lines: impl Iterator<Item = String>,
    inbox: &SyncSender<Arrival>,
    wrap: fn(Instant, String) -> Arrival,
) {
    for line in lines {
        let line = line.replace(|c: char| c.is_control() && c != '\t', "?");
        if inbox.send(wrap(Instant::now(), line)).is_err() {
            break;
        }
    }
}

/// The lines that are not blank, even if they are not in UTF-8: on Windows, errors come in the system's code page.
fn lossy_lines(pipe: impl Read) -> impl Iterator<Item = String> {
    let mut lines = TextLines::new(pipe);
    iter::from_fn(move || lines.next_bytes().ok()?)
        .map(|(bytes, _)| String::from_utf8_lossy(&bytes).trim().to_owned())
        .filter(|line| !line.is_empty())
}
