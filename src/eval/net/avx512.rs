//! The hot loops in AVX-512.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};

use super::{
    Accumulator, DENSE, PairWeights, Row, VIEW_ONE, WIDTH,
    kernel::{self, PRODUCT_SHIFT, RowPairs},
};

const REGISTERS: usize = WIDTH / 32;
const SUMS: usize = DENSE / 16;

#[target_feature(enable = "avx512f,avx512bw")]
pub(super) fn dense(views: RowPairs, weights: &[PairWeights; WIDTH / 2]) -> [i32; DENSE] {
    let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(VIEW_ONE));
    let mut products = [zero; REGISTERS];
    for (half, view) in products.chunks_exact_mut(REGISTERS / 2).zip(views) {
        let [sum, context] = view.map(cast_ref::<Row, [__m512i; REGISTERS]>);
        let clipped =
            |i: usize| _mm512_min_epi16(_mm512_max_epi16(_mm512_add_epi16(sum[i], context[i]), zero), one);
        for (i, product) in half.iter_mut().enumerate() {
            *product = _mm512_mulhrs_epi16(
                _mm512_slli_epi16::<{ PRODUCT_SHIFT as u32 }>(clipped(i)),
                clipped(i + REGISTERS / 2),
            );
        }
    }
    // Broadcasts from memory are free of the shuffles that the compiler would else choose.
    let pairs: &[i32; WIDTH / 2] = std::hint::black_box(cast_ref(&products));
    let mut sums = [zero; SUMS];
    for (&pair, weights) in pairs.iter().zip(weights) {
        for (sum, &weight) in sums.iter_mut().zip(cast_ref::<_, [__m512i; SUMS]>(weights)) {
            *sum = _mm512_add_epi32(*sum, _mm512_madd_epi16(_mm512_set1_epi32(pair), weight));
        }
    }
    cast(sums)
}

#[target_feature(enable = "avx512f,avx512bw")]
pub(super) fn shift(before: &Accumulator, after: &mut Accumulator, changes: RowPairs) {
    kernel::shift(before, after, changes);
}
