//! Why a request was refused.

use serde_json::{Value, json};
use ugolki_core::{
    message::{Message, ToMessage, errors},
    rules::RulesError,
};

errors! {
    #[derive(Debug)]
    pub enum RequestError {
        NotAnObject { detail: String } = "not-json": "a request is one JSON object: {detail}",
        NoAction = "no-action": "the request has no action",
        UnknownAction { text: String } = "unknown-action":
            "unknown action '{text}'; the actions are position, move, analyse, review, picture, about and cancel",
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
        #[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
        NoCancel = "no-cancel": "the package works on the calling thread, so it has no cancel",
        EngineFailed = "engine-failed": "the engine failed on this request",
    }
}

/// An error of any kind, as an answer has it.
#[derive(Debug)]
pub struct Failure {
    pub message: Message,
    pub code: &'static str,
    /// From 1, where a move is at fault.
    pub ply: Option<usize>,
}

impl<T: ToMessage> From<T> for Failure {
    fn from(error: T) -> Self {
        let message = error.message();
        Self { code: message.code, message, ply: None }
    }
}

impl Failure {
    pub fn answer(&self, words: String) -> Value {
        json!(Refusal { error: words, code: self.code, ply: self.ply })
    }
}

/// What a request gets in place of its answer.
#[derive(serde::Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Refusal {
    /// The cause, in the language of `lang`.
    error: String,
    /// A fixed key, such as `illegal-move`.
    code: &'static str,
    /// From 1, where a move is at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    ply: Option<usize>,
}
