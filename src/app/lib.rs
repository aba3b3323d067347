//! All that a person does with Ugolki: games, the library, the coach and its course. It answers requests, and
//! knows no transport.

pub mod coach;
pub mod play;
pub mod requests;
pub mod store;
pub mod text;
