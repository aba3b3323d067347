//! Turns a request under `/api` into one of the application, and its answer back.

use std::{
    collections::HashMap,
    convert::Infallible,
    io::{Seek, Write},
    sync::Arc,
};

use axum::{
    body::Body,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};
use tempfile::SpooledTempFile;
use ugolki_app::{
    api::{Failure, Fields, Letter},
    requests::AppError,
};
use ugolki_files::StoreError;

use super::{Server, guard::Visitor, work};

const LARGEST_REQUEST: usize = 1 << 20;
const LARGEST_FILE: u64 = 256 << 20;
const LINES_OF_JSON: &str = "application/x-ndjson";

pub(super) async fn answer(server: Arc<Server>, visitor: &Visitor<'_>, body: Body) -> Response {
    let head = visitor.head;
    let query = &visitor.query;
    let has = |name, value| head.headers.get(name).is_some_and(|given| given == value);
    let path: Vec<&str> = head.uri.path().split('/').skip(2).collect();
    let shelve = |id: &str, removed| {
        id.parse::<u64>()
            .ok()
            .map(|id| json!({ "ask": "shelve", "id": id, "games": [id], "removed": removed }))
    };
    let in_address = match (head.method.as_str(), &path[..]) {
        ("POST", []) => {
            Some(query.get("request").and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default())
        }
        ("GET", ["games"]) => Some(with_fields(json!({ "ask": "games" }), query)),
        ("POST", ["games", "import"]) => Some(
            json!({ "ask": "import", "rules": query.iter().filter(|(name, _)| *name != "token").collect::<HashMap<_, _>>(), "careful": is_on(query, "ask") }),
        ),
        ("DELETE", ["games", id]) => shelve(id, true),
        ("POST", ["games", id, "restore"]) => shelve(id, false),
        _ => None,
    };
    let Some(in_address) = in_address else { return (StatusCode::NOT_FOUND, "not found\n").into_response() };
    let is_file = in_address.is_object() && !has(header::CONTENT_TYPE, "application/json");
    let room = match in_address["ask"].as_str() {
        // A backup is as large as its library.
        Some("restore") => u64::MAX,
        _ if is_file => LARGEST_FILE,
        _ => LARGEST_REQUEST as u64,
    };
    let received = receive(body, room).await;
    let (mut letter, file) = match (received, in_address) {
        (Err(failure), _) => return json_answer(&Letter::refusal(Value::Null, failure, visitor.language)),
        (Ok(file), Value::Object(fields)) => (Letter::of(fields), file),
        (Ok(mut file), _) => (
            serde_json::from_reader::<_, Fields>(&mut file)
                .map_or_else(|error| Letter::unreadable(&error), Letter::of),
            file,
        ),
    };
    if !path.is_empty() {
        letter.language = Some(visitor.language);
    }
    let mut job = work::start(server, letter, file).await;
    if has(header::ACCEPT, LINES_OF_JSON) || is_on(query, "progress") {
        let lines = stream::poll_fn(move |context| job.poll_line(context))
            .map(|line| Ok::<_, Infallible>(format!("{line}\n")));
        return ([(header::CONTENT_TYPE, LINES_OF_JSON)], Body::from_stream(lines)).into_response();
    }
    let mut last = Value::Null;
    while let Some(line) = std::future::poll_fn(|context| job.poll_line(context)).await {
        last = line;
    }
    json_answer(&last)
}

fn is_on(query: &HashMap<String, String>, name: &str) -> bool {
    query.get(name).is_some_and(|value| value == "true")
}

/// An address has only text, so the two fields that are numbers are made so.
fn with_fields(mut request: Value, query: &HashMap<String, String>) -> Value {
    for (name, text) in query.iter().filter(|(name, _)| !["ask", "id", "lang"].contains(&name.as_str())) {
        let number = text.parse::<u64>().ok().filter(|_| ["offset", "limit"].contains(&name.as_str()));
        request[name] = number.map_or_else(|| text.as_str().into(), Value::from);
    }
    request
}

/// A long one goes into a temporary file, so that memory stays flat.
async fn receive(body: Body, mut room: u64) -> Result<SpooledTempFile, Failure> {
    let mut file = SpooledTempFile::new(LARGEST_REQUEST);
    let mut parts = body.into_data_stream();
    let unsaved = |cause| StoreError::Write { path: std::env::temp_dir(), cause };
    while let Some(part) = parts.next().await {
        let part = part.map_err(|error| AppError::NotUnderstood { detail: error.to_string() })?;
        room = room.checked_sub(part.len() as u64).ok_or(AppError::TooLarge)?;
        file.write_all(&part).map_err(unsaved)?;
    }
    Ok(file.rewind().map(|()| file).map_err(unsaved)?)
}

fn json_answer(answer: &Value) -> Response {
    let status = match answer["code"].as_str() {
        None => StatusCode::OK,
        Some("no-such-game") => StatusCode::NOT_FOUND,
        Some("stale" | "nothing-to-undo") => StatusCode::CONFLICT,
        Some("too-large") => StatusCode::PAYLOAD_TOO_LARGE,
        Some("cannot-read" | "cannot-write" | "newer" | "no-answer" | "engine-failed") => {
            StatusCode::INTERNAL_SERVER_ERROR
        }
        Some(_) => StatusCode::BAD_REQUEST,
    };
    json_response(status, answer)
}

pub(super) fn json_response(status: StatusCode, answer: &Value) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], answer.to_string()).into_response()
}
