//! Typed requests and their answers about one game. An answer depends on nothing but its request.

mod answer;
mod answers;
mod error;
mod fields;
mod game_spec;
mod picture;
mod request;
#[cfg(test)]
mod schema;

pub use answer::{Answerer, rating};
pub use error::{Failure, RequestError};
pub use fields::Fields;
pub use game_spec::GameSpec;
pub use request::{Action, Letter, Request};

/// A test makes it from the types here.
pub const SCHEMA: &str = include_str!("schema.json");
