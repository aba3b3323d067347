//! All that a match is asked to be, and the fingerprint by which its games are known.

use serde_json::json;
use ugolki_core::rules::{Finish, Game, Settings};

use super::{Adjudication, EngineConfig, Openings, Schedule, Sprt, Tournament};

/// What each part of a fingerprint stands for.
const PARTS: [&str; 5] =
    ["rules", "engines, options or limits", "openings or seed", "adjudication", "kind of tournament"];

pub struct Plan {
    /// The starting position, which carries the rules.
    pub start: Game,
    pub engines: Vec<EngineConfig>,
    pub openings: Openings,
    pub adjudication: Adjudication,
    pub schedule: Schedule,
    pub sprt: Option<Sprt>,
    pub concurrency: usize,
    /// The values of the tags `Event` and `Site`.
    pub event: String,
    pub site: Option<String>,
    /// Whether it goes on from games that other builds of its engines have played.
    pub mixes_builds: bool,
}

impl Plan {
    /// Covers all that decides how a round is played, and not which rounds are, so that a match can be
    /// lengthened or shared out.
    pub(super) fn fingerprint(&self) -> String {
        let Settings { home_deadline, move_limit, mirror_limit, finish } = self.start.settings();
        let mut rules = vec![
            json!(self.start.variant().name()),
            json!(home_deadline),
            json!(move_limit),
            json!(mirror_limit),
        ];
        // Left out at its default, so that files from before this rule still match.
        if finish != Finish::default() {
            rules.push(json!(finish.name()));
        }
        let openings = match &self.openings {
            Openings::Seeded(seed) => json!(seed),
            Openings::Listed(games) => games.iter().map(Game::fen).collect(),
        };
        let parts: [_; PARTS.len()] = [
            json!(rules),
            self.engines.iter().map(EngineConfig::identity).collect(),
            openings,
            json!(self.adjudication),
            json!(self.schedule.tournament == Tournament::Gauntlet),
        ];
        parts.map(|part| format!("{:08x}", fnv1a(&part.to_string()))).join("-")
    }
}

/// Whether two fingerprints agree in all but the rules.
pub(super) fn agree_beside_rules(ours: &str, theirs: &str) -> bool {
    ours.split('-').skip(1).eq(theirs.split('-').skip(1))
}

/// Names the parts in which two fingerprints differ.
pub(super) fn difference(ours: &str, theirs: &str) -> String {
    let mut their_parts = theirs.split('-');
    let mut differing = Vec::new();
    for (name, part) in PARTS.into_iter().zip(ours.split('-')) {
        if their_parts.next() != Some(part) {
            differing.push(name);
        }
    }
    differing.join("; ")
}

/// The standard library's hasher may change between releases, and files must outlive those.
fn fnv1a(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
