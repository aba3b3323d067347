//! Why a request was refused.

use serde_json::{Value, json};

use crate::rules::{Message, RulesError, Worded, errors};

errors! {
    #[derive(Debug)]
    pub(crate) enum RequestError {
        NotAnObject { detail: String } = "not-json",
        NoAction = "no-action",
        UnknownAction { text: String } = "unknown-action",
        UnknownField { text: String, action: String } = "unknown-field",
        NotAWholeNumber { name: &'static str, least: u32, most: u32 } = "not-whole",
        NotAnAmount { name: &'static str } = "not-an-amount",
        NotText { name: &'static str } = "not-a-string",
        NotAList { name: &'static str } = "not-a-list",
        NotASwitch { name: &'static str } = "not-a-boolean",
        UnknownLevel { text: String, names: Vec<&'static str> } = "unknown-level",
        UnknownLanguage { text: String, names: Vec<&'static str> } = "unknown-language",
        NoTarget = "no-target",
        NoSuchPly { most: usize } = "no-such-ply",
        BadArrow { cause: RulesError } = "bad-arrow",
        TwoSources = "two-sources",
        NotOneGame = "not-one-game",
        BadRecord { cause: Message } = "bad-pdn",
        #[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
        NoCancel = "no-cancel",
        EngineFailed = "engine-failed",
    }
}

/// An error of any kind, as an answer has it.
#[derive(Debug)]
pub(crate) struct Failure {
    pub message: Message,
    pub code: &'static str,
    /// From 1, where a move is at fault.
    pub ply: Option<usize>,
}

impl<T: Worded> From<T> for Failure {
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
