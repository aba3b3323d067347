//! One lesson or puzzle in the terminal.

use std::ops::ControlFlow;

use anyhow::Result;
use ugolki_app::{
    requests::exercises::{ExerciseState, Outcome, Standing, TryExercise},
    text::say,
};

use super::{
    board,
    client::{Client, list},
    console::{Console, style, tell},
};

/// Shows an exercise, and turns what is typed into requests.
pub(super) struct ExerciseLoop<'a, 'b> {
    client: &'a mut Client<'b>,
    /// The try so far, without its wrong moves.
    tried: TryExercise,
    state: ExerciseState,
    /// Whether the first hint has been given in this position.
    has_hinted: bool,
}

impl<'a, 'b> ExerciseLoop<'a, 'b> {
    pub fn new(client: &'a mut Client<'b>, lessons: bool, name: String) -> Result<Self> {
        let tried = TryExercise { lessons, name, ..TryExercise::default() };
        let state = client.call(tried.clone())?;
        Ok(Self { client, tried, state, has_hinted: false })
    }

    /// Goes on until the exercise is solved or skipped. It breaks if the user leaves.
    pub fn run(mut self, console: &mut Console) -> Result<ControlFlow<()>> {
        let task = &self.state.task;
        tell(style::STRONG, &format!("\n{}. {}", task.number, task.title))?;
        if let Some(introduction) = &task.introduction {
            tell(style::PLAIN, introduction)?;
        }
        self.show()?;
        while self.state.standing.state != Outcome::Solved {
            let Some(line) = console.ask("> ")? else { return Ok(ControlFlow::Break(())) };
            match line.to_lowercase().as_str() {
                "" | "board" => self.show()?,
                "help" | "?" => tell(style::PLAIN, &say!(self.client.language(), "exercise-welcome"))?,
                "moves" => tell(style::PLAIN, &list(&self.state.standing.position.legal))?,
                "hint" => self.hint()?,
                "solution" => {
                    tell(style::GOOD, &list(&self.state.standing.solutions))?;
                    self.note_that_a_move_was_shown()?;
                }
                "undo" | "restart" => {
                    self = Self::new(self.client, self.tried.lessons, self.tried.name)?;
                    self.show()?;
                }
                "skip" | "next" => break,
                "quit" | "exit" => return Ok(ControlFlow::Break(())),
                _ => self.play(line)?,
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn show(&self) -> Result<()> {
        self.show_board()?;
        Ok(tell(style::STRONG, &self.state.task.text)?)
    }

    fn show_board(&self) -> Result<()> {
        let ExerciseState { task, standing } = &self.state;
        Ok(board::show(&standing.position, task.side, &task.squares)?)
    }

    /// First the man to move, and then the move.
    fn hint(&mut self) -> Result<()> {
        let Some([man, mv]) = &self.state.standing.hints else { return Ok(()) };
        if self.has_hinted {
            tell(style::GOOD, mv)?;
            return self.note_that_a_move_was_shown();
        }
        self.has_hinted = true;
        Ok(tell(style::GOOD, man)?)
    }

    /// It is sent at once, so that the puzzle is listed to be tried again even if it is left now.
    fn note_that_a_move_was_shown(&mut self) -> Result<()> {
        self.tried.shown = true;
        self.client.call(self.tried.clone())?;
        Ok(())
    }

    fn play(&mut self, text: String) -> Result<()> {
        let mut with_move = self.tried.clone();
        with_move.moves.push(text);
        self.state = match self.client.call(with_move.clone()) {
            Err(refused) if refused.is_for_a_move => return Ok(tell(style::BAD, &refused.to_string())?),
            answer => answer?,
        };
        let Standing { state, message, aftermath, count, .. } = &self.state.standing;
        let message = message.as_deref().unwrap_or_default();
        if *state == Outcome::Wrong {
            self.tried.slipped = true;
            return Ok(tell(style::WARNING, message)?);
        }
        self.tried = with_move;
        self.has_hinted = false;
        if *state == Outcome::Right {
            self.show_board()?;
        }
        if !aftermath.is_empty() {
            tell(style::PLAIN, &say!(self.client.language(), "aftermath", moves = aftermath.join(" ")))?;
        }
        if let Some(count) = count {
            tell(style::PLAIN, count)?;
        }
        Ok(tell(style::GOOD, message)?)
    }
}
