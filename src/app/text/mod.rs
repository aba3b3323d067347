//! What a player reads, in each language. The texts are the Fluent files in its folder.

mod errors;
mod exercise;
mod finding;
mod language;
mod phrases;
#[cfg(test)]
mod tests;

pub(crate) use finding::Finding;
pub use finding::annotate;
pub use fluent_bundle::FluentValue;
pub use language::{Language, say};
pub use phrases::side;
