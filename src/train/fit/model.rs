//! A net in floating point; `eval::net` describes it.

use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use ugolki_core::eval::net::{Layers, Shape, Weights};

/// The lanes of each half of a perspective that are worked on together, so that their weights stay in the cache.
pub(super) const TILE: usize = 16;
/// Points of score, for 1.0 of output.
pub(super) const POINTS: f32 = 100.0;
const PARTS: usize = 8;
/// For each of [`Model::parts_mut`], the integer that stands for 1.0 in a file.
const ONES: [f32; PARTS] = [1024.0, 2048.0, 1024.0, 1024.0, 8.0 * POINTS, 512.0, 256.0, 256.0];
/// For each of them, the factor on the learning rate. The policy's weights have further to go.
pub(super) const RATES: [f32; PARTS] = [1.0, 1.0, 1.0, 1.0, 1.0, 8.0, 4.0, 2.0];
/// For each of them, the greatest weight, which keeps the score's 16-bit sums from overflowing. The
/// policy's sums stay far below their limit in practice, and one that wrapped would only misjudge a move.
pub(super) const LIMITS: [f32; PARTS] = [1.5, 8.0, 8.0, 2.0, 16.0, 32.0, 16.0, 8.0];

/// Floats that begin at a cache line, since a vector that straddles two is slow.
pub(super) struct Floats(Vec<CacheLine>);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([f32; TILE]);

impl Floats {
    /// `length` is a whole number of tiles.
    pub fn zeroed(length: usize) -> Self {
        Self(vec![CacheLine::zeroed(); length / TILE])
    }
}

impl Deref for Floats {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        bytemuck::must_cast_slice(&self.0)
    }
}

impl DerefMut for Floats {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        bytemuck::must_cast_slice_mut(&mut self.0)
    }
}

pub struct Model {
    pub(super) shape: Shape,
    pub(super) layers: Layers,
    /// By tile, then by feature: `TILE` lanes of the first half, and their partners.
    pub(super) features: Floats,
    /// By input, then by output.
    pub(super) dense: Floats,
    pub(super) dense_bias: Floats,
    pub(super) hints: Floats,
    pub(super) output: Floats,
    /// These three are by input, then by output, and empty without a policy.
    pub(super) policy: Floats,
    pub(super) policy_bias: Floats,
    pub(super) policy_hints: Floats,
}

impl Model {
    fn of_size(shape: Shape, layers: Layers) -> Self {
        let Layers { width, dense, .. } = layers;
        let outputs = layers.policy_outputs();
        Self {
            shape,
            layers,
            features: Floats::zeroed(shape.features * width),
            dense: Floats::zeroed(width * dense),
            dense_bias: Floats::zeroed(dense),
            hints: Floats::zeroed(shape.hints * dense),
            output: Floats::zeroed(dense),
            policy: Floats::zeroed(width * outputs),
            policy_bias: Floats::zeroed(outputs),
            policy_hints: Floats::zeroed(shape.hints * outputs),
        }
    }

    /// Random weights, or those of `start`. Whatever `start` lacks begins with no effect on the output.
    pub fn new(shape: Shape, layers: Layers, start: Option<&Weights>, seed: u64) -> Result<Self, String> {
        let mut model = Self::of_size(shape, layers);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        model.features.fill_with(|| 0.01 + rng.random_range(-0.07..0.07));
        model.dense.fill_with(|| rng.random_range(-0.17..0.17));
        model.dense_bias.fill(0.5);
        let Some(start) = start else {
            model.output.copy_from_slice(&[0.4, -0.4].repeat(layers.dense / 2));
            return Ok(model);
        };
        if start.shape.hints != shape.hints || start.shape.features > shape.features {
            return Err("the starting net is for another kind of board".into());
        } else if start.layers.width > layers.width || start.layers.dense > layers.dense {
            return Err(format!(
                "the starting net, of {} and {}, is wider than the new one",
                start.layers.width, start.layers.dense
            ));
        }
        for feature in start.shape.features..shape.features {
            for lane in 0..layers.width {
                let index =
                    model.feature_index(feature, lane / (layers.width / 2), lane % (layers.width / 2));
                model.features[index] = 0.0;
            }
        }
        for outputs in model.dense.chunks_mut(layers.dense) {
            outputs[..start.layers.dense].fill(0.0);
        }
        let sources = [
            &start.features,
            &start.dense,
            &start.dense_bias,
            &start.hints,
            &start.output,
            &start.policy,
            &start.policy_bias,
            &start.policy_hints,
        ];
        let places = model.places(start.shape, start.layers);
        for (((part, places), source), one) in
            model.parts_mut().into_iter().zip(places).zip(sources).zip(ONES)
        {
            for (place, &weight) in places.into_iter().zip(source) {
                part[place] = f32::from(weight) / one;
            }
        }
        Ok(model)
    }

    pub fn into_weights(mut self, variant: &str) -> Weights {
        let mut weights = Weights::zeroed(variant, self.shape, self.layers);
        let places = self.places(self.shape, self.layers);
        for (((layer, places), part), one) in
            weights.layers_mut().into_iter().zip(places).zip(self.parts_mut()).zip(ONES)
        {
            *layer = places.into_iter().map(|place| (part[place] * one).round() as i16).collect();
        }
        weights
    }

    /// For each layer of a file of this size or less, where each of its weights lies in the model.
    fn places(&self, shape: Shape, layers: Layers) -> [Vec<usize>; PARTS] {
        let Layers { width, dense, .. } = layers;
        let half = width / 2;
        let own = self.layers;
        let outputs = layers.policy_outputs().min(own.policy_outputs());
        let product = |input: usize| input / half * (own.width / 2) + input % half;
        let feature = |index: usize| self.feature_index(index / width, index % width / half, index % half);
        let paired = |index: usize| {
            let input = index / (2 * dense) * 2 + index % 2;
            let output = index / 2 % dense;
            product(input) * own.dense + output
        };
        [
            (0..shape.features * width).map(feature).collect(),
            (0..width * dense).map(paired).collect(),
            (0..dense).collect(),
            (0..shape.hints * dense).map(|index| index / dense * own.dense + index % dense).collect(),
            (0..dense).collect(),
            (0..width * outputs).map(|index| product(index / outputs) * outputs + index % outputs).collect(),
            (0..outputs).collect(),
            (0..shape.hints * outputs).collect(),
        ]
    }

    fn feature_index(&self, feature: usize, half: usize, lane: usize) -> usize {
        ((lane / TILE * self.shape.features + feature) * 2 + half) * TILE + lane % TILE
    }

    pub(super) fn zeroed(&self) -> Self {
        Self::of_size(self.shape, self.layers)
    }

    pub(super) fn parts_mut(&mut self) -> [&mut [f32]; PARTS] {
        [
            &mut self.features,
            &mut self.dense,
            &mut self.dense_bias,
            &mut self.hints,
            &mut self.output,
            &mut self.policy,
            &mut self.policy_bias,
            &mut self.policy_hints,
        ]
    }

    /// Moves each weight by `share` of the way to that of `other`.
    pub(super) fn blend(&mut self, other: &mut Self, share: f32) {
        for (ours, theirs) in self.parts_mut().into_iter().zip(other.parts_mut()) {
            for (our, their) in ours.iter_mut().zip(theirs) {
                *our += share * (*their - *our);
            }
        }
    }

    /// Adds `other`, and clears it.
    pub(super) fn absorb(&mut self, other: &mut Self) {
        for (sums, terms) in self.parts_mut().into_iter().zip(other.parts_mut()) {
            for (sum, term) in sums.iter_mut().zip(terms) {
                *sum += std::mem::take(term);
            }
        }
    }
}
