//! What the runner CuteGames means by its records.

use super::{Record, rule_tags};
use crate::rules::{Color, Variant};

impl Record {
    pub fn is_from_cutegames(&self) -> bool {
        self.tag("Site") == Some("CuteGames")
    }
}

/// Puts the players' names on the right sides. CuteGames calls the first player White, even where Black
/// moves first. It never writes a `GameType`, so a record that has one has been put right already.
pub(super) fn seat_players(record: &mut Record, variant: Variant) {
    let is_raw = record.is_from_cutegames() && record.tag("GameType").is_none();
    if is_raw && rule_tags::first_player(record, variant) == Color::Black {
        let names = record.tags.iter_mut().map(|(name, _)| name);
        let players = names.filter(|name| ["White", "Black"].contains(&name.as_str()));
        for (name, side) in players.zip(["Black", "White"]) {
            *name = side.into();
        }
    }
}
