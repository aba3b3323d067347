//! The course and the puzzles.

use axum::{
    Json,
    extract::{Path, Query},
    response::Response,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    request::{Failure, Visit},
    view,
};
use crate::{
    coach::{Answer, Attempt, Collection, Exercise},
    rules::excerpt,
    store::Progress,
    text::{say, side},
};

#[derive(Deserialize)]
pub(super) struct Circumstances {
    /// The one to look in, since a number is in both.
    collection: Option<String>,
    /// Whether a move of the solution has been shown.
    #[serde(default)]
    shown: bool,
}

pub(super) async fn lessons(visit: Visit) -> Response {
    visit.answer(|visit| list(visit, Collection::Lessons)).await
}

pub(super) async fn puzzles(visit: Visit) -> Response {
    visit.answer(|visit| list(visit, Collection::Puzzles)).await
}

/// The page sends its own moves so far. The replies are always the same, so nothing is kept between calls.
pub(super) async fn attempt(
    visit: Visit,
    Path(id): Path<String>,
    Query(Circumstances { collection, shown }): Query<Circumstances>,
    Json(moves): Json<Vec<String>>,
) -> Response {
    let work = move |visit: &Visit| {
        let exercise = [Collection::Lessons, Collection::Puzzles]
            .into_iter()
            .filter(|each| collection.as_ref().is_none_or(|name| name == each.name()))
            .find_map(|each| each.find(&id))
            .ok_or_else(|| Failure::Refused(say!(visit.language, "no-such-exercise", name = excerpt(&id))))?;
        let mut attempt = Attempt::new(exercise);
        let mut answer = None;
        for mv in &moves {
            if !matches!(answer.insert(attempt.answer(mv)?), Answer::Right(_)) {
                break;
            }
        }
        if answer == Some(Answer::Solved) && exercise.counts(shown) {
            Progress::mark_solved(&visit.server.store, exercise.id)?;
        }
        Ok(Json(describe(visit, exercise, &attempt, answer, shown)))
    };
    visit.answer(work).await
}

fn list(visit: &Visit, collection: Collection) -> Result<Json<Value>, Failure> {
    let progress = Progress::load(&visit.server.store)?;
    let entry = |exercise: &Exercise| {
        json!({
            "id": exercise.id,
            "number": exercise.number,
            "title": visit.language.title(exercise),
            "group": visit.language.group(exercise),
            "variant": visit.language.variant(exercise.start.variant()),
            "solved": progress.has_solved(exercise.id),
        })
    };
    let exercises: Value = collection.exercises().iter().map(entry).collect();
    Ok(Json(json!({ "exercises": exercises, "notices": visit.notices() })))
}

fn describe(
    visit: &Visit,
    exercise: &Exercise,
    attempt: &Attempt,
    answer: Option<Answer>,
    shown: bool,
) -> Value {
    let language = visit.language;
    let mut before_reply = attempt.game().clone();
    let (state, message) = match answer {
        None => ("open", None),
        Some(Answer::Wrong) => ("wrong", Some(say!(language, "wrong"))),
        Some(Answer::Solved) => ("solved", Some(language.praise(exercise, shown, false))),
        Some(Answer::Right(reply)) => {
            before_reply.undo();
            ("right", Some(say!(language, "right", reply = reply.to_string())))
        }
    };
    let solution = attempt.solutions().into_iter().next();
    let hints = solution.as_ref().map(|mv| {
        [
            say!(language, "hint-man", square = mv.start().to_string()),
            say!(language, "hint-move", best = mv.as_str()),
        ]
    });
    json!({
        "collection": exercise.collection.name(),
        "number": exercise.number,
        "title": language.title(exercise),
        "group": language.group(exercise),
        "introduction": language.introduction(exercise),
        "task": language.task(exercise),
        "side": side(exercise.start.turn()),
        "squares": exercise.goal.squares(),
        "next": exercise.next().map(|next| next.id),
        "state": state,
        "message": message,
        "beforeReply": view::position(&before_reply, None, language),
        "position": view::position(attempt.game(), None, language),
        "solution": solution.as_ref().map(view::movement),
        "hints": hints,
        "notices": visit.notices(),
    })
}
