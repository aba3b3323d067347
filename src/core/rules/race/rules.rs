//! The settings of one race, in the form that the hot path wants.

use once_cell::sync::Lazy;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{Bits, Geometry};
use crate::rules::{Color, Finish, Settings};

/// How many squares of each row, from White's side, make White's home.
pub(crate) type Home = &'static [usize];

/// Which rules end the games on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Corners ends by its `Finish`, the mirror limit, the home rule or the move limit.
    Corners,
    /// In Halma and Chinese checkers, a full target with a man of its owner in it wins at once. The only other
    /// end is the move limit.
    Halma,
}

pub(super) struct Zobrist {
    pub men: [[u64; 256]; 2],
    pub black_to_move: u64,
}

static ZOBRIST: Lazy<Zobrist> = Lazy::new(|| {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0x0075_676F_6C6B_6900);
    let mut men = [[0; 256]; 2];
    for key in men.as_flattened_mut() {
        *key = rng.random();
    }
    Zobrist { men, black_to_move: rng.random() }
});

#[derive(Clone)]
pub struct RaceRules<G: Geometry> {
    homes: [G::Bits; 2],
    finish: Finish,
    /// The first ply at which the home rule applies; `NEVER` without a deadline.
    pub home_ply: u32,
    pub limit_ply: u32,
    pub mirror_ply: u32,
    /// The first ply at which anything but a finish can end the game.
    pub(super) first_deadline: u32,
    pub(super) zobrist: &'static Zobrist,
}

impl<G: Geometry> RaceRules<G> {
    /// A ply that no game reaches.
    pub const NEVER: u32 = 1 << 20;

    pub fn new(home: Home, settings: Settings) -> Self {
        let rows = G::rows();
        let home_squares = rows.iter().zip(home).flat_map(|(row, &men)| G::home_part(row, men));
        let white = G::Bits::collect(home_squares.copied());
        let ply_after = |number: u32| if number == 0 { Self::NEVER } else { 2 * number.min(Settings::MAX) };
        let (home_ply, mirror_ply) = match G::ENDING {
            Ending::Corners => (ply_after(settings.home_deadline), ply_after(settings.mirror_limit)),
            Ending::Halma => (Self::NEVER, Self::NEVER),
        };
        let limit_ply = ply_after(settings.move_limit);
        Self {
            homes: [white, G::all_turned(white)],
            finish: settings.finish,
            home_ply,
            limit_ply,
            mirror_ply,
            first_deadline: home_ply.min(limit_ply).min(mirror_ply),
            zobrist: &ZOBRIST,
        }
    }

    #[inline(always)]
    pub fn finish(&self) -> Finish {
        if G::ENDING == Ending::Halma { Finish::Filled } else { self.finish }
    }

    pub fn has_deadline(&self) -> bool {
        self.home_ply != Self::NEVER
    }

    #[inline(always)]
    pub fn home(&self, color: Color) -> G::Bits {
        self.homes[color.index()]
    }

    #[inline(always)]
    pub fn target(&self, color: Color) -> G::Bits {
        self.home(!color)
    }
}
