//! The guesses that make the search selective: the order of moves, and what to prune or reduce.

use once_cell::sync::Lazy;

use super::{
    history::{History, MoveContext},
    move_picker::Picked,
    node::Node,
    score::{LIKELY_LOSS, PROVEN, is_proven},
    transposition::{Bound, TtEntry},
    worker::Worker,
};
use crate::{
    eval::{Evaluator, MOVE},
    rules::Position,
};

/// 32 × ln(n), rounded. Integer arithmetic keeps the search the same on every machine.
static LOGARITHMS: Lazy<[i32; 64]> =
    Lazy::new(|| std::array::from_fn(|n| (32.0 * (n.max(1) as f64).ln()).round() as i32));

/// Ranks the moves of one node, for ordering and for futility pruning.
pub(super) struct MoveScorer {
    context: MoveContext,
    killer: u16,
    /// The weights are copied from `Tuning`, so that the compiler can keep them in registers.
    policy_weight: i32,
    promise_weight: i32,
    surprise_weight: i32,
    continuation_weight: i32,
    killer_weight: i32,
    surprise_trust: i32,
    /// A move is futile if its likely gain is no more than this.
    least_gain: i32,
    /// A move is also futile if its promise is less than this.
    least_promise: i32,
    /// With a policy, a move is futile if its shortfall is more than this.
    most_shortfall: i32,
}

impl MoveScorer {
    /// A move's rank, where there is a policy.
    #[inline(always)]
    pub fn by_policy(&self, history: &History, packed: u16, shortfall: i32) -> i32 {
        self.past_success(history, packed) - self.policy_weight * shortfall
    }

    /// Whether a move with this shortfall is futile.
    #[inline(always)]
    pub fn is_unlikely(&self, shortfall: i32) -> bool {
        shortfall > self.most_shortfall
    }

    /// A move's rank and whether it is futile, where there is no policy.
    #[inline(always)]
    pub fn by_promise(&self, history: &History, packed: u16, promise: i32) -> (i32, bool) {
        let surprise = i32::from(history.stats(self.context.side, packed).surprise);
        let rank = self.past_success(history, packed)
            + self.promise_weight * promise
            + self.surprise_weight * surprise;
        let gain = promise + ((self.surprise_trust * surprise) >> 6);
        (rank, (gain <= self.least_gain) | (promise < self.least_promise))
    }

    /// The part of a move's rank that its cutoffs in this search have earned.
    #[inline(always)]
    fn past_success(&self, history: &History, packed: u16) -> i32 {
        i32::from(history.stats(self.context.side, packed).history)
            + ((self.continuation_weight * history.continuation(self.context, packed)) >> 6)
            + if packed == self.killer { self.killer_weight } else { 0 }
    }
}

impl<P: Position, E: Evaluator<P>> Worker<'_, P, E> {
    #[inline(always)]
    pub fn can_prune(&self, node: &Node<P>) -> bool {
        node.window.is_null() && !is_proven(node.window.beta) && self.evaluator.allows_pruning(node.position)
    }

    /// The further a node's evaluation lies above beta, the less depth it takes to show that it fails high.
    #[inline(always)]
    pub fn reduced_depth(&self, node: &Node<P>, eval: i32) -> i32 {
        let excess = (eval - node.window.beta - self.tuning.excess_margin).max(0);
        (node.depth - (excess * self.tuning.excess_reduction / 1024).min(self.tuning.excess_limit)).max(1)
    }

    /// A score for a node that lies so far outside its null window that a search would not bring it back.
    #[inline(always)]
    pub fn forward_pruning(&self, node: &Node<P>, entry: Option<TtEntry>) -> Option<i32> {
        let eval = self.frames[node.ply].eval;
        let entry = entry.filter(|entry| !is_proven(entry.score.into()));
        let better_informed = entry.filter(|entry| entry.bound.contradicts(entry.score.into(), eval));
        let searched = better_informed.map(|entry| i32::from(entry.score));
        let guess = searched.unwrap_or(eval);
        if self.is_reverse_futile(node, guess) {
            // No search has shown the evaluation's lead over beta, so only half of it is returned.
            return Some(searched.unwrap_or(node.window.beta + (eval - node.window.beta) / 2));
        }
        if self.is_razored(node, guess) {
            return Some(guess);
        }
        let margin = self.tuning.shallow_entry_margin;
        let margin_per_ply = self.tuning.shallow_entry_margin_per_ply;
        entry?.likely_cutoff(node.window, node.depth, margin, margin_per_ply)
    }

    #[inline(always)]
    fn is_reverse_futile(&self, node: &Node<P>, guess: i32) -> bool {
        let tuning = &self.tuning;
        let margin = tuning.reverse_futility_margin + tuning.reverse_futility_margin_per_ply * node.depth
            - tuning.reverse_futility_improving * i32::from(self.is_improving(node));
        node.depth <= tuning.reverse_futility_depth && guess - margin >= node.window.beta
    }

    #[inline(always)]
    fn is_razored(&self, node: &Node<P>, guess: i32) -> bool {
        let margin = self.tuning.razoring_margin + self.tuning.razoring_margin_per_ply * node.depth;
        node.depth <= self.tuning.razoring_depth && guess + margin <= node.window.alpha
    }

    /// Whether the side to move stands better than it did a move ago.
    #[inline(always)]
    fn is_improving(&self, node: &Node<P>) -> bool {
        node.ply < 2 || self.frames[node.ply].eval > self.frames[node.ply - 2].eval
    }

    /// Whether the unpromising moves would be pruned anyway, and so need not be generated at first.
    #[inline(always)]
    pub fn skips_unpromising_moves(&self, node: &Node<P>) -> bool {
        let skips_backward_moves = E::LISTS_PROMISING_MOVES && node.depth <= self.tuning.backward_depth;
        (self.evaluator.has_policy() || skips_backward_moves)
            && !self.evaluator.has_vital_moves(node.position)
    }

    #[inline(always)]
    pub fn move_scorer(&self, node: &Node<P>) -> MoveScorer {
        let tuning = &self.tuning;
        let margin = tuning.futility_margin + tuning.futility_margin_per_ply * node.depth;
        let deficit = node.window.alpha - self.frames[node.ply].eval;
        let least_gain = deficit - margin;
        let most_shortfall = tuning.policy_margin
            + tuning.policy_margin_per_ply * node.depth
            + tuning.policy_margin_on_pv * i32::from(!node.window.is_null())
            - tuning.policy_margin_by_deficit * deficit.clamp(0, tuning.policy_deficit_limit) / 16;
        MoveScorer {
            context: self.move_context(node),
            killer: self.history.killers[node.ply],
            most_shortfall,
            policy_weight: tuning.policy_weight,
            promise_weight: tuning.promise_weight,
            surprise_weight: tuning.surprise_weight,
            continuation_weight: tuning.continuation_weight,
            killer_weight: tuning.killer_weight,
            surprise_trust: tuning.surprise_trust,
            least_gain: if node.depth <= tuning.futility_depth { least_gain } else { i32::MIN },
            least_promise: if node.depth <= tuning.backward_depth { 0 } else { i32::MIN },
        }
    }

    #[inline(always)]
    fn move_context(&self, node: &Node<P>) -> MoveContext {
        let ply = node.ply.saturating_sub(self.tuning.continuation_lag as usize);
        MoveContext::new(node.position.turn(), self.frames[ply].previous)
    }

    /// How many moves a node searches before late-move pruning leaves only the vital ones.
    #[inline(always)]
    pub fn late_move_count(&self, node: &Node<P>) -> i32 {
        let by_depth = self.tuning.late_moves_per_squared_ply * node.depth * node.depth / 16;
        self.tuning.late_moves + by_depth + self.tuning.late_moves_on_pv * i32::from(!node.window.is_null())
    }

    /// Whether all that a node has tried is far worse than it looks, as when a loss lies at the horizon. Only a PV
    /// search at the full depth sees such a loss, so every other move seems to escape and is searched again. If each
    /// node of a line allowed some of these *false escapes*, their number would grow with the power of the depth.
    /// A loss that grows little by little shows at no one node, so in a depth that is overdue every node is caught.
    #[inline(always)]
    pub fn is_caught(&self, node: &Node<P>, best_score: i32) -> bool {
        best_score + self.tuning.caught_margin < self.frames[node.ply].eval
            || self.schedule.is_overdue(self.counter.nodes)
    }

    /// Whether a node whose moves have all lost so far may try one more. Such moves may take only a share of the
    /// search. The table keeps what they prove, so a longer search gets further.
    #[inline(always)]
    pub fn goes_on_proving(&mut self, node: &Node<P>, best_score: i32) -> bool {
        if self.counter.is_detached || self.seeks_short_mate(node.window) || self.is_short_loss(best_score) {
            return true;
        }
        let allowance = self.tuning.proof_moves as u64 + (self.counter.nodes >> self.tuning.proof_share);
        let goes_on = self.proof_moves < allowance;
        self.proof_moves += u64::from(goes_on);
        goes_on
    }

    /// The estimate for a node that has given up proving its loss.
    #[inline(always)]
    pub fn likely_loss(&self, node: &Node<P>) -> i32 {
        let at_most = if self.evaluator.knows_the_result() { -MOVE } else { LIKELY_LOSS };
        self.frames[node.ply].eval.min(at_most)
    }

    /// The plies by which a move is first searched shallower.
    #[inline(always)]
    pub fn reduction(&self, node: &Node<P>, picked: Picked<P::Move>) -> i32 {
        let seeks_short_win = node.window.alpha >= PROVEN && self.seeks_short_mate(node.window);
        if node.depth < 3 || seeks_short_win || self.evaluator.is_near_the_limit(node.position) {
            return 0;
        }
        let tuning = &self.tuning;
        let stats = self.history.stats(node.position.turn(), P::pack(picked.mv));
        let logarithms =
            LOGARITHMS[node.depth.min(63) as usize] * LOGARITHMS[(picked.index + 1).min(63) as usize];
        let reduction = tuning.reduction_base
            + tuning.reduction_factor * logarithms / 1024
            + tuning.reduction_by_shortfall * picked.shortfall / 256
            - tuning.reduction_on_pv * i32::from(!node.window.is_null())
            - tuning.reduction_by_history * i32::from(stats.history) / 256
            - tuning.reduction_improving * i32::from(self.is_improving(node));
        (reduction / 1024).clamp(0, node.depth - 2)
    }

    /// Remembers by how much a node's `score` shows its evaluation to be off. A solved race has no use for that.
    #[inline(always)]
    pub fn learn_correction(&mut self, node: &Node<P>, score: i32, bound: Bound) {
        let tuning = &self.tuning;
        let frame = &self.frames[node.ply];
        let corrects = tuning.correction_weight != 0 && !self.evaluator.knows_the_result();
        if corrects && !is_proven(score) && bound.contradicts(score, frame.eval) {
            let error = (score - frame.eval).clamp(-tuning.correction_error, tuning.correction_error);
            let weight = node.depth.clamp(0, tuning.correction_depth) * tuning.correction_rate;
            self.history.corrections.update(frame.formations, error * weight / 16);
        }
    }

    /// Rewards the move that caused a cutoff, and punishes the `failures` that were tried before it.
    #[inline(always)]
    pub fn learn_from_cutoff(&mut self, node: &Node<P>, packed: u16, failures: &[u16]) {
        self.history.killers[node.ply] = packed;
        // Nearly any move refutes a mate, which says nothing of its worth.
        if node.window.seeks_mate() {
            return;
        }
        let bonus =
            (self.tuning.history_bonus_per_ply * node.depth.max(1)).min(self.tuning.history_bonus_limit);
        let context = self.move_context(node);
        self.history.update(context, packed, bonus);
        for &failure in failures {
            self.history.update(context, failure, -bonus);
        }
    }
}
