//! Playing below full strength, and varying the openings.
//!
//! A weak level never picks a move that it knows to be bad. It overlooks moves, and plays the best of
//! the rest after a short search, so it stays as weak however good the evaluation becomes.

mod sight;
mod variety;

use std::str::FromStr;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use sight::Sight;

use super::{Analysis, Player, Turn};
use crate::{
    rules::{Move, excerpt},
    search::Limits,
};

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

    fn sight(self) -> Option<Sight> {
        match self {
            Self::Novice => Some(Sight { nodes: 200, men: 0.56, hop: 0.56, moves: 0.5 }),
            Self::Amateur => Some(Sight { nodes: 500, men: 0.66, hop: 0.66, moves: 0.65 }),
            Self::Strong => Some(Sight { nodes: 2_000, men: 0.76, hop: 0.76, moves: 0.8 }),
            Self::Master => None,
        }
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(name));
        let names = Self::ALL.map(Self::name).join(", ");
        known.ok_or_else(|| format!("unknown level '{}'; the levels are {names}", excerpt(name)))
    }
}

/// Thinks as the turn's `Level`, `Seed` and `Variety` ask.
pub(super) fn think(player: &mut Player, turn: &Turn) -> Analysis {
    match turn.options.level.sight() {
        Some(sight) => think_weakly(player, turn, sight),
        None if turn.options.variety => variety::think(player, turn, &mut rng(turn)),
        None => player.think(turn),
    }
}

fn think_weakly(player: &mut Player, turn: &Turn, sight: Sight) -> Analysis {
    let view = sight.look(turn.game, allowed_moves(turn), &mut rng(turn));
    let limits = Limits {
        nodes: Some(turn.limits.nodes.map_or(view.nodes, |nodes| nodes.min(view.nodes))),
        search_moves: view.moves.iter().map(Move::to_string).collect(),
        ..turn.limits.clone()
    };
    // One thread, so that a level is the same on every machine.
    player.think(&Turn { limits: &limits, pool: None, ..*turn })
}

fn allowed_moves(turn: &Turn) -> Vec<Move> {
    let asked_for = turn.limits.search_moves.iter().filter_map(|text| turn.game.parse_move(text).ok());
    let moves: Vec<Move> = asked_for.collect();
    if moves.is_empty() { turn.game.legal_moves() } else { moves }
}

/// Depends on the seed and the position alone, so a process started for each move chooses the same.
fn rng(turn: &Turn) -> Xoshiro256PlusPlus {
    const FNV_PRIME: u64 = 0x0100_0000_01B3;
    let seed = match turn.options.seed {
        0 => rand::random(),
        seed => u64::from(seed) << u8::BITS,
    };
    let mixed =
        turn.game.fen().bytes().fold(seed, |sum, byte| (sum ^ u64::from(byte)).wrapping_mul(FNV_PRIME));
    Xoshiro256PlusPlus::seed_from_u64(mixed)
}
