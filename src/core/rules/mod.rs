//! What is legal and who has won.
//!
//! [`Game`] serves everything that is not speed-critical. The search works on the concrete types
//! behind [`Position`], which it gets from `Variant::visit`.

mod bits;
mod board;
pub mod draughts;
mod error;
mod game;
mod house_rules;
mod moves;
mod outcome;
mod perft;
mod position;
pub mod race;
mod routes;
mod settings;
mod spelling;
mod square;
mod typed_game;
mod variant;
mod variants;

pub use board::{Board, Cell, Piece};
pub use error::{FenError, HouseRuleError, MoveError, RulesError};
pub use game::{Game, ToMove};
pub use house_rules::{HOME_DEADLINE, HOUSE_RULES, HouseRule, StatedRules};
pub use moves::Move;
pub use outcome::{Color, Outcome, Reason};
pub use position::{Notation, Position};
pub use race::{HomeRule, Track};
pub use settings::{Finish, Settings};
pub(crate) use spelling::is_dash;
pub use square::Square;
pub(crate) use typed_game::{AnyGame, TypedGame};
pub use variant::Variant;
pub(crate) use variant::Visitor;
pub use variants::USUAL_DEADLINE;
pub(crate) use variants::{GuessRank, variants};
