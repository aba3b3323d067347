//! The net's two hot loops: the portable form that defines them, and the choice of a faster one.
#![allow(unsafe_code)]

use super::{Accumulator, DENSE, PairWeights, Row, VIEW_ONE, WIDTH};
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};
use crate::cpu::Vectors;

/// The first factor of a product is shifted this far, so that a rounding multiply-high gives 1.0 = 512.
pub(super) const PRODUCT_SHIFT: i32 = 4;

/// For each view, two rows: what leaves and what enters, or its sum and its context.
pub(super) type RowPairs<'a> = [[&'a Row; 2]; 2];

/// Instructions that this processor is known to have.
#[derive(Clone, Copy)]
pub(super) struct Kernel(Vectors);

impl Kernel {
    pub fn chosen() -> Self {
        Self(Vectors::chosen())
    }

    #[inline(always)]
    pub fn shift(self, before: &Accumulator, after: &mut Accumulator, changes: RowPairs) {
        match self.0 {
            // SAFETY: a `Kernel` holds no more than `Vectors::chosen` has detected.
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx512 => unsafe { avx512::shift(before, after, changes) },
            // Inlined into the search, this is compiled for its instruction set.
            _ => shift(before, after, changes),
        }
    }

    #[inline(always)]
    pub fn dense(self, views: RowPairs, weights: &[PairWeights; WIDTH / 2]) -> [i32; DENSE] {
        match self.0 {
            // SAFETY: a `Kernel` holds no more than `Vectors::chosen` has detected.
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx512 => unsafe { avx512::dense(views, weights) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2 => unsafe { avx2::dense(views, weights) },
            _ => dense(views, weights),
        }
    }
}

#[inline(always)]
pub(super) fn shift(before: &Accumulator, after: &mut Accumulator, changes: RowPairs) {
    for (view, [leaving, entering]) in changes.into_iter().enumerate() {
        for i in 0..WIDTH {
            after.0[view].0[i] = before.0[view].0[i].wrapping_sub(leaving.0[i]).wrapping_add(entering.0[i]);
        }
    }
}

#[inline(never)]
fn dense(views: RowPairs, weights: &[PairWeights; WIDTH / 2]) -> [i32; DENSE] {
    let mut products = [0i16; WIDTH];
    for (half, [sum, context]) in products.chunks_exact_mut(WIDTH / 2).zip(views) {
        let clipped = |i: usize| i32::from(sum.0[i].wrapping_add(context.0[i]).clamp(0, VIEW_ONE));
        for (i, product) in half.iter_mut().enumerate() {
            *product = (((clipped(i) << PRODUCT_SHIFT) * clipped(i + WIDTH / 2) + (1 << 14)) >> 15) as i16;
        }
    }
    let mut sums = [0i32; DENSE];
    for (pair, weights) in products.chunks_exact(2).zip(weights) {
        for (sum, weight) in sums.iter_mut().zip(&weights.0) {
            *sum = sum.wrapping_add(
                i32::from(pair[0]) * i32::from(weight[0]) + i32::from(pair[1]) * i32::from(weight[1]),
            );
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use bytemuck::Zeroable;
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn every_kernel_of_this_machine_agrees_with_the_portable_one() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for spread in [600, 3000, i16::MAX] {
            let (mut rows, mut weights) = ([Row::zeroed(); 4], [PairWeights::zeroed(); WIDTH / 2]);
            let numbers = bytemuck::cast_slice_mut::<_, i16>(&mut rows).iter_mut();
            numbers
                .chain(bytemuck::cast_slice_mut(&mut weights))
                .for_each(|n| *n = rng.random_range(-spread..=spread));
            let pairs = [[&rows[0], &rows[1]], [&rows[2], &rows[3]]];
            let results = |vectors| {
                let mut after = Accumulator::default();
                Kernel(vectors).shift(&Accumulator([rows[3], rows[0]]), &mut after, pairs);
                (after.0.map(|row| row.0), Kernel(vectors).dense(pairs, &weights))
            };
            for vectors in
                [Vectors::Avx2, Vectors::Avx512].into_iter().filter(|&vectors| vectors <= Vectors::chosen())
            {
                assert_eq!(results(vectors), results(Vectors::Portable), "{vectors:?}");
            }
        }
    }
}
