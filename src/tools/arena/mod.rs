//! Matches between engines that run as child processes, with our rules as the referee.
//!
//! A [`Plan`] says what is to be played, and `runner` plays it: `schedule` lists the games, `referee`
//! plays one through two `client`s, `match_file` keeps them, [`Tally`] counts them and `ratings` rates
//! the field. `check` tries a single engine, and `anchor` is the player from whom the scale of ratings starts.

mod adjudication;
mod anchor;
mod build;
mod check;
mod child;
mod client;
mod engine_config;
mod forfeit;
mod key_value;
mod match_file;
mod monitor;
mod openings;
mod plan;
mod positions;
mod process_tree;
mod ratings;
mod referee;
mod runner;
mod schedule;
mod seeded_opening;
mod sprt;
mod statistics;
mod tags;
mod tally;
mod time_control;
mod torn;

pub use adjudication::Adjudication;
pub use anchor::run_anchor;
pub use check::{Trial, check};
pub use engine_config::EngineConfig;
pub use match_file::MatchFile;
pub use monitor::Monitor;
pub use openings::{Openings, Selection};
pub use plan::Plan;
pub use positions::{Given, read_positions};
pub use ratings::{Anchor, Fitted, MOST_RATED};
pub use runner::{Observer, run};
pub use schedule::{Schedule, Shard, Tournament};
pub use sprt::{Sprt, Verdict};
pub use statistics::{Pairs, Performance};
pub use tags::{Summary, USUAL_EVENT};
pub use tally::{Counted, Standing, Tally};
