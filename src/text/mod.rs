//! What a player reads, in each language.
