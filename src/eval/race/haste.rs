//! Haste: one side would rather race than block, and so counts the progress of both sides as a gain.

use crate::rules::{Color, Position};

/// The travel that a move usually gains. Only progress beyond it counts, so that lines of different lengths compare.
const USUAL_GAIN: i32 = 75;

/// The leaning of one search. The default is none.
#[derive(Clone, Copy, Default)]
pub(crate) struct Haste {
    /// The worth of progress to White, and to Black, in percent.
    worth: [i32; 2],
    /// Tells the search's scores from those of others, which have another root or worth. 0 is no haste.
    pub(super) stamp: u16,
}

impl Haste {
    /// For the side to move at the root, which gives `percent` points of lead for 100 of progress.
    pub fn new<P: Position>(root: &P, rules: &P::Rules, percent: i32) -> Self {
        let worth = Color::BOTH.map(|color| if color == root.turn() { percent } else { -percent });
        let mixed = root.key(rules) as u16 ^ root.clock().reverse_bits() ^ percent as u16;
        Self { worth, stamp: if percent == 0 { 0 } else { mixed.max(1) } }
    }

    /// The progress since the root, after one more move that gains `gain`.
    #[inline(always)]
    pub(super) fn progress_after(progress: i32, gain: i32) -> i32 {
        progress + gain - USUAL_GAIN
    }

    #[inline(always)]
    pub(super) fn score(&self, mover: Color, progress: i32) -> i32 {
        self.worth[mover.index()] * progress / 100
    }
}
