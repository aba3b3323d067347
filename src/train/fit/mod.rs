//! Fits a net to samples on the CPU, by AdamW. Only a few inputs of a sample are set, and only their
//! weights are touched, which is what makes it quicker there than a general library.

mod dataset;
mod model;
mod pass;
mod policy;

use anyhow::ensure;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;

pub use dataset::Dataset;
pub use model::Model;
use pass::Pass;
use ugolki_core::cpu;

const BATCH: usize = 1024;
const WARM_UP_STEPS: f32 = 100.0;
const BETAS: [f32; 2] = [0.9, 0.99];
const WEIGHT_DECAY: f32 = 0.02;

pub struct FitOptions {
    pub epochs: f64,
    /// The peak learning rate, from which it falls in a line to nothing.
    pub rate: f32,
    /// The cost of each product in the net. More makes fewer of them nonzero, and the net quicker.
    pub sparsity: f32,
    /// How much the policy's loss counts in the layer that it shares with the score.
    pub policy_weight: f32,
    /// The share of the first weights in a mean of them and the fitted ones.
    pub keep: f32,
    pub threads: usize,
    pub seed: u64,
}

/// How a net does on samples that it has not learned from.
pub struct Fit {
    pub loss: f64,
    /// The share of the pairs of products that are not zero.
    pub density: f64,
    /// The policy's cross-entropy, if there is one.
    pub policy_loss: Option<f64>,
}

impl Model {
    /// `on_step` is told the steps made, and the steps in all.
    pub fn fit(
        &mut self,
        data: &Dataset,
        options: &FitOptions,
        on_step: &dyn Fn(u64, u64),
    ) -> anyhow::Result<Fit> {
        ensure!(data.shape == self.shape, "the samples are for another kind of board");
        let pool = rayon::ThreadPoolBuilder::new().num_threads(options.threads).build()?;
        let mut passes: Vec<Pass> =
            (0..options.threads).map(|_| Pass::new(self, options.sparsity, options.policy_weight)).collect();
        let mut adam = Adam { mean: self.zeroed(), square: self.zeroed() };
        let mut start = self.zeroed();
        start.blend(self, 1.0);
        let steps = (options.epochs * data.training_samples() as f64 / BATCH as f64).ceil() as u64;
        let mut batches = data.shuffled(BATCH, Xoshiro256PlusPlus::seed_from_u64(options.seed));
        for step in 1..=steps {
            let batch = batches.next_batch()?;
            let model = &*self;
            let share = batch.len().div_ceil(passes.len());
            match &mut passes[..] {
                [only] => only.run(model, &batch, true),
                all => pool.install(|| {
                    all.par_iter_mut()
                        .zip(batch.par_chunks(share))
                        .for_each(|(pass, part)| pass.run(model, part, true))
                }),
            }
            let (first, others) = passes.split_at_mut(1);
            for other in others.iter_mut() {
                first[0].gradient.absorb(&mut other.gradient);
            }
            let rate =
                options.rate * (step as f32 / WARM_UP_STEPS).min(1.0 - (step - 1) as f32 / steps as f32);
            let gradient = &mut first[0].gradient;
            let scale = 1.0 / batch.len() as f32;
            adam.step(self, gradient, scale, step, rate);
            on_step(step, steps);
        }
        self.blend(&mut start, options.keep);
        let mut pass = Pass::new(self, 0.0, 0.0);
        data.for_each_held_out(|samples| pass.run(self, samples, false))?;
        let samples = pass.samples.max(1) as f64;
        Ok(Fit {
            loss: pass.loss / samples,
            policy_loss: (pass.policy_samples > 0).then(|| pass.policy_loss / pass.policy_samples as f64),
            density: pass.nonzero_pairs as f64 / samples / (self.layers.width / 2) as f64,
        })
    }
}

/// The optimiser's running means of each weight's gradient and of its square.
struct Adam {
    mean: Model,
    square: Model,
}

impl Adam {
    /// Moves the model against `scale` times the gradient, and clears that.
    fn step(&mut self, model: &mut Model, gradient: &mut Model, scale: f32, step: u64, rate: f32) {
        let [mean_bias, square_bias] = BETAS.map(|beta| 1.0 - beta.powi(step.min(10_000) as i32));
        let shrink = 1.0 - rate * WEIGHT_DECAY;
        let moments = self.mean.parts_mut().into_iter().zip(self.square.parts_mut());
        let parts = model.parts_mut().into_iter().zip(gradient.parts_mut()).zip(moments);
        for (part, ((weights, slopes), (means, squares))) in parts.enumerate() {
            let limit = model::LIMITS[part];
            let stride = model::RATES[part] * rate * square_bias.sqrt() / mean_bias;
            let length = weights.len();
            let slopes = &mut slopes[..length];
            let means = &mut means[..length];
            let squares = &mut squares[..length];
            cpu::with_widest_vectors(
                #[inline(always)]
                move || {
                    for i in 0..length {
                        // The tiny terms keep the numbers normal, since subnormal ones are slow.
                        let slope = std::mem::take(&mut slopes[i]) * scale + 1e-15;
                        means[i] = BETAS[0] * means[i] + (1.0 - BETAS[0]) * slope;
                        squares[i] = BETAS[1] * squares[i] + (1.0 - BETAS[1]) * slope * slope;
                        weights[i] = (weights[i] * shrink - stride * means[i] / (squares[i].sqrt() + 1e-8))
                            .clamp(-limit, limit);
                    }
                },
            );
        }
    }
}
