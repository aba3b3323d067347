//! A small integer net that corrects a game's own evaluation. It knows no game: a game numbers its
//! features, and each side sees the board from a perspective of its own.
//!
//! Each perspective sums a row of weights for each feature, updated move by move, and one for its context.
//! The two halves of that sum are clipped and multiplied together. A dense layer takes both perspectives,
//! the mover's first, and adds a row for each hint: a feature that is cheaper to find afresh than to track.
//!
//! A net may also have a policy, which rates moves. It is one more layer on the same products and hints.

mod file;
mod kernel;
mod policy;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use bytemuck::{Pod, Zeroable};

pub(crate) use file::Header;
pub use file::{Layers, Weights};
use kernel::{Kernel, Perspectives};
use policy::PolicyLayer;
pub use policy::{POLICY_OUTPUTS, Policy, policy_outputs};

use super::chances::Chances;
use crate::rules::Color;

/// A perspective is a whole number of these units wide, and no wider than `MAX_WIDTH`.
pub(crate) const WIDTH_UNIT: usize = 128;
pub const MAX_WIDTH: usize = 512;
/// The dense layer is as wide as this, or half as wide.
pub const MAX_DENSE: usize = 32;
const BLOCK: usize = 32;

/// 1.0 in a perspective.
const FEATURE_ONE: i16 = 1024;
/// 1.0 is `1 << DENSE_BITS` in the dense layer's sums, and `1 << HINT_BITS` in its hints and outputs.
const DENSE_BITS: u32 = 20;
const HINT_BITS: u32 = 10;
/// An output weight of `1 << OUTPUT_BITS` turns 1.0 into one point of score.
const OUTPUT_BITS: u32 = 3;
/// The dense layer's outputs are clipped at 8.0.
const DENSE_CEILING: i32 = 8 << HINT_BITS;

/// A cache line of weights or sums.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Block([i16; BLOCK]);

/// `WIDTH_UNIT` of a row: two blocks from its first half, then their partners from the second.
type Unit = [Block; WIDTH_UNIT / BLOCK];

/// How many features (contexts among them) and hints a game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub features: usize,
    pub hints: usize,
}

/// One position as the net sees it, for training.
pub struct Inputs {
    pub shape: Shape,
    /// The features and the context of the mover's perspective, then of the opponent's.
    pub perspectives: [Vec<usize>; 2],
    pub hints: Vec<usize>,
    /// The score to which the net's output is added.
    pub base: i32,
    /// Where a net can have a policy, the [`policy_outputs`] of each legal move. The move that was played comes
    /// first, and then the others by their promise.
    pub moves: Vec<[u8; 2]>,
}

/// The sum of the features from White's perspective, and from Black's.
#[derive(Clone)]
pub struct Accumulator([[Unit; MAX_WIDTH / WIDTH_UNIT]; 2]);

impl Default for Accumulator {
    fn default() -> Self {
        Self(Zeroable::zeroed())
    }
}

/// The sum of the hints that hold in a position.
pub(crate) struct Hints(Block);

/// A net whose weights are laid out for the kernels.
pub struct Net {
    variant: String,
    /// `None` if they have not been fitted.
    pub chances: Option<Chances>,
    /// The units in each row of `features`.
    units: usize,
    features: Vec<Unit>,
    /// For each pair of neighbouring inputs, their weights side by side for each output; then one
    /// pair more of zeros.
    dense: Vec<Block>,
    has_wide_dense: bool,
    /// These three are padded with zeros where the dense layer is narrow.
    dense_bias: Block,
    hints: Vec<Block>,
    output: Block,
    policy: Option<PolicyLayer>,
    kernel: Kernel,
}

impl Net {
    /// The name of the variant that it was trained for.
    pub fn variant(&self) -> &str {
        &self.variant
    }

    pub fn shape(&self) -> Shape {
        Shape { features: self.features.len() / self.units, hints: self.hints.len() }
    }

    /// Adds features that have no effect.
    pub(crate) fn pad_features(&mut self, count: usize) {
        self.features.resize(self.features.len() + count * self.units, Zeroable::zeroed());
    }

    #[inline(always)]
    fn row(&self, feature: usize) -> &[Unit] {
        &self.features[feature * self.units..][..self.units]
    }

    pub(crate) fn add(&self, accumulator: &mut Accumulator, perspective: Color, feature: usize) {
        kernel::combine(&mut accumulator.0[perspective.index()], self.row(feature), i16::wrapping_add);
    }

    #[inline(always)]
    pub(crate) fn remove(&self, accumulator: &mut Accumulator, perspective: Color, feature: usize) {
        kernel::combine(&mut accumulator.0[perspective.index()], self.row(feature), i16::wrapping_sub);
    }

    /// Sets `after` to `before` with one feature of each perspective, White's first, changed from `[0]` to `[1]`.
    #[inline(always)]
    pub(crate) fn shift(&self, before: &Accumulator, after: &mut Accumulator, changes: [[usize; 2]; 2]) {
        self.kernel.shift(self, before, after, changes);
    }

    #[inline(always)]
    pub(crate) fn no_hints(&self) -> Hints {
        Hints(self.dense_bias)
    }

    #[inline(always)]
    pub(crate) fn add_hint(&self, hints: &mut Hints, hint: usize) {
        // Through copies, or the compiler adds lane by lane.
        let Block(mut sums) = hints.0;
        let Block(row) = self.hints[hint];
        for lane in 0..BLOCK {
            sums[lane] = sums[lane].wrapping_add(row[lane]);
        }
        hints.0 = Block(sums);
    }

    /// The correction for `mover`. `contexts` has the mover's first.
    #[inline(always)]
    pub(crate) fn score(
        &self,
        accumulator: &Accumulator,
        mover: Color,
        contexts: [usize; 2],
        hints: &Hints,
    ) -> i32 {
        let perspectives = self.perspectives(accumulator, mover, contexts);
        self.kernel.forward(self, perspectives, &hints.0) / (1 << (HINT_BITS + OUTPUT_BITS))
    }

    #[inline(always)]
    fn perspectives<'a>(
        &'a self,
        accumulator: &'a Accumulator,
        mover: Color,
        contexts: [usize; 2],
    ) -> Perspectives<'a> {
        let ours = [&accumulator.0[mover.index()], self.row(contexts[0])];
        let theirs = [&accumulator.0[(!mover).index()], self.row(contexts[1])];
        [ours, theirs]
    }
}
