//! Runs a request off the server's thread, and calls its search off when its client has gone.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{Arc, MutexGuard, PoisonError},
    task::{self, Poll},
};

use serde_json::Value;
use tempfile::SpooledTempFile;
use tokio::{
    sync::{Notify, OwnedSemaphorePermit, mpsc},
    task::spawn_blocking,
};
use ugolki_app::{
    coach::Cancel,
    requests::{Context, Envelope, Reply, Report, Request, RequestError},
};

use super::Server;

/// What a job sends: any number of reports, and then its reply.
pub(super) enum Output {
    Report(Report),
    Reply(Box<Reply>),
}

impl Output {
    pub fn line(&self) -> String {
        match self {
            Self::Report(report) => format!("{report}\n"),
            Self::Reply(reply) => format!("{reply}\n"),
        }
    }
}

/// Calls a search off, whether it runs or still waits for its turn.
#[derive(Default)]
pub(super) struct Stop {
    cancel: Cancel,
    wake: Notify,
}

impl Stop {
    fn set(&self) {
        self.cancel.set();
        self.wake.notify_one();
    }
}

/// A request that is being answered. The server drops it as soon as its connection closes.
pub(super) struct Job {
    outputs: mpsc::UnboundedReceiver<Output>,
    stop: Arc<Stop>,
    server: Arc<Server>,
}

impl Job {
    pub fn poll_output(&mut self, context: &mut task::Context) -> Poll<Option<Output>> {
        self.outputs.poll_recv(context)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.stop.set();
        running(&self.server).retain(|(_, other)| !Arc::ptr_eq(other, &self.stop));
    }
}

fn running(server: &Server) -> MutexGuard<'_, Vec<(Value, Arc<Stop>)>> {
    server.running.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A search that is called off ends at once, and so needs no turn.
async fn wait_for_turn(server: &Server, envelope: &Envelope, stop: &Stop) -> Option<OwnedSemaphorePermit> {
    let is_review = envelope.request.as_ref().is_ok_and(Request::reviews_a_game);
    let turns = if is_review { &server.reviews } else { &server.searches };
    tokio::select! {
        permit = turns.clone().acquire_owned() => permit.ok(),
        () = stop.wake.notified() => None,
    }
}

pub(super) async fn start(server: Arc<Server>, envelope: Envelope, mut upload: SpooledTempFile) -> Job {
    let (sender, outputs) = mpsc::unbounded_channel();
    let stop = Arc::new(Stop::default());
    let job = Job { outputs, stop: stop.clone(), server: server.clone() };
    if let Some(target) = envelope.cancels() {
        for (_, other) in running(&server).iter().filter(|(id, _)| id == target) {
            other.set();
        }
    }
    let mut permit = None;
    if envelope.searches() {
        running(&server).push((envelope.id.clone(), stop.clone()));
        permit = wait_for_turn(&server, &envelope, &stop).await;
    }
    spawn_blocking(move || {
        let id = envelope.id.clone();
        let language = envelope.language;
        // Sending fails only when the client has gone.
        let report = |report: Report| drop(sender.send(Output::Report(report)));
        let mut context = Context::new(&server.app, language, stop.cancel.clone());
        context.report = &report;
        context.upload = Some(&mut upload);
        let reply = panic::catch_unwind(AssertUnwindSafe(|| context.reply(envelope)));
        let reply =
            reply.unwrap_or_else(|_| Reply::refusal(id, &RequestError::EngineFailed.into(), language));
        if permit.is_some() && stop.cancel.signals().is_stopped() {
            log::debug!("search called off");
        }
        sender.send(Output::Reply(reply.into())).ok();
    });
    job
}
