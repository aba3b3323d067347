//! A person's game in progress.
