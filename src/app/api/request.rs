//! What can be asked.

use std::time::Duration;

use serde_json::Value;
use ugolki_core::{
    engine::Level,
    rules::{Color, Game},
    search::{Clock, Limits},
};

use super::{
    Failure, Fields, GameSpec, RequestError,
    fields::{Amount, Named, Whole, fields, take},
};
use crate::text::Language;

fields! {
    struct Envelope {
        /// Comes back in the answer.
        id: Value,
        /// The language of the coach's words, and of an error.
        lang: Language,
    }

    /// A search with no limit takes one second, and a review has the coach's usual length.
    struct Budget {
        nodes: Amount,
        depth: Amount,
        /// In milliseconds.
        movetime: Amount,
    }

    struct MoveRequest {
        level: Named<Level>,
        /// A finer scale, on which 20 is full strength. The weaker of the two holds.
        skill: Whole<0, { Level::MASTER.skill() as u32 }>,
        /// Fixes a weak level's choices; 0 leaves them to chance.
        seed: Whole<0, { i32::MAX as u32 }>,
        /// White's clock, in milliseconds.
        wtime: Amount,
        btime: Amount,
        /// What White gains with each move.
        winc: Amount,
        binc: Amount,
        /// The moves until more time comes.
        movestogo: Amount,
    }

    struct AnalyseRequest {
        lines: Whole<1, 256>,
        /// The only moves to consider.
        searchmoves: Vec<String>,
    }

    struct ReviewRequest {
        /// For one move alone, from 1.
        ply: Whole<1, { Game::MAX_PLIES as u32 }>,
    }

    struct PictureRequest {
        flip: bool,
        /// Moves that are legal, or were just played.
        arrows: Vec<String>,
    }

    struct CancelRequest {
        /// The `id` of a request that is to answer at once with what it has.
        target: Value,
    }
}

#[cfg_attr(test, derive(schemars::JsonSchema), schemars(tag = "action", rename_all = "lowercase"))]
pub enum Action {
    Position,
    Move(MoveRequest),
    Analyse(AnalyseRequest),
    Review(ReviewRequest),
    Picture(PictureRequest),
    About,
    Cancel(CancelRequest),
}

/// The game that a request is about, and the limits of its search.
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Common {
    #[cfg_attr(test, schemars(flatten))]
    pub game: GameSpec,
    #[cfg_attr(test, schemars(flatten))]
    pub(super) budget: Budget,
}

pub struct Request {
    pub common: Common,
    pub action: Action,
}

/// A request that has been read as far as it must be to be refused.
pub struct Letter {
    pub id: Value,
    pub language: Option<Language>,
    pub fields: Result<Fields, Failure>,
}

impl Letter {
    pub fn read(text: &[u8]) -> Self {
        serde_json::from_slice(text).map_or_else(|error| Self::unreadable(&error), Self::of)
    }

    pub fn unreadable(cause: &impl ToString) -> Self {
        let fields = Err(RequestError::NotAnObject { detail: cause.to_string() }.into());
        Self { id: Value::Null, language: None, fields }
    }

    pub fn of(mut fields: Fields) -> Self {
        let id = fields.get("id").cloned().unwrap_or_default();
        match Envelope::take(&mut fields) {
            Ok(Envelope { id, lang }) => {
                Self { id: id.unwrap_or_default(), language: lang, fields: Ok(fields) }
            }
            Err(failure) => Self { id, language: None, fields: Err(failure) },
        }
    }

    /// The answer to a request that cannot be read, or that has come to nothing.
    pub fn refusal(id: Value, failure: Failure, language: Language) -> Value {
        let mut reply = failure.answer(language.cause(&failure.message));
        reply["id"] = id;
        reply
    }

    /// Answers it with what `answer` makes of its fields. `words` gives an error's.
    pub fn reply(
        self,
        answer: impl FnOnce(Fields) -> Result<Value, Failure>,
        words: impl FnOnce(&Failure) -> String,
    ) -> Value {
        let mut reply =
            self.fields.and_then(answer).unwrap_or_else(|failure| failure.answer(words(&failure)));
        reply["id"] = self.id;
        reply
    }
}

impl Request {
    pub fn read(mut fields: Fields) -> Result<Self, Failure> {
        let name = take::<String>(&mut fields, "action")?.ok_or(RequestError::NoAction)?;
        let given = &mut fields;
        let action = match name.as_str() {
            "position" => Action::Position,
            "move" => Action::Move(MoveRequest::take(given)?),
            "analyse" => Action::Analyse(AnalyseRequest::take(given)?),
            "review" => Action::Review(ReviewRequest::take(given)?),
            "picture" => Action::Picture(PictureRequest::take(given)?),
            "about" => Action::About,
            "cancel" if given.get("target").is_none_or(Value::is_null) => {
                return Err(RequestError::NoTarget.into());
            }
            "cancel" => Action::Cancel(CancelRequest::take(given)?),
            _ => return Err(RequestError::UnknownAction { text: name }.into()),
        };
        let common = Common { game: GameSpec::take(given)?, budget: Budget::take(given)? };
        match fields.into_iter().next() {
            Some((text, _)) => Err(RequestError::UnknownField { text, action: name }.into()),
            None => Ok(Self { common, action }),
        }
    }

    pub fn searches(&self) -> bool {
        matches!(self.action, Action::Move(_) | Action::Analyse(_) | Action::Review(_))
    }
}

impl Budget {
    pub(super) fn limits(&self) -> Limits {
        Limits {
            nodes: self.nodes.map(|Amount(nodes)| nodes),
            depth: self.depth.map(small),
            move_time: self.movetime.map(|Amount(time)| Duration::from_millis(time)),
            ..Limits::default()
        }
    }
}

impl MoveRequest {
    pub(super) fn level(&self) -> Level {
        let skill = self.skill.map(|Whole(skill)| Level::of_skill(skill));
        [self.level.map(|Named(level)| level), skill].into_iter().flatten().fold(Level::MASTER, Level::min)
    }

    /// With only the opponent's clock given, the mover's is unknown: a quick move is the safe one.
    pub(super) fn clock(&self, mover: Color) -> Option<Clock> {
        let clocks = [[self.wtime, self.winc], [self.btime, self.binc]];
        let [remaining, increment] =
            clocks[mover.index()].map(|time| Duration::from_millis(time.map_or(0, |Amount(time)| time)));
        let moves_to_go = self.movestogo.map(small).filter(|&moves| moves > 0);
        clocks.as_flattened().iter().any(Option::is_some).then_some(Clock {
            remaining,
            increment,
            moves_to_go,
        })
    }
}

fn small(Amount(amount): Amount) -> u32 {
    amount.try_into().unwrap_or(u32::MAX)
}
