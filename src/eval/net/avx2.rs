//! The layers after the accumulator, in AVX2.

use std::arch::x86_64::*;

use bytemuck::{must_cast, must_cast_ref};

use super::{
    Block, DENSE_BITS, DENSE_CEILING, FEATURE_ONE, HINT_BITS, Net, Unit, WIDTH_UNIT,
    kernel::{PRODUCT_SHIFT, Perspectives},
};

/// The registers in each half of a unit.
const HALF: usize = WIDTH_UNIT / 32;
/// The pairs of products that two units give, one for each bit of a word.
const PAIRS: usize = 64;

/// All sizes are constants below this, so that every loop but one is unrolled.
#[target_feature(enable = "avx2,bmi1")]
pub(super) fn forward(net: &Net, perspectives: Perspectives, hints: &Block) -> i32 {
    match (net.units, net.has_wide_dense) {
        (1, false) => of_size::<1, 2>(net, perspectives, hints),
        (2, false) => of_size::<2, 2>(net, perspectives, hints),
        (3, false) => of_size::<3, 2>(net, perspectives, hints),
        (_, false) => of_size::<4, 2>(net, perspectives, hints),
        (1, true) => of_size::<1, 4>(net, perspectives, hints),
        (2, true) => of_size::<2, 4>(net, perspectives, hints),
        (3, true) => of_size::<3, 4>(net, perspectives, hints),
        (_, true) => of_size::<4, 4>(net, perspectives, hints),
    }
}

/// `SUMS` registers hold the dense layer. Most pairs of products are zero, and those are skipped.
#[inline]
#[target_feature(enable = "avx2,bmi1")]
fn of_size<const UNITS: usize, const SUMS: usize>(
    net: &Net,
    perspectives: Perspectives,
    hints: &Block,
) -> i32 {
    let zero = _mm256_setzero_si256();
    let [[ours, our_context], [theirs, their_context]] = perspectives;
    let rows = [[&ours[..UNITS], &our_context[..UNITS]], [&theirs[..UNITS], &their_context[..UNITS]]];
    // Each word's pairs are followed by zeros, which is what a word with no bit left points at.
    let (mut products, mut waiting) = ([[zero; 2 * HALF + 1]; UNITS], [0u64; UNITS]);
    for word in 0..UNITS {
        for half in 0..2 {
            let ([sum, context], unit) = (rows[(2 * word + half) / UNITS], (2 * word + half) % UNITS);
            let registers = multiply(&sum[unit], &context[unit]);
            waiting[word] |= u64::from(nonzero_pairs(registers)) << (32 * half);
            for i in 0..HALF {
                products[word][half * HALF + i] = registers[i];
            }
        }
    }
    let weights = &bytemuck::must_cast_slice::<_, __m256i>(&net.dense)[..(UNITS * PAIRS + 1) * SUMS];
    let mut sums = [zero; SUMS];
    // The words are walked side by side, so that none waits for its own last step.
    loop {
        let mut left = 0;
        for word in 0..UNITS {
            let (pairs, pair): (&[i32; PAIRS + 8], _) =
                (must_cast_ref(&products[word]), waiting[word].trailing_zeros() as usize);
            waiting[word] &= waiting[word].wrapping_sub(1);
            left |= waiting[word];
            for i in 0..SUMS {
                let terms = _mm256_madd_epi16(
                    _mm256_set1_epi32(pairs[pair]),
                    weights[(word * PAIRS + pair) * SUMS + i],
                );
                sums[i] = _mm256_add_epi32(sums[i], terms);
            }
        }
        if left == 0 {
            break;
        }
    }
    output(sums, hints, &net.output)
}

#[inline]
#[target_feature(enable = "avx2")]
fn multiply(sum: &Unit, context: &Unit) -> [__m256i; HALF] {
    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(FEATURE_ONE));
    let (sum, context): (&[__m256i; 2 * HALF], &[__m256i; 2 * HALF]) =
        (must_cast_ref(sum), must_cast_ref(context));
    let mut products = [zero; HALF];
    for i in 0..HALF {
        let first = _mm256_min_epi16(_mm256_max_epi16(_mm256_add_epi16(sum[i], context[i]), zero), one);
        let second =
            _mm256_min_epi16(_mm256_max_epi16(_mm256_add_epi16(sum[i + HALF], context[i + HALF]), zero), one);
        products[i] = _mm256_mulhrs_epi16(_mm256_slli_epi16::<PRODUCT_SHIFT>(first), second);
    }
    products
}

/// A bit for each pair of products that is not all zero.
#[inline]
#[target_feature(enable = "avx2")]
fn nonzero_pairs([a, b, c, d]: [__m256i; HALF]) -> u32 {
    // Saturation keeps a positive number positive, and the permutation undoes the order in which packing leaves them.
    let packed = _mm256_packs_epi16(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d));
    let in_order = _mm256_permutevar8x32_epi32(packed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    _mm256_movemask_epi8(_mm256_cmpgt_epi8(in_order, _mm256_setzero_si256())) as u32
}

#[inline]
#[target_feature(enable = "avx2")]
fn output<const SUMS: usize>(sums: [__m256i; SUMS], hints: &Block, weights: &Block) -> i32 {
    let (zero, ceiling) = (_mm256_setzero_si256(), _mm256_set1_epi32(DENSE_CEILING));
    let (hints, weights): (&[__m128i; 4], &[__m128i; 4]) = (must_cast_ref(hints), must_cast_ref(weights));
    let mut total = zero;
    for i in 0..SUMS {
        let sum = _mm256_srai_epi32::<{ (DENSE_BITS - HINT_BITS) as i32 }>(sums[i]);
        let active = _mm256_min_epi32(
            _mm256_max_epi32(_mm256_add_epi32(sum, _mm256_cvtepi16_epi32(hints[i])), zero),
            ceiling,
        );
        total = _mm256_add_epi32(total, _mm256_madd_epi16(active, _mm256_cvtepi16_epi32(weights[i])));
    }
    let [a, b, c, d]: [i32; 4] =
        must_cast(_mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256::<1>(total)));
    a.wrapping_add(b).wrapping_add(c.wrapping_add(d))
}
