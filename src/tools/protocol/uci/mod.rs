//! UCI and UGI: one dialect with two sets of words.

pub(crate) mod command;
pub mod engine_line;
pub(crate) mod reply;
pub(crate) mod request;
mod session;

pub(super) use session::UciSession;
