//! The coach's part in a saved game: hints, ratings, the review and the record.

use axum::{
    Json,
    extract::Path,
    http::header,
    response::{IntoResponse, Response},
};
use serde_json::Value;

use super::{request::Visit, view};
use crate::{coach::Coach, play::PlayError, record::Record};

pub(super) async fn hint(visit: Visit, Path(id): Path<u64>) -> Response {
    let work = move |visit: &Visit, cancel| {
        let hint = Coach::new(Coach::NODES, cancel).hint(visit.games().load(id)?.game());
        Ok(Json(view::movement(&hint.ok_or(PlayError::Over)?)))
    };
    visit.search(work).await
}

pub(super) async fn rate(visit: Visit, Path((id, ply)): Path<(u64, usize)>) -> Response {
    let work = move |visit: &Visit, cancel| {
        let game = visit.games().load(id)?.game().clone();
        (1..=game.plies()).contains(&ply).then_some(()).ok_or(PlayError::Stale)?;
        let rating = Coach::new(Coach::NODES, cancel).rate_ply(&game, ply).ok_or(PlayError::NoAnswer)?;
        Ok(Json(view::rating(&rating, game.variant(), visit.language)))
    };
    visit.search(work).await
}

pub(super) async fn review(visit: Visit, Path(id): Path<u64>) -> Response {
    let work = move |visit: &Visit, cancel, send: &(dyn Fn(Value) + Sync)| {
        let session = visit.games().load(id)?;
        for rating in Coach::new(Coach::NODES, cancel).review(session.game()) {
            send(view::rating(&rating, session.game().variant(), visit.language));
        }
        Ok(())
    };
    visit.stream(work).await
}

pub(super) async fn pdn(visit: Visit, Path(id): Path<u64>) -> Response {
    visit.answer(move |visit| Ok(download(id, &visit.games().load(id)?.to_record()))).await
}

pub(super) async fn annotated(visit: Visit, Path(id): Path<u64>) -> Response {
    let work = move |visit: &Visit, cancel| {
        let session = visit.games().load(id)?;
        let ratings: Vec<_> = Coach::new(Coach::NODES, cancel).review(session.game()).collect();
        let mut record = session.to_record();
        visit.language.annotate(&mut record, session.game().variant(), &ratings);
        Ok(download(id, &record))
    };
    visit.search(work).await
}

fn download(id: u64, record: &Record) -> Response {
    let name = format!("attachment; filename=\"ugolki-{id}.pdn\"");
    ([(header::CONTENT_DISPOSITION, name)], record.to_string()).into_response()
}
