//! Working through one lesson or puzzle.

use ugolki_core::rules::{Game, Move, RulesError, Square};

use super::{Exercise, Goal, combination, line::end_of, material::Material};

/// What came of a move that the solver tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The move is legal but misses the goal. It was not played.
    Wrong,
    /// The move was played, and so was this reply.
    Right(Move),
    Solved,
}

/// What a combination has brought the solver, once the captures are over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trade {
    pub given: i32,
    pub taken: i32,
    /// The solver's kings, then the opponent's.
    pub kings: [i32; 2],
    /// Where the solver's last move ended.
    pub square: Square,
}

/// One try at an exercise. The opponent's replies are played automatically.
pub struct Attempt {
    goal: Goal,
    game: Game,
    moves_left: u32,
}

impl Attempt {
    pub fn new(exercise: &Exercise) -> Self {
        Self { goal: exercise.goal.clone(), game: exercise.start.clone(), moves_left: exercise.goal.moves() }
    }

    /// The exercise, worked through by the first right move at each turn.
    pub fn solved(exercise: &Exercise) -> Self {
        let mut attempt = Self::new(exercise);
        while let Some(mv) = attempt.solutions().first() {
            if attempt.answer(mv.as_str()).is_err() {
                break;
            }
        }
        attempt
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Every right move; none once it is solved.
    pub fn solutions(&self) -> Vec<Move> {
        if self.moves_left == 0 { Vec::new() } else { self.goal.solutions(&self.game, self.moves_left) }
    }

    pub fn answer(&mut self, text: &str) -> Result<Answer, RulesError> {
        if !self.solutions().contains(&self.game.parse_move(text)?) {
            return Ok(Answer::Wrong);
        }
        self.game.play(text)?;
        self.moves_left -= 1;
        if !self.goal.is_met(&self.game)
            && let Some(reply) = self.goal.defence(&self.game, self.moves_left)
        {
            self.game.play(&reply)?;
            return Ok(Answer::Right(reply));
        }
        self.moves_left = 0;
        Ok(Answer::Solved)
    }

    /// The reply that shows a wrong move's fault, where there is one.
    pub fn refutation(&self, wrong: &Move) -> Option<Move> {
        if self.moves_left == 0 || self.solutions().contains(wrong) {
            return None;
        }
        self.goal.refutation(&self.game.after(wrong)?, self.moves_left - 1)
    }

    /// Once it is solved, the captures that are still to come.
    pub fn aftermath(&self) -> Vec<Move> {
        if self.moves_left == 0 { combination::exchange(&self.game) } else { Vec::new() }
    }

    /// What was given and taken. It is `None` unless the exercise is a combination and has been solved.
    pub fn trade(&self) -> Option<Trade> {
        if !matches!(self.goal, Goal::Combination { .. }) || self.moves_left > 0 {
            return None;
        }
        let start = self.game.rewound(0);
        let end = end_of(&self.game, &self.aftermath())?;
        let sides = [start.turn(), !start.turn()];
        let [given, taken] =
            sides.map(|side| Material::of(&start, side).pieces - Material::of(&end, side).pieces);
        let kings = sides.map(|side| Material::of(&end, side).kings);
        Some(Trade { given, taken, kings, square: self.game.last_move()?.end() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::Collection;

    fn every_exercise() -> impl Iterator<Item = &'static Exercise> {
        Collection::Lessons.exercises().iter().chain(Collection::Puzzles.exercises())
    }

    #[test]
    fn every_right_first_move_leads_on_to_the_goal() {
        for exercise in every_exercise() {
            assert!(!exercise.solutions().is_empty(), "{}", exercise.id);
            for first in exercise.solutions() {
                let mut attempt = Attempt::new(exercise);
                let mut answer = attempt.answer(first.as_str()).unwrap();
                while let Answer::Right(_) = answer {
                    answer = attempt.answer(attempt.solutions()[0].as_str()).unwrap();
                }
                let is_met = exercise.goal.is_met(attempt.game());
                assert!(answer == Answer::Solved && is_met, "{} after {first}", exercise.id);
            }
        }
    }

    #[test]
    fn a_combination_ends_with_no_capture_due_and_the_solver_ahead() {
        let mut played_out = 0;
        for exercise in every_exercise().filter(|exercise| matches!(exercise.goal, Goal::Combination { .. }))
        {
            let attempt = Attempt::solved(exercise);
            let end = end_of(attempt.game(), &attempt.aftermath()).unwrap();
            assert!(end.legal_moves().iter().all(|mv| mv.captured().is_empty()), "{}", exercise.id);
            let [ours, theirs] =
                [exercise.start.turn(), !exercise.start.turn()].map(|side| Material::of(&end, side));
            assert!(ours.worth() > theirs.worth() && attempt.trade().is_some(), "{}", exercise.id);
            played_out += attempt.aftermath().len();
        }
        assert!(played_out > 0);
    }

    #[test]
    fn no_right_move_is_left_after_a_refutation() {
        let mut answered = 0;
        for exercise in every_exercise().filter(|exercise| exercise.goal.moves() == 2) {
            let attempt = Attempt::new(exercise);
            for mv in exercise.start.legal_moves() {
                let Some(reply) = attempt.refutation(&mv) else { continue };
                let after = end_of(&exercise.start, &[mv, reply]).unwrap();
                assert_eq!(exercise.goal.solutions(&after, 1), [], "{}", exercise.id);
                answered += 1;
            }
        }
        assert!(answered > 50, "{answered}");
    }

    #[test]
    fn a_wrong_move_leaves_the_board_as_it_was() {
        for exercise in every_exercise() {
            let solutions = exercise.solutions();
            let Some(wrong) = exercise.start.legal_moves().into_iter().find(|mv| !solutions.contains(mv))
            else {
                continue;
            };
            let mut attempt = Attempt::new(exercise);
            assert_eq!(attempt.answer(wrong.as_str()), Ok(Answer::Wrong));
            assert_eq!(attempt.game().fen(), exercise.start.fen());
        }
    }
}
