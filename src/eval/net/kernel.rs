//! The net's hot loops: the portable form that defines them, and the choice of a faster one.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
use super::avx2;
use super::{
    BLOCK, Block, DENSE_BITS, DENSE_CEILING, FEATURE_ONE, HINT_BITS, MAX_DENSE, Net, Unit, WIDTH_UNIT,
};
use crate::cpu::Vectors;

/// The first factor of a product is shifted this far, so that a rounding multiply-high gives 1.0 = 512.
pub(super) const PRODUCT_SHIFT: i32 = 4;

/// For each perspective, its sum and its context.
pub(super) type Perspectives<'a> = [[&'a [Unit]; 2]; 2];

/// Instructions that this processor is known to have.
#[derive(Clone, Copy)]
pub(super) struct Kernel(Vectors);

impl Kernel {
    pub fn chosen() -> Self {
        Self(Vectors::chosen())
    }

    /// All the layers after the accumulator.
    #[inline(always)]
    pub fn forward(self, net: &Net, perspectives: Perspectives, hints: &Block) -> i32 {
        match (self.0, net.has_wide_dense) {
            // SAFETY: a `Kernel` holds no more than `Vectors::chosen` has detected.
            #[cfg(target_arch = "x86_64")]
            (Vectors::Avx2, _) => unsafe { avx2::forward(net, perspectives, hints) },
            (_, false) => forward::<{ MAX_DENSE / 2 }>(net, perspectives, hints),
            (_, true) => forward::<MAX_DENSE>(net, perspectives, hints),
        }
    }
}

/// Inlined into the search, this is compiled for its instruction set.
#[inline(always)]
pub(super) fn shift(before: &[Unit], after: &mut [Unit], leaving: &[Unit], entering: &[Unit]) {
    for unit in 0..leaving.len().min(entering.len()).min(before.len()).min(after.len()) {
        let (old, out, added) = (lanes(&before[unit]), lanes(&leaving[unit]), lanes(&entering[unit]));
        let mut new = [0; WIDTH_UNIT];
        for lane in 0..WIDTH_UNIT {
            new[lane] = old[lane].wrapping_sub(out[lane]).wrapping_add(added[lane]);
        }
        after[unit] = bytemuck::must_cast(new);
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

#[inline(never)]
fn forward<const DENSE: usize>(net: &Net, perspectives: Perspectives, hints: &Block) -> i32 {
    const PAIRS: usize = WIDTH_UNIT / 4;
    let weights = bytemuck::cast_slice::<_, [i16; 2]>(&net.dense).as_chunks::<DENSE>().0;
    let units = perspectives.into_iter().flat_map(|[sum, context]| sum.iter().zip(context));
    let mut sums = [0i32; DENSE];
    for ((sum, context), weights) in units.zip(weights.as_chunks::<PAIRS>().0) {
        let clipped =
            |i: usize| i32::from(lanes(sum)[i].wrapping_add(lanes(context)[i]).clamp(0, FEATURE_ONE));
        let products: [i16; 2 * BLOCK] = std::array::from_fn(|i| {
            (((clipped(i) << PRODUCT_SHIFT) * clipped(i + 2 * BLOCK) + (1 << 14)) >> 15) as i16
        });
        for (&[first, second], weights) in products.as_chunks().0.iter().zip(weights) {
            if first | second != 0 {
                for (sum, weight) in sums.iter_mut().zip(weights) {
                    let term =
                        i32::from(first) * i32::from(weight[0]) + i32::from(second) * i32::from(weight[1]);
                    *sum = sum.wrapping_add(term);
                }
            }
        }
    }
    let outputs = sums.iter().zip(&hints.0).zip(&net.output.0).map(|((sum, &hint), &weight)| {
        ((sum >> (DENSE_BITS - HINT_BITS)) + i32::from(hint)).clamp(0, DENSE_CEILING) * i32::from(weight)
    });
    outputs.fold(0, i32::wrapping_add)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;
    use crate::eval::net::{Layers, Shape, Weights};

    #[test]
    fn the_kernel_of_this_machine_agrees_with_the_portable_one() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for (width, dense, spread) in [(128, 32, 600), (256, 16, 3000), (384, 16, 600), (512, 32, i16::MAX)] {
            let mut weights =
                Weights::zeroed("corners", Shape { features: 4, hints: 1 }, Layers { width, dense });
            weights
                .layers_mut()
                .into_iter()
                .flatten()
                .for_each(|weight| *weight = rng.random_range(-spread..=spread));
            let net = Net::new(&weights);
            let perspectives = [[net.row(0), net.row(1)], [net.row(2), net.row(3)]];
            let score = |kernel: Kernel| kernel.forward(&net, perspectives, &net.hints[0]);
            assert_ne!(score(Kernel(Vectors::Portable)), 0);
            assert_eq!(score(Kernel::chosen()), score(Kernel(Vectors::Portable)), "{width} and {dense} wide");
        }
    }
}
