//! What every request and every reply has, whatever its action: the way in from JSON, and the way out.

use std::fmt;

use serde::Serialize;
use serde_json::Value;

use super::{
    Failure, Fields, Report, Request, RequestError,
    error::Refusal,
    fields::{self, fields},
    request::Answer,
};
use crate::text::Language;

fields! {
    #[cfg_attr(test, schemars(rename = "Envelope"), ts(rename = "Envelope"))]
    struct Header {
        /// Comes back in the answer.
        #[cfg_attr(test, ts(as = "Option<super::declarations::Unknown>"))]
        id: Value,
        /// The language of the coach's words, and of an error.
        lang: Language,
    }
}

/// The actions that a shell offers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    /// The documented ones, which keep nothing.
    Engine,
    /// Also those that need the user's files.
    Library,
}

/// A request as it has come. One that cannot be read still has an `id` and a language to be refused with.
pub struct Envelope {
    pub id: Value,
    pub language: Language,
    /// That of its action.
    pub(super) scope: Scope,
    pub request: Result<Request, Failure>,
}

impl Envelope {
    /// An action beyond what is `offered` is unknown.
    pub fn read(text: &[u8], offered: Scope) -> Self {
        match serde_json::from_slice(text) {
            Ok(fields) => Self::of(fields, offered),
            Err(error) => Self::unreadable(&error),
        }
    }

    pub fn unreadable(cause: &impl ToString) -> Self {
        Self::refused(Value::Null, RequestError::NotAnObject { detail: cause.to_string() }.into())
    }

    pub fn of(mut fields: Fields, offered: Scope) -> Self {
        let id = fields.get("id").cloned().unwrap_or_default();
        let header = match Header::take(&mut fields) {
            Ok(header) => header,
            Err(failure) => return Self::refused(id, failure),
        };
        let id = header.id.unwrap_or_default();
        let language = header.lang.unwrap_or_default();
        match take_action(&mut fields, offered) {
            Ok((action, scope)) => Self { id, language, scope, request: Request::read(&action, fields) },
            Err(failure) => Self { language, ..Self::refused(id, failure) },
        }
    }

    fn refused(id: Value, failure: Failure) -> Self {
        Self { id, language: Language::default(), scope: Scope::Engine, request: Err(failure) }
    }

    pub fn searches(&self) -> bool {
        self.request.as_ref().is_ok_and(Request::searches)
    }

    /// The `id` of the request that it calls off. To find that one is the shell's work.
    pub fn cancels(&self) -> Option<&Value> {
        match &self.request {
            Ok(Request::Cancel(cancel, _)) => cancel.target.as_ref(),
            _ => None,
        }
    }
}

fn take_action(fields: &mut Fields, offered: Scope) -> Result<(String, Scope), Failure> {
    let action: String = fields::take(fields, "action")?.ok_or(RequestError::NoAction)?;
    if action == "cancel" && fields.get("target").is_none_or(Value::is_null) {
        return Err(RequestError::NoTarget.into());
    }
    match Scope::of(&action) {
        Some(scope) if scope <= offered => Ok((action, scope)),
        _ => Err(RequestError::UnknownAction { text: action }.into()),
    }
}

/// An answer or a refusal, as it is sent. It displays as one line of JSON.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Reply {
    #[cfg_attr(test, ts(type = "unknown"))]
    id: Value,
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    answer: Answer,
    /// The search was called off, and this is what it had found.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) cancelled: Option<bool>,
    /// What the user should be told besides, such as that a damaged file was set aside.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) notices: Option<Vec<String>>,
    /// The request that saves what a search has found. The fields of its answer replace those of this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) follow_up: Option<FollowUp>,
}

/// A request that the client is to send next.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct FollowUp {
    pub action: &'static str,
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    pub parameters: Value,
}

impl Reply {
    pub(super) fn new(id: Value, answer: Answer) -> Self {
        Self { id, answer, cancelled: None, notices: None, follow_up: None }
    }

    pub fn refusal(id: Value, failure: &Failure, language: Language) -> Self {
        Self::new(id, failure.refusal(language.cause(&failure.message)))
    }

    /// A shell's own refusal of a request that it will not read.
    pub fn unread(code: &'static str, error: String) -> Self {
        Self::new(Value::Null, Answer::Refusal(Refusal { error, code, ply: None, needs: None }))
    }

    /// The error's code, if this is a refusal.
    pub fn code(&self) -> Option<&'static str> {
        match &self.answer {
            Answer::Refusal(refusal) => Some(refusal.code),
            _ => None,
        }
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        to_json(self).fmt(f)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        to_json(self).fmt(f)
    }
}

/// A `Value` sorts its keys. The page relies on that order, since it stores a study under a hash of its game's JSON.
pub(super) fn to_json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("every key of an answer is a string")
}
