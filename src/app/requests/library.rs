//! The library of saved games: finding, removing and restoring them.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};
use ugolki_core::rules::Color;

use super::{Answered, Visit, view};
use crate::{
    play::{GameSummary, Shelf, local_time},
    text::Language,
};

/// What is left out does not narrow the list, except that removed games must be asked for.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Search {
    /// Words that must all be in the players' names, the event or the date, or be the game's number.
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
    fn fits(&self, entry: &GameSummary, words: &str, language: Language) -> bool {
        let has_words = || {
            let [white, black] = Color::BOTH.map(|color| language.seat(&entry.seats[color.index()], color));
            let [event, date] = [&entry.event, &entry.date].map(|tag| tag.as_deref().unwrap_or_default());
            let names = folded(&format!("{white} {black} {event} {date}"));
            let number = entry.id.to_string();
            let is_day = |word: &str| {
                word.contains(['.', '-', '/'])
                    && day_number(word).is_some_and(|day| Some(day) == day_number(date))
            };
            words.split_whitespace().all(|word| {
                names.contains(word) || word.trim_start_matches(['#', '№']) == number || is_day(word)
            })
        };
        self.variant.as_ref().is_none_or(|variant| *variant == entry.variant)
            && self.result.as_ref().is_none_or(|result| result == entry.result.as_deref().unwrap_or("*"))
            && (words.is_empty() || has_words())
    }
}

impl Order {
    /// The least comes first. Games without a date come last either way.
    fn key(self, entry: &GameSummary) -> (i64, i64) {
        let id = entry.id as i64;
        let day = || entry.date.as_deref().and_then(day_number);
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

/// Grows with the date, which may have its year first or last, and `??` for the rest. A year of two digits
/// comes last, and is not in the future.
fn day_number(date: &str) -> Option<i64> {
    let mut parts: Vec<&str> = date.split(['.', '-', '/']).map(str::trim).collect();
    let is_short = parts.iter().all(|part| part.len() <= 2);
    if is_short || parts.last()?.len() == 4 {
        parts.reverse();
    }
    let part = |index: usize| parts.get(index)?.parse::<u16>().ok().map(i64::from);
    let in_its_century = |year: i64| {
        let now = i64::from(local_time().year());
        now - (now - year).rem_euclid(100)
    };
    let year = if is_short { in_its_century(part(0)?) } else { part(0)? };
    Some(year * 10_000 + part(1).unwrap_or(0) * 100 + part(2).unwrap_or(0))
}

/// Only the games up to the end of the wanted page are ever held.
pub(super) fn list(visit: &Visit, search: Search) -> Answered {
    let language = visit.language;
    let words = folded(search.text.trim());
    let end = search.limit.map_or(usize::MAX, |limit| limit.saturating_add(search.offset));
    let mut found = BTreeMap::new();
    let mut counts = [0_u64; 4];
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
    let [own, imported, studies, removed] = counts;
    let mut answer = json!({
        "counts": { "own": own, "imported": imported, "studies": studies, "removed": removed },
        "notices": unreadable.iter().map(|error| language.sentence(error)).collect::<Value>(),
    });
    answer["games"] =
        found.into_values().skip(search.offset).map(|entry| view::summary(&entry, language)).collect();
    Ok(answer)
}

#[derive(Deserialize)]
pub(super) struct Shelving {
    games: Vec<u64>,
    removed: bool,
}

pub(super) fn shelve(visit: &Visit, Shelving { games, removed }: Shelving) -> Answered {
    games.into_iter().try_for_each(|id| visit.games().set_removed(id, removed))?;
    Ok(json!({ "removed": removed }))
}
