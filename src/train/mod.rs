//! Self-play data for the nets.
