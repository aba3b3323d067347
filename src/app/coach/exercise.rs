//! The course and the puzzles, read from the tables beside this file.

use once_cell::sync::Lazy;
use ugolki_core::rules::{Game, Move, Settings};

use super::Goal;

static LESSONS: Lazy<Vec<Exercise>> = Lazy::new(|| read(Collection::Lessons, include_str!("lessons.txt")));
static PUZZLES: Lazy<Vec<Exercise>> = Lazy::new(|| {
    read(Collection::Puzzles, concat!(include_str!("puzzles.txt"), include_str!("combinations.txt")))
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collection {
    Lessons,
    Puzzles,
}

impl Collection {
    /// The exercises, in the order in which they are best taken.
    pub fn exercises(self) -> &'static [Exercise] {
        match self {
            Self::Lessons => &LESSONS,
            Self::Puzzles => &PUZZLES,
        }
    }

    /// Finds an exercise by its id or by its number.
    pub fn find(self, name: &str) -> Option<&'static Exercise> {
        self.exercises().iter().find(|exercise| exercise.id == name || name.parse() == Ok(exercise.number))
    }
}

/// A lesson or a puzzle.
pub struct Exercise {
    pub collection: Collection,
    /// Progress is stored under this, and a lesson's texts are named after it.
    pub id: &'static str,
    /// Its place in its collection, from 1.
    pub number: usize,
    /// A part of the course, or a difficulty.
    pub group: &'static str,
    pub start: Game,
    pub goal: Goal,
}

impl Exercise {
    /// Whether a try counts as solving it. A lesson always does, and a puzzle only if none of its moves was
    /// shown.
    pub fn counts(&self, was_shown: bool) -> bool {
        self.collection == Collection::Lessons || !was_shown
    }

    /// Every right first move.
    pub fn solutions(&self) -> Vec<Move> {
        self.goal.solutions(&self.start, self.goal.moves())
    }

    /// The next exercise of the collection, if it has the same variant.
    pub fn next(&self) -> Option<&'static Self> {
        self.collection
            .exercises()
            .get(self.number)
            .filter(|next| next.start.variant() == self.start.variant())
    }
}

fn read(collection: Collection, table: &'static str) -> Vec<Exercise> {
    let read_row = |row: &'static str, number| {
        let [id, group, variant, fen, goal] = row.split(';').map(str::trim).collect::<Vec<_>>()[..] else {
            return None;
        };
        let start = Game::from_fen(variant.parse().ok()?, Settings::default(), fen).ok()?;
        Some(Exercise { collection, id, number, group, goal: Goal::read(goal, &start.board())?, start })
    };
    let rows = table.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    rows.zip(1..).map(|(row, number)| read_row(row, number).expect("the tests read every row")).collect()
}
