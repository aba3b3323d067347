//! Review, hints, lessons and puzzles. Everything here is typed; `text` puts it into words.

mod advice;
mod attempt;
mod combination;
mod count;
mod course;
mod exercise;
mod goal;
mod mine;
mod mine_combinations;
mod motif;
mod rating;
mod remark;
mod scale;
mod thinker;

pub(crate) use advice::{home_warning, mirror_warning, winning_margin};
pub(crate) use attempt::{Answer, Attempt};
pub(crate) use course::Course;
pub(crate) use exercise::{Collection, Exercise};
pub(crate) use goal::Goal;
pub(crate) use mine::mine_puzzles;
pub(crate) use mine_combinations::mine_combinations;
pub(crate) use motif::Motif;
pub(crate) use rating::{Coach, Rating, Stakes};
pub(crate) use remark::Remark;
pub(crate) use scale::{Verdict, white_chances};
pub(crate) use thinker::{Cancel, Thinker};
