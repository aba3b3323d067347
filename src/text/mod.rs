//! What a player reads, in each language. The texts are the Fluent files in its folder.

mod errors;
mod exercise;
mod finding;
mod language;
mod phrases;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use finding::Finding;
pub(crate) use finding::annotate;
pub(crate) use language::{Language, say};
pub(crate) use phrases::side;
