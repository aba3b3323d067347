//! Contempt: one side would rather race than block, and so counts the progress of both sides as a gain.

use crate::rules::Color;

/// The travel that a move usually gains. Only progress beyond it counts, so that lines of different lengths compare.
const USUAL_GAIN: i32 = 75;

/// The worth of progress to White, and to Black, in percent. The default is none.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Contempt([i32; 2]);

impl Contempt {
    /// `side` gives `percent` points of lead for 100 of progress.
    pub fn new(side: Color, percent: i32) -> Self {
        Self(Color::BOTH.map(|color| if color == side { percent } else { -percent }))
    }

    /// The progress since the root, after one more move that gains `gain`.
    #[inline(always)]
    pub(super) fn progress_after(progress: i32, gain: i32) -> i32 {
        progress + gain - USUAL_GAIN
    }

    #[inline(always)]
    pub(super) fn score(self, mover: Color, progress: i32) -> i32 {
        self.0[mover.index()] * progress / 100
    }
}
