//! Hub, the protocol of Scan and of draughts GUIs.

mod codec;
mod level;
mod message;
mod params;
mod reply;
mod session;

pub(crate) use codec::{Codec, Numbering};
pub(crate) use level::level_of;
pub(crate) use message::Message;
pub(crate) use params::{USUAL_VARIANT, param_name, variant_word};
pub(crate) use reply::read_score;
pub(super) use session::HubSession;
