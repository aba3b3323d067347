//! `ugolki api`: one JSON request a line, answered side by side.

use std::{
    collections::VecDeque,
    io,
    num::NonZero,
    panic::{self, AssertUnwindSafe},
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    thread,
};

use anyhow::anyhow;
use clap::{Args, value_parser};
use serde_json::{Value, json};

use crate::{
    api::{Answerer, Request, reply},
    coach::Cancel,
    protocol::{Lines, Output},
};

/// When this many requests wait, reading waits too.
const QUEUE: usize = 1024;

#[derive(Args)]
#[command(after_help = r#"Example:
  echo '{"id": 1, "action": "move", "moves": ["c2-d2"], "skill": 6}' | ugolki api"#)]
pub(super) struct Arguments {
    /// The requests that are worked on at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

/// It waits as text, which is small, and leaves the replaying of its game to the thread that answers it.
struct Job {
    /// As JSON.
    id: String,
    text: String,
    cancel: Cancel,
}

#[derive(Default)]
struct Jobs {
    waiting: VecDeque<Arc<Job>>,
    running: Vec<Arc<Job>>,
    input_has_ended: bool,
}

#[derive(Default)]
struct Queue {
    jobs: Mutex<Jobs>,
    has_work: Condvar,
    has_room: Condvar,
}

impl Queue {
    fn lock(&self) -> MutexGuard<'_, Jobs> {
        self.jobs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn push(&self, job: Job) {
        let jobs = self.has_room.wait_while(self.lock(), |jobs| jobs.waiting.len() >= QUEUE);
        jobs.unwrap_or_else(PoisonError::into_inner).waiting.push_back(Arc::new(job));
        self.has_work.notify_one();
    }

    /// Stops the running jobs with this id, and takes out those that wait.
    fn cancel(&self, id: &str) -> VecDeque<Arc<Job>> {
        let mut jobs = self.lock();
        jobs.running.iter().chain(&jobs.waiting).filter(|job| job.id == id).for_each(|job| job.cancel.set());
        let cancelled;
        (cancelled, jobs.waiting) = jobs.waiting.drain(..).partition(|job| job.id == id);
        cancelled
    }

    fn close(&self) {
        self.lock().input_has_ended = true;
        self.has_work.notify_all();
    }

    fn work(&self) {
        let mut answerer = Answerer::default();
        loop {
            let jobs = self
                .has_work
                .wait_while(self.lock(), |jobs| jobs.waiting.is_empty() && !jobs.input_has_ended);
            let mut jobs = jobs.unwrap_or_else(PoisonError::into_inner);
            let Some(job) = jobs.waiting.pop_front() else { return };
            jobs.running.push(job.clone());
            drop(jobs);
            self.has_room.notify_one();
            self.answer(&job.text, &job.cancel, &mut answerer);
            self.lock().running.retain(|other| !Arc::ptr_eq(other, &job));
        }
    }

    fn answer(&self, text: &str, cancel: &Cancel, answerer: &mut Answerer) {
        let (id, request) = Request::read(text);
        let answer = request.and_then(|request| match request {
            // A fault in one search must not leave its client, or the queue, waiting for ever.
            Request::Question(question) => {
                panic::catch_unwind(AssertUnwindSafe(|| answerer.answer(&question, cancel))).unwrap_or_else(
                    |_| {
                        *answerer = Answerer::default();
                        Err(anyhow!("the engine failed on this request"))
                    },
                )
            }
            Request::Cancel(target) => {
                // A cancelled search ends at once, so this does not hold the reading up.
                self.cancel(&target.to_string())
                    .iter()
                    .for_each(|job| self.answer(&job.text, &job.cancel, answerer));
                Ok(json!({}))
            }
        });
        Output::stdout().send(reply(id, answer));
    }
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let jobs =
        arguments.jobs.map_or_else(|| thread::available_parallelism().map_or(1, NonZero::get), usize::from);
    let queue = Queue::default();
    Output::stdout().watch();
    thread::scope(|scope| {
        let started =
            (0..jobs).try_for_each(|_| thread::Builder::new().spawn_scoped(scope, || queue.work()).map(drop));
        if started.is_ok() {
            read_requests(&queue);
        }
        queue.close();
        started.map_err(|error| anyhow!("cannot start {jobs} jobs: {error}"))
    })
}

fn read_requests(queue: &Queue) {
    let mut answerer = Answerer::default();
    for line in Lines::new(io::stdin().lock()) {
        match line.map(|text| (id_to_queue_under(&text), text)) {
            Ok((Some(id), text)) => queue.push(Job { id, text, cancel: Cancel::default() }),
            Ok((None, text)) => queue.answer(&text, &Cancel::default(), &mut answerer),
            Err(fault) => Output::stdout().send(reply(Value::Null, Err(fault.into()))),
        }
    }
}

/// `None` for what is answered at once: a `cancel`, or text that is no request.
fn id_to_queue_under(text: &str) -> Option<String> {
    let request: Value = serde_json::from_str(text).ok()?;
    (request["action"].as_str()? != "cancel").then(|| request["id"].to_string())
}
