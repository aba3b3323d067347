//! A session as a PDN record: what the moves do not say goes into tags.

use std::time::Duration;

use ugolki_core::{
    engine::Level,
    record::{GameResult, Record, Replayed, is_rule_tag},
    rules::{Color, Game, HOME_DEADLINE},
};

use super::{Cause, Clocks, Ending, Seat, Session, Shelf, TimeControl, session::stamp_with_the_time};

pub(super) const TERMINATION: &str = "Termination";
const PLY_COUNT: &str = "PlyCount";
const TIME_CONTROL: &str = "TimeControl";
const OWN_TAG_PREFIX: &str = "Ugolki";
const ORIGIN: &str = "UgolkiOrigin";
const ORIGINS: [(Shelf, &str); 3] =
    [(Shelf::Own, "play"), (Shelf::Imported, "import"), (Shelf::Studies, "study")];
/// The computer's side and level.
const COMPUTER: &str = "UgolkiComputer";
/// Up to version 0.2 that tag held these names, for these skills.
const STORED_LEVEL_NAMES: [(&str, u32); 4] = [("Novice", 1), ("Amateur", 4), ("Strong", 7), ("Master", 20)];
/// White's time, Black's time and when they were last read, in milliseconds.
const CLOCKS: &str = "UgolkiClocks";

const TERMINATIONS: [(Cause, &str); 3] =
    [(Cause::Resignation, "resignation"), (Cause::Agreement, "agreement"), (Cause::Time, "time forfeit")];

impl Session {
    /// Makes a session of a record that was replayed without a fault. Tags that make no sense are ignored.
    pub(super) fn of_record(replayed: Replayed) -> Self {
        let result = replayed.result();
        let Replayed { record, game, .. } = replayed;
        let termination = TERMINATIONS.into_iter().find(|(_, name)| record.tag(TERMINATION) == Some(name));
        let cause = termination.map_or(Cause::Recorded, |(cause, _)| cause);
        let declared = match result {
            _ if result == GameResult::of(game.outcome()) => None,
            GameResult::Win(winner) => Some(Ending { winner: Some(winner), cause }),
            GameResult::Draw => Some(Ending { winner: None, cause }),
            GameResult::Unfinished => None,
        };
        let computer = read_computer(&record);
        Self { clocks: read_clocks(&record), game, record, computer, declared, original: None }
    }

    /// The shelf that the origin tag names. Without that tag, a game is our own if it has the tags that
    /// [`Self::new`] gives.
    pub fn shelf(&self) -> Shelf {
        for (shelf, name) in ORIGINS {
            if self.record.tag(ORIGIN) == Some(name) {
                return shelf;
            }
        }
        let is_named = |color| matches!(self.seat(color), Seat::Named(_));
        let looks_foreign = self.tag("Date").is_none() || Color::BOTH.into_iter().any(is_named);
        if self.computer.is_none() && looks_foreign { Shelf::Imported } else { Shelf::Own }
    }

    pub(super) fn shelve(&mut self, shelf: Shelf) {
        if let Some((_, name)) = ORIGINS.into_iter().find(|&(known, _)| known == shelf) {
            self.record.set_tag(ORIGIN, name);
        }
    }

    /// Makes a study of a game. `notes` has its comments and side lines, and `source` is the saved game
    /// that it was opened from. A board that came by a link has no source, but may have a `declared` end.
    pub(crate) fn study(game: Game, notes: Record, source: Option<&Self>, declared: Option<Ending>) -> Self {
        let declared = declared.filter(|_| game.outcome().is_none());
        let mut study = Self { game, record: notes, computer: None, clocks: None, declared, original: None };
        match source {
            None => stamp_with_the_time(&mut study.record),
            Some(source) => study.inherit(source),
        }
        study.shelve(Shelf::Studies);
        study
    }

    /// Notes alone do not make another game, so a study with the main line of `source` is exported as that game.
    pub(crate) fn export_as(&mut self, source: &Self) {
        if self.plies_shared_with(source) == Some(self.game.plies().max(source.game.plies())) {
            let mut own_tags = source.to_record();
            own_tags.retain_tags(|name| name.starts_with(OWN_TAG_PREFIX));
            self.record.retain_tags(|name| name != ORIGIN);
            self.record.inherit_tags(own_tags);
        }
    }

    /// How far the two have the same moves. `None` if they differ in their rules or their first position.
    pub(crate) fn plies_shared_with(&self, other: &Self) -> Option<usize> {
        let start = |game: &Game| (game.variant(), game.settings(), game.start_fen());
        if start(&self.game) != start(&other.game) {
            return None;
        }
        let moves = self.game.history().into_iter().zip(other.game.history());
        Some(moves.take_while(|(own, others)| own == others).count())
    }

    /// Copies the tags and the result of `source`, except what is no longer true of the main line.
    fn inherit(&mut self, source: &Self) {
        let shared = self.plies_shared_with(source);
        let has_same_start = shared.is_some();
        let mut tags = source.to_record();
        tags.retain_tags(|name| !name.starts_with(OWN_TAG_PREFIX) && (has_same_start || !is_rule_tag(name)));
        if shared == Some(self.game.plies().max(source.game.plies())) {
            self.declared = source.declared.or(self.declared);
            self.record.own_result = tags.own_result.take();
        } else {
            tags.retain_tags(|name| name != TERMINATION);
            if tags.tag(PLY_COUNT).is_some() {
                tags.set_tag(PLY_COUNT, self.game.plies());
            }
        }
        self.record.inherit_tags(tags);
    }

    /// A hash of the rules, moves, notes and tags, by which duplicates are found. Our own tags do not
    /// count.
    pub fn fingerprint(&self) -> u64 {
        let mut record = self.to_record();
        // A record may state its deadline or leave it to its reader, so the one in force counts.
        record.retain_tags(|name| !name.starts_with(OWN_TAG_PREFIX) && name != HOME_DEADLINE.tag);
        let variant = self.game.variant();
        if variant.has_home_rule() && !HOME_DEADLINE.is_usual(variant, self.game.settings()) {
            record.set_tag(HOME_DEADLINE.tag, HOME_DEADLINE.text(self.game.settings()));
        }
        fingerprint_of(&record.to_string())
    }

    pub fn to_record(&self) -> Record {
        let mut record = self.record.clone();
        record.result = self.result();
        let cause = self.declared.map(|ending| ending.cause);
        if let Some((_, name)) = TERMINATIONS.into_iter().find(|&(known, _)| Some(known) == cause) {
            record.set_tag(TERMINATION, name);
        }
        if let Some((side, level)) = self.computer {
            record.set_tag(COMPUTER, format!("{side} {}", write_level(level)));
        }
        if let Some(Clocks { control, remaining: [white, black], attended }) = self.clocks {
            record.set_tag(TIME_CONTROL, control);
            record
                .set_tag(CLOCKS, [white, black, attended].map(|time| time.as_millis().to_string()).join(" "));
        }
        record
    }
}

/// The FNV-1a hash of the text. Fingerprints are stored, and the standard library's hash may change.
pub(super) fn fingerprint_of(text: &str) -> u64 {
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for byte in text.bytes() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    }
    hash
}

fn read_computer(record: &Record) -> Option<(Color, Level)> {
    let (side, level) = record.tag(COMPUTER)?.split_once(' ')?;
    let color = Color::BOTH.into_iter().find(|color| color.to_string() == side)?;
    Some((color, read_level(level)?))
}

/// A level is stored by its number, since a name may move to another skill.
fn write_level(level: Level) -> String {
    match level.elo() {
        Some(elo) => format!("Elo {elo}"),
        None => format!("Skill {}", level.skill()),
    }
}

fn read_level(text: &str) -> Option<Level> {
    if let Some(elo) = text.strip_prefix("Elo ") {
        return elo.parse().ok().map(Level::of_elo);
    }
    match STORED_LEVEL_NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
        Some(&(_, skill)) => Some(Level::of_skill(skill)),
        None => text.parse().ok(),
    }
}

fn read_clocks(record: &Record) -> Option<Clocks> {
    let control = TimeControl::read(record.tag(TIME_CONTROL)?, 1.0)?;
    let times = record.tag(CLOCKS)?.split(' ').map(|time| time.parse().ok().map(Duration::from_millis));
    let [white, black, attended] = times.collect::<Option<Vec<_>>>()?[..] else {
        return None;
    };
    Some(Clocks { control, remaining: [white, black], attended })
}
