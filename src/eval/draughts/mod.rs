//! The evaluation of the draughts family.
