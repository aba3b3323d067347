//! The coach's part in a saved game: hints, ratings, the review and the record.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ugolki_core::{
    record::Record,
    rules::{Color, Game},
};

use super::{Answered, Outcome, Visit, mistakes, request::Saved, view};
use crate::{
    api::{Answerer, Failure, GameSpec},
    coach::{Coach, Course},
    play::PlayError,
    text::{Finding, Language, annotate},
};

/// A whole review, as it is kept.
#[derive(Deserialize, Serialize)]
struct Review {
    build: String,
    line: Value,
    /// For each move, in each language.
    findings: Vec<[Finding; 3]>,
}

#[derive(Deserialize)]
pub(super) struct Finished {
    game: u64,
    review: Review,
}

#[derive(Deserialize)]
pub(super) struct Ply {
    game: u64,
    ply: usize,
}

pub(super) fn hint(visit: &Visit, Saved { game }: Saved) -> Result<Outcome, Failure> {
    let hint = Coach::new(Coach::NODES, visit.cancel.clone()).hint(visit.games().load(game)?.game());
    Ok(Outcome::Answer(view::movement(&hint.ok_or(PlayError::Over)?)))
}

pub(super) fn rate(visit: &Visit, Ply { game, ply }: Ply) -> Result<Outcome, Failure> {
    let mut game = visit.games().load(game)?.game().clone();
    (1..=game.plies()).contains(&ply).then_some(()).ok_or(PlayError::Stale)?;
    let rating = Coach::new(Coach::NODES, visit.cancel.clone()).rate_ply(&game, ply);
    let finding = visit.language.finding(game.variant(), &rating.ok_or(PlayError::NoAnswer)?);
    game.rewind(ply - 1);
    Ok(Outcome::Answer(view::rating(&finding, &game)))
}

/// Tells of each move's rating, with the course of the game so far.
pub(super) fn review(visit: &Visit, Saved { game: id }: Saved) -> Result<Outcome, Failure> {
    let session = visit.games().load(id)?;
    let mut replay = session.game().rewound(0);
    let mut chances = Vec::new();
    let review = worked_out(visit, id, session.game(), |finding| {
        chances.push((replay.turn(), finding.chances));
        // A very long game would else cost the square of its length.
        let is_due = chances.len().is_multiple_of(1 + session.game().plies() / 400)
            || finding.ply == session.game().plies();
        (visit.tell)(
            json!({ "rating": view::rating(finding, &replay), "course": is_due.then(|| course(&chances)) }),
        );
        replay.play(&finding.played).ok();
    })?;
    Ok(Outcome::Then(json!({ "ask": "keep-review", "game": id, "review": review })))
}

fn course(chances: &[(Color, [u32; 2])]) -> Value {
    let Course { graph, worst, accuracy, .. } = Course::of(chances);
    json!({ "graph": graph, "worst": worst, "accuracy": view::for_each_side(|color| accuracy[color.index()].into()) })
}

/// Answers with the puzzles that the player's own mistakes have become.
pub(super) fn keep(visit: &Visit, Finished { game: id, review }: Finished) -> Answered {
    let session = visit.games().load(id)?;
    if review.line != GameSpec::of(session.game()) {
        return Ok(json!({ "mistakes": [] }));
    }
    visit.app.store.lock()?.save(&file_name(id), json!(review).to_string().as_bytes())?;
    let findings = review.findings.iter().map(|[finding, ..]| finding);
    Ok(json!({ "mistakes": mistakes::collect(visit, &session, findings)? }))
}

pub(super) fn record(visit: &Visit, Saved { game }: Saved) -> Answered {
    Ok(download(game, &visit.games().load(game)?.to_record()))
}

pub(super) fn annotated(visit: &Visit, Saved { game: id }: Saved) -> Result<Outcome, Failure> {
    let session = visit.games().load(id)?;
    let mut record = session.to_record();
    let mut findings = Vec::new();
    worked_out(visit, id, session.game(), |finding| findings.push(finding.clone()))?;
    annotate(&mut record, &findings);
    Ok(Outcome::Answer(download(id, &record)))
}

/// A review is worked out once, and then read from its file for as long as the game stays the same.
fn worked_out(
    visit: &Visit,
    id: u64,
    game: &Game,
    mut each: impl FnMut(&Finding),
) -> Result<Review, Failure> {
    let wanted = visit.language as usize;
    let mut review =
        Review { build: visit.app.build.clone(), line: GameSpec::of(game), findings: Vec::new() };
    let kept = visit.app.store.lock()?.read(&file_name(id))?;
    let kept = kept.and_then(|bytes| serde_json::from_slice::<Review>(&bytes).ok());
    if let Some(kept) = kept.filter(|kept| (&kept.build, &kept.line) == (&review.build, &review.line)) {
        for findings in kept.findings.iter() {
            each(&findings[wanted]);
        }
        return Ok(kept);
    }
    Answerer::review(game, None, None, visit.cancel, |rating| {
        let findings = Language::ALL.map(|language| language.finding(game.variant(), &rating));
        each(&findings[wanted]);
        review.findings.push(findings);
    });
    if review.findings.len() < game.plies() { Err(PlayError::NoAnswer.into()) } else { Ok(review) }
}

pub(super) fn file_name(id: u64) -> String {
    format!("reviews/{id}.json")
}

fn download(id: u64, record: &Record) -> Value {
    json!({ "name": format!("ugolki-{id}.pdn"), "text": record.to_string() })
}
