//! What tells one combination from the others.

use once_cell::sync::Lazy;
use ugolki_core::rules::Color;

use super::{Attempt, Collection, Exercise, Goal, attempt::Trade};

/// The motif of each puzzle. Solving them all takes a moment, so that waits until one is asked for.
static MOTIFS: Lazy<Vec<Option<Motif>>> = Lazy::new(|| {
    let of = |puzzle: &Exercise| {
        let Goal::Combination { moves } = puzzle.goal else { return None };
        Some(Motif { side: puzzle.start.turn(), moves, trade: Attempt::solved(puzzle).trade()? })
    };
    Collection::Puzzles.exercises().iter().map(of).collect()
});

/// Who plays a combination, how long it is and what it wins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Motif {
    pub side: Color,
    pub moves: u32,
    pub trade: Trade,
}

impl Motif {
    /// The motif of a puzzle that is a combination, and how many earlier puzzles have the same.
    pub fn of(exercise: &Exercise) -> Option<(Self, usize)> {
        if exercise.collection != Collection::Puzzles || !matches!(exercise.goal, Goal::Combination { .. }) {
            return None;
        }
        let (&motif, earlier) = MOTIFS.get(..exercise.number)?.split_last()?;
        let repeats = earlier.iter().filter(|&&other| other == motif).count();
        Some((motif?, repeats))
    }
}
