//! A child process that is spoken to in lines. Nothing that it does can block us or fill our memory.

use std::{
    io::{self, Read, Write},
    process::{Command, ExitStatus, Stdio},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use ugolki_core::excerpt::excerpt;

use super::{
    Wire,
    forfeit::{Failure, Offence},
    process_tree::ProcessTree,
};
use crate::protocol::Lines;

/// More than either of these in answer to one request is a flood.
const MOST_BYTES: usize = 16 << 20;
const MOST_LINES: usize = 200_000;
const QUEUED_LINES: usize = 1024;
/// How soon a wait notices that the match has been stopped.
const GLANCE: Duration = Duration::from_millis(50);
/// The time that a process gets to end by itself.
const GRACE: Duration = Duration::from_millis(500);

enum Arrival {
    Line(Instant, String),
    /// A line of standard error.
    Complaint(Instant, String),
    Closed,
}

pub(super) struct Child<'a> {
    process: ProcessTree,
    label: String,
    wire: &'a Wire,
    requests: Option<Sender<String>>,
    arrivals: Receiver<Arrival>,
    /// These two count from the last request.
    bytes: Arc<AtomicUsize>,
    lines: usize,
    /// Its last word on what went wrong, for the record of a crash.
    complaint: Option<String>,
}

impl<'a> Child<'a> {
    pub fn spawn(mut command: Command, name: &str, wire: &'a Wire) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let process = ProcessTree::spawn(command)?;
        let (requests, outbox) = mpsc::channel();
        let (inbox, arrivals) = mpsc::sync_channel(QUEUED_LINES);
        let label = format!("{name}({})", process.id());
        let bytes = Arc::default();
        let requests = Some(requests);
        let mut child = Self { process, label, wire, requests, arrivals, bytes, lines: 0, complaint: None };
        child.connect(outbox, inbox)?;
        Ok(child)
    }

    /// Each pipe gets a thread, which ends with the pipe.
    fn connect(&mut self, outbox: Receiver<String>, inbox: SyncSender<Arrival>) -> io::Result<()> {
        let (mut input, output, errors) = self.process.take_pipes().ok_or(io::ErrorKind::BrokenPipe)?;
        let output = Metered { pipe: output, bytes: self.bytes.clone() };
        let errors = Metered { pipe: errors, bytes: self.bytes.clone() };
        let complaints = inbox.clone();
        thread::Builder::new()
            .spawn(move || outbox.iter().try_for_each(|text| input.write_all(text.as_bytes())))?;
        thread::Builder::new().spawn(move || forward(errors, &complaints, Arrival::Complaint))?;
        thread::Builder::new().spawn(move || {
            forward(output, &inbox, Arrival::Line);
            inbox.send(Arrival::Closed).ok();
        })?;
        Ok(())
    }

    /// Sends lines in one write, and returns the moment of sending. A closed pipe shows in `receive`.
    pub fn send(&mut self, lines: &[&str]) -> Instant {
        for line in lines.iter() {
            self.wire.log(Instant::now(), &self.label, '<', line);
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
            if self.wire.is_stopped() {
                return Err(Failure::Stopped);
            }
            if self.lines > MOST_LINES || self.bytes.load(Ordering::Relaxed) > MOST_BYTES {
                let most = format!("more than {MOST_LINES} lines or {} MB", MOST_BYTES >> 20);
                return Err(Failure::Forfeit(Offence::Flood, format!("it wrote {most} without an answer")));
            }
            let left = deadline.saturating_duration_since(Instant::now());
            match self.arrivals.recv_timeout(left.min(GLANCE)) {
                Ok(Arrival::Line(when, line)) => {
                    self.lines += 1;
                    self.wire.log(when, &self.label, '>', &line);
                    return Ok((when <= deadline).then_some((when, line)));
                }
                Ok(Arrival::Complaint(when, line)) => self.note_complaint(when, line),
                Err(RecvTimeoutError::Timeout) if left.is_zero() => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
                _ if self.bytes.load(Ordering::Relaxed) > MOST_BYTES => {}
                Ok(Arrival::Closed) | Err(RecvTimeoutError::Disconnected) => return Err(self.crash()),
            }
        }
    }

    /// Sends the protocol's last word, closes the input, and gives the process a moment to end.
    pub fn dismiss(&mut self, farewell: &str) {
        self.send(&[farewell]);
        self.requests = None;
        self.await_exit(GRACE);
    }

    fn note_complaint(&mut self, when: Instant, line: String) {
        self.lines += 1;
        self.wire.log(when, &self.label, '!', &line);
        self.complaint = Some(line);
    }

    fn crash(&mut self) -> Failure {
        let how = self
            .await_exit(GRACE)
            .map_or("it closed its output".into(), |status| format!("it ended with {status}"));
        for _ in 0..QUEUED_LINES {
            let Ok(Arrival::Complaint(when, line)) = self.arrivals.recv_timeout(GLANCE) else { break };
            self.note_complaint(when, line);
        }
        Failure::Forfeit(Offence::Crash, how + &self.last_words())
    }

    /// Its latest line of standard error, if there is one, as the end of a sentence.
    pub fn last_words(&self) -> String {
        self.complaint.as_ref().map(|line| format!(", after '{}'", excerpt(line))).unwrap_or_default()
    }

    pub fn await_exit(&mut self, patience: Duration) -> Option<ExitStatus> {
        let deadline = Instant::now() + patience;
        loop {
            match self.process.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }
}

/// Ends once a flood has come through it, even a flood with no line end.
struct Metered<R> {
    pipe: R,
    bytes: Arc<AtomicUsize>,
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.pipe.read(buffer)?;
        Ok(if self.bytes.fetch_add(length, Ordering::Relaxed) > MOST_BYTES { 0 } else { length })
    }
}

/// A line that is not text is no part of any protocol, and is passed over. Nor is a control character,
/// which could take over a terminal that it was shown on.
fn forward(pipe: impl Read, inbox: &SyncSender<Arrival>, wrap: fn(Instant, String) -> Arrival) {
    let tame = |line: String| line.replace(|c: char| c.is_control() && c != '\t', "?");
    Lines::new(pipe).flatten().map(tame).try_for_each(|line| inbox.send(wrap(Instant::now(), line))).ok();
}
