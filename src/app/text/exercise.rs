//! Lessons and puzzles in words.

use ugolki_core::rules::{Move, Square};

use super::{Language, phrases::sentences, say, side};
use crate::coach::{Attempt, Collection, Exercise, Goal, Motif};

impl Language {
    pub fn title(self, exercise: &Exercise) -> String {
        if exercise.collection == Collection::Lessons {
            return self.of_lesson(exercise, "title");
        }
        let Some((Motif { side: color, moves, trade }, repeats)) = Motif::of(exercise) else {
            return say!(self, &format!("kind-{}", exercise.goal.kind()));
        };
        let taken = trade.taken;
        let given = trade.given;
        let square = trade.square.name();
        let title = say!(
            self,
            "title-combination",
            side = side(color),
            moves = moves,
            taken = taken,
            given = given,
            square = square
        );
        sentences([Some(title), (repeats > 0).then(|| format!("({})", repeats + 1))])
    }

    pub fn group(self, exercise: &Exercise) -> String {
        say!(self, &format!("group-{}", exercise.group))
    }

    /// What a lesson teaches; a puzzle has nothing to say.
    pub fn introduction(self, exercise: &Exercise) -> Option<String> {
        let notation = (!exercise.start.variant().is_race()).then(|| say!(self, "short-notation"));
        (exercise.collection == Collection::Lessons)
            .then(|| sentences([Some(self.of_lesson(exercise, "text")), notation]))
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

    /// The answer to a wrong move, with the reply that refutes it.
    pub fn rebuke(self, refutation: Option<&Move>) -> String {
        match refutation {
            Some(reply) => say!(self, "wrong-answered", reply = reply.as_str()),
            None => say!(self, "wrong"),
        }
    }

    /// `was_shown` is of this try alone.
    pub fn praise(self, exercise: &Exercise, was_shown: bool, was_solved_before: bool) -> String {
        let what_happened = if was_shown { say!(self, "solution-shown") } else { say!(self, "solved") };
        let rest = match exercise.collection {
            Collection::Lessons => Some(self.of_lesson(exercise, "done")),
            Collection::Puzzles if was_solved_before => was_shown.then(|| say!(self, "tick-kept")),
            Collection::Puzzles => was_shown.then(|| say!(self, "tick-withheld")),
        };
        sentences([Some(what_happened), rest])
    }

    /// The men that a solved combination has given and taken, with its aftermath played out.
    pub fn count(self, attempt: &Attempt) -> Option<String> {
        let trade = attempt.trade()?;
        let [ours, theirs] = trade.kings;
        let kings = (ours + theirs > 0).then(|| say!(self, "count-kings", ours = ours, theirs = theirs));
        Some(sentences([Some(say!(self, "count-men", taken = trade.taken, given = trade.given)), kings]))
    }

    fn of_lesson(self, lesson: &Exercise, part: &str) -> String {
        say!(self, &format!("lesson-{}-{part}", lesson.id))
    }
}
