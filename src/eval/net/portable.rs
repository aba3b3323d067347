//! The kernel's operations in the 128-bit vectors that every target has: SSE2, NEON or WebAssembly's.

use std::array::from_fn;

use bytemuck::{must_cast, must_cast_ref};
use wide::{i16x8, i32x4};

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

#[inline(always)]
fn nonzero_pairs(products: [Block; 2]) -> u32 {
    let mut bits = 0;
    for (i, pairs) in must_cast_ref::<_, [i32x4; 8]>(&products).iter().enumerate() {
        bits |= pairs.simd_gt(i32x4::ZERO).to_bitmask() << (4 * i);
    }
    bits
}

#[inline(always)]
fn add_weighted(sums: Block, pair: i32, weights: &Block) -> Block {
    let (sums, pair): ([i32x4; 4], i16x8) = (must_cast(sums), must_cast(i32x4::splat(pair)));
    must_cast::<[i32x4; 4], _>(from_fn(|i| sums[i] + pair.dot(quarter(weights, i))))
}
