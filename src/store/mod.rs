//! The user's games, progress and cached tables, written atomically.
