//! Typed requests and their answers about one game. An answer depends on nothing but its request.

mod answer;
mod game_spec;
mod picture;
mod request;

pub(crate) use answer::{Answerer, rating};
#[cfg(feature = "serve")]
pub(crate) use game_spec::GameSpec;
pub(crate) use request::{Request, reply};
