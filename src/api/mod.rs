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

pub(crate) use answer::{Answerer, rating};
pub(crate) use error::{Failure, RequestError};
pub(crate) use fields::Fields;
pub(crate) use game_spec::GameSpec;
pub(crate) use request::{Action, Letter, Request};

/// A test makes it from the types here.
pub(crate) const SCHEMA: &str = include_str!("schema.json");
