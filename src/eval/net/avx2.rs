//! The dense layer in AVX2.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};

use super::{
    DENSE, PairWeights, Row, VIEW_ONE, WIDTH,
    kernel::{PRODUCT_SHIFT, RowPairs},
};

const REGISTERS: usize = WIDTH / 16;
const SUMS: usize = DENSE / 8;

#[target_feature(enable = "avx2")]
pub(super) fn dense(views: RowPairs, weights: &[PairWeights; WIDTH / 2]) -> [i32; DENSE] {
    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(VIEW_ONE));
    let mut products = [zero; REGISTERS];
    for (half, view) in products.chunks_exact_mut(REGISTERS / 2).zip(views) {
        let [sum, context] = view.map(cast_ref::<Row, [__m256i; REGISTERS]>);
        let clipped =
            |i: usize| _mm256_min_epi16(_mm256_max_epi16(_mm256_add_epi16(sum[i], context[i]), zero), one);
        for (i, product) in half.iter_mut().enumerate() {
            *product = _mm256_mulhrs_epi16(
                _mm256_slli_epi16::<PRODUCT_SHIFT>(clipped(i)),
                clipped(i + REGISTERS / 2),
            );
        }
    }
    // Broadcasts from memory are free of the shuffles that the compiler would else choose.
    let pairs: &[i32; WIDTH / 2] = std::hint::black_box(cast_ref(&products));
    let mut sums = [zero; SUMS];
    for (&pair, weights) in pairs.iter().zip(weights) {
        for (sum, &weight) in sums.iter_mut().zip(cast_ref::<_, [__m256i; SUMS]>(weights)) {
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(_mm256_set1_epi32(pair), weight));
        }
    }
    cast(sums)
}
