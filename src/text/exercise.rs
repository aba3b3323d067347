//! Lessons and puzzles in words.

use super::{Language, phrases::sentences, say, side};
use crate::{
    coach::{Collection, Exercise, Goal},
    rules::Square,
};

impl Language {
    pub fn title(self, exercise: &Exercise) -> String {
        match (exercise.collection, &exercise.goal) {
            (Collection::Lessons, _) => self.of_lesson(exercise, "title"),
            (Collection::Puzzles, goal) => say!(self, &format!("kind-{}", goal.kind())),
        }
    }

    pub fn group(self, exercise: &Exercise) -> String {
        say!(self, &format!("group-{}", exercise.group))
    }

    /// What a lesson teaches; a puzzle has nothing to say.
    pub fn introduction(self, exercise: &Exercise) -> Option<String> {
        (exercise.collection == Collection::Lessons).then(|| self.of_lesson(exercise, "text"))
    }

    pub fn task(self, exercise: &Exercise) -> String {
        let task = match &exercise.goal {
            Goal::LongestJump => say!(self, "task-longest-jump"),
            Goal::Reach { squares, moves } => {
                say!(
                    self,
                    "task-reach",
                    squares = squares.iter().map(Square::name).collect::<Vec<_>>().join(", "),
                    moves = *moves
                )
            }
            Goal::Finish { moves } => say!(self, "task-finish", moves = *moves),
            Goal::LeaveHome { moves } => say!(self, "task-leave-home", moves = *moves),
            Goal::Combination { moves } => say!(self, "task-combination", moves = *moves),
        };
        format!("{} {task}", say!(self, "you-play", side = side(exercise.start.turn())))
    }

    pub fn praise(self, exercise: &Exercise, was_shown: bool) -> String {
        if !exercise.counts(was_shown) {
            return say!(self, "solved-with-help");
        }
        let moral = (exercise.collection == Collection::Lessons).then(|| self.of_lesson(exercise, "done"));
        sentences([Some(say!(self, "solved")), moral])
    }

    fn of_lesson(self, lesson: &Exercise, part: &str) -> String {
        say!(self, &format!("lesson-{}-{part}", lesson.id))
    }
}
