//! The scale of ratings, as the page shows it.

use serde::{Deserialize, Serialize};
use ugolki_core::engine::Level;

use crate::{
    requests::{Context, Failure},
    text::say,
};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GetScale {}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scale {
    /// The rating of each skill from 0, in words.
    ratings: Vec<String>,
}

pub fn describe(context: &mut Context, _: GetScale) -> Result<Scale, Failure> {
    Ok(Scale { ratings: Level::RATINGS.map(|elo| say!(context.language, "engine-rating", elo = elo)).into() })
}
