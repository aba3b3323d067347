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
pub(crate) use geometry::{Diagonal, Geometry, Orthogonal};
pub(crate) use jumps::{Jumps, MoveFilter, neighbours};
pub(crate) use planes::Planes;
pub(crate) use position::{RaceMove, RacePosition};
pub(crate) use rules::{Ending, Home, RaceRules};
pub(crate) use track::{HomeRule, Track};

pub(crate) use super::bits::{Bits, SquareIndex};
