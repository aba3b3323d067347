//! What is legal and who has won.
//!
//! [`Game`] serves everything that is not speed-critical. The search works on the concrete types
//! behind [`Position`], which it gets from [`Variant::visit`].

mod bits;
mod board;
pub(crate) mod draughts;
mod error;
mod game;
mod line;
mod outcome;
mod perft;
mod position;
pub(crate) mod race;
mod typed;
mod variant;

pub(crate) use board::{Board, Cell, Piece};
pub use error::RulesError;
pub(crate) use error::excerpt;
pub use game::{Game, Move};
pub(crate) use line::Line;
pub use outcome::{Color, Outcome, Reason};
pub(crate) use position::{Notation, Position};
pub(crate) use typed::is_dash;
pub(crate) use variant::Visitor;
pub use variant::{Settings, Variant};
