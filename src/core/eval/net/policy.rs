//! The net's policy on a board of 64 squares. It has one output for leaving each square and one for landing on
//! it. The sum of a move's two outputs is its logit: the logarithm of its odds of being the best move.

use bytemuck::{Zeroable, must_cast_mut, must_cast_ref};

use super::{Accumulator, Net, Unit, WIDTH_UNIT, Weights};
use crate::rules::Color;

const SQUARES: usize = 64;
pub const POLICY_OUTPUTS: usize = 2 * SQUARES;

/// The two outputs that rate a move between these squares, which are numbered as the mover sees them.
#[inline(always)]
pub fn policy_outputs(from: usize, to: usize) -> [u8; 2] {
    [(from % SQUARES) as u8, (SQUARES + to % SQUARES) as u8]
}

/// The policy's outputs in one position, where 1.0 is 256.
#[derive(Clone)]
pub struct Policy(Unit);

impl Default for Policy {
    fn default() -> Self {
        Self(Zeroable::zeroed())
    }
}

impl Policy {
    #[inline(always)]
    pub(crate) fn logit(&self, [from, to]: [u8; 2]) -> i32 {
        let outputs: &[i16; POLICY_OUTPUTS] = must_cast_ref(&self.0);
        i32::from(outputs[usize::from(from)]) + i32::from(outputs[usize::from(to)])
    }
}

/// For each input, a row with its weight in every output.
pub(super) struct PolicyLayer {
    pub products: Vec<Unit>,
    pub hints: Vec<Unit>,
    pub bias: Unit,
}

impl PolicyLayer {
    pub fn new(weights: &Weights) -> Self {
        let mut bias = Unit::zeroed();
        must_cast_mut::<_, [i16; WIDTH_UNIT]>(&mut bias).copy_from_slice(&weights.policy_bias);
        Self {
            products: bytemuck::pod_collect_to_vec(&weights.policy),
            hints: bytemuck::pod_collect_to_vec(&weights.policy_hints),
            bias,
        }
    }
}

impl Net {
    #[inline(always)]
    pub fn has_policy(&self) -> bool {
        self.policy.is_some()
    }

    /// Sets `policy` to the outputs for `mover`, if the net has a policy. `contexts` has the mover's first.
    #[inline(always)]
    pub(crate) fn policy(
        &self,
        accumulator: &Accumulator,
        mover: Color,
        contexts: [usize; 2],
        hints: &[u16],
        policy: &mut Policy,
    ) {
        let Some(layer) = &self.policy else { return };
        let perspectives = self.perspectives(accumulator, mover, contexts);
        self.kernel.policy(layer, perspectives, hints, &mut policy.0);
    }
}
