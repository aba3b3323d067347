//! The kernel's operations in AVX2 and in AVX-512.

use std::arch::x86_64::*;

use bytemuck::{must_cast, must_cast_ref};

use super::{
    Accumulator, Block, FEATURE_ONE, Net, PolicyLayer, Unit,
    kernel::{self, Operations, PRODUCT_SHIFT, Perspectives, PolicyOperations},
};

#[inline(always)]
fn halves(block: &Block) -> [__m256i; 2] {
    *must_cast_ref(block)
}

#[inline]
#[target_feature(enable = "avx2")]
fn multiply_avx2(first: [&Block; 2], second: [&Block; 2]) -> Block {
    let clipped = |[sum, context]: [&Block; 2], half: usize| {
        let sum = _mm256_add_epi16(halves(sum)[half], halves(context)[half]);
        _mm256_min_epi16(_mm256_max_epi16(sum, _mm256_setzero_si256()), _mm256_set1_epi16(FEATURE_ONE))
    };
    let half =
        |i| _mm256_mulhrs_epi16(_mm256_slli_epi16::<PRODUCT_SHIFT>(clipped(first, i)), clipped(second, i));
    must_cast([half(0), half(1)])
}

#[target_feature(enable = "avx2,bmi1")]
pub(super) fn forward_avx2(net: &Net, perspectives: Perspectives, hints: &Block) -> i32 {
    let operations = Operations {
        multiply: |first: [&Block; 2], second: [&Block; 2]| multiply_avx2(first, second),
        nonzero_pairs: |products: [Block; 2]| {
            let [a, b, c, d] = must_cast(products);
            // Saturation keeps a positive number positive, and the permutation undoes packing's order.
            let packed = _mm256_packs_epi16(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d));
            let in_order = _mm256_permutevar8x32_epi32(packed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
            _mm256_movemask_epi8(_mm256_cmpgt_epi8(in_order, _mm256_setzero_si256())) as u32
        },
        add_weighted: |sums: Block, pair: i32, weights: &Block| {
            let half = |i: usize| {
                _mm256_add_epi32(
                    halves(&sums)[i],
                    _mm256_madd_epi16(_mm256_set1_epi32(pair), halves(weights)[i]),
                )
            };
            must_cast([half(0), half(1)])
        },
    };
    operations.forward(net, perspectives, hints)
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
pub(super) fn policy_avx2(
    layer: &PolicyLayer,
    perspectives: Perspectives,
    hints: &[u16],
    outputs: &mut Unit,
) {
    let operations = PolicyOperations {
        multiply: |first: [&Block; 2], second: [&Block; 2]| multiply_avx2(first, second),
        nonzero: |products: Block| {
            let [low, high] = halves(&products);
            let in_order = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(low, high));
            _mm256_movemask_epi8(_mm256_cmpgt_epi8(in_order, _mm256_setzero_si256())) as u32
        },
        add: |sums: Block, weights: &Block| {
            let half = |i: usize| _mm256_add_epi16(halves(&sums)[i], halves(weights)[i]);
            must_cast([half(0), half(1)])
        },
        add_scaled: |sums: Block, factor: i16, weights: &Block| {
            let term = |i: usize| _mm256_mulhrs_epi16(_mm256_set1_epi16(factor), halves(weights)[i]);
            let half = |i: usize| _mm256_add_epi16(halves(&sums)[i], term(i));
            must_cast([half(0), half(1)])
        },
    };
    operations.run(layer, perspectives, hints, outputs);
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn multiply_avx512(first: [&Block; 2], second: [&Block; 2]) -> Block {
    let clipped = |[&sum, &context]: [&Block; 2]| {
        let sum = _mm512_add_epi16(must_cast(sum), must_cast(context));
        _mm512_min_epi16(_mm512_max_epi16(sum, _mm512_setzero_si512()), _mm512_set1_epi16(FEATURE_ONE))
    };
    let first = _mm512_slli_epi16::<{ PRODUCT_SHIFT as u32 }>(clipped(first));
    must_cast(_mm512_mulhrs_epi16(first, clipped(second)))
}

#[target_feature(enable = "avx512f,avx512bw,bmi1")]
pub(super) fn forward_avx512(net: &Net, perspectives: Perspectives, hints: &Block) -> i32 {
    let nonzero = |products| u32::from(_mm512_test_epi32_mask(must_cast(products), must_cast(products)));
    let operations = Operations {
        multiply: |first: [&Block; 2], second: [&Block; 2]| multiply_avx512(first, second),
        nonzero_pairs: |[first, second]: [Block; 2]| nonzero(first) | nonzero(second) << 16,
        add_weighted: |sums: Block, pair: i32, weights: &Block| {
            let terms = _mm512_madd_epi16(_mm512_set1_epi32(pair), must_cast(*weights));
            must_cast(_mm512_add_epi32(must_cast(sums), terms))
        },
    };
    operations.forward(net, perspectives, hints)
}

#[target_feature(enable = "avx512f,avx512bw,bmi1,popcnt")]
pub(super) fn policy_avx512(
    layer: &PolicyLayer,
    perspectives: Perspectives,
    hints: &[u16],
    outputs: &mut Unit,
) {
    let operations = PolicyOperations {
        multiply: |first: [&Block; 2], second: [&Block; 2]| multiply_avx512(first, second),
        nonzero: |products: Block| _mm512_test_epi16_mask(must_cast(products), must_cast(products)),
        add: |sums: Block, weights: &Block| must_cast(_mm512_add_epi16(must_cast(sums), must_cast(*weights))),
        add_scaled: |sums: Block, factor: i16, weights: &Block| {
            let terms = _mm512_mulhrs_epi16(_mm512_set1_epi16(factor), must_cast(*weights));
            must_cast(_mm512_add_epi16(must_cast(sums), terms))
        },
    };
    operations.run(layer, perspectives, hints, outputs);
}

#[target_feature(enable = "avx512f,avx512bw")]
pub(super) fn shift_avx512(
    net: &Net,
    before: &Accumulator,
    after: &mut Accumulator,
    changes: [[usize; 2]; 2],
) {
    kernel::shift(net, before, after, changes);
}
