//! Turns a request under `/api` into one of the application, and its answer back.

use std::{
    collections::HashMap,
    convert::Infallible,
    future::poll_fn,
    io::{BufReader, Seek, Write},
    sync::Arc,
};

use axum::{
    body::Body,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use serde_json::Value;
use tempfile::SpooledTempFile;
use ugolki_app::requests::{Envelope, Failure, Fields, Reply, Request, RequestError, Scope};
use ugolki_files::StoreError;

use super::{
    Server,
    guard::Client,
    work::{self, Output},
};

const LARGEST_REQUEST: usize = 1 << 20;
/// It has room for the largest game that a record may hold, as JSON.
const LARGEST_STUDY: u64 = 64 << 20;
const LARGEST_FILE: u64 = 256 << 20;
const STUDY_ACTIONS: [&str; 4] = ["save-study", "export-study", "annotated", "backup"];
const LINES_OF_JSON: &str = "application/x-ndjson";

type Query = HashMap<String, String>;

/// Where a request's fields are.
enum Route {
    InBody,
    /// The body is then free for a file.
    InAddress(Box<Envelope>),
}

pub(super) async fn answer(server: Arc<Server>, client: &Client<'_>, body: Body) -> Response {
    let Some(route) = route(client) else {
        return (StatusCode::NOT_FOUND, "not found\n").into_response();
    };
    let has = |name, value| client.head.headers.get(name).is_some_and(|given| given == value);
    let room = match &route {
        // A backup is as large as its library.
        Route::InAddress(envelope) if matches!(envelope.request, Ok(Request::Restore(_))) => u64::MAX,
        Route::InAddress(_) if !has(header::CONTENT_TYPE, "application/json") => LARGEST_FILE,
        Route::InAddress(_) => LARGEST_REQUEST as u64,
        Route::InBody => LARGEST_STUDY,
    };
    let refusal = |failure| json_response(&Reply::refusal(Value::Null, &failure, client.language));
    let mut file = match receive(body, room).await {
        Ok(file) => file,
        Err(failure) => return refusal(failure),
    };
    if matches!(route, Route::InBody) && file.is_rolled() && !carries_study(&mut file) {
        return refusal(RequestError::TooLarge.into());
    }
    let envelope = match route {
        Route::InAddress(envelope) => *envelope,
        Route::InBody => match serde_json::from_reader(BufReader::new(&mut file)) {
            Ok(fields) => Envelope::of(fields, Scope::Library),
            Err(error) => Envelope::unreadable(&error),
        },
    };
    let mut job = work::start(server, envelope, file).await;
    if has(header::ACCEPT, LINES_OF_JSON) || is_on(&client.query, "progress") {
        let outputs = stream::poll_fn(move |context| job.poll_output(context));
        let lines = outputs.map(|output| Ok::<_, Infallible>(output.line()));
        return ([(header::CONTENT_TYPE, LINES_OF_JSON)], Body::from_stream(lines)).into_response();
    }
    while let Some(output) = poll_fn(|context| job.poll_output(context)).await {
        if let Output::Reply(reply) = output {
            return json_response(&reply);
        }
    }
    StatusCode::INTERNAL_SERVER_ERROR.into_response()
}

/// Whether a request is of an action that may be long. Only its name is held in memory.
fn carries_study(file: &mut SpooledTempFile) -> bool {
    #[derive(Deserialize)]
    struct Named {
        action: String,
    }
    let named = serde_json::from_reader(BufReader::new(&mut *file));
    file.rewind().is_ok() && named.is_ok_and(|Named { action }| STUDY_ACTIONS.contains(&action.as_str()))
}

/// `POST /api` takes every action. The other routes are documented spellings of three of them, for scripts.
fn route(client: &Client) -> Option<Route> {
    let query = &client.query;
    let path: Vec<&str> = client.head.uri.path().split('/').skip(2).collect();
    let (action, mut fields) = match (client.head.method.as_str(), &path[..]) {
        ("POST", []) => {
            return Some(match query.get("request") {
                Some(text) => Route::InAddress(Envelope::read(text.as_bytes(), Scope::Library).into()),
                None => Route::InBody,
            });
        }
        ("GET", ["games"]) => ("games", search_fields(query)),
        ("POST", ["games", "import"]) => ("import", import_fields(query)),
        ("DELETE", ["games", id]) => ("shelve", shelve_fields(id.parse().ok()?, true)),
        ("POST", ["games", id, "restore"]) => ("shelve", shelve_fields(id.parse().ok()?, false)),
        _ => return None,
    };
    fields.insert("action".into(), action.into());
    fields.insert("lang".into(), client.language.code().into());
    Some(Route::InAddress(Envelope::of(fields, Scope::Library).into()))
}

fn is_on(query: &Query, name: &str) -> bool {
    query.get(name).is_some_and(|value| value == "true")
}

/// An address has only text, so the two fields that are numbers are made so.
fn search_fields(query: &Query) -> Fields {
    let mut fields = Fields::new();
    for (name, text) in query {
        let value = match (name.as_str(), text.parse::<u64>()) {
            ("id", _) => continue,
            ("offset" | "limit", Ok(number)) => number.into(),
            _ => text.as_str().into(),
        };
        fields.insert(name.clone(), value);
    }
    fields
}

fn import_fields(query: &Query) -> Fields {
    let rules: Value = query.clone().into_iter().collect();
    Fields::from_iter([("rules".into(), rules), ("careful".into(), is_on(query, "ask").into())])
}

fn shelve_fields(id: u64, removed: bool) -> Fields {
    Fields::from_iter([
        ("id".into(), id.into()),
        ("games".into(), [id].into()),
        ("removed".into(), removed.into()),
    ])
}

/// A long one goes into a temporary file, so that memory stays flat.
async fn receive(body: Body, mut room: u64) -> Result<SpooledTempFile, Failure> {
    let mut file = SpooledTempFile::new(LARGEST_REQUEST);
    let mut parts = body.into_data_stream();
    let unsaved = |cause| StoreError::Write { path: std::env::temp_dir(), cause };
    while let Some(part) = parts.next().await {
        let part = part.map_err(|error| RequestError::NotUnderstood { detail: error.to_string() })?;
        room = room.checked_sub(part.len() as u64).ok_or(RequestError::TooLarge)?;
        file.write_all(&part).map_err(unsaved)?;
    }
    file.rewind().map_err(unsaved)?;
    Ok(file)
}

pub(super) fn json_response(reply: &Reply) -> Response {
    let status = match reply.code() {
        Some("no-token") => StatusCode::UNAUTHORIZED,
        None => StatusCode::OK,
        Some("no-such-game") => StatusCode::NOT_FOUND,
        Some("stale" | "nothing-to-undo") => StatusCode::CONFLICT,
        Some("too-large") => StatusCode::PAYLOAD_TOO_LARGE,
        Some("cannot-read" | "cannot-write" | "newer" | "no-answer" | "engine-failed") => {
            StatusCode::INTERNAL_SERVER_ERROR
        }
        Some(_) => StatusCode::BAD_REQUEST,
    };
    (status, [(header::CONTENT_TYPE, "application/json")], reply.to_string()).into_response()
}
