//! The forward and the backward pass through the policy, for one sample.

use ugolki_core::{cpu, eval::net::POLICY_OUTPUTS};

use super::{
    model::{Floats, Model, TILE},
    pass::plus,
};

type Tile = [f32; TILE];
const TILES: usize = POLICY_OUTPUTS / TILE;

/// What the policy sees of a sample.
pub(super) struct Inputs<'a> {
    pub products: &'a [f32],
    /// The indices of the products that are not zero.
    pub nonzero: &'a [u16],
    pub hints: &'a [u16],
}

pub(super) struct PolicyPass {
    /// The factor on the slopes that go back into the products, which the score needs too.
    weight: f32,
    outputs: Floats,
    /// The slope of the loss in each output.
    slopes: Floats,
}

impl PolicyPass {
    pub fn new(weight: f32) -> Self {
        Self { weight, outputs: Floats::zeroed(POLICY_OUTPUTS), slopes: Floats::zeroed(POLICY_OUTPUTS) }
    }

    /// The cross-entropy, when the first of `moves` is the best.
    pub fn forward(&mut self, model: &Model, inputs: &Inputs, moves: &[[u8; 2]]) -> f32 {
        let outputs = &mut self.outputs;
        cpu::with_widest_vectors(
            #[inline(always)]
            move || {
                let mut sums = *row(&model.policy_bias, 0);
                for &hint in inputs.hints {
                    add_scaled(&mut sums, row(&model.policy_hints, hint), 1.0);
                }
                for &input in inputs.nonzero {
                    add_scaled(&mut sums, row(&model.policy, input), inputs.products[usize::from(input)]);
                }
                *row_mut(outputs, 0) = sums;
            },
        );
        let place = |output: u8| usize::from(output) % POLICY_OUTPUTS;
        let logit = |[from, to]: [u8; 2]| self.outputs[place(from)] + self.outputs[place(to)];
        let best = logit(moves[0]);
        self.slopes.fill(0.0);
        let mut total = 0.0;
        for &mv in moves {
            let odds = (logit(mv) - best).clamp(-20.0, 20.0).exp();
            self.slopes[place(mv[0])] += odds;
            self.slopes[place(mv[1])] += odds;
            total += odds;
        }
        let scale = 1.0 / total;
        for slope in self.slopes.iter_mut() {
            *slope *= scale;
        }
        for output in moves[0] {
            self.slopes[place(output)] -= 1.0;
        }
        total.ln()
    }

    /// Adds the slopes of the last forward pass to the gradient, and to those of the products.
    pub fn backward(&self, model: &Model, inputs: &Inputs, gradient: &mut Model, product_slopes: &mut [f32]) {
        cpu::with_widest_vectors(
            #[inline(always)]
            move || {
                let slopes = *row(&self.slopes, 0);
                add_scaled(row_mut(&mut gradient.policy_bias, 0), &slopes, 1.0);
                for &hint in inputs.hints {
                    add_scaled(row_mut(&mut gradient.policy_hints, hint), &slopes, 1.0);
                }
                for &input in inputs.nonzero {
                    add_scaled(
                        row_mut(&mut gradient.policy, input),
                        &slopes,
                        inputs.products[usize::from(input)],
                    );
                }
            },
        );
        // The sums of the lanes are taken apart, or the compiler gives up on vectors for the rest too.
        for &input in inputs.nonzero {
            let mut lanes = [0.0; TILE];
            dot_by_lane(row(&self.slopes, 0), row(&model.policy, input), &mut lanes);
            let [a, b, c, d]: [[f32; 4]; 4] = bytemuck::must_cast(lanes);
            let [a, b, c, d] = plus(plus(a, b, 1.0), plus(c, d, 1.0), 1.0);
            product_slopes[usize::from(input)] += self.weight * ((a + c) + (b + d));
        }
    }
}

#[inline(always)]
fn dot_by_lane(first: &[Tile; TILES], second: &[Tile; TILES], lanes: &mut Tile) {
    cpu::with_widest_vectors(
        #[inline(always)]
        move || {
            let mut sums = [0.0; TILE];
            for tile in 0..TILES {
                for lane in 0..TILE {
                    sums[lane] += first[tile][lane] * second[tile][lane];
                }
            }
            *lanes = sums;
        },
    );
}

#[inline(always)]
fn add_scaled(sums: &mut [Tile; TILES], terms: &[Tile; TILES], factor: f32) {
    for tile in 0..TILES {
        sums[tile] = plus(sums[tile], terms[tile], factor);
    }
}

#[inline(always)]
fn row(rows: &[f32], index: u16) -> &[Tile; TILES] {
    bytemuck::must_cast_ref(&rows.as_chunks::<POLICY_OUTPUTS>().0[usize::from(index)])
}

#[inline(always)]
fn row_mut(rows: &mut [f32], index: u16) -> &mut [Tile; TILES] {
    bytemuck::must_cast_mut(&mut rows.as_chunks_mut::<POLICY_OUTPUTS>().0[usize::from(index)])
}
