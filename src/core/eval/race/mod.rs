//! The evaluation of races.

mod contempt;
mod count;
mod distance;
mod evaluator;
mod features;
mod plan;
mod solitaire;
mod standstill;

pub use count::count;
pub use evaluator::RaceEvaluator;
pub(super) use features::RULE_FEATURES;
