//! The kernel's operations in the 128-bit vectors that every target has: SSE2, NEON or WebAssembly's.

use bytemuck::{must_cast, must_cast_ref};
use wide::{i8x16, i16x8, i32x4, i32x8};

use super::{
    Block, FEATURE_ONE, Net, PolicyLayer, Unit,
    kernel::{Operations, PRODUCT_SHIFT, Perspectives, PolicyOperations},
};

#[inline(never)]
pub(super) fn forward(net: &Net, perspectives: Perspectives, hints: &Block) -> i32 {
    Operations { multiply, nonzero_pairs, add_weighted }.forward(net, perspectives, hints)
}

#[inline(never)]
pub(super) fn policy(layer: &PolicyLayer, perspectives: Perspectives, hints: &[u16], outputs: &mut Unit) {
    PolicyOperations { multiply, nonzero, add, add_scaled }.run(layer, perspectives, hints, outputs);
}

/// This works a vector at a time, since V8 would load a whole unit before it stored any of it.
#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub(super) fn shift(
    net: &Net,
    before: &super::Accumulator,
    after: &mut super::Accumulator,
    changes: [[usize; 2]; 2],
) {
    type Vectors = [i16x8; super::WIDTH_UNIT / 8];
    for (side, [leaving, entering]) in changes.into_iter().enumerate() {
        let leaving = net.row(leaving);
        let entering = net.row(entering);
        for unit in 0..net.units.min(before.0[side].len()) {
            let old: &Vectors = must_cast_ref(&before.0[side][unit]);
            let out: &Vectors = must_cast_ref(&leaving[unit]);
            let added: &Vectors = must_cast_ref(&entering[unit]);
            let new: &mut Vectors = bytemuck::must_cast_mut(&mut after.0[side][unit]);
            for i in 0..new.len() {
                new[i] = old[i] - out[i] + added[i];
            }
        }
    }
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
    let sums: [i32x4; 4] = must_cast(sums);
    let pair: i16x8 = must_cast(i32x4::splat(pair));
    let sum = |i| sums[i] + pair.dot(quarter(weights, i));
    must_cast::<[i32x4; 4], _>([sum(0), sum(1), sum(2), sum(3)])
}

#[inline(always)]
fn nonzero(products: Block) -> u32 {
    let half = |words| i8x16::from_i16x16_saturate(words).simd_gt(i8x16::ZERO).to_bitmask();
    let [low, high] = must_cast(products);
    half(low) | half(high) << 16
}

#[inline(always)]
fn add(sums: Block, weights: &Block) -> Block {
    let sum = |i| quarter(&sums, i) + quarter(weights, i);
    must_cast([sum(0), sum(1), sum(2), sum(3)])
}

#[inline(always)]
fn add_scaled(sums: Block, factor: i16, weights: &Block) -> Block {
    let sum = |i| quarter(&sums, i) + i16x8::splat(factor).mul_scale_round(quarter(weights, i));
    must_cast([sum(0), sum(1), sum(2), sum(3)])
}
