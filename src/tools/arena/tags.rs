//! The tags by which a record tells its place in a match, written and read.

use std::hash::{DefaultHasher, Hash, Hasher};

use ugolki_core::{
    record::{BOOK, GameResult, MATCH_TAG, Record},
    rules::Color,
};

use super::{Plan, forfeit::Offence, schedule::Fixture};

/// The `Event` tag of a match that was given no name.
pub const USUAL_EVENT: &str = "ugolki match";
const BUILD_TAGS: [&str; 2] = ["WhiteBuild", "BlackBuild"];

pub(super) fn label(record: &mut Record, plan: &Plan, fingerprint: &str, fixture: Fixture) {
    let [white, black] = fixture.seats.map(|seat| &plan.engines[seat]);
    record.set_tag("Event", &plan.event);
    if let Some(site) = &plan.site {
        record.set_tag("Site", site);
    }
    record.set_tag("Date", jiff::ZonedDateTime::now().strftime("%Y.%m.%d"));
    record.set_tag("Round", fixture.round);
    record.set_tag("White", &white.name);
    record.set_tag("Black", &black.name);
    record.set_tag(MATCH_TAG, fingerprint);
    record.set_tag("Seats", format!("{} {}", fixture.seats[0] + 1, fixture.seats[1] + 1));
    for (color, engine) in Color::BOTH.into_iter().zip([white, black]) {
        if let Some(build) = &engine.build {
            record.set_tag(BUILD_TAGS[color.index()], &build.checksum);
        }
        let Some(control) = engine.time_control else { continue };
        if control.is_standard() && white.time_control == black.time_control {
            record.set_tag("TimeControl", control);
            continue;
        }
        // The first is the name in chess programs, which take any clock, and the second in PDN 3.0.
        record.set_tag(&format!("{color}TimeControl"), control);
        if control.is_standard() {
            record.set_tag(&format!("TimeControl{color}"), control);
        }
    }
}

/// The line that opens every game of a match, which is its `Event` tag.
pub(super) fn first_line(plan: &Plan) -> String {
    let mut record = Record::default();
    record.set_tag("Event", &plan.event);
    record.to_string().split_inclusive('\n').take(1).collect()
}

/// What the tally needs to know of a game. Records from other programs have only some of it.
#[derive(Clone, Debug)]
pub struct Summary<'a> {
    pub fingerprint: Option<&'a str>,
    pub round: Option<u32>,
    /// White's, then Black's.
    pub names: [&'a str; 2],
    /// Their places on the command line.
    pub(super) seats: Option<[usize; 2]>,
    pub(super) builds: [Option<&'a str>; 2],
    /// A hash of the moves, by which a repeated game between engines is recognised.
    pub(super) moves_hash: Option<u64>,
    pub result: GameResult,
    pub termination: &'a str,
    pub plies: usize,
}

impl<'a> Summary<'a> {
    pub fn of(record: &'a Record) -> Self {
        let seats = record.tag("Seats").and_then(|seats| seats.split_once(' '));
        // Other runners number the games of a round 3.1 and 3.2.
        let round = record.tag("Round").and_then(|round| round.split('.').next()?.parse().ok());
        let opening = record.moves.iter().take_while(|mv| mv.comment.starts_with(BOOK)).count();
        let is_between_engines = record.tag(MATCH_TAG).is_some() || record.is_from_cutegames();
        Self {
            fingerprint: record.tag(MATCH_TAG),
            // CuteGames calls every round 1, so only the opening shows which games are a pair.
            round: if record.is_from_cutegames() { Some(digest(record, opening) as u32) } else { round },
            builds: BUILD_TAGS.map(|name| record.tag(name)),
            moves_hash: (is_between_engines && opening < record.moves.len())
                .then(|| digest(record, usize::MAX)),
            names: ["White", "Black"]
                .map(|side| record.tag(side).filter(|name| !name.is_empty()).unwrap_or(side)),
            seats: seats.and_then(|(white, black)| Some([white.parse().ok()?, black.parse().ok()?])),
            result: record.result,
            termination: record.tag("Termination").unwrap_or_default(),
            plies: record.moves.len(),
        }
    }

    /// The side that lost by its own fault, and not on the board.
    pub fn forfeiter(&self) -> Option<Color> {
        let GameResult::Win(winner) = self.result else { return None };
        Offence::ALL.iter().any(|offence| offence.name() == self.termination).then_some(!winner)
    }
}

/// A hash of a game's rules, its first position and its first `plies`.
fn digest(record: &Record, plies: usize) -> u64 {
    let mut hasher = DefaultHasher::new();
    ["Variant", "GameType"].map(|name| record.tag(name)).hash(&mut hasher);
    record.tag("FEN").map(without_counters).hash(&mut hasher);
    for mv in record.moves.iter().take(plies) {
        mv.text.hash(&mut hasher);
    }
    hasher.finish()
}

/// A FEN of draughts without its `:H` and `:F`, which the same opening lacks in a file from version 0.2.
fn without_counters(fen: &str) -> &str {
    let end = [":H", ":F"].into_iter().filter_map(|field| fen.find(field)).min();
    &fen[..end.unwrap_or(fen.len())]
}
