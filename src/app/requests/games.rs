//! Saved games: starting and playing them.

use serde::{Deserialize, Serialize};
use ugolki_core::{engine::Level, rules::Color};

use super::{
    Context, Failure, GameFields, RequestError,
    library::GameEntry,
    view::{BySide, PositionView, Side},
};
use crate::{
    play::{GameSummary, PlayError, Session},
    text::{Language, say},
};

/// A saved game as it stands.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct GameState {
    pub summary: GameEntry,
    pub position: PositionView,
    /// The side that the computer plays.
    pub computer: Option<Side>,
    /// The milliseconds that are left.
    pub clocks: Option<BySide<u64>>,
    clock_runs: bool,
    can_undo: bool,
    /// Whether the person has won or lost against the computer.
    verdict: Option<String>,
    /// What the person must heed now.
    warning: Option<String>,
    /// Says where the game as it was has been kept, if the change would have erased something.
    pub note: Option<String>,
    /// Whether the game ended, as by a fallen flag, before the change could be made.
    pub too_late: bool,
}

impl GameState {
    pub(super) fn of(id: u64, session: &Session, language: Language) -> Self {
        let game = session.game();
        let person = session.person();
        let is_over = session.ending().is_some();
        Self {
            summary: GameEntry::of(GameSummary::of(id, session), language),
            position: PositionView::of(game, session.ending(), language),
            computer: session.level(!person).map(|_| Side::from(!person)),
            clocks: session
                .clocks()
                .map(|clocks| BySide::of(|color| clocks.remaining(color).as_millis() as u64)),
            clock_runs: session.clock_is_running(),
            can_undo: session.can_undo(),
            verdict: language.verdict_for_person(session),
            warning: if is_over { None } else { language.warning(game, person) },
            note: session.original.map(|id| say!(language, "original-kept", id = id.to_string())),
            too_late: false,
        }
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct NewGame {
    pub line: Option<GameFields>,
    /// The computer's. Without it, two people play.
    pub skill: Option<u32>,
    /// The computer's rating, which takes the place of its skill.
    pub elo: Option<u32>,
    /// The person's. Without it, the side is drawn by lot.
    pub side: Option<Side>,
    /// A name, or `MINUTES+SECONDS`.
    pub clock: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SavedAs {
    /// The number of the game.
    pub game: u64,
}

pub(super) fn create(context: &mut Context, new_game: NewGame) -> Result<SavedAs, Failure> {
    let NewGame { line, skill, elo, side, clock } = new_game;
    let control = match clock {
        Some(text) => Some(text.parse().or(Err(RequestError::BadClock { text }))?),
        None => None,
    };
    let person = match side {
        Some(side) => side.into(),
        None if rand::random() => Color::White,
        None => Color::Black,
    };
    let level = elo.map(Level::of_elo).or(skill.map(Level::of_skill));
    let computer = level.map(|level| (!person, level));
    let session = Session::new(line.unwrap_or_default().game()?, computer, control);
    Ok(SavedAs { game: context.games().save_new(&session)? })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rematch {
    game: u64,
}

pub(super) fn rematch(context: &mut Context, Rematch { game }: Rematch) -> Result<SavedAs, Failure> {
    let session = context.games().load(game)?.rematch();
    Ok(SavedAs { game: context.games().save_new(&session)? })
}

/// Reads a game without touching its clocks.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GetGame {
    pub game: u64,
}

pub(super) fn read(context: &mut Context, GetGame { game }: GetGame) -> Result<GameState, Failure> {
    Ok(GameState::of(game, &context.games().load(game)?, context.language))
}

#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct UpdateGame {
    pub game: u64,
    pub change: Change,
    /// The position that the user saw, which another window may have left behind.
    pub fen: Option<String>,
    /// The move, for `move` and `reply`.
    pub text: Option<String>,
    /// Which of two people resigns.
    pub side: Option<Side>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Change {
    /// The board is ready for a move, so the clock runs.
    Attend,
    /// The user has left, so the clock stops.
    Leave,
    Move,
    /// The computer's move.
    Reply,
    Undo,
    Resign,
    Draw,
}

impl UpdateGame {
    /// A change that needs no position, move or side.
    pub fn new(game: u64, change: Change) -> Self {
        Self { game, change, fen: None, text: None, side: None }
    }

    fn apply(&self, session: &mut Session) -> Result<(), PlayError> {
        let fen = self.fen.as_deref().unwrap_or_default();
        let text = self.text.as_deref().unwrap_or_default();
        match self.change {
            Change::Attend | Change::Leave => {}
            Change::Move if session.is_computers_turn() => return Err(PlayError::Stale),
            Change::Move => session.play(fen, text)?,
            Change::Reply => session.take_reply(fen, text)?,
            Change::Undo => session.undo(fen)?,
            Change::Resign => session.resign(fen, self.side.map(Color::from))?,
            Change::Draw => session.agree_to_draw(fen)?,
        }
        // After a move, no clock runs until the move has been shown.
        if matches!(self.change, Change::Leave | Change::Move | Change::Reply) {
            session.put_away();
        }
        Ok(())
    }
}

pub(super) fn update(context: &mut Context, update: UpdateGame) -> Result<GameState, Failure> {
    let game = update.game;
    match context.games().update(game, |session| update.apply(session)) {
        Err(PlayError::Over) => Ok(GameState { too_late: true, ..read(context, GetGame { game })? }),
        session => Ok(GameState::of(game, &session?, context.language)),
    }
}

/// Has the computer move, if it is its turn.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GetReply {
    pub game: u64,
}

pub(super) fn reply(context: &mut Context, GetReply { game }: GetReply) -> Result<GameState, Failure> {
    let seen = context.games().load(game)?;
    if !seen.is_computers_turn() {
        return Ok(GameState::of(game, &seen, context.language));
    }
    let text = context.computer(seen.game())?.choose(&seen).ok_or(PlayError::NoAnswer)?;
    let fen = Some(seen.game().fen());
    update_after_search(
        context,
        &seen,
        UpdateGame { fen, text: Some(text), ..UpdateGame::new(game, Change::Reply) },
    )
}

/// Draws the game if the opponent agrees. A second person at the board has agreed already.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OfferDraw {
    pub game: u64,
    /// The position that the user saw.
    pub fen: String,
}

pub(super) fn offer_draw(
    context: &mut Context,
    OfferDraw { game, fen }: OfferDraw,
) -> Result<GameState, Failure> {
    let seen = context.games().load(game)?;
    let is_agreed = context.computer(seen.game())?.accepts_draw(&seen);
    let change = if is_agreed { Change::Draw } else { Change::Attend };
    update_after_search(context, &seen, UpdateGame { fen: Some(fen), ..UpdateGame::new(game, change) })
}

fn update_after_search(
    context: &mut Context,
    seen: &Session,
    update: UpdateGame,
) -> Result<GameState, Failure> {
    let game = update.game;
    let updated = context.follow_up(update)?;
    Ok(updated.unwrap_or_else(|| GameState::of(game, seen, context.language)))
}
