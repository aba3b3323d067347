//! All that the page can ask: games, the library, reviews and exercises. It knows no transport, and no place
//! where things are kept.
//!
//! The page knows no rules. It is sent cells, men and legal moves, and sends back the text of a move.

mod analysis;
mod backup;
mod exercises;
mod games;
mod import;
mod library;
mod mistakes;
mod request;
mod review;
mod setup;
mod study;
mod view;

use std::io::{Read, Seek};

pub use request::AppError;

use serde_json::Value;

use crate::{
    api::{self, Answerer, Failure, Fields, Letter},
    coach::Cancel,
    play::SavedGames,
    store::Store,
    text::Language,
};

pub struct App {
    pub store: Store,
    /// For the page's first visit, in place of the browser's.
    pub language: Option<Language>,
    /// Tells this build from others, which may judge a move otherwise.
    pub build: String,
}

pub trait Upload: Read + Seek {}

impl<T: Read + Seek> Upload for T {}

/// What a shell gives a request beside its fields.
pub struct Connection<'a> {
    pub cancel: &'a Cancel,
    /// Gets what is found before the answer.
    pub tell: &'a (dyn Fn(Value) + Sync),
    /// The file that came with it.
    pub upload: &'a mut dyn Upload,
}

/// One request, while it is being answered.
struct Visit<'a> {
    app: &'a App,
    language: Language,
    cancel: &'a Cancel,
    tell: &'a (dyn Fn(Value) + Sync),
}

impl Visit<'_> {
    fn games(&self) -> SavedGames<'_> {
        SavedGames(&self.app.store)
    }
}

/// What a request comes to.
enum Outcome {
    Answer(Value),
    /// A search changes nothing itself, so that a browser can end it at any moment. This request does that,
    /// and its answer is the search's.
    Then(Value),
}

type Answered = Result<Value, Failure>;

impl App {
    /// The answer to a request of the page, or of [`crate::api`].
    pub fn answer(&self, letter: Letter, connection: &mut Connection) -> Value {
        let mut answer = self.answer_in_part(letter, connection);
        match answer.as_object_mut().and_then(|answer| answer.remove("followUp")) {
            Some(Value::Object(follow_up)) => {
                let mut last = self.answer_in_part(Letter::of(follow_up), connection);
                for notice in answer["notices"].as_array().into_iter().flatten() {
                    add_notice(&mut last, notice.clone());
                }
                last
            }
            _ => answer,
        }
    }

    /// The same, but that a search may leave its change to be asked for, as the field `followUp`.
    pub fn answer_in_part(&self, letter: Letter, connection: &mut Connection) -> Value {
        let id = letter.id.clone();
        let language = letter.language.unwrap_or_default();
        if !letter.fields.as_ref().is_ok_and(request::is_meant) {
            let answer = |fields| {
                Answerer::default().answer(&api::Request::read(fields)?, language, connection.cancel)
            };
            return letter.reply(answer, |failure| language.cause(&failure.message));
        }
        let visit = Visit { app: self, language, cancel: connection.cancel, tell: connection.tell };
        let answer = |fields| match request::answer(fields, &visit, connection.upload)? {
            Outcome::Answer(answer) => Ok(answer),
            Outcome::Then(mut follow_up) => {
                follow_up["id"] = id;
                follow_up["lang"] = language.code().into();
                Ok(serde_json::json!({ "followUp": follow_up }))
            }
        };
        let mut reply = letter.reply(answer, |failure| language.sentence(&failure.message));
        for damage in self.store.take_damage() {
            add_notice(&mut reply, language.damage(&damage).into());
        }
        reply
    }

    /// The variant whose net a request of the page will search with.
    #[cfg(target_family = "wasm")]
    pub fn searched_variant(&self, fields: &Fields) -> Option<ugolki_core::rules::Variant> {
        let of_line = |line: &Fields| request::Line(line.clone()).game().ok().map(|game| game.variant());
        let of_mistake = |id: &str| {
            of_line(
                &crate::store::Progress::load(&self.store)
                    .ok()?
                    .mistakes
                    .iter()
                    .find(|mistake| mistake.id == id)?
                    .line,
            )
        };
        let of_game = |id| Some(SavedGames(&self.store).load(id).ok()?.game().variant());
        let field = |name| fields.get(name).filter(|_| request::searches(fields));
        (field("line").and_then(|line| of_line(line.as_object()?)))
            .or_else(|| of_game(field("game")?.as_u64()?))
            .or_else(|| of_mistake(field("name")?.as_str()?))
    }

    /// Whether a request will search. A shell runs those apart from the rest.
    pub fn searches(fields: &Fields) -> bool {
        request::searches(fields)
            || api::Request::read(fields.clone()).is_ok_and(|request| request.searches())
    }
}

fn add_notice(answer: &mut Value, notice: Value) {
    match &mut answer["notices"] {
        Value::Array(notices) => notices.push(notice),
        none => *none = vec![notice].into(),
    }
}
