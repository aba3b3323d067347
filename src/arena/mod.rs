//! Matches between child engines.
