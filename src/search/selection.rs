//! The guesses that make the search selective: the order of moves, and what to prune or reduce.

use once_cell::sync::Lazy;

use super::{
    node::Node,
    score::{PROVEN, is_proven},
    table::{Bound, Entry},
    worker::Worker,
};
use crate::{eval::Evaluator, rules::Position};

/// 32 × ln(n), rounded. Integer arithmetic keeps the search the same on every machine.
static LOGARITHMS: Lazy<[i32; 64]> =
    Lazy::new(|| std::array::from_fn(|n| (32.0 * (n.max(1) as f64).ln()).round() as i32));

impl<P: Position, E: Evaluator<P>, I> Worker<'_, P, E, I> {
    /// A score for a shallow node whose evaluation lies so far outside the window that a search would
    /// not bring it back: reverse futility above, and razoring below.
    #[inline(always)]
    pub fn foregone_score(&self, node: &Node<P>, eval: i32, entry: Option<Entry>) -> Option<i32> {
        let (tuning, window, depth) = (&self.tuning, node.window, node.depth);
        if window.is_open() || is_proven(window.beta) || !self.evaluator.is_quiet(node.position) {
            return None;
        }
        let guess = match entry.map(|entry| (i32::from(entry.score), entry.bound)) {
            Some((score, bound))
                if !is_proven(score)
                    && bound != if score > eval { Bound::AtMost } else { Bound::AtLeast } =>
            {
                score
            }
            _ => eval,
        };
        let stands = depth <= tuning.standing_depth
            && guess - tuning.standing_margin - tuning.standing_margin_per_ply * depth >= window.beta;
        let falls =
            depth <= tuning.razor_depth && guess + tuning.razor_margin_per_ply * depth <= window.alpha;
        (stands || falls).then_some(guess)
    }

    /// Whether the moves that lose ground would be pruned anyway, and so need not be listed at first.
    #[inline(always)]
    pub fn may_sift(&self, node: &Node<P>) -> bool {
        E::SIFTS_MOVES
            && node.depth <= self.tuning.backward_depth
            && !self.evaluator.has_vital_moves(node.position)
    }

    /// Lists and ranks the node's moves, or only the promising ones, but not the one that has been tried.
    #[inline(always)]
    pub fn list_moves(&mut self, node: &Node<P>, already_tried: u16, sift: bool) {
        let (position, frame) = (node.position, &mut self.frames[node.ply]);
        let (history, evaluator, tuning) = (&*self.history, self.evaluator, &self.tuning);
        let (killer, previous, list) = (history.killers[node.ply], frame.previous, &mut frame.moves);
        if sift {
            evaluator.for_each_promising_move(
                position,
                #[inline(always)]
                |mv| {
                    if P::pack(mv) != already_tried {
                        list.push(mv);
                    }
                },
            );
        } else {
            position.for_each_move(
                self.rules,
                #[inline(always)]
                |mv| {
                    if P::pack(mv) != already_tried {
                        list.push(mv);
                    }
                },
            );
        }
        let margin = tuning.futility_margin + tuning.futility_margin_per_ply * node.depth;
        let least_gain = if node.depth <= tuning.futility_depth {
            node.window.alpha - frame.eval - margin
        } else {
            i32::MIN
        };
        let least_promise = if node.depth <= tuning.backward_depth { 0 } else { i32::MIN };
        let spares_some = evaluator.has_vital_moves(position);
        list.rank(
            #[inline(always)]
            |mv| {
                let (promise, record) = (evaluator.promise(position, mv), history.record(position, mv));
                let surprise = i32::from(record.surprise);
                let rank = tuning.promise_weight * promise
                    + tuning.surprise_weight * surprise
                    + i32::from(record.merit)
                    + ((tuning.reply_weight * history.reply_merit::<P>(previous, mv)) >> 6)
                    + tuning.killer_weight * i32::from(P::pack(mv) == killer);
                let gain = promise + ((tuning.surprise_trust * surprise) >> 6);
                let futile = (gain <= least_gain) | (promise < least_promise);
                (rank, futile && !(spares_some && evaluator.is_vital(position, mv)))
            },
        );
    }

    /// Lists the moves that sifting left out, once it turns out that every move counts.
    #[inline(always)]
    pub fn list_unpromising_moves(&mut self, node: &Node<P>, already_tried: u16) {
        self.frames[node.ply].moves.clear_waiting();
        self.list_moves(node, already_tried, false);
        let evaluator = self.evaluator;
        self.frames[node.ply].moves.retain(|mv| evaluator.promise(node.position, mv) < 0);
    }

    /// How many moves a node searches before late-move pruning leaves only the vital ones.
    #[inline(always)]
    pub fn late_move_count(&self, node: &Node<P>) -> i32 {
        let by_depth = self.tuning.late_moves_per_squared_ply * node.depth * node.depth / 16;
        self.tuning.late_moves + by_depth + self.tuning.late_moves_on_pv * i32::from(node.window.is_open())
    }

    /// The plies by which the move at `place` in the order is first searched shallower.
    #[inline(always)]
    pub fn reduction(&self, node: &Node<P>, mv: P::Move, place: i32) -> i32 {
        if node.depth < 3 || node.window.alpha >= PROVEN {
            return 0;
        }
        let logarithms = LOGARITHMS[node.depth.min(63) as usize] * LOGARITHMS[(place + 1).min(63) as usize];
        let mut reduction = self.tuning.reduction_base + self.tuning.reduction_factor * logarithms / 1024;
        reduction -= self.tuning.reduction_on_pv * i32::from(node.window.is_open());
        reduction -=
            self.tuning.reduction_by_merit * i32::from(self.history.record(node.position, mv).merit) / 256;
        (reduction / 1024).clamp(0, node.depth - 2)
    }

    #[inline(always)]
    pub fn learn_from_cutoff(&mut self, node: &Node<P>, mv: P::Move) {
        let bonus =
            (self.tuning.history_bonus_per_ply * node.depth.max(1)).min(self.tuning.history_bonus_limit);
        let frame = &self.frames[node.ply];
        self.history.killers[node.ply] = P::pack(mv);
        self.history.credit(node.position, frame.previous, mv, bonus);
        for &failed in &frame.moves.tried {
            self.history.credit(node.position, frame.previous, failed, -bonus);
        }
    }
}
