//! Runs a request off the server's thread, and calls its search off when its client has gone.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{Arc, MutexGuard, PoisonError},
    task::{self, Poll},
};

use serde_json::Value;
use tempfile::SpooledTempFile;
use tokio::{sync::mpsc, task::spawn_blocking};
use ugolki_app::{
    coach::Cancel,
    requests::{Context, Envelope, Reply, Report, RequestError},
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

/// A request that is being answered. The server drops it as soon as its connection closes.
pub(super) struct Job {
    outputs: mpsc::UnboundedReceiver<Output>,
    cancel: Arc<Cancel>,
    server: Arc<Server>,
}

impl Job {
    pub fn poll_output(&mut self, context: &mut task::Context) -> Poll<Option<Output>> {
        self.outputs.poll_recv(context)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel.set();
        running(&self.server).retain(|(_, other)| !Arc::ptr_eq(other, &self.cancel));
    }
}

fn running(server: &Server) -> MutexGuard<'_, Vec<(Value, Arc<Cancel>)>> {
    server.running.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) async fn start(server: Arc<Server>, envelope: Envelope, mut upload: SpooledTempFile) -> Job {
    let (sender, outputs) = mpsc::unbounded_channel();
    let cancel = Arc::new(Cancel::default());
    let job = Job { outputs, cancel: cancel.clone(), server: server.clone() };
    if let Some(target) = envelope.cancels() {
        for (_, other) in running(&server).iter().filter(|(id, _)| id == target) {
            other.set();
        }
    }
    let mut permit = None;
    if envelope.searches() {
        running(&server).push((envelope.id.clone(), cancel.clone()));
        permit = server.searches.clone().acquire_owned().await.ok();
    }
    spawn_blocking(move || {
        let id = envelope.id.clone();
        let language = envelope.language;
        // Sending fails only when the client has gone.
        let report = |report: Report| drop(sender.send(Output::Report(report)));
        let mut context = Context::new(&server.app, language, Cancel::clone(&cancel));
        context.report = &report;
        context.upload = Some(&mut upload);
        let reply = panic::catch_unwind(AssertUnwindSafe(|| context.reply(envelope)));
        let reply =
            reply.unwrap_or_else(|_| Reply::refusal(id, &RequestError::EngineFailed.into(), language));
        if permit.is_some() && cancel.signals().is_stopped() {
            log::debug!("search called off");
        }
        sender.send(Output::Reply(reply.into())).ok();
    });
    job
}
