//! How the draughts family is played.
