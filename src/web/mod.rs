//! The board in a browser: a small JSON server on loopback, and the page that it serves.
//!
//! The page knows no rules. It is sent cells, men and legal moves, and sends back the text of a move.

mod analysis;
mod assets;
mod exercises;
mod games;
mod guard;
mod import;
mod library;
mod request;
mod review;
mod setup;
mod token;
mod view;
mod work;

use std::{io, net::TcpListener, sync::Arc};

use axum::{
    Router,
    extract::DefaultBodyLimit,
    middleware,
    routing::{get, post},
};
use tokio::sync::Semaphore;

pub(crate) use token::token;

use crate::{store::Store, text::Language};

const LARGEST_REQUEST: usize = 1 << 20;
/// Further searches wait for one of these to end.
const SEARCHES_AT_ONCE: usize = 8;

struct Server {
    store: Store,
    /// The language that `--lang` asked for.
    language: Option<Language>,
    searches: Arc<Semaphore>,
    token: String,
}

/// Answers on `listener` until the process ends.
pub(crate) fn serve(
    listener: TcpListener,
    store: Store,
    token: String,
    language: Option<Language>,
) -> io::Result<()> {
    let searches = Arc::new(Semaphore::new(SEARCHES_AT_ONCE));
    let server = Arc::new(Server { store, language, searches, token });
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, routes(server)).await })
}

fn routes(server: Arc<Server>) -> Router {
    Router::new()
        .route("/api/setup", get(setup::describe))
        .route("/api/position", post(analysis::position))
        .route("/api/position/edit", post(analysis::edit))
        .route("/api/position/analyse", post(analysis::analyse))
        .route("/api/games", get(library::list).post(games::create))
        .route("/api/games/import", post(import::import))
        .route("/api/games/{id}", get(games::read).post(games::act).delete(library::remove))
        .route("/api/games/{id}/restore", post(library::restore))
        .route("/api/games/{id}/reply", post(games::reply))
        .route("/api/games/{id}/draw", post(games::offer_draw))
        .route("/api/games/{id}/hint", post(review::hint))
        .route("/api/games/{id}/rate/{ply}", post(review::rate))
        .route("/api/games/{id}/review", post(review::review))
        .route("/api/games/{id}/pdn", get(review::pdn))
        .route("/api/games/{id}/annotated", get(review::annotated))
        .route("/api/lessons", get(exercises::lessons))
        .route("/api/puzzles", get(exercises::puzzles))
        .route("/api/exercises/{id}", post(exercises::attempt))
        .fallback(get(assets::file))
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
        .layer(middleware::from_fn_with_state(server.clone(), guard::admit))
        .with_state(server)
}
