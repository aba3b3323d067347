//! The coach's part in a saved game: hints, ratings, the review and the record.

use std::env;

use axum::{
    Json,
    extract::Path,
    http::header,
    response::{IntoResponse, Response},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    request::{Failure, Visit},
    view,
};
use crate::{
    api::{Answerer, GameSpec},
    coach::{Cancel, Coach},
    play::PlayError,
    record::Record,
    rules::Game,
    store::{Stamp, stamp_of},
    text::{Finding, Language, annotate},
};

/// A whole review, as it is kept.
#[derive(Deserialize, Serialize)]
struct Review {
    /// That of the program, since another build may judge otherwise.
    program: Option<Stamp>,
    game: GameSpec,
    /// For each move, in each language.
    findings: Vec<[Finding; 3]>,
}

pub(super) async fn hint(visit: Visit, Path(id): Path<u64>) -> Response {
    let work = move |visit: &Visit, cancel| {
        let hint = Coach::new(Coach::NODES, cancel).hint(visit.games().load(id)?.game());
        Ok(Json(view::movement(&hint.ok_or(PlayError::Over)?)))
    };
    visit.search(work).await
}

pub(super) async fn rate(visit: Visit, Path((id, ply)): Path<(u64, usize)>) -> Response {
    let work = move |visit: &Visit, cancel| {
        let mut game = visit.games().load(id)?.game().clone();
        (1..=game.plies()).contains(&ply).then_some(()).ok_or(PlayError::Stale)?;
        let mut rating = None;
        Answerer::review(&game, Some(ply), None, &cancel, |found| rating = Some(found));
        let finding = visit.language.finding(game.variant(), &rating.ok_or(PlayError::NoAnswer)?);
        while game.plies() >= ply && game.undo() {}
        Ok(Json(view::rating(&finding, &game)))
    };
    visit.search(work).await
}

pub(super) async fn review(visit: Visit, Path(id): Path<u64>) -> Response {
    let work = move |visit: &Visit, cancel, send: &(dyn Fn(Value) + Sync)| {
        let session = visit.games().load(id)?;
        let mut replay = session.game().clone();
        while replay.undo() {}
        each_finding(visit, id, session.game(), &cancel, |finding| {
            send(view::rating(finding, &replay));
            replay.play(&finding.played).ok();
        })
    };
    visit.stream(work).await
}

pub(super) async fn pdn(visit: Visit, Path(id): Path<u64>) -> Response {
    visit.answer(move |visit| Ok(download(id, &visit.games().load(id)?.to_record()))).await
}

pub(super) async fn annotated(visit: Visit, Path(id): Path<u64>) -> Response {
    let work = move |visit: &Visit, cancel| {
        let session = visit.games().load(id)?;
        let (mut record, mut findings) = (session.to_record(), Vec::new());
        each_finding(visit, id, session.game(), &cancel, |finding| findings.push(finding.clone()))?;
        annotate(&mut record, &findings);
        Ok(download(id, &record))
    };
    visit.search(work).await
}

/// A review is worked out once, and then read from its file for as long as the game stays the same.
fn each_finding(
    visit: &Visit,
    id: u64,
    game: &Game,
    cancel: &Cancel,
    mut each: impl FnMut(&Finding),
) -> Result<(), Failure> {
    let (store, file, wanted) = (&visit.server.store, format!("reviews/{id}.json"), visit.language as usize);
    let program = env::current_exe().ok().and_then(|path| stamp_of(&path).ok());
    let mut review = Review { program, game: GameSpec::of(game), findings: Vec::new() };
    let kept = store.lock()?.read(&file)?.and_then(|bytes| serde_json::from_slice::<Review>(&bytes).ok());
    if let Some(kept) = kept.filter(|kept| (kept.program, &kept.game) == (program, &review.game)) {
        kept.findings.iter().for_each(|findings| each(&findings[wanted]));
        return Ok(());
    }
    Answerer::review(game, None, None, cancel, |rating| {
        let findings = Language::ALL.map(|language| language.finding(game.variant(), &rating));
        each(&findings[wanted]);
        review.findings.push(findings);
    });
    if review.findings.len() < game.plies() {
        return Err(PlayError::NoAnswer.into());
    }
    Ok(store.lock()?.save(&file, serde_json::json!(review).to_string().as_bytes())?)
}

fn download(id: u64, record: &Record) -> Response {
    let name = format!("attachment; filename=\"ugolki-{id}.pdn\"");
    ([(header::CONTENT_DISPOSITION, name)], record.to_string()).into_response()
}
