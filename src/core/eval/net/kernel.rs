//! The net's hot loops, written once over the few operations that differ between instruction sets.
#![allow(unsafe_code)]

use bytemuck::{Zeroable, cast_ref, must_cast_ref};

#[cfg(target_arch = "x86_64")]
use super::x86;
use super::{
    Accumulator, BLOCK, Block, DENSE_BITS, DENSE_CEILING, HINT_BITS, MAX_WIDTH, Net, PolicyLayer, Unit,
    WIDTH_UNIT, portable,
};
use crate::cpu::Vectors;

/// The first factor of a product is shifted this far, so that a rounding multiply-high gives 1.0 = 512.
pub(super) const PRODUCT_SHIFT: i32 = 4;
/// A product is shifted this far for the policy, so that a rounding multiply-high by 1.0 halves a weight.
const POLICY_SHIFT: i32 = 5;
/// The pairs of products that two units give, one for each bit of a word.
const PAIRS: usize = 64;
/// The sums of the dense layer that a block holds.
const SUMS: usize = BLOCK / 2;

/// For each perspective, its sum and its context.
pub(super) type Perspectives<'a> = [[&'a [Unit]; 2]; 2];

/// Instructions that this processor is known to have.
#[derive(Clone, Copy)]
pub(super) struct Kernel(Vectors);

impl Kernel {
    pub fn chosen() -> Self {
        Self(Vectors::chosen())
    }

    #[inline(always)]
    pub fn shift(self, net: &Net, before: &Accumulator, after: &mut Accumulator, changes: [[usize; 2]; 2]) {
        match self.0 {
            // SAFETY: a `Kernel` holds no more than `Vectors::chosen` has detected.
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx512 => unsafe { x86::shift_avx512(net, before, after, changes) },
            #[cfg(target_arch = "x86_64")]
            _ => shift(net, before, after, changes),
            #[cfg(not(target_arch = "x86_64"))]
            _ => portable::shift(net, before, after, changes),
        }
    }

    /// All the layers after the accumulator.
    #[inline(always)]
    pub fn forward(self, net: &Net, perspectives: Perspectives, hints: &Block) -> i32 {
        match self.0 {
            // SAFETY: a `Kernel` holds no more than `Vectors::chosen` has detected.
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx512 => unsafe { x86::forward_avx512(net, perspectives, hints) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2 => unsafe { x86::forward_avx2(net, perspectives, hints) },
            _ => portable::forward(net, perspectives, hints),
        }
    }

    /// Sets `outputs` to those of the policy.
    #[inline(always)]
    pub fn policy(self, layer: &PolicyLayer, perspectives: Perspectives, hints: &[u16], outputs: &mut Unit) {
        match self.0 {
            // SAFETY: a `Kernel` holds no more than `Vectors::chosen` has detected.
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx512 => unsafe { x86::policy_avx512(layer, perspectives, hints, outputs) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2 => unsafe { x86::policy_avx2(layer, perspectives, hints, outputs) },
            _ => portable::policy(layer, perspectives, hints, outputs),
        }
    }
}

/// The operations that differ between instruction sets. They are closures, since a closure inherits the
/// instruction set of the function that makes it.
pub(super) struct Operations<M, N, A> {
    /// The products of two factors, each of which is a sum and its context, clipped.
    pub multiply: M,
    /// A bit for each pair of products that is not all zero.
    pub nonzero_pairs: N,
    /// Adds to each 32-bit sum a pair of products times its pair of weights.
    pub add_weighted: A,
}

impl<M, N, A> Operations<M, N, A>
where
    M: Fn([&Block; 2], [&Block; 2]) -> Block,
    N: Fn([Block; 2]) -> u32,
    A: Fn(Block, i32, &Block) -> Block,
{
    /// Picks the code for the net's size. In that code all sizes are constants, so every loop but one is
    /// unrolled.
    #[inline(always)]
    pub fn forward(&self, net: &Net, perspectives: Perspectives, hints: &Block) -> i32 {
        match (net.units, net.has_wide_dense) {
            (1, false) => self.of_size::<1, 1>(net, perspectives, hints),
            (2, false) => self.of_size::<2, 1>(net, perspectives, hints),
            (3, false) => self.of_size::<3, 1>(net, perspectives, hints),
            (_, false) => self.of_size::<4, 1>(net, perspectives, hints),
            (1, true) => self.of_size::<1, 2>(net, perspectives, hints),
            (2, true) => self.of_size::<2, 2>(net, perspectives, hints),
            (3, true) => self.of_size::<3, 2>(net, perspectives, hints),
            (_, true) => self.of_size::<4, 2>(net, perspectives, hints),
        }
    }

    /// The dense layer's sums fill `BLOCKS`. Most pairs of products are zero, and those are skipped.
    #[inline(always)]
    fn of_size<const UNITS: usize, const BLOCKS: usize>(
        &self,
        net: &Net,
        [[ours, our_context], [theirs, their_context]]: Perspectives,
        hints: &Block,
    ) -> i32 {
        let rows = [[&ours[..UNITS], &our_context[..UNITS]], [&theirs[..UNITS], &their_context[..UNITS]]];
        // Each word's pairs are followed by zeros, which is what a word with no bit left points at.
        let mut products = <[[Block; 5]; UNITS]>::zeroed();
        let mut waiting = [0u64; UNITS];
        for word in 0..UNITS {
            for half in 0..2 {
                let [sum, context] = rows[(2 * word + half) / UNITS];
                let unit = (2 * word + half) % UNITS;
                let factor = |block: usize| [&sum[unit][block], &context[unit][block]];
                products[word][2 * half] = (self.multiply)(factor(0), factor(2));
                products[word][2 * half + 1] = (self.multiply)(factor(1), factor(3));
                let blocks = [products[word][2 * half], products[word][2 * half + 1]];
                waiting[word] |= u64::from((self.nonzero_pairs)(blocks)) << (32 * half);
            }
        }
        let weights = &net.dense[..(UNITS * PAIRS + 1) * BLOCKS];
        let mut sums = [Block::zeroed(); BLOCKS];
        // The words are walked side by side, so that none waits for its own last step. But V8 makes all of a
        // loop's loads first, and has registers for only one word's.
        let abreast = if cfg!(target_family = "wasm") { 1 } else { UNITS };
        for group in 0..UNITS / abreast {
            loop {
                let mut left = 0;
                for word in group * abreast..(group + 1) * abreast {
                    let pairs: &[i32; PAIRS + SUMS] = must_cast_ref(&products[word]);
                    let pair = waiting[word].trailing_zeros() as usize;
                    waiting[word] &= waiting[word].wrapping_sub(1);
                    left |= waiting[word];
                    for (i, sums) in sums.iter_mut().enumerate() {
                        let weights = &weights[(word * PAIRS + pair) * BLOCKS + i];
                        *sums = (self.add_weighted)(*sums, pairs[pair], weights);
                    }
                }
                if left == 0 {
                    break;
                }
            }
        }
        output(&sums, hints, &net.output)
    }
}

/// The same for the policy, whose sums have 16 bits.
pub(super) struct PolicyOperations<M, N, A, S> {
    pub multiply: M,
    /// A bit for each product that is not zero.
    pub nonzero: N,
    pub add: A,
    /// Adds to each sum its weight times a factor, by a rounding multiply-high.
    pub add_scaled: S,
}

impl<M, N, A, S> PolicyOperations<M, N, A, S>
where
    M: Fn([&Block; 2], [&Block; 2]) -> Block,
    N: Fn(Block) -> u32,
    A: Fn(Block, &Block) -> Block,
    S: Fn(Block, i16, &Block) -> Block,
{
    /// Most products are zero, so the others are listed first, and only their rows are added.
    #[inline(always)]
    pub fn run(&self, layer: &PolicyLayer, perspectives: Perspectives, hints: &[u16], outputs: &mut Unit) {
        /// So many are listed at a time, whether or not they are there, since a mispredicted exit costs more.
        const STRIDE: usize = 16;
        let mut products = <[[Block; 2]; 2 * MAX_WIDTH / WIDTH_UNIT]>::zeroed();
        let mut listed = [0u16; MAX_WIDTH + STRIDE];
        let mut count = 0;
        let mut word = 0;
        for [sums, contexts] in perspectives {
            for unit in 0..contexts.len() {
                let factor = |block: usize| [&sums[unit][block], &contexts[unit][block]];
                let blocks = [(self.multiply)(factor(0), factor(2)), (self.multiply)(factor(1), factor(3))];
                products[word] = blocks;
                let mut waiting =
                    u64::from((self.nonzero)(blocks[0])) | u64::from((self.nonzero)(blocks[1])) << BLOCK;
                let end = count + waiting.count_ones() as usize;
                while count < end {
                    for place in &mut listed[count..][..STRIDE] {
                        *place = (2 * BLOCK * word) as u16 + waiting.trailing_zeros() as u16;
                        waiting &= waiting.wrapping_sub(1);
                    }
                    count += STRIDE;
                }
                count = end;
                word += 1;
            }
        }
        let products: &[i16; MAX_WIDTH] = must_cast_ref(&products);
        let mut sums = layer.bias;
        for &hint in hints {
            let row = &layer.hints[usize::from(hint)];
            for block in 0..sums.len() {
                sums[block] = (self.add)(sums[block], &row[block]);
            }
        }
        for &input in &listed[..count] {
            let row = &layer.products[usize::from(input)];
            let factor = products[usize::from(input) % MAX_WIDTH] << POLICY_SHIFT;
            for block in 0..sums.len() {
                sums[block] = (self.add_scaled)(sums[block], factor, &row[block]);
            }
        }
        *outputs = sums;
    }
}

#[inline(always)]
fn output<const BLOCKS: usize>(sums: &[Block; BLOCKS], hints: &Block, weights: &Block) -> i32 {
    let mut terms = [0i32; SUMS];
    for (i, sums) in sums.iter().enumerate() {
        for (lane, &sum) in cast_ref::<_, [i32; SUMS]>(sums).iter().enumerate() {
            let unit = i * SUMS + lane;
            let active =
                ((sum >> (DENSE_BITS - HINT_BITS)) + i32::from(hints.0[unit])).clamp(0, DENSE_CEILING);
            terms[lane] = terms[lane].wrapping_add(active * i32::from(weights.0[unit]));
        }
    }
    terms.into_iter().fold(0, i32::wrapping_add)
}

/// This is compiled for the instruction set of the function that it is inlined into.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn shift(net: &Net, before: &Accumulator, after: &mut Accumulator, changes: [[usize; 2]; 2]) {
    for (side, [leaving, entering]) in changes.into_iter().enumerate() {
        let leaving = net.row(leaving);
        let entering = net.row(entering);
        for unit in 0..net.units.min(before.0[side].len()) {
            let old = lanes(&before.0[side][unit]);
            let out = lanes(&leaving[unit]);
            let added = lanes(&entering[unit]);
            let mut new = [0; WIDTH_UNIT];
            for lane in 0..WIDTH_UNIT {
                new[lane] = old[lane].wrapping_sub(out[lane]).wrapping_add(added[lane]);
            }
            after.0[side][unit] = bytemuck::must_cast(new);
        }
    }
}

#[inline(always)]
pub(super) fn combine(sums: &mut [Unit], row: &[Unit], operation: impl Fn(i16, i16) -> i16) {
    for unit in 0..row.len().min(sums.len()) {
        let mut new = *lanes(&sums[unit]);
        for (lane, sum) in new.iter_mut().enumerate() {
            *sum = operation(*sum, lanes(&row[unit])[lane]);
        }
        sums[unit] = bytemuck::must_cast(new);
    }
}

#[inline(always)]
fn lanes(unit: &Unit) -> &[i16; WIDTH_UNIT] {
    bytemuck::must_cast_ref(unit)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;
    use crate::eval::net::{FEATURE_ONE, Layers, POLICY_OUTPUTS, Shape, Weights};

    /// One of the products. Rows 0 and 1 make the mover's perspective, and 2 and 3 the other.
    fn product(weights: &Weights, input: usize) -> i32 {
        let width = weights.layers.width;
        let side = input / (width / 2);
        let clipped = |lane| {
            let row = |row: usize| weights.features[(2 * side + row) * width + lane];
            i32::from(i16::wrapping_add(row(0), row(1)).clamp(0, FEATURE_ONE))
        };
        let lane = input % (width / 2);
        (clipped(lane) * clipped(lane + width / 2) + 1024) / 2048
    }

    fn score_by_definition(weights: &Weights) -> i32 {
        let Layers { width, dense, .. } = weights.layers;
        let output = |unit: usize| {
            let weight = |input: usize| i32::from(weights.dense[(input / 2 * dense + unit) * 2 + input % 2]);
            let sum =
                (0..width).map(|input| product(weights, input) * weight(input)).fold(0, i32::wrapping_add);
            ((sum >> 10) + i32::from(weights.hints[unit])).clamp(0, DENSE_CEILING)
                * i32::from(weights.output[unit])
        };
        (0..dense).map(output).fold(0, i32::wrapping_add)
    }

    fn policy_by_definition(weights: &Weights, output: usize) -> i16 {
        let weight = |input: usize| i32::from(weights.policy[input * POLICY_OUTPUTS + output]);
        let term = |input| ((product(weights, input) * weight(input) + 512) >> 10) as i16;
        let start = weights.policy_bias[output].wrapping_add(weights.policy_hints[output]);
        (0..weights.layers.width).map(term).fold(start, i16::wrapping_add)
    }

    #[test]
    fn every_kernel_of_this_machine_computes_the_net_as_it_is_defined() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for (width, dense, spread) in [(128, 32, 600), (256, 16, 3000), (384, 16, 600), (512, 32, i16::MAX)] {
            let layers = Layers { width, dense, has_policy: true };
            let mut weights = Weights::zeroed("corners", Shape { features: 4, hints: 1 }, layers);
            for weight in weights.layers_mut().into_iter().flatten() {
                *weight = rng.random_range(-spread..=spread);
            }
            let net = Net::new(&weights);
            let perspectives = [[net.row(0), net.row(1)], [net.row(2), net.row(3)]];
            let policy: [i16; POLICY_OUTPUTS] =
                std::array::from_fn(|output| policy_by_definition(&weights, output));
            assert_ne!(score_by_definition(&weights), 0);
            for vectors in Vectors::ALL.into_iter().filter(|&vectors| vectors <= Vectors::chosen()) {
                let score = Kernel(vectors).forward(&net, perspectives, &net.hints[0]);
                assert_eq!(score, score_by_definition(&weights), "{vectors:?}, {width} and {dense} wide");
                let mut outputs = Unit::zeroed();
                Kernel(vectors).policy(net.policy.as_ref().unwrap(), perspectives, &[0], &mut outputs);
                assert_eq!(*lanes(&outputs), policy, "{vectors:?}, {width} wide");
            }
        }
    }
}
