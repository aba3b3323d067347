//! Tries one engine's protocol and rules, and says what to mend.

mod endings;
mod move_lists;
mod playouts;
mod probe;
mod protocol;
mod rules;

use probe::{Flaw, Probe};
use ugolki_core::{record::one_line, rules::Game};

use super::{EngineConfig, Monitor, client::Protocol};

/// The outcome of one check.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Trial {
    pub check: &'static str,
    pub passed: bool,
    /// What was seen; after a failure, also what to mend.
    pub detail: String,
}

/// What a trial that passed has seen, or `None` if it does not apply to these rules.
type TrialResult = Result<Option<String>, Flaw>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Nothing can be learned from an engine that fails this.
    Basic,
    Any,
    /// Hub has no commands for it.
    UciOnly,
}

type TrialFn = fn(&mut Probe) -> TrialResult;

const TRIALS: [(&str, Kind, TrialFn); 20] = [
    ("handshake", Kind::Basic, protocol::handshake),
    ("isready", Kind::Basic, protocol::readiness),
    ("first-move", Kind::Basic, protocol::first_move),
    ("unknown-command", Kind::Any, protocol::unknown_command),
    ("go-infinite", Kind::Any, protocol::infinite),
    ("isready-in-search", Kind::Any, protocol::readiness_in_search),
    ("stop", Kind::Any, protocol::stop),
    ("movetime", Kind::Any, protocol::move_time),
    ("clock", Kind::Any, protocol::clock),
    ("move-history", Kind::Any, rules::history),
    ("fen", Kind::Any, rules::fen),
    ("long-chains", Kind::Any, rules::long_chains),
    ("finished-game", Kind::UciOnly, rules::finished_game),
    ("last-reply", Kind::UciOnly, rules::last_reply),
    ("deadline", Kind::UciOnly, rules::deadline),
    ("move-limit", Kind::UciOnly, rules::move_limit),
    ("mirror-limit", Kind::UciOnly, rules::mirror_limit),
    ("query-moves", Kind::UciOnly, move_lists::query),
    ("perft", Kind::UciOnly, move_lists::perft),
    ("quit", Kind::Any, protocol::quit),
];

/// Runs each trial as it is asked for, by the rules of `start`. The engine ends with the iterator.
pub fn check<'a>(
    engine: &'a EngineConfig,
    start: &'a Game,
    monitor: &'a Monitor,
) -> impl Iterator<Item = Trial> {
    let mut probe = Probe::new(engine, start, monitor);
    let mut goes_on = true;
    let trials =
        TRIALS.into_iter().filter(|&(_, kind, _)| kind != Kind::UciOnly || engine.protocol != Protocol::Hub);
    trials.filter_map(move |(check, kind, attempt)| {
        if !goes_on {
            return None;
        }
        let (passed, detail) = match attempt(&mut probe) {
            Ok(detail) => (true, detail?),
            Err(Flaw(detail)) => {
                // It may be left in any state, so the next trial starts it again.
                probe.discard();
                goes_on = kind != Kind::Basic && !monitor.is_stopped();
                (false, if goes_on { detail } else { detail + ". The other trials need this one" })
            }
        };
        if monitor.is_stopped() { None } else { Some(Trial { check, passed, detail: one_line(&detail) }) }
    })
}
