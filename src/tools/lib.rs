//! Engines as processes: the text protocols that Ugolki speaks, and matches between any engines.

pub mod arena;
pub mod protocol;
