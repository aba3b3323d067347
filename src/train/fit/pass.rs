//! The forward and the backward pass over a group of samples.

use ugolki_core::{
    cpu,
    eval::net::{Layers, MAX_DENSE, MAX_WIDTH},
};

use super::{
    dataset::field_sizes,
    model::{Floats, Model, POINTS, TILE},
    policy::{self, PolicyPass},
};

/// The samples whose activations are held together.
const GROUP: usize = 64;
/// Chances alone would say nothing about how large a decided lead is.
const MARGIN_WEIGHT: f32 = 0.002;
const DENSE_CEILING: f32 = 8.0;

/// `TILE` lanes of a perspective's first half, and their partners.
const LANES: usize = 2 * TILE;

#[derive(Default)]
struct Sample {
    /// The features of each perspective, and the hints.
    inputs: [Vec<u16>; 3],
    base: f32,
    target: f32,
    /// The policy's two outputs for each move, the best first. There are none if the best is not known.
    moves: Vec<[u8; 2]>,
}

/// One thread's buffers, and the gradient and the loss that it has added up.
pub(super) struct Pass {
    pub gradient: Model,
    sparsity: f32,
    policy: PolicyPass,
    group: Vec<Sample>,
    /// By sample, perspective and tile: first the sums, and on the way back their slopes.
    sums: Floats,
    /// The dense weights by output, then by input.
    transposed: Floats,
    pub samples: u64,
    pub loss: f64,
    pub nonzero_pairs: u64,
    pub policy_samples: u64,
    pub policy_loss: f64,
}

impl Pass {
    pub fn new(model: &Model, sparsity: f32, policy_weight: f32) -> Self {
        let group = std::iter::repeat_with(Sample::default).take(GROUP).collect();
        let sums = Floats::zeroed(2 * GROUP * model.layers.width);
        let transposed = Floats::zeroed(model.dense.len());
        Self {
            gradient: model.zeroed(),
            sparsity,
            policy: PolicyPass::new(policy_weight),
            group,
            sums,
            transposed,
            samples: 0,
            loss: 0.0,
            nonzero_pairs: 0,
            policy_samples: 0,
            policy_loss: 0.0,
        }
    }

    /// Adds the samples to the loss, and if it `learns`, to the gradient.
    pub fn run(&mut self, model: &Model, samples: &[&[u8]], learns: bool) {
        let Layers { width, dense, .. } = model.layers;
        for (index, &weight) in model.dense.iter().enumerate() {
            self.transposed[index % dense * width + index / dense] = weight;
        }
        for (index, group) in samples.chunks(GROUP).enumerate() {
            let next = samples.iter().skip((index + 1) * GROUP).take(GROUP);
            for bytes in next {
                for line in bytes.chunks(64) {
                    cpu::prefetch(&line[0]);
                }
            }
            self.run_group(model, group, learns);
        }
    }

    fn run_group(&mut self, model: &Model, group: &[&[u8]], learns: bool) {
        cpu::with_widest_vectors(
            #[inline(always)]
            move || {
                for (sample, bytes) in self.group.iter_mut().zip(group) {
                    sample.read(bytes, model);
                }
                self.accumulate(model, group.len());
                for index in 0..group.len() {
                    if model.layers.dense == MAX_DENSE {
                        self.through_dense::<MAX_DENSE>(model, index, learns);
                    } else {
                        self.through_dense::<{ MAX_DENSE / 2 }>(model, index, learns);
                    }
                }
                if learns {
                    self.spread(model, group.len());
                }
            },
        );
    }

    /// Adds up the weights of the active features, for each perspective of the first `count` samples.
    #[inline(always)]
    fn accumulate(&mut self, model: &Model, count: usize) {
        let tiles = model.layers.width / LANES;
        for (tile, rows) in model.features.as_chunks::<LANES>().0.chunks(model.shape.features).enumerate() {
            for perspective in 0..2 * count {
                let mut sum = [0.0; LANES];
                for &feature in &self.group[perspective / 2].inputs[perspective % 2] {
                    sum = plus(sum, rows[usize::from(feature)], 1.0);
                }
                self.sums.as_chunks_mut().0[perspective * tiles + tile] = sum;
            }
        }
    }

    /// Adds the slopes of the sums to those of the features.
    #[inline(always)]
    fn spread(&mut self, model: &Model, count: usize) {
        let tiles = model.layers.width / LANES;
        for (tile, rows) in
            self.gradient.features.as_chunks_mut::<LANES>().0.chunks_mut(model.shape.features).enumerate()
        {
            for perspective in 0..2 * count {
                let slope = self.sums.as_chunks().0[perspective * tiles + tile];
                for &feature in &self.group[perspective / 2].inputs[perspective % 2] {
                    let row = &mut rows[usize::from(feature)];
                    *row = plus(*row, slope, 1.0);
                }
            }
        }
    }

    /// From one sample's sums to its loss, and back to their slopes.
    #[inline(always)]
    fn through_dense<const DENSE: usize>(&mut self, model: &Model, index: usize, learns: bool) {
        let sample = &self.group[index];
        let width = model.layers.width;
        let sums = &mut self.sums.as_chunks_mut::<LANES>().0[index * width / TILE..][..width / TILE];
        let mut products = [0.0; MAX_WIDTH];
        for (products, sum) in products.as_chunks_mut::<TILE>().0.iter_mut().zip(&*sums) {
            for lane in 0..TILE {
                products[lane] = sum[lane].clamp(0.0, 1.0) * sum[TILE + lane].clamp(0.0, 1.0);
            }
        }
        let mut nonzero = [0u16; MAX_WIDTH];
        let mut count = 0;
        for (input, &product) in products[..width].iter().enumerate() {
            nonzero[count % MAX_WIDTH] = input as u16;
            count += usize::from(product > 0.0);
        }
        let dense = model.dense.as_chunks::<DENSE>().0;
        let hints = model.hints.as_chunks::<DENSE>().0;
        let mut hidden = model.dense_bias.as_chunks::<DENSE>().0[0];
        let output = model.output.as_chunks::<DENSE>().0[0];
        for &hint in &sample.inputs[2] {
            hidden = plus(hidden, hints[usize::from(hint)], 1.0);
        }
        for &input in &nonzero[..count] {
            hidden = plus(hidden, dense[usize::from(input)], products[usize::from(input)]);
        }
        let mut active = hidden;
        for unit in &mut active {
            *unit = unit.clamp(0.0, DENSE_CEILING);
        }
        let (loss, slope) = loss_and_slope(
            sample.base + active.iter().zip(output).map(|(unit, weight)| unit * weight).sum::<f32>(),
            sample.target,
        );
        self.samples += 1;
        self.loss += f64::from(loss);
        let inputs =
            policy::Inputs { products: &products, nonzero: &nonzero[..count], hints: &sample.inputs[2] };
        let rates_moves = model.layers.has_policy && !sample.moves.is_empty();
        if rates_moves {
            self.policy_samples += 1;
            self.policy_loss += f64::from(self.policy.forward(model, &inputs, &sample.moves));
        }
        if !learns {
            self.nonzero_pairs +=
                products[..width].chunks(2).filter(|pair| pair[0].max(pair[1]) >= 1.0 / 1024.0).count()
                    as u64;
            return;
        }

        let mut slopes = [0.0; DENSE];
        for unit in 0..DENSE {
            slopes[unit] = if active[unit] == hidden[unit] { slope * output[unit] } else { 0.0 };
        }
        let gradient = &mut self.gradient;
        add_to_row(&mut gradient.output, 0, active, slope);
        add_to_row(&mut gradient.dense_bias, 0, slopes, 1.0);
        for &hint in &sample.inputs[2] {
            add_to_row(&mut gradient.hints, hint, slopes, 1.0);
        }
        for &input in &nonzero[..count] {
            add_to_row(&mut gradient.dense, input, slopes, products[usize::from(input)]);
        }
        let mut live = [0; MAX_DENSE];
        let mut live_count = 0;
        for (unit, &slope) in slopes.iter().enumerate() {
            live[live_count % MAX_DENSE] = unit;
            live_count += usize::from(slope != 0.0);
        }
        let mut input_slopes = [0.0; MAX_WIDTH];
        for (part, input_slopes) in input_slopes[..width].as_chunks_mut::<64>().0.iter_mut().enumerate() {
            let mut sum = [self.sparsity; 64];
            for &unit in &live[..live_count] {
                sum = plus(sum, self.transposed.as_chunks().0[unit * width / 64 + part], slopes[unit]);
            }
            *input_slopes = sum;
        }
        if rates_moves {
            self.policy.backward(model, &inputs, gradient, &mut input_slopes);
        }
        for (slopes, sum) in input_slopes.as_chunks::<TILE>().0.iter().zip(sums) {
            let old = *sum;
            for lane in 0..TILE {
                let first = old[lane];
                let second = old[TILE + lane];
                let slope = if (first > 0.0) & (second > 0.0) { slopes[lane] } else { 0.0 };
                sum[lane] = if first < 1.0 { slope * second.clamp(0.0, 1.0) } else { 0.0 };
                sum[TILE + lane] = if second < 1.0 { slope * first.clamp(0.0, 1.0) } else { 0.0 };
            }
        }
    }
}

impl Sample {
    #[inline(always)]
    fn read(&mut self, mut bytes: &[u8], model: &Model) {
        let [features, hints] = field_sizes(model.shape);
        let shape = model.shape;
        let fields = [(features, shape.features), (features, shape.features), (hints, shape.hints)];
        for (inputs, (size, count)) in self.inputs.iter_mut().zip(fields) {
            inputs.clear();
            for (index, chunk) in bytes[..size].chunks(8).enumerate() {
                let mut word = [0; 8];
                word[..chunk.len()].copy_from_slice(chunk);
                // Bits past the last input are padding.
                let mut bits =
                    u64::from_le_bytes(word) & u64::MAX >> (64 * (index + 1)).saturating_sub(count);
                while bits != 0 {
                    inputs.push((64 * index) as u16 + bits.trailing_zeros() as u16);
                    bits &= bits - 1;
                }
            }
            bytes = &bytes[size..];
        }
        let score = |at: usize| f32::from(i16::from_le_bytes([bytes[at], bytes[at + 1]])) / POINTS;
        self.base = score(0);
        self.target = score(2);
        self.moves.clear();
        if let Some((&count, moves)) = bytes[4..].split_first() {
            self.moves.extend(moves.as_chunks().0.iter().take(count.into()));
        }
    }
}

/// The squared error in the chances, plus a small Huber loss in the score itself.
#[inline(always)]
fn loss_and_slope(score: f32, target: f32) -> (f32, f32) {
    let chance = |score: f32| 1.0 / (1.0 + (-score.clamp(-20.0, 20.0)).exp());
    let ours = chance(score);
    let error = score - target;
    let miss = ours - chance(target);
    let bounded = error.clamp(-1.0, 1.0);
    (
        miss * miss + MARGIN_WEIGHT * bounded * (error - bounded / 2.0),
        2.0 * miss * ours * (1.0 - ours) + MARGIN_WEIGHT * bounded,
    )
}

#[inline(always)]
pub(super) fn plus<const N: usize>(mut sum: [f32; N], row: [f32; N], factor: f32) -> [f32; N] {
    for lane in 0..N {
        sum[lane] += factor * row[lane];
    }
    sum
}

#[inline(always)]
fn add_to_row<const N: usize>(rows: &mut [f32], index: u16, row: [f32; N], factor: f32) {
    let sum = &mut rows.as_chunks_mut::<N>().0[usize::from(index)];
    *sum = plus(*sum, row, factor);
}
