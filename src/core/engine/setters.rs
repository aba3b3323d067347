//! The engine's options as typed methods. The table in `options` still checks each value.

use std::{path::Path, time::Duration};

use super::{Engine, OptionError};
use crate::eval::Knowledge;

/// Each of these sets an option of the protocol, for the searches that follow. A refused value changes nothing.
///
/// ```
/// let mut engine = ugolki_core::Engine::new();
/// engine.set_threads(2)?;
/// engine.set_multi_pv(3)?;
/// assert!(engine.set_skill(21).is_err());
/// # Ok::<(), ugolki_core::OptionError>(())
/// ```
impl Engine {
    /// Sets how many threads search, from 1. No more are started than the machine has cores.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), OptionError> {
        self.set_option("Threads", &threads.to_string())
    }

    /// Sets the size of the transposition table. A size above the free memory is refused.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), OptionError> {
        self.set_option("Hash", &megabytes.to_string())
    }

    /// Sets how many best lines a search gives, from 1 to 256.
    pub fn set_multi_pv(&mut self, lines: usize) -> Result<(), OptionError> {
        self.set_option("MultiPV", &lines.to_string())
    }

    /// Sets how well the engine plays, from 0 to 20, which is full strength.
    pub fn set_skill(&mut self, skill: u32) -> Result<(), OptionError> {
        self.set_option("Skill Level", &skill.to_string())
    }

    /// Makes the engine play at a rating, which is measured against other engines in `corners`, or with `None` lifts
    /// that limit. Of the rating and the skill, the weaker holds.
    pub fn set_elo(&mut self, elo: Option<u32>) -> Result<(), OptionError> {
        if let Some(elo) = elo {
            self.set_option("UCI_Elo", &elo.to_string())?;
        }
        self.options.limits_strength = elo.is_some();
        Ok(())
    }

    /// Fixes the choices of the weaker skills and of variety; 0 leaves them to chance.
    pub fn set_seed(&mut self, seed: u32) -> Result<(), OptionError> {
        self.set_option("Seed", &seed.to_string())
    }

    /// Sets the time that each move leaves on the clock for delays outside the search, up to five seconds.
    pub fn set_move_overhead(&mut self, overhead: Duration) -> Result<(), OptionError> {
        self.set_option("Move Overhead", &overhead.as_millis().to_string())
    }

    /// Loads a net, which is used in the variant that it was trained for. `None` brings the built-in one
    /// back.
    pub fn set_eval_file(&mut self, path: Option<&Path>) -> Result<(), OptionError> {
        self.set_file("EvalFile", path)
    }

    /// Loads a file from `ugolki analyse`, whose moves are then played without a search. `None` turns the
    /// book off.
    pub fn set_book_file(&mut self, path: Option<&Path>) -> Result<(), OptionError> {
        self.set_file("BookFile", path)
    }

    /// Chooses how the engine evaluates a position.
    pub fn set_evaluation(&mut self, knowledge: Knowledge) {
        self.options.evaluation.knowledge = knowledge;
    }

    /// Sets whether to pick among nearly equal moves, in the opening and in the book.
    pub fn set_variety(&mut self, on: bool) {
        self.options.variety = on;
    }

    /// Sets whether to prefer racing to blocking in Chinese checkers, for shorter games.
    pub fn set_haste(&mut self, on: bool) {
        self.options.haste = on;
    }

    /// Sets whether to use the endgame tables of draughts, where they have been built.
    pub fn set_endgame_tables(&mut self, on: bool) {
        self.options.evaluation.tables = on;
    }

    /// Sets whether to spend nodes on proving a draw, so that [`BestLine::wdl`](super::BestLine::wdl) can be certain of it.
    pub fn set_show_wdl(&mut self, on: bool) {
        self.options.show_chances = on;
    }

    /// Sets whether every search is analysis at full strength, which ignores the skill, the book, variety and
    /// haste.
    pub fn set_analyse_mode(&mut self, on: bool) {
        self.options.analyse_mode = on;
    }

    fn set_file(&mut self, option: &str, path: Option<&Path>) -> Result<(), OptionError> {
        self.set_option(option, &path.map(Path::to_string_lossy).unwrap_or_default())
    }
}
