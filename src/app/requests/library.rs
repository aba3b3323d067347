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

/// What is left out does not narrow the list, except that removed games must be asked for.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct ListGames {
    /// Words that must all be in the players' names, the event or the date, or be the game's number.
    pub text: Option<String>,
    pub shelf: Option<Shelf>,
    pub variant: Option<String>,
    /// As in PDN, with White's points first.
    pub result: Option<String>,
    pub identity: Option<Identity>,
    pub order: Option<Order>,
    pub offset: Option<usize>,
    pub limit: Option<usize>,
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
