//! How the nets are made: self-play games, the samples that are made from them, and fitting. Also the
//! openings for the matches that test them.

mod analyser;
mod book;
mod calibration;
mod episode;
mod fit;
mod samples;
mod scenario;
mod selfplay;

pub use book::BookGenerator;
pub use calibration::Calibration;
pub use fit::{Dataset, FitOptions, Model};
pub use samples::SampleWriter;
pub use selfplay::SelfPlay;
