//! Races: men cross the board by steps and jump chains, and nothing is captured.

mod big_boards;
mod geometry;
mod jumps;
mod notation;
mod planes;
mod position;
mod rules;
mod track;
mod wide;

pub(crate) use big_boards::{Halma, Star};
pub(crate) use geometry::Diagonal;
pub use geometry::{Geometry, Orthogonal};
pub(crate) use jumps::{Jumps, MoveFilter, neighbours};
pub(crate) use planes::Planes;
pub use position::{RaceMove, RacePosition};
pub use rules::RaceRules;
pub(crate) use rules::{Ending, Home};
pub use track::{HomeRule, Track};

pub use super::bits::Bits;
pub(crate) use super::bits::SquareIndex;
