//! What every request brings: who asks, in which language, about which position, and how it can fail.

use std::{collections::HashMap, convert::Infallible, io, sync::Arc};

use axum::{
    extract::{FromRequestParts, Query},
    http::{StatusCode, header, request::Parts},
};
use serde::Deserialize;

use super::Server;
use crate::{
    play::{PlayError, SavedGames},
    rules::{Color, RulesError},
    store::StoreError,
    text::{Language, say},
};

#[derive(Clone)]
pub(super) struct Visit {
    pub server: Arc<Server>,
    pub language: Language,
}

impl Visit {
    pub fn games(&self) -> SavedGames<'_> {
        SavedGames(&self.server.store)
    }

    /// The damaged files that were set aside since the page last heard.
    pub fn notices(&self) -> Vec<String> {
        self.server.store.take_damage().iter().map(|damage| self.language.damage(damage)).collect()
    }
}

/// The language is the page's own choice, else `--lang`, else the browser's, else the locale's.
impl FromRequestParts<Arc<Server>> for Visit {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self, Infallible> {
        let query = Query::<HashMap<String, String>>::try_from_uri(&parts.uri).unwrap_or_default();
        let chosen = query.get("lang").and_then(|code| code.parse().ok());
        let accepted = parts.headers.get(header::ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok());
        let browsers = || accepted?.split(',').find_map(|code| code.parse().ok());
        let language = chosen.or(server.language).or_else(browsers).unwrap_or_else(Language::of_locale);
        Ok(Self { server: server.clone(), language })
    }
}

pub(super) enum Failure {
    Play(PlayError),
    /// Already in words.
    Refused(String),
    /// A file that was sent could not be held, or read.
    Upload(io::Error),
    TooLarge,
}

impl Failure {
    pub fn describe(self, language: Language) -> (StatusCode, String) {
        match self {
            Self::Play(error) => {
                let status = match error {
                    PlayError::Store(_) | PlayError::NoAnswer => StatusCode::INTERNAL_SERVER_ERROR,
                    PlayError::NoSuchGame { .. } => StatusCode::NOT_FOUND,
                    PlayError::Rules(_) | PlayError::Unsavable { .. } => StatusCode::BAD_REQUEST,
                    PlayError::Over | PlayError::Stale | PlayError::NothingToUndo => StatusCode::CONFLICT,
                };
                (status, language.refusal(&error))
            }
            Self::Refused(cause) => (StatusCode::BAD_REQUEST, cause),
            Self::Upload(error) => (
                StatusCode::BAD_REQUEST,
                language.refusal(&StoreError::Read { path: "PDN".into(), cause: error }.into()),
            ),
            Self::TooLarge => (StatusCode::PAYLOAD_TOO_LARGE, say!(language, "too-large")),
        }
    }
}

impl From<PlayError> for Failure {
    fn from(error: PlayError) -> Self {
        Self::Play(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Upload(error)
    }
}

impl From<RulesError> for Failure {
    fn from(error: RulesError) -> Self {
        Self::Play(error.into())
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        Self::Play(error.into())
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Side {
    White,
    Black,
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        Self::BOTH[side as usize]
    }
}
