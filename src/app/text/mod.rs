//! What a player reads, in each language. The texts are the Fluent files in its folder.

mod errors;
mod exercise;
mod finding;
mod language;
mod phrases;
#[cfg(test)]
mod tests;

pub use finding::annotate;
pub(crate) use finding::{COACHS_LINE, Finding};
pub use fluent_bundle::FluentValue;
pub use language::{Language, say};
pub use phrases::side;
