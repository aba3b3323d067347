//! What a person uses: the levels, the terminal, the review, the exercises and the server.

#[cfg(feature = "serve")]
mod backups;
mod claims;
#[path = "../common/mod.rs"]
pub mod common;
mod exercises;
#[cfg(feature = "serve")]
mod identity;
mod levels;
#[cfg(feature = "serve")]
mod library;
mod play;
mod referee;
mod review;
#[cfg(feature = "serve")]
mod round_trip;
#[cfg(feature = "serve")]
mod serve;
mod user;
