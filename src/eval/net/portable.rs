//! The kernel's operations in the 128-bit vectors that every target has: SSE2, NEON or WebAssembly's.

use std::array::from_fn;

use bytemuck::{must_cast, must_cast_ref};
use wide::{i8x16, i16x8, i32x4, i32x8};

use super::{
    Block, FEATURE_ONE, Net,
    kernel::{Operations, PRODUCT_SHIFT, Perspectives},
};

#[inline(never)]
pub(super) fn forward(net: &Net, perspectives: Perspectives, hints: &Block) -> i32 {
    Operations { multiply, nonzero_pairs, add_weighted }.forward(net, perspectives, hints)
}

#[inline(always)]
fn quarter(block: &Block, index: usize) -> i16x8 {
    must_cast_ref::<_, [i16x8; 4]>(block)[index]
}

#[inline(always)]
fn multiply(first: [&Block; 2], second: [&Block; 2]) -> Block {
    let clipped = |[sum, context]: [&Block; 2], i| {
        (quarter(sum, i) + quarter(context, i)).max(i16x8::ZERO).min(i16x8::splat(FEATURE_ONE))
    };
    let product = |i| (clipped(first, i) << PRODUCT_SHIFT).mul_scale_round(clipped(second, i));
    must_cast([product(0), product(1), product(2), product(3)])
}

/// The pairs are narrowed to bytes first, since NEON takes several steps for each mask. Saturation keeps a
/// positive number positive.
#[inline(always)]
fn nonzero_pairs([first, second]: [Block; 2]) -> u32 {
    #[inline(always)]
    fn of_block(products: Block) -> u32 {
        let [low, high]: [i32x8; 2] = must_cast(products);
        let words = must_cast([i16x8::from_i32x8_saturate(low), i16x8::from_i32x8_saturate(high)]);
        i8x16::from_i16x16_saturate(words).simd_gt(i8x16::ZERO).to_bitmask()
    }
    of_block(first) | of_block(second) << 16
}

#[inline(always)]
fn add_weighted(sums: Block, pair: i32, weights: &Block) -> Block {
    let (sums, pair): ([i32x4; 4], i16x8) = (must_cast(sums), must_cast(i32x4::splat(pair)));
    must_cast::<[i32x4; 4], _>(from_fn(|i| sums[i] + pair.dot(quarter(weights, i))))
}
