//! The library of saved games: finding, removing and restoring them.

use std::collections::BTreeMap;

use axum::{
    Json,
    extract::{Path, Query},
    http::header,
    response::Response,
};
use serde::Deserialize;
use serde_json::json;

use super::{request::Visit, view};
use crate::{
    play::{Entry, Shelf},
    rules::Color,
    text::Language,
};

/// What is left out does not narrow the list, except that removed games must be asked for.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Search {
    /// Words that must all be in the players' names or the event.
    text: String,
    shelf: Option<Shelf>,
    variant: Option<String>,
    /// As in PDN, with White's points first.
    result: Option<String>,
    order: Order,
    offset: usize,
    limit: Option<usize>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Order {
    #[default]
    Added,
    Newest,
    Oldest,
}

impl Search {
    fn fits(&self, entry: &Entry, words: &str, language: Language) -> bool {
        let has_words = || {
            let [white, black] = Color::BOTH.map(|color| language.seat(&entry.seats[color.index()], color));
            let names = folded(&format!("{white} {black} {}", entry.event.as_deref().unwrap_or_default()));
            words.split_whitespace().all(|word| names.contains(word))
        };
        self.variant.as_ref().is_none_or(|variant| *variant == entry.variant)
            && self.result.as_ref().is_none_or(|result| result == entry.result.as_deref().unwrap_or("*"))
            && (words.is_empty() || has_words())
    }
}

impl Order {
    /// The least comes first. Games without a date come last either way.
    fn key(self, entry: &Entry) -> (i64, i64) {
        let (id, day) = (entry.id as i64, || entry.date.as_deref().and_then(day_number));
        match self {
            Self::Added => (0, -id),
            Self::Newest => (day().map_or(i64::MAX, |day| -day), -id),
            Self::Oldest => (day().unwrap_or(i64::MAX), id),
        }
    }
}

/// Russian is mostly typed without the dots of `ё`.
fn folded(text: &str) -> String {
    text.to_lowercase().replace('ё', "е")
}

/// Grows with the date, which may have its year first or last, and `??` for the rest.
fn day_number(date: &str) -> Option<i64> {
    let mut parts: Vec<&str> = date.split(['.', '-', '/']).map(str::trim).collect();
    if parts.last()?.len() == 4 {
        parts.reverse();
    }
    let part = |index: usize| parts.get(index)?.parse::<u16>().ok().map(i64::from);
    Some(part(0)? * 10_000 + part(1).unwrap_or(0) * 100 + part(2).unwrap_or(0))
}

/// Only the games up to the end of the wanted page are ever held.
pub(super) async fn list(visit: Visit, Query(search): Query<Search>) -> Response {
    let work = move |visit: &Visit| {
        let (language, words) = (visit.language, folded(search.text.trim()));
        let end = search.limit.map_or(usize::MAX, |limit| limit.saturating_add(search.offset));
        let (mut found, mut counts) = (BTreeMap::new(), [0_u64; 3]);
        let unreadable = visit.games().each(|entry| {
            if !search.fits(&entry, &words, language) {
                return;
            }
            counts[entry.shelf as usize] += 1;
            if search.shelf.map_or(entry.shelf != Shelf::Removed, |shelf| shelf == entry.shelf) {
                found.insert(search.order.key(&entry), entry);
                if found.len() > end {
                    found.pop_last();
                }
            }
        })?;
        let notices: Vec<_> =
            unreadable.iter().map(|error| language.refusal(error)).chain(visit.notices()).collect();
        // As text at once, since a tree of JSON values is ten times the size.
        let games =
            found.into_values().skip(search.offset).map(|entry| view::summary(&entry, language).to_string());
        let (games, [own, imported, removed]) = (games.collect::<Vec<_>>().join(","), counts);
        let (counts, notices) =
            (json!({ "own": own, "imported": imported, "removed": removed }), json!(notices));
        let answer = format!(r#"{{"games":[{games}],"counts":{counts},"notices":{notices}}}"#);
        Ok(([(header::CONTENT_TYPE, "application/json")], answer))
    };
    visit.answer(work).await
}

pub(super) async fn remove(visit: Visit, Path(id): Path<u64>) -> Response {
    set_removed(visit, id, true).await
}

pub(super) async fn restore(visit: Visit, Path(id): Path<u64>) -> Response {
    set_removed(visit, id, false).await
}

async fn set_removed(visit: Visit, id: u64, is_removed: bool) -> Response {
    let work = move |visit: &Visit| {
        visit.games().set_removed(id, is_removed)?;
        Ok(Json(json!({ "id": id, "removed": is_removed })))
    };
    visit.answer(work).await
}
