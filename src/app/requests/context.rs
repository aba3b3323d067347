//! What the library's actions are answered with, beside their parameters.

use std::{
    io::{Read, Seek},
    mem,
    time::Duration,
};

use serde::Serialize;
use ugolki_core::{message::Message, rules::Game};

use super::{
    Action, Envelope, Failure, Reply, Report, Scope,
    engine::{self, require_net},
    envelope::{FollowUp, to_json},
    import::ImportAnswer,
    request::Answer,
};
use crate::{
    coach::{Cancel, Coach},
    play::{Computer, SavedGames},
    store::Store,
    text::Language,
};

/// One user's games and progress.
pub struct App {
    pub store: Store,
    /// For the page's first visit, in place of the browser's.
    pub language: Option<Language>,
    /// Tells this build from others, which may judge a move otherwise.
    pub build: String,
}

/// A file that comes with a request.
pub trait Upload: Read + Seek {}

impl<T: Read + Seek> Upload for T {}

/// What the user should be told beside an answer.
pub enum Notice {
    Text(String),
    /// A failure that did not stop the action. Each shell words it as it does its other errors.
    Error(Message),
}

/// The page has one for each request. The terminal keeps one, so that its engines keep their tables.
pub struct Context<'a> {
    pub(super) app: &'a App,
    pub language: Language,
    pub(super) cancel: Cancel,
    /// Gets what a long action finds before its answer.
    pub report: &'a (dyn Fn(Report) + Sync),
    pub upload: Option<&'a mut dyn Upload>,
    /// Whether a search leaves the saving of its result to a request of its own. The site needs that, since it
    /// stops a search by ending its worker.
    pub defers_changes: bool,
    /// The opponent. Unless a shell gives one, it has the usual time and no seed.
    pub computer: Option<Computer>,
    coach: Option<Coach>,
    pub(super) notices: Vec<Notice>,
    follow_up: Option<FollowUp>,
}

impl<'a> Context<'a> {
    pub fn new(app: &'a App, language: Language, cancel: Cancel) -> Self {
        Self {
            app,
            language,
            cancel,
            report: &|_| {},
            upload: None,
            defers_changes: false,
            computer: None,
            coach: None,
            notices: Vec::new(),
            follow_up: None,
        }
    }

    pub fn call<A: Action>(&mut self, parameters: A) -> Result<A::Answer, Failure> {
        parameters.run(self)
    }

    /// Answers a request of any action.
    pub fn reply(mut self, envelope: Envelope) -> Reply {
        let Envelope { id, language, scope, request } = envelope;
        let answer = request.and_then(|request| request.run(&mut self));
        if scope == Scope::Engine {
            return engine::reply(id, answer, language, &self.cancel);
        }
        let answer = answer.unwrap_or_else(|failure| failure.refusal(language.sentence(&failure.message)));
        let notices = self.take_notices().into_iter().map(|notice| match notice {
            Notice::Text(text) => text,
            Notice::Error(error) => language.sentence(&error),
        });
        let notices: Vec<String> = notices.collect();
        // Scripts may rely on the field in these two answers, even where it is empty.
        let always_has_notices =
            matches!(answer, Answer::Games(_) | Answer::Import(ImportAnswer::Imported(_)));
        let mut reply = Reply::new(id, answer);
        if always_has_notices || !notices.is_empty() {
            reply.notices = Some(notices);
        }
        reply.follow_up = self.follow_up;
        reply
    }

    /// Those that have come up since the last call.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        let mut notices = mem::take(&mut self.notices);
        for damage in self.app.store.take_damage() {
            notices.push(Notice::Text(self.language.damage(&damage)));
        }
        notices
    }

    /// Saves what a search has found. `None` if that is left to the client. An action that is named `keep-…` only
    /// takes note of an answer, which is still given if the note cannot be saved.
    pub(super) fn follow_up<A: Action + Serialize>(
        &mut self,
        change: A,
    ) -> Result<Option<A::Answer>, Failure> {
        if self.defers_changes {
            self.follow_up = Some(FollowUp { action: A::NAME, parameters: to_json(&change) });
            return Ok(None);
        }
        match self.call(change) {
            Err(failure) if A::NAME.starts_with("keep-") => {
                self.notices.push(Notice::Error(failure.message));
                Ok(None)
            }
            answer => answer.map(Some),
        }
    }

    pub(super) fn games(&self) -> SavedGames<'a> {
        SavedGames(&self.app.store)
    }

    pub(super) fn coach(&mut self, game: &Game) -> Result<&mut Coach, Failure> {
        require_net(game)?;
        Ok(self.coach.get_or_insert_with(|| Coach::new(Coach::NODES, self.cancel.clone())))
    }

    pub(super) fn computer(&mut self, game: &Game) -> Result<&mut Computer, Failure> {
        require_net(game)?;
        let move_time = Duration::from_millis(Computer::MOVE_MILLISECONDS);
        Ok(self.computer.get_or_insert_with(|| Computer::new(move_time, 0, self.cancel.clone())))
    }
}
