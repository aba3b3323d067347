//! Runs a request off the server's thread, and calls its search off when its client has gone.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{Arc, MutexGuard, PoisonError},
    task::{Context, Poll},
};

use serde_json::Value;
use tempfile::SpooledTempFile;
use tokio::{sync::mpsc, task::spawn_blocking};
use ugolki_app::{
    api::{Letter, RequestError},
    coach::Cancel,
    requests::{App, Connection},
};

use super::Server;

/// The server drops it as soon as its connection closes.
pub(super) struct Job {
    /// What is found, and last the answer.
    lines: mpsc::UnboundedReceiver<Value>,
    cancel: Arc<Cancel>,
    server: Arc<Server>,
}

impl Job {
    pub fn poll_line(&mut self, context: &mut Context) -> Poll<Option<Value>> {
        self.lines.poll_recv(context)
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

pub(super) async fn start(server: Arc<Server>, letter: Letter, mut upload: SpooledTempFile) -> Job {
    let (sender, lines) = mpsc::unbounded_channel();
    let cancel = Arc::new(Cancel::default());
    let job = Job { lines, cancel: cancel.clone(), server: server.clone() };
    let mut turn = None;
    match &letter.fields {
        Ok(fields) if App::searches(fields) => {
            running(&server).push((letter.id.clone(), cancel.clone()));
            turn = server.searches.clone().acquire_owned().await.ok();
        }
        Ok(fields) if fields.get("action").is_some_and(|action| action == "cancel") => {
            let target = fields.get("target").filter(|target| !target.is_null());
            for (_, other) in running(&server).iter().filter(|(id, _)| Some(id) == target) {
                other.set();
            }
        }
        _ => {}
    }
    spawn_blocking(move || {
        let tell = |line: Value| drop(sender.send(line));
        let language = letter.language.unwrap_or_default();
        let id = letter.id.clone();
        let connection = &mut Connection { cancel: &cancel, tell: &tell, upload: &mut upload };
        let answer = panic::catch_unwind(AssertUnwindSafe(|| server.app.answer(letter, connection)));
        if turn.is_some() && cancel.signals().is_stopped() {
            log::debug!("search called off");
        }
        tell(answer.unwrap_or_else(|_| Letter::refusal(id, RequestError::EngineFailed.into(), language)));
    });
    job
}
