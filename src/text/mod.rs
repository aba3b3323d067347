//! What a player reads, in each language. The texts are the Fluent files in this folder.

mod language;
mod phrases;
#[cfg(test)]
mod tests;

pub(crate) use language::{Language, say};
pub(crate) use phrases::side;
