//! UCI and UGI: one dialect with two sets of words.

pub(crate) mod command;
pub(crate) mod reply;
mod session;

pub(super) use session::Session;
