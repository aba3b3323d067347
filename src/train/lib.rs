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

pub use book::Book;
pub use calibration::Calibration;
pub use fit::{Dataset, Model, Schedule};
pub use samples::SampleWriter;
pub use selfplay::SelfPlay;
