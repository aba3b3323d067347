//! What a player reads, in each language. The texts are the Fluent files in this folder.

mod causes;
mod finding;
mod language;
mod phrases;
#[cfg(test)]
mod tests;

#[cfg(feature = "serve")]
pub(crate) use finding::Finding;
pub(crate) use finding::annotate;
pub(crate) use language::{Language, say};
pub(crate) use phrases::side;
