//! What is legal and who has won.
//!
//! [`Game`] serves everything that is not speed-critical. The search works on the concrete types
//! behind [`Position`], which it gets from [`Variant::visit`].

mod bits;
mod board;
pub(crate) mod draughts;
mod error;
mod game;
mod house_rules;
mod message;
mod moves;
mod outcome;
mod perft;
mod position;
pub(crate) mod race;
mod routes;
mod settings;
mod spelling;
mod square;
mod typed_game;
mod variant;
mod variants;

pub use board::{Board, Cell, Piece};
pub use error::{FenError, HouseRuleError, MoveError, RulesError};
pub use game::Game;
pub(crate) use house_rules::{HOME_DEADLINE, HOUSE_RULES, HouseRule, StatedRules};
pub(crate) use message::{Message, Value, Variable, Worded, errors, escape_controls, excerpt, is_control};
pub use moves::Move;
pub use outcome::{Color, Outcome, Reason};
pub(crate) use position::{Notation, Position};
pub(crate) use race::{HomeRule, Track};
pub use settings::{Finish, Settings};
pub(crate) use spelling::is_dash;
pub use square::Square;
pub(crate) use typed_game::{AnyGame, TypedGame};
pub use variant::Variant;
pub(crate) use variant::Visitor;
pub(crate) use variants::{Common, USUAL_DEADLINE, variants};
