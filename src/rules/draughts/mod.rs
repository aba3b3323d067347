//! The draughts family: one move generator, with each variant as a row of data.

mod captures;
mod dialect;
mod draws;
mod fen;
mod moves;
mod notation;
mod position;
mod routes;
mod size;
mod squares;
mod threats;

pub(super) use dialect::{
    ANTIDRAUGHTS, BRAZILIAN, CANADIAN, ENGLISH, GIVEAWAY, INTERNATIONAL, ITALIAN, POOL, RUSSIAN,
};
pub(crate) use dialect::{Dialect, DraughtsRules, Goal, Kings, Width};
pub(crate) use position::{DraughtsMove, DraughtsPosition};
pub(crate) use size::{Direction, Eight, Size, Ten, Twelve};

pub(crate) use super::bits::{Bits, SquareIndex};
