//! Review, hints, lessons and puzzles. Everything here is typed; `text` puts it into words.

mod advice;
mod attempt;
mod broken_rule;
mod combination;
mod course;
mod exercise;
mod goal;
mod line;
mod material;
mod mine_combinations;
mod mine_puzzles;
mod motif;
mod rating;
mod remark;
mod scale;
mod thinker;

pub(crate) use advice::{home_warning, mirror_warning, winning_margin};
pub(crate) use attempt::{Answer, Attempt};
pub(crate) use broken_rule::BrokenRule;
pub use course::Course;
pub use exercise::{Collection, Exercise};
pub(crate) use goal::Goal;
pub use mine_combinations::mine_combinations;
pub use mine_puzzles::mine_puzzles;
pub(crate) use motif::Motif;
pub(crate) use rating::Stakes;
pub use rating::{Coach, Rating};
pub(crate) use remark::Remark;
pub use scale::Verdict;
pub(crate) use scale::white_chances;
pub use thinker::Cancel;
pub(crate) use thinker::Thinker;
