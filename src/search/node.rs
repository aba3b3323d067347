//! The principal-variation search below the root.
//!
//! A proven loss is returned only when every move has been searched, because nothing is pruned until
//! some move has escaped losing. By induction, every `score mate` is a proof.

use once_cell::sync::Lazy;

use super::{
    score::{self, INFINITE, MAX_EVAL, MAX_PLY, PROVEN, WIN, Window},
    table::{Bound, Entry, Known},
    worker::Worker,
};
use crate::{cpu::Isa, eval::Evaluator, rules::Position};

/// 32 × ln(n), rounded. Integer arithmetic keeps the search the same on every machine.
static LOGARITHMS: Lazy<[i32; 64]> =
    Lazy::new(|| std::array::from_fn(|n| (32.0 * (n.max(1) as f64).ln()).round() as i32));

/// A position that is being searched.
pub(super) struct Node<'a, P> {
    pub position: &'a P,
    pub ply: usize,
    pub depth: i32,
    pub window: Window,
}

/// The best that a node's moves have given so far.
struct Best<M> {
    score: i32,
    /// Present once a move has beaten alpha.
    mv: Option<M>,
}

impl<P: Position, E: Evaluator<P>, I: Isa> Worker<'_, P, E, I> {
    /// Plays `mv` in `parent`, and returns its score for the side that played it.
    #[inline(always)]
    fn search_child(&mut self, parent: &P, mv: P::Move, ply: usize, depth: i32, window: Window) -> i32 {
        -self.isa.run(
            #[inline(always)]
            move || {
                self.search(
                    parent,
                    mv,
                    Node { position: &parent.play(mv), ply: ply + 1, depth, window: window.flipped() },
                )
            },
        )
    }

    #[inline(always)]
    fn search(&mut self, parent: &P, mv: P::Move, mut node: Node<P>) -> i32 {
        let (position, ply) = (node.position, node.ply);
        self.count_node();
        self.frames[ply].pv.clear();
        if let Some(outcome) = position.verdict(self.rules) {
            return score::of_outcome(outcome, position.turn(), ply);
        }
        let key = parent.key_after(self.rules, self.frames[ply - 1].key, mv);
        self.frames[ply].key = key;
        if position.is_counted_draw(self.rules) || self.repeats(position, ply) {
            return 0;
        }
        if let Some(score) = self.evaluator.look_up(position) {
            return score;
        }
        if ply >= MAX_PLY || node.depth <= 0 && self.evaluator.is_quiet(position) {
            self.pulse.deepest_ply = self.pulse.deepest_ply.max(ply);
            self.advance_state(parent, mv, ply);
            return self.evaluate(position, ply);
        }
        if let Some(score) = self.out_of_reach(&node) {
            return score;
        }

        self.table.prefetch(key);
        self.advance_state(parent, mv, ply);
        let known = self.table.probe(key, position.clock());
        let mut eval = None;
        if let Some(entry) = known.entry {
            match entry.cutoff(node.window, node.depth, ply) {
                Some(score) if !node.window.is_open() => return score,
                _ => eval = Some(i32::from(entry.eval)),
            }
        }
        let eval = if let Some(eval) = eval { eval } else { self.evaluate(position, ply) };
        if self.stands_well_enough(&node, eval) {
            return eval;
        }
        if node.depth > 0 && self.evaluator.is_forced(position) {
            node.depth += 1;
        } else if known.best == 0 && node.depth >= self.tuning.unguided_depth {
            node.depth -= 1;
        }

        let best = self.search_moves(&node, known, eval);
        if !self.pulse.stopped {
            self.remember(&node, known, eval, &best);
        }
        best.score
    }

    #[inline(always)]
    fn advance_state(&mut self, parent: &P, mv: P::Move, ply: usize) {
        let (earlier, later) = self.frames.split_at_mut(ply);
        self.evaluator.advance(parent, mv, &earlier[ply - 1].state, &mut later[0].state);
    }

    #[inline(always)]
    fn evaluate(&self, position: &P, ply: usize) -> i32 {
        self.evaluator.score(position, &self.frames[ply].state).clamp(-MAX_EVAL, MAX_EVAL)
    }

    /// A bound, when the window asks for a quicker end than the position allows.
    #[inline(always)]
    fn out_of_reach(&self, node: &Node<P>) -> Option<i32> {
        if node.window.alpha < PROVEN && node.window.beta > -PROVEN {
            return None;
        }
        let (win, loss) = self.evaluator.soonest_end(node.position);
        let (most, least) = (WIN - node.ply as i32 - win, node.ply as i32 + loss - WIN);
        if most <= node.window.alpha { Some(most) } else { (least >= node.window.beta).then_some(least) }
    }

    /// Reverse futility: the evaluation is so far above beta that a shallow search would not differ.
    #[inline(always)]
    fn stands_well_enough(&self, node: &Node<P>, eval: i32) -> bool {
        !node.window.is_open()
            && node.depth <= self.tuning.standing_depth
            && node.window.beta > -PROVEN
            && eval - self.tuning.standing_margin - self.tuning.standing_margin_per_ply * node.depth
                >= node.window.beta
            && self.evaluator.is_quiet(node.position)
    }

    /// The table's move first, which often saves generating the others.
    #[inline(always)]
    fn search_moves(&mut self, node: &Node<P>, known: Known, eval: i32) -> Best<P::Move> {
        let (position, ply) = (node.position, node.ply);
        let mut best = Best { score: -INFINITE, mv: None };
        let mut window = node.window;
        let mut first = if known.best == 0 { None } else { position.unpack(self.rules, known.best) };
        let (mut listed, mut thinned) = (false, false);
        self.frames[ply].moves.clear();
        self.history.killers[ply + 2] = 0;
        loop {
            if first.is_none() && !listed {
                self.list_moves(node, known.best);
                listed = true;
            }
            let place = self.frames[ply].moves.tried.len() as i32;
            // While a quicker win is sought, or any escape from a loss, every move counts.
            let may_prune =
                best.score > -PROVEN && window.alpha < PROVEN && self.evaluator.is_quiet(position);
            if may_prune && !thinned && place >= self.late_move_count(node.depth) {
                let evaluator = self.evaluator;
                self.frames[ply].moves.retain(
                    #[inline(always)]
                    |mv| evaluator.is_vital(position, mv),
                );
                thinned = true;
            }
            let next = if first.is_some() { first.take() } else { self.frames[ply].moves.pop_best() };
            let Some(mv) = next else { break };
            if may_prune && self.is_futile(node, mv, eval, window.alpha) {
                continue;
            }

            let score = self.search_move(&Node { window, ..*node }, mv, place);
            if self.pulse.stopped {
                break;
            }
            best.score = best.score.max(score);
            if score > window.alpha {
                (best.mv, window.alpha) = (Some(mv), score);
                if node.window.is_open() {
                    self.extend_pv(ply, mv);
                }
                if score >= window.beta {
                    self.learn_from_cutoff(node, mv);
                    break;
                }
            }
            self.frames[ply].moves.tried.push(mv);
        }
        if best.score == -INFINITE {
            best.score = score::of_outcome(position.verdict_without_moves(self.rules), position.turn(), ply);
        }
        best
    }

    #[inline(always)]
    fn list_moves(&mut self, node: &Node<P>, already_tried: u16) {
        let (position, list) = (node.position, &mut self.frames[node.ply].moves);
        let (history, evaluator, tuning) = (&*self.history, self.evaluator, &self.tuning);
        let killer = history.killers[node.ply];
        position.for_each_move(
            self.rules,
            #[inline(always)]
            |mv| {
                if P::pack(mv) != already_tried {
                    let learned = history.merit::<P>(position.turn(), mv)
                        + tuning.killer_weight * i32::from(P::pack(mv) == killer);
                    list.push(mv, tuning.promise_weight * evaluator.promise(position, mv) + learned);
                }
            },
        );
    }

    #[inline(always)]
    fn is_futile(&self, node: &Node<P>, mv: P::Move, eval: i32, alpha: i32) -> bool {
        let margin = self.tuning.futility_margin + self.tuning.futility_margin_per_ply * node.depth;
        (1..=self.tuning.futility_depth).contains(&node.depth)
            && eval + self.evaluator.promise(node.position, mv) + margin <= alpha
            && !self.evaluator.is_vital(node.position, mv)
    }

    /// Searches the move at `place` in the order: later moves first shallower and in a closed window,
    /// and in full only if they turn out well.
    #[inline(always)]
    pub fn search_move(&mut self, node: &Node<P>, mv: P::Move, place: i32) -> i32 {
        let full_depth = node.depth - 1;
        let (mut depth, mut window) = if place == 0 {
            (full_depth, node.window)
        } else {
            (full_depth - self.reduction(node, mv, place), node.window.closed())
        };
        loop {
            let score = self.search_child(node.position, mv, node.ply, depth, window);
            if score <= node.window.alpha || self.pulse.stopped {
                return score;
            } else if depth < full_depth {
                depth = full_depth;
            } else if window.beta < node.window.beta
                && score < node.window.beta
                && (depth > 0 || !self.evaluator.is_quiet(&node.position.play(mv)))
            {
                window = node.window;
            } else {
                return score;
            }
        }
    }

    #[inline(always)]
    fn reduction(&self, node: &Node<P>, mv: P::Move, place: i32) -> i32 {
        if node.depth < 3 || node.window.alpha >= PROVEN {
            return 0;
        }
        let logarithms = LOGARITHMS[node.depth.min(63) as usize] * LOGARITHMS[(place + 1).min(63) as usize];
        let mut reduction = self.tuning.reduction_base + self.tuning.reduction_factor * logarithms / 1024;
        reduction -= self.tuning.reduction_on_pv * i32::from(node.window.is_open());
        reduction -= 1024 * self.history.merit::<P>(node.position.turn(), mv) / self.tuning.history_per_ply;
        (reduction / 1024).clamp(0, node.depth - 2)
    }

    fn extend_pv(&mut self, ply: usize, mv: P::Move) {
        let (earlier, later) = self.frames.split_at_mut(ply + 1);
        let pv = &mut earlier[ply].pv;
        pv.clear();
        pv.push(mv);
        pv.extend_from_slice(&later[0].pv);
    }

    #[inline(always)]
    fn learn_from_cutoff(&mut self, node: &Node<P>, mv: P::Move) {
        let bonus =
            (self.tuning.history_bonus_per_ply * node.depth.max(1)).min(self.tuning.history_bonus_limit);
        self.history.killers[node.ply] = P::pack(mv);
        self.history.credit::<P>(node.position.turn(), mv, bonus);
        for &failed in &self.frames[node.ply].moves.tried {
            self.history.credit::<P>(node.position.turn(), failed, -bonus);
        }
    }

    #[inline(always)]
    fn remember(&self, node: &Node<P>, known: Known, eval: i32, best: &Best<P::Move>) {
        let bound = match best.score {
            score if score >= node.window.beta => Bound::AtLeast,
            score if score > node.window.alpha => Bound::Exact,
            _ => Bound::AtMost,
        };
        let entry = Entry {
            best: best.mv.map_or(known.best, P::pack),
            score: score::rebased(best.score, node.ply as i32) as i16,
            eval: eval as i16,
            depth: node.depth.max(0) as u8,
            bound,
        };
        self.table.store(self.frames[node.ply].key, node.position.clock(), entry);
    }

    #[inline(always)]
    fn late_move_count(&self, depth: i32) -> i32 {
        self.tuning.late_moves + self.tuning.late_moves_per_squared_ply * depth * depth / 16
    }

    /// One repetition counts as a draw: what could be repeated once can be repeated again.
    #[inline(always)]
    fn repeats(&self, position: &P, ply: usize) -> bool {
        let reach = position.reversible_plies();
        if reach < 4 {
            return false;
        }
        let searched = self.frames[..ply].iter().rev().map(|frame| &frame.key);
        let earlier = searched.chain(self.task.earlier_keys.iter().rev());
        earlier.take(reach).skip(1).step_by(2).any(|&key| key == self.frames[ply].key)
    }
}
