//! Where the user's data is kept. The engine looks there for its endgame tables.

use std::{env, path::PathBuf};

use etcetera::BaseStrategy;

/// `UGOLKI_HOME`, or else `ugolki` in the system's folder for users' data. It may not exist yet.
pub fn data_folder() -> Option<PathBuf> {
    match env::var_os("UGOLKI_HOME").filter(|home| !home.is_empty()) {
        Some(home) => Some(home.into()),
        None => Some(etcetera::choose_base_strategy().ok()?.data_dir().join("ugolki")),
    }
}
