//! What tells a game or a study from all others, on any device, and which of two states of it is the later.

use std::{fmt, num::ParseIntError};

use serde::{Deserialize, Serialize};

use super::{
    PlayError, SavedGames, Session, Shelf,
    saved::GamePath,
    tags::{TERMINATION, fingerprint_of},
};

const IDENTITY: &str = "UgolkiId";
/// The states that were given up by taking moves back or by saving over them, the oldest first.
const EARLIER: &str = "UgolkiEarlier";
/// A copy that is further behind than this is no longer recognised, and so both are kept.
const MOST_EARLIER: usize = 1000;

/// It is written as hexadecimal digits. Copies that have gone different ways share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
#[serde(try_from = "String", into = "String")]
pub struct Identity(u64);

impl Identity {
    pub(crate) fn random() -> Self {
        Self(rand::random())
    }
}

impl TryFrom<String> for Identity {
    type Error = ParseIntError;

    fn try_from(text: String) -> Result<Self, ParseIntError> {
        u64::from_str_radix(&text, 16).map(Self)
    }
}

impl From<Identity> for String {
    fn from(identity: Identity) -> Self {
        identity.to_string()
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl Session {
    /// Without the tag, it comes from what is the same on every device: the moment at which a game of one's own
    /// began, or else the contents.
    pub(crate) fn identity(&self) -> Identity {
        if let Some(identity) = self.record.tag(IDENTITY).and_then(|text| String::from(text).try_into().ok())
        {
            return identity;
        }
        Identity(match (self.shelf(), self.tag("Date"), self.tag("Time")) {
            (Shelf::Own, Some(date), Some(time)) => {
                fingerprint_of(&format!("{date} {time} {}", self.game.variant()))
            }
            // A study may have just the contents of its game.
            (Shelf::Studies, ..) => !self.fingerprint(),
            _ => self.fingerprint(),
        })
    }

    /// Makes it a game with no past.
    pub(crate) fn identify(&mut self, identity: Identity) {
        self.forget_identity();
        self.record.set_tag(IDENTITY, identity);
    }

    pub(super) fn forget_identity(&mut self) {
        self.record.retain_tags(|name| name != IDENTITY && name != EARLIER);
    }

    /// Makes it the next state of `before`.
    pub(super) fn succeed(&mut self, before: &Self) {
        let mut earlier = before.earlier_states();
        if self.shelf() == Shelf::Studies {
            earlier.push(before.state());
        } else {
            let taken_back = self.game.plies() + 1..=before.game.plies();
            earlier.extend(taken_back.map(|plies| before.rewound(plies).state()));
        }
        self.identify(before.identity());
        if !earlier.is_empty() {
            self.record.set_tag(EARLIER, earlier[earlier.len().saturating_sub(MOST_EARLIER)..].join(" "));
        }
    }

    /// Whether it was once just as `other` is, so that it can take that one's place with nothing lost.
    pub(super) fn has_come_from(&self, other: &Self) -> bool {
        let earlier = self.earlier_states();
        let Some(given_up_since) = added_since(&earlier, &other.earlier_states()) else { return false };
        let is_played_on = || {
            let plies = other.game.plies();
            self.shelf() == Shelf::Own
                && plies <= self.game.plies()
                && self.rewound(plies).fingerprint() == other.fingerprint()
        };
        self.shelf() == other.shelf() && (given_up_since.contains(&other.state()) || is_played_on())
    }

    pub(super) fn has_given_up_states(&self) -> bool {
        self.record.tag(EARLIER).is_some()
    }

    fn state(&self) -> String {
        format!("{:08x}", self.fingerprint() >> 32)
    }

    fn earlier_states(&self) -> Vec<String> {
        self.record.tag(EARLIER).unwrap_or_default().split_whitespace().map(String::from).collect()
    }

    /// The game as it stood after so many plies, before any resignation.
    fn rewound(&self, plies: usize) -> Self {
        let mut session = self.clone();
        session.game.rewind(plies);
        session.record.moves.truncate(plies);
        session.record.retain_tags(|name| name != TERMINATION);
        session.declared = None;
        session
    }
}

/// What `states` has beyond `older`, if it has grown from that list. A full list may have dropped its oldest states.
fn added_since<'a>(states: &'a [String], older: &[String]) -> Option<&'a [String]> {
    let most_dropped = if states.len() < MOST_EARLIER { 0 } else { older.len().saturating_sub(1) };
    (0..=most_dropped).find_map(|dropped| states.strip_prefix(&older[dropped..]))
}

/// A saved game, as it is found by its identity.
#[derive(Clone, Copy)]
pub(crate) struct Identified {
    pub identity: Identity,
    pub id: u64,
    pub shelf: Shelf,
}

impl SavedGames<'_> {
    pub(crate) fn numbers_of(self, identity: Identity) -> Result<Vec<u64>, PlayError> {
        let games = self.identities()?;
        Ok(games.iter().filter(|game| game.identity == identity).map(|game| game.id).collect())
    }

    /// Every game that can be read, in the order of their numbers.
    pub(crate) fn identities(self) -> Result<Vec<Identified>, PlayError> {
        let mut games = Vec::new();
        self.each(|summary| {
            games.push(Identified {
                identity: Identity(summary.fingerprint),
                id: summary.id,
                shelf: summary.shelf,
            });
        })?;
        games.sort_unstable_by_key(|game| game.id);
        let folder = self.0.lock()?;
        // Imported games may be very many, and their files need not be read.
        for game in games.iter_mut().filter(|game| game.shelf != Shelf::Imported) {
            let path = GamePath { id: game.id, is_removed: game.shelf == Shelf::Removed };
            if let Some(identity) = tagged_identity(&folder.read(&path.file_name())?.unwrap_or_default()) {
                game.identity = identity;
            } else if let Ok(session) = path.read(&folder) {
                game.identity = session.identity();
            }
        }
        Ok(games)
    }
}

/// Finds the tag as we write it, which is much quicker than replaying the game.
fn tagged_identity(file: &[u8]) -> Option<Identity> {
    let start = format!("[{IDENTITY} \"");
    let rest = str::from_utf8(file).ok()?.lines().find_map(|line| line.strip_prefix(&start))?;
    String::from(rest.strip_suffix("\"]")?).try_into().ok()
}
