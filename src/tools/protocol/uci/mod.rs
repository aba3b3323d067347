//! UCI and UGI: one dialect with two sets of words.

pub mod command;
pub mod engine_line;
pub mod reply;
pub(crate) mod request;
mod session;

pub use session::UciSession;
