//! `ugolki api`: one JSON request a line, answered side by side.

use std::{
    collections::VecDeque,
    io,
    num::NonZero,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    thread,
};

use anyhow::anyhow;
use clap::{Args, value_parser};
use serde_json::Value;
use ugolki_app::{
    coach::Cancel,
    requests::{Answerer, Envelope, Request, SCHEMA, Scope},
};
use ugolki_tools::protocol::{Lines, Output};

/// When this many requests wait, reading waits too.
const QUEUE: usize = 1024;

#[derive(Args)]
#[command(after_help = r#"Example:
  echo '{"id": 1, "action": "move", "moves": ["c2-d2"], "skill": 6}' | ugolki api"#)]
pub(super) struct Arguments {
    /// The searches that run at once; as many reviews of whole games run beside them [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// The size of each job's table
    #[arg(long, value_name = "MB", default_value_t = 16)]
    hash: u32,
    /// Print the JSON Schema of the requests and their answers
    #[arg(long)]
    schema: bool,
}

/// Each lane has workers of its own, so that a short search never waits behind the review of a whole game.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lane {
    Searches,
    Reviews,
}

/// It waits as text, which is small, and leaves the replaying of its game to the thread that answers it.
struct Job {
    id: Value,
    lane: Lane,
    text: String,
    cancel: Cancel,
}

impl Job {
    fn answer(&self, answerer: &mut Answerer) {
        Output::stdout().send(answerer.answer_json(&self.text, &self.cancel));
    }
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
    /// One for each lane.
    has_work: [Condvar; 2],
    has_room: Condvar,
}

impl Queue {
    fn lock(&self) -> MutexGuard<'_, Jobs> {
        self.jobs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn push(&self, job: Job) {
        let has_work = &self.has_work[job.lane as usize];
        let jobs = self.has_room.wait_while(self.lock(), |jobs| jobs.waiting.len() >= QUEUE);
        jobs.unwrap_or_else(PoisonError::into_inner).waiting.push_back(Arc::new(job));
        has_work.notify_one();
    }

    /// Stops the running jobs with this id, and takes out those that wait.
    fn cancel(&self, id: &Value) -> VecDeque<Arc<Job>> {
        let mut jobs = self.lock();
        for job in jobs.running.iter().chain(&jobs.waiting).filter(|job| job.id == *id) {
            job.cancel.set();
        }
        let (cancelled, kept) = jobs.waiting.drain(..).partition(|job| job.id == *id);
        jobs.waiting = kept;
        cancelled
    }

    fn close(&self) {
        self.lock().input_has_ended = true;
        for has_work in &self.has_work {
            has_work.notify_all();
        }
    }

    /// Waits for the next job of a lane. `None` once no more will come.
    fn take(&self, lane: Lane) -> Option<Arc<Job>> {
        let next = |jobs: &Jobs| jobs.waiting.iter().position(|job| job.lane == lane);
        let jobs = self.has_work[lane as usize]
            .wait_while(self.lock(), |jobs| next(jobs).is_none() && !jobs.input_has_ended);
        let mut jobs = jobs.unwrap_or_else(PoisonError::into_inner);
        let index = next(&jobs)?;
        let job = jobs.waiting.remove(index)?;
        jobs.running.push(job.clone());
        self.has_room.notify_one();
        Some(job)
    }

    fn work(&self, lane: Lane, mut answerer: Answerer) {
        while let Some(job) = self.take(lane) {
            job.answer(&mut answerer);
            self.lock().running.retain(|other| !Arc::ptr_eq(other, &job));
        }
    }
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    if arguments.schema {
        return Ok(super::output::print(SCHEMA.trim_end())?);
    }
    let jobs =
        arguments.jobs.map_or_else(|| thread::available_parallelism().map_or(1, NonZero::get), usize::from);
    let answerers = (0..jobs).map(|_| Answerer::with_hash(arguments.hash)).collect::<Result<Vec<_>, _>>()?;
    let queue = &Queue::default();
    Output::stdout().watch();
    thread::scope(|scope| {
        let started = start_workers(scope, queue, answerers);
        if started.is_ok() {
            read_requests(queue);
        }
        queue.close();
        started.map_err(|error| anyhow!("cannot start {jobs} jobs: {error}"))
    })
}

fn start_workers<'scope>(
    scope: &'scope thread::Scope<'scope, '_>,
    queue: &'scope Queue,
    answerers: Vec<Answerer>,
) -> io::Result<()> {
    for answerer in answerers {
        thread::Builder::new().spawn_scoped(scope, move || queue.work(Lane::Searches, answerer))?;
        // A review brings its own table, so this answerer's is never touched, and takes no memory.
        thread::Builder::new().spawn_scoped(scope, || queue.work(Lane::Reviews, Answerer::default()))?;
    }
    Ok(())
}

/// What needs no search is answered here, and so never waits behind one.
fn read_requests(queue: &Queue) {
    let mut answerer = Answerer::default();
    for line in Lines::new(io::stdin().lock()) {
        let envelope = match &line {
            Ok(text) => Envelope::read(text.as_bytes(), Scope::Engine),
            Err(fault) => Envelope::unreadable(fault),
        };
        if let Some(target) = envelope.cancels() {
            // A cancelled search ends at once, so this does not hold the reading up.
            for job in queue.cancel(target) {
                job.answer(&mut answerer);
            }
        }
        match line {
            Ok(text) if envelope.searches() => {
                let is_review = envelope.request.as_ref().is_ok_and(Request::reviews_a_game);
                let lane = if is_review { Lane::Reviews } else { Lane::Searches };
                queue.push(Job { id: envelope.id, lane, text, cancel: Cancel::default() });
            }
            _ => Output::stdout().send(answerer.reply(envelope, &Cancel::default())),
        }
    }
}
