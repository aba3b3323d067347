//! Saved games: starting and playing them.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use ugolki_core::{engine::Level, rules::Color};

use super::{
    Answered, AppError, Outcome, Visit,
    request::{Line, Saved, Side},
    view::{self, for_each_side},
};
use crate::{
    api::Failure,
    play::{Computer, GameSummary, PlayError, Session},
    text::{say, side},
};

#[derive(Deserialize)]
pub(super) struct NewGame {
    #[serde(default)]
    line: Line,
    /// Without it, two people play.
    skill: Option<u32>,
    /// Without a side, it is drawn by lot.
    side: Option<Side>,
    clock: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Act {
    game: u64,
    deed: Deed,
    /// The position on the page, which another window may have left behind.
    #[serde(default)]
    fen: String,
    #[serde(default)]
    text: String,
    side: Option<Side>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Deed {
    /// The board is ready for a move, so the clock runs.
    Attend,
    Move,
    /// The computer's move.
    Reply,
    Undo,
    Resign,
    Draw,
}

#[derive(Deserialize)]
pub(super) struct Offer {
    game: u64,
    fen: String,
}

pub(super) fn create(visit: &Visit, NewGame { line, skill, side, clock }: NewGame) -> Answered {
    let control = clock.map(|text| text.parse().or(Err(AppError::BadClock { text }))).transpose()?;
    let person = side.map_or_else(|| Color::BOTH[usize::from(rand::random::<bool>())], Color::from);
    let session = Session::new(line.game()?, skill.map(|skill| (!person, Level::of_skill(skill))), control);
    Ok(json!({ "game": visit.games().save_new(&session)? }))
}

pub(super) fn rematch(visit: &Visit, Saved { game }: Saved) -> Answered {
    Ok(json!({ "game": visit.games().save_new(&visit.games().load(game)?.rematch())? }))
}

pub(super) fn read(visit: &Visit, Saved { game }: Saved) -> Answered {
    Ok(describe(visit, game, &visit.games().load(game)?))
}

pub(super) fn act(visit: &Visit, Act { game, deed, fen, text, side }: Act) -> Answered {
    let change = |session: &mut Session| match deed {
        Deed::Attend => Ok(()),
        Deed::Move if session.is_computers_turn() => Err(PlayError::Stale),
        // No clock runs while the move is played out on the board.
        Deed::Move => session.play(&fen, &text).map(|()| session.put_away()),
        Deed::Reply => session.take_reply(&fen, &text).map(|()| session.put_away()),
        Deed::Undo => session.undo(&fen),
        Deed::Resign => session.resign(&fen, side.map(Color::from)),
        Deed::Draw => session.agree_to_draw(&fen),
    };
    match visit.games().update(game, change) {
        // A flag has fallen meanwhile, and the result says all.
        Err(PlayError::Over) => read(visit, Saved { game }),
        session => Ok(describe(visit, game, &session?)),
    }
}

pub(super) fn reply(visit: &Visit, Saved { game }: Saved) -> Result<Outcome, Failure> {
    let seen = visit.games().load(game)?;
    if !seen.is_computers_turn() {
        return Ok(Outcome::Answer(describe(visit, game, &seen)));
    }
    let text = computer(visit).choose(&seen).ok_or(PlayError::NoAnswer)?;
    Ok(Outcome::Then(
        json!({ "ask": "act", "game": game, "deed": "reply", "fen": seen.game().fen(), "text": text }),
    ))
}

pub(super) fn offer_draw(visit: &Visit, Offer { game, fen }: Offer) -> Result<Outcome, Failure> {
    let deed = if computer(visit).accepts_draw(&visit.games().load(game)?) { "draw" } else { "attend" };
    Ok(Outcome::Then(json!({ "ask": "act", "game": game, "deed": deed, "fen": fen })))
}

fn computer(visit: &Visit) -> Computer {
    Computer::new(Duration::from_millis(Computer::MOVE_MILLISECONDS), 0, visit.cancel.clone())
}

pub(super) fn describe(visit: &Visit, id: u64, session: &Session) -> Value {
    let game = session.game();
    let person = session.person();
    let language = visit.language;
    let clocks = session
        .clocks()
        .map(|clocks| for_each_side(|color| json!(clocks.remaining(color).as_millis() as u64)));
    json!({
        "summary": view::summary(&GameSummary::of(id, session), language),
        "position": view::position(game, session.ending(), language),
        "computer": session.level(!person).map(|_| side(!person)),
        "clocks": clocks,
        "clockRuns": session.clock_is_running(),
        "canUndo": session.can_undo(),
        "verdict": language.verdict_for_person(session),
        "warning": language.warning(game, person).filter(|_| session.ending().is_none()),
        "note": session.original.map(|id| say!(language, "original-kept", id = id.to_string())),
    })
}
