//! How the nets are made: self-play games, the samples that are made from them, and fitting. Also the
//! openings for the matches that test them.

mod book;
mod calibration;
mod episode;
mod fit;
mod samples;
mod scenario;
mod selfplay;
mod tutor;

pub(crate) use book::Book;
pub(crate) use calibration::Calibration;
pub(crate) use fit::{Dataset, Model, Schedule};
pub(crate) use samples::SampleWriter;
pub(crate) use selfplay::SelfPlay;
