//! Saved games: starting and playing them.

use std::time::Duration;

use axum::{Json, extract::Path, response::Response};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    request::{Failure, Side, Visit},
    view::{self, for_each_side},
};
use crate::{
    api::GameSpec,
    coach::Cancel,
    engine::Level,
    play::{Computer, Entry, PlayError, Session},
    record::RecordedMove,
    rules::Color,
    text::{say, side},
};

#[derive(Deserialize)]
pub(super) struct NewGame {
    #[serde(default)]
    line: GameSpec,
    /// The weaker of these holds. With neither, two people play.
    level: Option<String>,
    skill: Option<u32>,
    /// Without a side, it is drawn by lot.
    side: Option<Side>,
    clock: Option<String>,
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
pub(super) enum Action {
    /// The page is still open, so the clock runs.
    Attend,
    Move {
        fen: String,
        text: String,
    },
    Undo(Seen),
    Resign {
        fen: String,
        side: Option<Side>,
    },
}

/// The position on the page, which another window may have left behind.
#[derive(Deserialize)]
pub(super) struct Seen {
    fen: String,
}

pub(super) async fn create(visit: Visit, Json(new): Json<NewGame>) -> Response {
    let work = move |visit: &Visit| {
        let level = new.level.as_deref().map(str::parse).transpose().map_err(Failure::Refused)?;
        let level = level.into_iter().chain(new.skill.map(Level::of_skill)).min();
        let control = new.clock.as_deref().map(str::parse).transpose().map_err(Failure::Refused)?;
        let person = new.side.map_or_else(|| Color::BOTH[usize::from(rand::random::<bool>())], Color::from);
        let session = Session::new(new.line.game()?, level.map(|level| (!person, level)), control);
        Ok(Json(json!({ "id": visit.games().add(&session)? })))
    };
    visit.answer(work).await
}

pub(super) async fn read(visit: Visit, Path(id): Path<u64>) -> Response {
    visit.answer(move |visit| Ok(describe(visit, id, &visit.games().load(id)?))).await
}

pub(super) async fn act(visit: Visit, Path(id): Path<u64>, Json(action): Json<Action>) -> Response {
    let change = move |session: &mut Session| match action {
        Action::Attend => Ok(()),
        Action::Move { .. } if session.is_computers_turn() => Err(PlayError::Stale),
        Action::Move { fen, text } => session.play(&fen, &text),
        Action::Undo(seen) => session.undo(&seen.fen),
        Action::Resign { fen, side } => session.resign(&fen, side.map(Color::from)),
    };
    visit.answer(move |visit| Ok(describe(visit, id, &visit.games().update(id, change)?))).await
}

pub(super) async fn reply(visit: Visit, Path(id): Path<u64>) -> Response {
    visit
        .search(move |visit, cancel| Ok(describe(visit, id, &computer(cancel).reply(visit.games(), id)?)))
        .await
}

pub(super) async fn offer_draw(visit: Visit, Path(id): Path<u64>, Json(seen): Json<Seen>) -> Response {
    visit
        .search(move |visit, cancel| {
            Ok(describe(visit, id, &computer(cancel).offer_draw(visit.games(), id, &seen.fen)?))
        })
        .await
}

fn computer(cancel: Cancel) -> Computer {
    Computer::new(Duration::from_millis(Computer::MOVE_MILLISECONDS), 0, cancel)
}

fn describe(visit: &Visit, id: u64, session: &Session) -> Json<Value> {
    let (game, person, record) = (session.game(), session.person(), session.to_record());
    let clocks = session
        .clocks()
        .map(|clocks| for_each_side(|color| json!(clocks.remaining(color).as_millis() as u64)));
    Json(json!({
        "summary": view::summary(&Entry::of(id, session), visit.language),
        "position": view::position(game, session.ending(), visit.language),
        "introduction": record.comment,
        "annotator": session.tag("Annotator"),
        "comments": record.moves.iter().map(|mv| mv.comment.as_str()).collect::<Value>(),
        "marks": record.moves.iter().map(RecordedMove::marks).collect::<Value>(),
        "sideLines": record.side_lines().collect::<Value>(),
        "computer": session.level(!person).map(|_| side(!person)),
        "clocks": clocks,
        "clockRuns": session.clock_is_running(),
        "canUndo": session.can_undo(),
        "warning": visit.language.warning(game, person).filter(|_| session.ending().is_none()),
        "note": session.original.map(|id| say!(visit.language, "original-kept", id = id.to_string())),
    }))
}
