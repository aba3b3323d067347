//! The tags by which a record tells its place in a match, written and read.

use super::{Plan, forfeit::Offence, schedule::Fixture};
use crate::{
    record::{GameResult, MATCH_TAG, Record},
    rules::Color,
};

/// The `Event` tag, which opens every game of a match.
pub(super) const EVENT: &str = "ugolki match";

pub(super) fn label(record: &mut Record, plan: &Plan, fingerprint: &str, fixture: Fixture) {
    let [white, black] = fixture.seats.map(|seat| &plan.entrants[seat]);
    record.set_tag("Event", EVENT);
    record.set_tag("Date", jiff::ZonedDateTime::now().strftime("%Y.%m.%d"));
    record.set_tag("Round", fixture.round);
    record.set_tag("White", &white.name);
    record.set_tag("Black", &black.name);
    record.set_tag(MATCH_TAG, fingerprint);
    record.set_tag("Seats", format!("{} {}", fixture.seats[0] + 1, fixture.seats[1] + 1));
    for (color, entrant) in Color::BOTH.into_iter().zip([white, black]) {
        let Some(control) = entrant.time_control else { continue };
        if white.time_control == black.time_control {
            record.set_tag("TimeControl", control);
        } else {
            // The first is the name in chess programs, and the second in PDN 3.0.
            record.set_tag(&format!("{color}TimeControl"), control);
            record.set_tag(&format!("TimeControl{color}"), control);
        }
    }
}

/// What counts of a game. Records from elsewhere have only some of it.
#[derive(Clone, Debug)]
pub(crate) struct Summary<'a> {
    pub fingerprint: Option<&'a str>,
    pub round: Option<u32>,
    /// White's, then Black's.
    pub names: [&'a str; 2],
    /// Their places on the command line.
    pub(super) seats: Option<[usize; 2]>,
    pub result: GameResult,
    pub termination: &'a str,
    pub plies: usize,
}

impl<'a> Summary<'a> {
    pub fn of(record: &'a Record) -> Self {
        let seats = record.tag("Seats").and_then(|seats| seats.split_once(' '));
        // Other runners number the games of a round 3.1 and 3.2.
        let round = record.tag("Round").and_then(|round| round.split('.').next()?.parse().ok());
        Self {
            fingerprint: record.tag(MATCH_TAG),
            round,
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
