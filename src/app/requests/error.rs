//! Why a request was refused.

use serde::Serialize;
use ugolki_core::{
    message::{Message, ToMessage, errors},
    rules::{RulesError, Variant},
};

use super::request::Answer;

errors! {
    #[derive(Debug)]
    pub enum RequestError {
        NotAnObject { detail: String } = "not-json": "a request is one JSON object: {detail}",
        NoAction = "no-action": "the request has no action",
        UnknownAction { text: String } = "unknown-action":
            "unknown action '{text}'; the actions are position, move, analyse, review, picture, record, about and cancel",
        UnknownField { text: String, action: String } = "unknown-field":
            "unknown field '{text}' for the action {action}",
        NotAWholeNumber { name: &'static str, least: u32, most: u32 } = "not-whole":
            "{name} is a whole number from {least} to {most}",
        NotAnAmount { name: &'static str } = "not-an-amount": "{name} is a number, from 0 up",
        NotText { name: &'static str } = "not-a-string": "bad {name}: it is a string",
        NotAList { name: &'static str } = "not-a-list": "bad {name}: it is an array of strings",
        NotASwitch { name: &'static str } = "not-a-boolean": "bad {name}: it is true or false",
        UnknownLevel { text: String, names: Vec<&'static str> } = "unknown-level":
            "unknown level '{text}'; the levels are {names}",
        UnknownLanguage { text: String, names: Vec<&'static str> } = "unknown-language":
            "unknown language '{text}'; the languages are {names}",
        NoTarget = "no-target": "cancel needs the id of a request as its target",
        NoSuchPly { most: usize } = "no-such-ply": "ply counts from 1, and the game has {most}",
        BadArrow { cause: RulesError } = "bad-arrow": "bad arrow: {cause}",
        TwoSources = "two-sources": "pdn takes the place of fen and moves, so give one or the other",
        NotOneGame = "not-one-game": "pdn must hold exactly one game",
        BadRecord { cause: Message } = "bad-pdn": "bad pdn: {cause}",
        NoCancel = "no-cancel": "the package works on the calling thread, so it has no cancel",
        EngineFailed = "engine-failed": "the engine failed on this request",
        NotUnderstood { detail: String } = "not-understood": "that request was not understood: {detail}",
        NoSuchExercise { name: String } = "unknown-exercise": "there is no lesson or puzzle '{name}'",
        BadClock { text: String } = "bad-clock":
            "'{text}' is no clock; give minutes and seconds, up to a day",
        NoGames = "nothing-to-import": "no game was found in that text",
        NoBackup = "no-backup":
            "that file is no backup of ugolki's, or it is damaged; nothing was taken from it",
        TooDeep { most: usize } = "nested": "variations are nested more than {most} deep",
        TooLarge = "too-large":
            "that is too large: the limit is 256 MB for a file of games, 64 MB for a study, and 1 MB for the rest",
    }
}

/// An error of any kind, as an answer has it.
#[derive(Debug)]
pub struct Failure {
    pub message: Message,
    pub code: &'static str,
    /// From 1, where a move is at fault.
    pub ply: Option<usize>,
    /// The variant whose net WebAssembly has to be given before it can answer.
    pub(super) needs: Option<Variant>,
}

impl<T: ToMessage> From<T> for Failure {
    fn from(error: T) -> Self {
        let message = error.message();
        Self { code: message.code, message, ply: None, needs: None }
    }
}

impl Failure {
    pub(super) fn at_ply(self, ply: usize) -> Self {
        Self { ply: Some(ply), ..self }
    }

    pub(super) fn refusal(&self, words: String) -> Answer {
        let needs = self.needs.map(Variant::name);
        Answer::Refusal(Refusal { error: words, code: self.code, ply: self.ply, needs })
    }
}

/// What a request gets in place of its answer.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
pub(super) struct Refusal {
    /// The cause, in the language of `lang`.
    pub error: String,
    /// A fixed key, such as `illegal-move`.
    pub code: &'static str,
    /// From 1, where a move is at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub ply: Option<usize>,
    // The scripts around the WebAssembly load this variant's net and ask again, so no client sees it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(skip), ts(skip))]
    pub needs: Option<&'static str>,
}
