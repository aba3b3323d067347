//! Review, hints, lessons and puzzles.
