//! Runs a request's work off the server's thread, and calls its searches off when the page has gone.

use std::convert::Infallible;

use axum::{
    Json,
    body::Body,
    http::header,
    response::{IntoResponse, Response},
};
use futures_util::stream;
use serde_json::{Value, json};
use tokio::{sync::mpsc, task::spawn_blocking};

use super::request::{Failure, Visit};
use crate::{coach::Cancel, play::PlayError};

/// The server drops a handler, or a body being sent, as soon as its connection closes.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.set();
    }
}

impl Visit {
    /// Answers with the outcome of work that needs no search.
    pub async fn answer<T: IntoResponse + Send + 'static>(
        self,
        work: impl FnOnce(&Self) -> Result<T, Failure> + Send + 'static,
    ) -> Response {
        let visit = self.clone();
        match spawn_blocking(move || work(&visit)).await.unwrap_or(Err(PlayError::NoAnswer.into())) {
            Ok(answer) => answer.into_response(),
            Err(failure) => {
                let (status, error) = failure.describe(self.language);
                (status, Json(json!({ "error": error, "notices": self.notices() }))).into_response()
            }
        }
    }

    /// Answers with the outcome of a search.
    pub async fn search<T: IntoResponse + Send + 'static>(
        self,
        work: impl FnOnce(&Self, Cancel) -> Result<T, Failure> + Send + 'static,
    ) -> Response {
        let _turn = self.server.searches.clone().acquire_owned().await;
        let cancel = Cancel::default();
        let _guard = CancelOnDrop(cancel.clone());
        self.answer(move |visit| work(visit, cancel)).await
    }

    /// Sends each finding of a search as a line of JSON, and a failure as the last.
    pub async fn stream(
        self,
        work: impl FnOnce(&Self, Cancel, &(dyn Fn(Value) + Sync)) -> Result<(), Failure> + Send + 'static,
    ) -> Response {
        let turn = self.server.searches.clone().acquire_owned().await;
        let (sender, lines) = mpsc::unbounded_channel();
        let cancel = Cancel::default();
        let guard = CancelOnDrop(cancel.clone());
        spawn_blocking(move || {
            let send = |finding: Value| drop(sender.send(format!("{finding}\n")));
            if let Err(failure) = work(&self, cancel.clone(), &send) {
                send(json!({ "error": failure.describe(self.language).1 }));
            }
            if cancel.signals().is_stopped() {
                log::debug!("search called off");
            }
            drop(turn);
        });
        let body = stream::unfold((lines, guard), |(mut lines, guard)| async move {
            lines.recv().await.map(|line| (Ok::<_, Infallible>(line), (lines, guard)))
        });
        ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(body)).into_response()
    }
}
