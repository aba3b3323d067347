//! `ugolki serve`: a shell on loopback that turns HTTP into requests of [`ugolki_app::requests`], and serves the page.

mod assets;
mod guard;
mod routes;
mod token;
mod work;

use std::{
    io,
    net::TcpListener,
    sync::{Arc, Mutex},
};

use axum::{
    extract::{Request, State},
    handler::Handler,
    response::Response,
};
use serde_json::Value;
pub(crate) use token::token;
use tokio::sync::Semaphore;
use ugolki_app::requests::App;

/// Further searches wait for one of these to end. As many reviews of whole games run beside them.
const SEARCHES_AT_ONCE: usize = 8;

struct Server {
    app: App,
    token: String,
    searches: Arc<Semaphore>,
    /// Reviews take their own turns, so that a short search never waits behind one.
    reviews: Arc<Semaphore>,
    /// The searches under way or waiting, each with its `id`.
    running: Mutex<Vec<(Value, Arc<work::Stop>)>>,
}

/// Answers on `listener` until the process ends.
pub(crate) fn serve(listener: TcpListener, app: App, token: String) -> io::Result<()> {
    let searches = Arc::new(Semaphore::new(SEARCHES_AT_ONCE));
    let reviews = Arc::new(Semaphore::new(SEARCHES_AT_ONCE));
    let server = Arc::new(Server { app, token, searches, reviews, running: Mutex::default() });
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        axum::serve(tokio::net::TcpListener::from_std(listener)?, handle.with_state(server)).await
    })
}

async fn handle(State(server): State<Arc<Server>>, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let client = guard::Client::of(&head, &server);
    let response = match client.refusal() {
        Some(refusal) => refusal,
        None if client.asks_api() => routes::answer(server.clone(), &client, body).await,
        None => assets::file(head.uri.path(), client.language),
    };
    client.with_headers(response)
}
