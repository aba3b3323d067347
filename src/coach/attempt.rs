//! Working through one lesson or puzzle.

use super::Exercise;
use crate::rules::{Game, Move, RulesError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    /// The move is legal but misses the goal. It was not played.
    Wrong,
    /// The move was played, and so was this reply.
    Right(Move),
    Solved,
}

pub(crate) struct Attempt {
    exercise: &'static Exercise,
    game: Game,
    moves_left: u32,
}

impl Attempt {
    pub fn new(exercise: &'static Exercise) -> Self {
        Self { exercise, game: exercise.start.clone(), moves_left: exercise.goal.moves() }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Every right move; none once it is solved.
    pub fn solutions(&self) -> Vec<Move> {
        if self.moves_left == 0 {
            Vec::new()
        } else {
            self.exercise.goal.solutions(&self.game, self.moves_left)
        }
    }

    pub fn answer(&mut self, text: &str) -> Result<Answer, RulesError> {
        if !self.solutions().contains(&self.game.parse_move(text)?) {
            return Ok(Answer::Wrong);
        }
        self.game.play(text)?;
        self.moves_left -= 1;
        let goal = &self.exercise.goal;
        match (!goal.is_met(&self.game)).then(|| goal.defence(&self.game, self.moves_left)).flatten() {
            Some(reply) => self.game.make(&reply).map(|()| Answer::Right(reply)),
            None => {
                self.moves_left = 0;
                Ok(Answer::Solved)
            }
        }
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
