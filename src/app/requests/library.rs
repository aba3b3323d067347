//! The library of saved games: finding, removing and restoring them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ugolki_core::{
    message::ToMessage,
    rules::{Color, Variant},
};

use super::{Context, Failure, Notice, view::BySide};
use crate::{
    play::{GameSummary, Identity, Shelf, local_time},
    text::Language,
};

/// These stand between the parts of a date.
const DATE_SIGNS: [char; 3] = ['.', '-', '/'];

/// What is left out does not narrow the list, except that removed games must be asked for.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct ListGames {
    /// Words that must all be in the players' names, the event, the site, the date or the time, or be the
    /// game's number.
    pub text: Option<String>,
    pub shelf: Option<Shelf>,
    pub variant: Option<String>,
    /// As in PDN, with White's points first.
    pub result: Option<String>,
    pub identity: Option<Identity>,
    pub order: Option<Order>,
    pub offset: Option<usize>,
    pub limit: Option<usize>,
    /// Whether to leave out one's own games that were left before the first move.
    pub begun: Option<bool>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Order {
    #[default]
    Added,
    Newest,
    Oldest,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameList {
    pub games: Vec<GameEntry>,
    counts: ShelfCounts,
}

/// How many games on each shelf fit the search.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ShelfCounts {
    own: u64,
    imported: u64,
    studies: u64,
    removed: u64,
}

/// What a list shows of a saved game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct GameEntry {
    pub id: u64,
    pub shelf: Shelf,
    pub date: Option<String>,
    time: Option<String>,
    event: Option<String>,
    round: Option<String>,
    /// Its title, in the user's language.
    pub variant: String,
    /// Its name, as a request gives it.
    pub variant_name: String,
    pub players: BySide<String>,
    pub plies: usize,
    /// With White's points first; nothing while the game is unfinished.
    pub result: Option<String>,
}

impl GameEntry {
    pub(super) fn of(summary: GameSummary, language: Language) -> Self {
        let GameSummary { id, shelf, date, time, event, round, variant, seats, plies, result, .. } = summary;
        let title = match variant.parse::<Variant>() {
            Ok(known) => language.variant(known),
            Err(_) => variant.clone(),
        };
        let players = BySide::of(|color| language.seat(&seats[color.index()], color));
        Self {
            id,
            shelf,
            date,
            time,
            event,
            round,
            variant: title,
            variant_name: variant,
            players,
            plies,
            result,
        }
    }
}

impl ListGames {
    fn fits(&self, entry: &GameSummary, words: &str, language: Language) -> bool {
        let is_unbegun = entry.shelf == Shelf::Own && entry.plies == 0 && entry.result.is_none();
        self.variant.as_ref().is_none_or(|variant| *variant == entry.variant)
            && self.result.as_ref().is_none_or(|result| result == entry.result.as_deref().unwrap_or("*"))
            && !(is_unbegun && self.begun == Some(true))
            && (words.is_empty() || has_words(entry, words, language))
    }
}

fn has_words(entry: &GameSummary, words: &str, language: Language) -> bool {
    let [white, black] = Color::BOTH.map(|color| language.seat(&entry.seats[color.index()], color));
    let [event, site, date, time] =
        [&entry.event, &entry.site, &entry.date, &entry.time].map(|tag| tag.as_deref().unwrap_or_default());
    let names = folded(&format!("{white} {black} {event} {site} {date}"));
    let number = entry.id.to_string();
    // A list of games puts a dot between its facts, and that may be copied with them.
    words.split_whitespace().filter(|&word| word != "·").all(|word| {
        names.contains(word)
            || word.trim_start_matches(['#', '№']) == number
            || (word.contains(':') && time.starts_with(word))
            || names_date(word, date)
    })
}

/// Whether a word is the whole date, or its month with either its day or its year, in any order.
fn names_date(word: &str, date: &str) -> bool {
    let Some(whole) = day_number(date) else { return false };
    let year = whole / 10_000;
    let month = whole / 100 % 100;
    let day = whole % 100;
    let parts: Vec<Option<i64>> = word.split(DATE_SIGNS).map(|part| part.parse().ok()).collect();
    match parts[..] {
        [_] => false,
        [Some(first), Some(second)] => {
            [(day, month), (month, day), (year, month), (month, year)].contains(&(first, second))
        }
        _ => day_number(word) == Some(whole),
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
    let mut parts: Vec<&str> = date.split(DATE_SIGNS).map(str::trim).collect();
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
pub(super) fn list(context: &mut Context, search: ListGames) -> Result<GameList, Failure> {
    let language = context.language;
    let words = folded(search.text.as_deref().unwrap_or_default().trim());
    let offset = search.offset.unwrap_or(0);
    let end = search.limit.map_or(usize::MAX, |limit| limit.saturating_add(offset));
    let numbers = search.identity.map(|identity| context.games().numbers_of(identity)).transpose()?;
    let mut found = BTreeMap::new();
    let mut counts = [0; 4];
    let unreadable = context.games().each(|entry| {
        if numbers.as_ref().is_some_and(|numbers| !numbers.contains(&entry.id)) {
            return;
        }
        if !search.fits(&entry, &words, language) {
            return;
        }
        counts[entry.shelf as usize] += 1;
        if search.shelf.map_or(entry.shelf != Shelf::Removed, |shelf| shelf == entry.shelf) {
            found.insert(search.order.unwrap_or_default().key(&entry), entry);
            if found.len() > end {
                found.pop_last();
            }
        }
    })?;
    for error in unreadable {
        context.notices.push(Notice::Error(error.message()));
    }
    let [own, imported, studies, removed] = counts;
    Ok(GameList {
        games: found.into_values().skip(offset).map(|summary| GameEntry::of(summary, language)).collect(),
        counts: ShelfCounts { own, imported, studies, removed },
    })
}

/// Removes games, or brings them back.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Shelve {
    games: Vec<u64>,
    removed: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Shelved {
    removed: bool,
}

pub(super) fn shelve(context: &mut Context, Shelve { games, removed }: Shelve) -> Result<Shelved, Failure> {
    for id in games {
        context.games().set_removed(id, removed)?;
    }
    Ok(Shelved { removed })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_named_whole_or_by_two_neighbouring_parts() {
        for word in ["31.12", "12/31", "2026-12", "12.2026", "31.12.2026", "31/12/26", "2026-12-31"] {
            assert!(names_date(word, "2026.12.31"), "{word}");
        }
        for word in ["30.12", "2026-11", "2026.31", "31.12.2025", "12", "a-b", "."] {
            assert!(!names_date(word, "2026.12.31"), "{word}");
        }
    }
}
