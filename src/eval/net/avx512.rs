//! The hot loops in AVX-512.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};

use super::{
    Accumulator, DENSE, PairWeights, VIEW_ONE, WIDTH,
    kernel::{self, PRODUCT_SHIFT, RowPairs},
};

const REGISTERS: usize = WIDTH / 32;
const SUMS: usize = DENSE / 16;

#[target_feature(enable = "avx512f,avx512bw")]
pub(super) fn dense(views: RowPairs, weights: &[PairWeights; WIDTH / 2]) -> [i32; DENSE] {
    let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(VIEW_ONE));
    let mut products = [zero; REGISTERS];
    for view in 0..2 {
        let sum: &[__m512i; REGISTERS] = cast_ref(views[view][0]);
        let context: &[__m512i; REGISTERS] = cast_ref(views[view][1]);
        let clipped =
            |i: usize| _mm512_min_epi16(_mm512_max_epi16(_mm512_add_epi16(sum[i], context[i]), zero), one);
        for i in 0..REGISTERS / 2 {
            let scaled = _mm512_slli_epi16::<{ PRODUCT_SHIFT as u32 }>(clipped(i));
            products[view * REGISTERS / 2 + i] = _mm512_mulhrs_epi16(scaled, clipped(i + REGISTERS / 2));
        }
    }
    // Broadcasts from memory are free of the shuffles that the compiler would else choose.
    let pairs: &[i32; WIDTH / 2] = std::hint::black_box(cast_ref(&products));
    let mut sums = [zero; SUMS];
    let weights: &[[__m512i; SUMS]; WIDTH / 2] = cast_ref(weights);
    for pair in 0..WIDTH / 2 {
        for i in 0..SUMS {
            sums[i] = _mm512_add_epi32(
                sums[i],
                _mm512_madd_epi16(_mm512_set1_epi32(pairs[pair]), weights[pair][i]),
            );
        }
    }
    cast(sums)
}

#[target_feature(enable = "avx512f,avx512bw")]
pub(super) fn shift(before: &Accumulator, after: &mut Accumulator, changes: RowPairs) {
    kernel::shift(before, after, changes);
}
