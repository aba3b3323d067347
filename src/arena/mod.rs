//! Matches between engines that run as child processes, with our rules as the referee.
//!
//! A [`Plan`] says what is to be played, and `runner` plays it: `schedule` lists the games, `referee`
//! plays one through two `client`s, `ledger` keeps them, [`Tally`] counts them and `ratings` rates
//! the field. `check` tries a single engine.

mod adjudication;
mod build;
mod check;
mod child;
mod client;
mod entrant;
mod forfeit;
mod ledger;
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
mod wire;
mod words;

pub(crate) use adjudication::Adjudication;
pub(crate) use check::{Trial, check};
pub(crate) use entrant::Entrant;
pub(crate) use ledger::Ledger;
pub(crate) use openings::{Openings, Selection};
pub(crate) use plan::Plan;
pub(crate) use positions::{Given, read_positions};
pub(crate) use ratings::{Anchor, Fitted, MOST_RATED};
pub(crate) use runner::{Observer, run};
pub(crate) use schedule::{Schedule, Shard, Tournament};
pub(crate) use sprt::{Sprt, Verdict};
pub(crate) use statistics::{Pairs, Performance};
pub(crate) use tags::Summary;
pub(crate) use tally::{Counted, Standing, Tally};
pub(crate) use wire::Wire;
