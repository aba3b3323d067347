//! A small integer net that corrects a game's own evaluation. It knows no game: a game numbers its
//! features, and each side sees the board in a view of its own.
//!
//! Each view sums a row of weights for each feature, updated move by move, and one for its context.
//! The two halves of that sum are clipped and multiplied together. A dense layer takes both views, the
//! mover's first, and adds a row for each hint: a feature that is cheaper to find afresh than to track.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod file;
mod kernel;

use bytemuck::{Pod, Zeroable};

use kernel::Kernel;

use crate::rules::Color;

/// The width of a view.
const WIDTH: usize = 256;
/// The width of the dense layer.
const DENSE: usize = 16;
/// 1.0 in a view.
const VIEW_ONE: i16 = 1024;
/// 1.0 is `1 << DENSE_BITS` in the dense layer's sums, and `1 << HINT_BITS` in its hints and outputs.
const DENSE_BITS: u32 = 20;
const HINT_BITS: u32 = 10;
/// An output weight of `1 << OUTPUT_BITS` turns 1.0 into one point of score.
const OUTPUT_BITS: u32 = 3;
/// The dense layer's outputs are clipped at 8.0.
const DENSE_CEILING: i32 = 8 << HINT_BITS;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Row([i16; WIDTH]);

/// The dense weights of two neighbouring inputs, side by side for each output.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct PairWeights([[i16; 2]; DENSE]);

/// How many features (contexts among them) and hints a game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub features: usize,
    pub hints: usize,
}

/// One position as the net sees it, for training.
pub(crate) struct Inputs {
    pub shape: Shape,
    /// The features and the context of the mover's view, then of the opponent's.
    pub views: [Vec<usize>; 2],
    pub hints: Vec<usize>,
    /// The score to which the net's output is added.
    pub base: i32,
}

/// The sum of the features in White's view, and in Black's.
#[derive(Clone)]
pub(crate) struct Accumulator([Row; 2]);

impl Default for Accumulator {
    fn default() -> Self {
        Self(Zeroable::zeroed())
    }
}

/// The sum of the hints that hold in a position.
pub(crate) struct Hints([i16; DENSE]);

pub(crate) struct Net {
    variant: String,
    features: Vec<Row>,
    dense: Box<[PairWeights; WIDTH / 2]>,
    dense_bias: [i16; DENSE],
    hints: Vec<[i16; DENSE]>,
    output: [i16; DENSE],
    kernel: Kernel,
}

impl Net {
    /// The name of the variant that it was trained for.
    pub fn variant(&self) -> &str {
        &self.variant
    }

    pub fn shape(&self) -> Shape {
        Shape { features: self.features.len(), hints: self.hints.len() }
    }

    #[inline(always)]
    pub fn add(&self, accumulator: &mut Accumulator, view: Color, feature: usize) {
        for (sum, weight) in accumulator.0[view.index()].0.iter_mut().zip(&self.features[feature].0) {
            *sum = sum.wrapping_add(*weight);
        }
    }

    #[inline(always)]
    pub fn remove(&self, accumulator: &mut Accumulator, view: Color, feature: usize) {
        for (sum, weight) in accumulator.0[view.index()].0.iter_mut().zip(&self.features[feature].0) {
            *sum = sum.wrapping_sub(*weight);
        }
    }

    /// Sets `after` to `before` with one feature of each view, White's first, changed from `[0]` to `[1]`.
    #[inline(always)]
    pub fn shift(&self, before: &Accumulator, after: &mut Accumulator, changes: [[usize; 2]; 2]) {
        let [[white_out, white_in], [black_out, black_in]] = changes;
        let rows = &self.features;
        self.kernel.shift(
            before,
            after,
            [[&rows[white_out], &rows[white_in]], [&rows[black_out], &rows[black_in]]],
        );
    }

    #[inline(always)]
    pub fn no_hints(&self) -> Hints {
        Hints(self.dense_bias)
    }

    #[inline(always)]
    pub fn add_hint(&self, hints: &mut Hints, hint: usize) {
        for (sum, weight) in hints.0.iter_mut().zip(&self.hints[hint]) {
            *sum = sum.wrapping_add(*weight);
        }
    }

    /// The correction for `mover`. `contexts` has the mover's first.
    #[inline(always)]
    pub fn score(&self, accumulator: &Accumulator, mover: Color, contexts: [usize; 2], hints: &Hints) -> i32 {
        let ours = [&accumulator.0[mover.index()], &self.features[contexts[0]]];
        let theirs = [&accumulator.0[(!mover).index()], &self.features[contexts[1]]];
        let sums = self.kernel.dense([ours, theirs], &self.dense);
        let mut score = 0i32;
        for ((sum, hint), weight) in sums.iter().zip(&hints.0).zip(&self.output) {
            let active = ((sum >> (DENSE_BITS - HINT_BITS)) + i32::from(*hint)).clamp(0, DENSE_CEILING);
            score = score.wrapping_add(active * i32::from(*weight));
        }
        score / (1 << (HINT_BITS + OUTPUT_BITS))
    }
}
