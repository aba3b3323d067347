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
pub(crate) use dialect::{Dialect, Kings, Width};
pub use dialect::{DraughtsRules, Goal};
pub(crate) use position::MOST_CAPTURES;
pub use position::{DraughtsMove, DraughtsPosition};
pub use size::Eight;
pub(crate) use size::{Direction, Size, Ten, Twelve};

pub use super::bits::Bits;
pub(crate) use super::bits::SquareIndex;
