//! The principal-variation search below the root.
//!
//! A node returns a proven loss only when all its moves have been searched. No move is skipped until one has escaped
//! losing, or until the node has given up on a proof and settled for an estimate. Pruning a whole node cannot give a
//! mate score either: it returns only an evaluation or an unproven score from the table. By induction, every
//! `score mate` is a proof.

use super::{
    NO_MOVE,
    busy::Deferred,
    correction::{CORRECTION_LIMIT, Formations},
    move_picker::{MovePicker, Picked, Pruning},
    score::{self, INFINITE, MAX_EVAL, MAX_PLY, PROVEN, WIN, Window},
    transposition::{Bound, ProbeResult, TtEntry},
    tuning::SHALLOW,
    worker::{Frame, Worker},
};
use crate::{cpu::Isa, eval::Evaluator, rules::Position};

/// A position that is being searched.
pub(super) struct Node<'a, P> {
    pub position: &'a P,
    pub ply: usize,
    pub depth: i32,
    pub window: Window,
    /// The false escapes on the way here; see [`Worker::is_caught`].
    pub false_escapes: i32,
}

/// The best that a node's moves have given so far.
struct Best<M> {
    score: i32,
    /// Present once a move has beaten alpha.
    mv: Option<M>,
}

/// What the search of one move has found.
pub(super) struct Searched {
    pub score: i32,
    /// Whether the move beat alpha at first, and so had to be searched again.
    was_repeated: bool,
}

/// The frames before and after the move that leads to `ply`.
#[inline(always)]
fn parent_and_child<S>(frames: &mut [Frame<S>], ply: usize) -> (&Frame<S>, &mut Frame<S>) {
    let (earlier, later) = frames.split_at_mut(ply);
    (&earlier[ply - 1], &mut later[0])
}

impl<P: Position, E: Evaluator<P>> Worker<'_, P, E> {
    /// Plays `mv` in `node`, and returns its score for the side that played it.
    #[inline(always)]
    pub fn search_child(
        &mut self,
        isa: impl Isa,
        node: &Node<P>,
        mv: P::Move,
        depth: i32,
        window: Window,
    ) -> i32 {
        let parent = node.position;
        let ply = node.ply + 1;
        let false_escapes = node.false_escapes;
        -isa.run(
            #[inline(always)]
            move || {
                let position = &parent.play(mv);
                let window = window.flipped();
                self.search(isa, parent, mv, Node { position, ply, depth, window, false_escapes })
            },
        )
    }

    /// Searches `node`, which `mv` has led to from `parent`, and returns its score for the side to move.
    #[inline(always)]
    fn search(&mut self, isa: impl Isa, parent: &P, mv: P::Move, mut node: Node<P>) -> i32 {
        let position = node.position;
        let ply = node.ply;
        let key = self.enter(parent, mv, ply);
        if let Some(score) = self.terminal_score(position, ply) {
            return score;
        }
        if let Some(score) = self.mate_distance_pruning(&node) {
            return score;
        }
        let is_leaf = ply >= MAX_PLY || node.depth <= 0 && self.evaluator.is_quiet(position);
        if !is_leaf && let Some(only) = self.evaluator.forced_move(position) {
            return self.search_forced_move(isa, parent, mv, &node, only);
        }
        let is_shallow = node.depth <= SHALLOW;
        if !is_leaf {
            self.tt.prefetch(key);
        }
        let eval = self.evaluate(parent, mv, &node);
        if is_leaf {
            self.counter.deepest_ply = self.counter.deepest_ply.max(ply);
            return eval;
        }
        let can_prune = self.can_prune(&node);
        if can_prune {
            node.depth = self.reduced_depth(&node, eval);
            // Most shallow nodes are pruned on their evaluation alone, which saves the cache miss of a probe.
            if is_shallow && let Some(score) = self.forward_pruning(&node, None) {
                return score;
            }
        }
        let probe = self.tt.probe(key, position.rule_counters());
        let seeks_short_mate = self.seeks_short_mate(node.window);
        if let Some(entry) = probe.entry
            && let Some(score) = entry.cutoff(node.window, node.depth, ply, seeks_short_mate)
        {
            return score;
        }
        // With the table's score to go by, a shallow node gets a second try, and any other its first.
        if can_prune && let Some(score) = self.forward_pruning(&node, probe.entry) {
            return score;
        }

        if self.tuning.internal_iterative_reduction != 0
            && node.depth >= self.tuning.internal_iterative_depth
            && probe.best_move == NO_MOVE
            && !node.window.seeks_mate()
        {
            node.depth -= 1;
        }
        let best = self.search_moves(isa, &node, probe.best_move);
        if !self.counter.stopped {
            let bound = Bound::of(best.score, node.window);
            self.store_in_table(&node, probe, &best, bound);
            self.learn_correction(&node, best.score, bound);
        }
        best.score
    }

    /// Counts the node that `mv` leads to, and returns its key.
    #[inline(always)]
    pub fn enter(&mut self, parent: &P, mv: P::Move, ply: usize) -> u64 {
        self.counter.count_node();
        let key = parent.key_after(self.rules, self.frames[ply - 1].key, mv);
        let frame = &mut self.frames[ply];
        frame.key = key;
        frame.previous = P::pack(mv);
        frame.pv.clear();
        key
    }

    /// A score that needs no search: the game is over or drawn, a tablebase has it, or the search is
    /// unwinding.
    #[inline(always)]
    fn terminal_score(&self, position: &P, ply: usize) -> Option<i32> {
        if let Some(outcome) = position.verdict(self.rules) {
            return Some(score::of_outcome(outcome, position.turn(), ply));
        }
        if self.counter.stopped || position.is_counted_draw(self.rules) || self.repeats(position, ply) {
            return Some(0);
        }
        self.evaluator.probe_tablebase(position)
    }

    /// A bound, when the window asks for a quicker end than the position allows.
    #[inline(always)]
    fn mate_distance_pruning(&self, node: &Node<P>) -> Option<i32> {
        if !node.window.seeks_mate() {
            return None;
        }
        let (win, loss) = self.evaluator.soonest_end(node.position);
        let upper = WIN - node.ply as i32 - win;
        let lower = node.ply as i32 + loss - WIN;
        if upper <= node.window.alpha {
            Some(upper)
        } else if lower >= node.window.beta {
            Some(lower)
        } else {
            None
        }
    }

    /// Searches the `only` move of a node. Such a node costs no depth and is not stored. It takes over its parent's
    /// evaluation, which the nodes below compare theirs with.
    #[inline(always)]
    fn search_forced_move(
        &mut self,
        isa: impl Isa,
        parent: &P,
        mv: P::Move,
        node: &Node<P>,
        only: P::Move,
    ) -> i32 {
        let (before, after) = parent_and_child(self.frames, node.ply);
        self.evaluator.advance(parent, mv, &before.state, &mut after.state);
        after.static_eval = -before.static_eval;
        after.eval = -before.eval;
        let score = self.search_child(isa, node, only, node.depth, node.window);
        if !node.window.is_null() {
            self.extend_pv(node.ply, P::pack(only));
        }
        score
    }

    /// Evaluates the node that `mv` leads to, and records how the move changed the evaluation.
    #[inline(always)]
    pub fn evaluate(&mut self, parent: &P, mv: P::Move, node: &Node<P>) -> i32 {
        let (before, after) = parent_and_child(self.frames, node.ply);
        // This comes first, so that the net's work hides its wait for memory.
        let mut correction = 0;
        if self.tuning.correction_weight != 0 {
            after.formations =
                Formations::new(self.evaluator.formations(node.position), node.position.turn());
            let error = self.history.corrections.error(after.formations);
            correction = error * self.tuning.correction_weight / CORRECTION_LIMIT;
        }
        self.evaluator.advance(parent, mv, &before.state, &mut after.state);
        after.static_eval = self.evaluator.score(node.position, &after.state).clamp(-MAX_EVAL, MAX_EVAL);
        let adjusted = self.evaluator.adjusted(node.position, &after.state, after.static_eval + correction);
        after.eval = adjusted.clamp(-MAX_EVAL, MAX_EVAL);
        if !self.evaluator.has_policy() {
            // A move's promise is a cheap guess at its gain, and its surprise is how far the real gain beat that
            // guess. Later nodes order and prune the move by both.
            let surprise = -after.static_eval - before.static_eval - self.evaluator.promise(parent, mv);
            self.history.update_surprise(parent, mv, surprise, self.tuning.surprise_rate);
        }
        after.eval
    }

    /// The move loop of one node.
    #[inline(always)]
    fn search_moves(&mut self, isa: impl Isa, node: &Node<P>, tt_move: u16) -> Best<P::Move> {
        let position = node.position;
        let ply = node.ply;
        let mut best = Best { score: -INFINITE, mv: None };
        let mut window = node.window;
        let mut picker = MovePicker::new(tt_move, self.moves.top());
        // The grandchildren of this node share a killer, and should not inherit one from elsewhere in the tree.
        self.history.killers[ply + 2] = NO_MOVE;
        // WebAssembly has one thread, and is smaller without the code for more.
        let may_defer = !cfg!(target_family = "wasm") && node.depth >= self.tuning.deferral_depth;
        let busy = self.busy.filter(|_| may_defer);
        let mut deferred = Deferred::default();
        let mut false_escapes = node.false_escapes;
        loop {
            let is_lost = best.score <= -PROVEN && picker.move_index() > 0;
            if is_lost && !self.goes_on_proving(node, best.score) {
                best.score = self.likely_loss(node);
                window.alpha = window.alpha.max(best.score);
                if best.score >= window.beta {
                    break;
                }
            }
            let is_caught = picker.move_index() > 0 && self.is_caught(node, best.score);
            // While a quicker win is sought, or any escape from a loss, every move counts.
            let pruning = if best.score <= -PROVEN
                || window.alpha >= PROVEN
                || !self.evaluator.allows_pruning(position)
            {
                Pruning::None
            } else if picker.move_index() >= self.late_move_count(node)
                || is_caught && false_escapes >= self.tuning.false_escapes
            {
                Pruning::LateMoves
            } else {
                Pruning::Futility
            };
            let fresh = if deferred.is_resumed() { None } else { picker.next(isa, self, node, pruning) };
            let Some(picked) = fresh.or_else(|| deferred.resume()) else { break };
            let mv = picked.mv;
            // Every thread needs the score of a node's first move.
            let mark = busy
                .filter(|_| picked.index > 0)
                .map(|busy| busy.mark(position.key_after(self.rules, self.frames[ply].key, mv)));
            if let Some(mark) = mark {
                if mark.is_set() && deferred.put_off(picked) {
                    picker.note_failure(NO_MOVE);
                    continue;
                }
                mark.set();
            }
            let parent = Node { window, false_escapes: false_escapes + i32::from(is_caught), ..*node };
            let Searched { score, was_repeated } = self.search_with_reduction(isa, &parent, picked);
            if let Some(mark) = mark {
                mark.clear();
            }
            if self.counter.stopped {
                break;
            }
            false_escapes += i32::from(is_caught && was_repeated);
            best.score = best.score.max(score);
            if score > window.alpha {
                best.mv = Some(mv);
                window.alpha = score;
                if !node.window.is_null() {
                    self.extend_pv(ply, P::pack(mv));
                }
                if score >= window.beta {
                    self.learn_from_cutoff(node, P::pack(mv), picker.failures());
                    break;
                }
            }
            picker.note_failure(P::pack(mv));
        }
        picker.release(self.moves);
        if best.score == -INFINITE {
            best.score = score::of_outcome(position.verdict_without_moves(self.rules), position.turn(), ply);
        }
        best
    }

    /// Searches a move. Any but the node's first is searched reduced and in a null window, and in full only if it
    /// turns out well.
    #[inline(always)]
    pub fn search_with_reduction(
        &mut self,
        isa: impl Isa,
        node: &Node<P>,
        picked: Picked<P::Move>,
    ) -> Searched {
        let full_depth = node.depth - 1;
        let (mut depth, mut window) = if picked.index == 0 {
            (full_depth, node.window)
        } else {
            (full_depth - self.reduction(node, picked), node.window.null())
        };
        let mut was_repeated = false;
        loop {
            let score = self.search_child(isa, node, picked.mv, depth, window);
            if score <= node.window.alpha || self.counter.stopped {
                return Searched { score, was_repeated };
            } else if depth < full_depth {
                depth = full_depth;
            } else if window.beta < node.window.beta && score < node.window.beta {
                window = node.window;
            } else {
                return Searched { score, was_repeated };
            }
            was_repeated = true;
        }
    }

    /// Makes the principal variation at `ply` a move followed by the line of the next ply.
    fn extend_pv(&mut self, ply: usize, packed: u16) {
        let (earlier, later) = self.frames.split_at_mut(ply + 1);
        let pv = &mut earlier[ply].pv;
        pv.clear();
        pv.push(packed);
        pv.extend_from_slice(&later[0].pv);
    }

    #[inline(always)]
    fn store_in_table(&mut self, node: &Node<P>, probe: ProbeResult, best: &Best<P::Move>, bound: Bound) {
        let frame = &self.frames[node.ply];
        let entry = TtEntry {
            best_move: best.mv.map_or(probe.best_move, P::pack),
            score: score::rebased(best.score, node.ply as i32) as i16,
            depth: node.depth.clamp(0, TtEntry::DEEPEST) as u8,
            bound,
            exhaustive: self.seeks_short_mate(node.window),
        };
        self.tt.store(frame.key, node.position.rule_counters(), entry, self.tuning.replacement_margin);
    }

    /// Within the search, one repetition counts as a draw: what could be repeated once can be repeated again.
    #[inline(always)]
    fn repeats(&self, position: &P, ply: usize) -> bool {
        // A position before the root has a key here only if repeating it once more would draw. Else it is `None`.
        let key_before = |plies: usize| match ply.checked_sub(plies) {
            Some(earlier) => Some(self.frames[earlier].key),
            None => self.earlier_keys[self.earlier_keys.len().checked_sub(plies - ply)?],
        };
        // Each side needs two moves to bring a position back: one away and one to return.
        (2..position.reversible_plies() / 2 + 1)
            .any(|moves| key_before(2 * moves) == Some(self.frames[ply].key))
    }
}
