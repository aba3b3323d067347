//! Playing below full strength, and varying the openings.

use super::{Analysis, Player, Turn};

/// How well the engine plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Level {
    Novice,
    Amateur,
    Strong,
    #[default]
    Master,
}

impl Level {
    pub const ALL: [Self; 4] = [Self::Novice, Self::Amateur, Self::Strong, Self::Master];

    pub fn name(self) -> &'static str {
        ["Novice", "Amateur", "Strong", "Master"][self as usize]
    }
}

/// Thinks as the turn's `Level`, `Seed` and `Variety` ask.
pub(super) fn think(player: &mut Player, turn: &Turn) -> Analysis {
    player.think(turn)
}
