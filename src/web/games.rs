//! Saved games: starting, playing, listing and importing them.

use std::time::Duration;

use axum::{Json, body::Bytes, extract::Path, response::Response};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    request::{Failure, Side, Visit},
    view::{self, for_each_side},
};
use crate::{
    api::GameSpec,
    coach::Cancel,
    play::{Computer, PlayError, Session},
    record::{Assumed, Games, Guess, Replayed},
    rules::Color,
    text::{Language, say, side},
};

const MOST_IMPORTED: usize = 500;

#[derive(Deserialize)]
pub(super) struct NewGame {
    #[serde(default)]
    line: GameSpec,
    /// Without a level, two people play.
    level: Option<String>,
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
    Resign(Seen),
}

/// The position on the page, which another window may have left behind.
#[derive(Deserialize)]
pub(super) struct Seen {
    fen: String,
}

pub(super) async fn create(visit: Visit, Json(new): Json<NewGame>) -> Response {
    let work = move |visit: &Visit| {
        let level = new.level.as_deref().map(str::parse).transpose().map_err(Failure::Refused)?;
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
        Action::Resign(seen) => session.resign(&seen.fen),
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

pub(super) async fn list(visit: Visit) -> Response {
    let work = |visit: &Visit| {
        let (mut games, mut notices) = (Vec::new(), Vec::new());
        for (id, session) in visit.games().all()? {
            match session {
                Ok(session) => games.push(summary(visit, id, &session)),
                Err(error) => notices.push(visit.language.refusal(&error)),
            }
        }
        notices.extend(visit.notices());
        Ok(Json(json!({ "games": games, "notices": notices })))
    };
    visit.answer(work).await
}

/// Saves the sound games of a PDN file, and says what is wrong with each of the others.
pub(super) async fn import(visit: Visit, file: Bytes) -> Response {
    let work = move |visit: &Visit| {
        let language = visit.language;
        let is_empty = |game: &Replayed| {
            game.fault.is_none() && game.record.moves.is_empty() && game.record.tag("FEN").is_none()
        };
        let mut reader = Games::new(&file[..], Assumed::default());
        let games = reader.by_ref().filter(|game| !game.as_ref().is_ok_and(is_empty));
        let games = games.take(MOST_IMPORTED + 1).collect::<Result<Vec<_>, _>>();
        let games =
            games.map_err(|error| Failure::Refused(say!(language, "failed", cause = error.to_string())))?;
        match games.len() {
            0 => return Err(Failure::Refused(say!(language, "no-games-found"))),
            1..=MOST_IMPORTED => {}
            _ => return Err(Failure::Refused(say!(language, "too-many-games", most = MOST_IMPORTED))),
        }
        let notices = guesses(reader.guess(), &games, language);
        let (mut ids, mut faults) = (Vec::new(), Vec::new());
        for replayed in games {
            match &replayed.fault {
                Some(fault) => {
                    faults.push(say!(language, "not-imported", line = fault.line, cause = &fault.cause))
                }
                None => ids.push(visit.games().import(replayed)?),
            }
        }
        let summary = say!(language, "imported", games = ids.len());
        Ok(Json(json!({ "summary": summary, "ids": ids, "faults": faults, "notices": notices })))
    };
    visit.answer(work).await
}

/// What had to be guessed in reading a file.
fn guesses(guess: Option<&Guess>, games: &[Replayed], language: Language) -> Vec<String> {
    let variant = guess.map(|guess| {
        let chosen = say!(language, "imported-as", variant = language.variant(guess.variant));
        let others: Vec<_> = guess.others.iter().map(|&other| language.variant(other)).collect();
        match &others[..] {
            [] => chosen,
            _ => format!("{chosen} {}", say!(language, "fits-as-well", variants = others.join("; "))),
        }
    });
    let step = games.iter().find_map(|game| game.misspelt_step.as_ref());
    let step = step.map(|step| say!(language, "step-as-capture", line = step.line, step = &step.text));
    variant.into_iter().chain(step).collect()
}

fn computer(cancel: Cancel) -> Computer {
    Computer::new(Duration::from_millis(Computer::MOVE_MILLISECONDS), 0, cancel)
}

fn summary(visit: &Visit, id: u64, session: &Session) -> Value {
    json!({
        "id": id,
        "date": session.tag("Date"),
        "variant": visit.language.variant(session.game().variant()),
        "players": for_each_side(|color| visit.language.player(session, color).into()),
        "plies": session.game().plies(),
        "result": session.ending().map(|_| session.result().to_string()),
    })
}

fn describe(visit: &Visit, id: u64, session: &Session) -> Json<Value> {
    let (game, person) = (session.game(), session.person());
    let clocks = session
        .clocks()
        .map(|clocks| for_each_side(|color| json!(clocks.remaining(color).as_millis() as u64)));
    Json(json!({
        "summary": summary(visit, id, session),
        "position": view::position(game, session.ending(), visit.language),
        "comments": session.to_record().moves.into_iter().map(|mv| mv.comment).collect::<Value>(),
        "computer": session.level(!person).map(|_| side(!person)),
        "clocks": clocks,
        "clockRuns": session.clock_is_running(),
        "canUndo": session.can_undo(),
        "warning": visit.language.home_warning(game, person).filter(|_| session.ending().is_none()),
    }))
}
