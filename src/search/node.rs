//! The principal-variation search below the root.
//!
//! A proven loss is returned only when every move has been searched, because nothing is pruned until
//! some move has escaped losing. By induction, every `score mate` is a proof.

use super::{
    score::{self, INFINITE, MAX_EVAL, MAX_PLY, PROVEN, WIN, Window},
    table::{Bound, Entry, Known, Occasion},
    worker::Worker,
};
use crate::{cpu::Isa, eval::Evaluator, rules::Position};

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
        let key = parent.key_after(self.rules, self.frames[ply - 1].key, mv);
        self.frames[ply].enter(key, P::pack(mv));
        if let Some(score) = self.settled_score(position, ply) {
            return score;
        }
        if ply >= MAX_PLY || node.depth <= 0 && self.evaluator.is_quiet(position) {
            self.pulse.deepest_ply = self.pulse.deepest_ply.max(ply);
            return self.evaluate(parent, mv, &node);
        }
        if let Some(score) = self.out_of_reach(&node) {
            return score;
        }

        // Evaluating first hides the wait for the table's memory, which costs more than a cutoff would save.
        self.table.prefetch(key);
        let eval = self.evaluate(parent, mv, &node);
        let known = self.table.probe(key, self.occasion(position));
        if !node.window.is_open()
            && let Some(entry) = known.entry
            && let Some(score) = entry.cutoff(node.window, node.depth, ply)
        {
            return score;
        }
        if let Some(score) = self.foregone_score(&node, eval, known.entry) {
            return score;
        }
        node.depth += i32::from(node.depth > 0 && self.evaluator.is_forced(position));

        let best = self.search_moves(&node, known);
        if !self.pulse.stopped {
            self.remember(&node, known, &best);
        }
        best.score
    }

    /// A score that needs no search: the game is over or drawn, a table has it, or the search is unwinding.
    #[inline(always)]
    fn settled_score(&self, position: &P, ply: usize) -> Option<i32> {
        if let Some(outcome) = position.verdict(self.rules) {
            return Some(score::of_outcome(outcome, position.turn(), ply));
        }
        if self.pulse.stopped || position.is_counted_draw(self.rules) || self.repeats(position, ply) {
            return Some(0);
        }
        self.evaluator.look_up(position)
    }

    /// Evaluates the node that `mv` leads to, and learns from what the move did.
    #[inline(always)]
    fn evaluate(&mut self, parent: &P, mv: P::Move, node: &Node<P>) -> i32 {
        let (earlier, later) = self.frames.split_at_mut(node.ply);
        let (before, after) = (&earlier[node.ply - 1], &mut later[0]);
        self.evaluator.advance(parent, mv, &before.state, &mut after.state);
        after.eval = self.evaluator.score(node.position, &after.state).clamp(-MAX_EVAL, MAX_EVAL);
        let surprise = -after.eval - before.eval - self.evaluator.promise(parent, mv);
        self.history.observe(parent, mv, surprise, self.tuning.surprise_rate);
        after.eval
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

    /// The table's move first, which often saves generating the others.
    #[inline(always)]
    fn search_moves(&mut self, node: &Node<P>, known: Known) -> Best<P::Move> {
        let (position, ply) = (node.position, node.ply);
        let mut best = Best { score: -INFINITE, mv: None };
        let mut window = node.window;
        let mut first = if known.best == 0 { None } else { position.unpack(self.rules, known.best) };
        let (mut listed, mut thinned, mut sifted) = (false, false, self.may_sift(node));
        self.frames[ply].moves.clear();
        self.history.killers[ply + 2] = 0;
        loop {
            if first.is_none() && !listed {
                self.list_moves(node, known.best, sifted);
                listed = true;
            }
            let place = self.frames[ply].moves.tried.len() as i32;
            // While a quicker win is sought, or any escape from a loss, every move counts.
            let may_prune =
                best.score > -PROVEN && window.alpha < PROVEN && self.evaluator.is_quiet(position);
            if may_prune && !thinned && place >= self.late_move_count(node) {
                if !self.evaluator.has_vital_moves(position) {
                    break;
                }
                let evaluator = self.evaluator;
                self.frames[ply].moves.retain(
                    #[inline(always)]
                    |mv| evaluator.is_vital(position, mv),
                );
                thinned = true;
            }
            let next =
                if first.is_some() { first.take() } else { self.frames[ply].moves.pop_best(may_prune) };
            if next.is_none() && sifted && !may_prune {
                self.list_unpromising_moves(node, known.best);
                sifted = false;
                continue;
            }
            let Some(mv) = next else { break };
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

    fn extend_pv(&mut self, ply: usize, mv: P::Move) {
        let (earlier, later) = self.frames.split_at_mut(ply + 1);
        let pv = &mut earlier[ply].pv;
        pv.clear();
        pv.push(mv);
        pv.extend_from_slice(&later[0].pv);
    }

    #[inline(always)]
    fn remember(&self, node: &Node<P>, known: Known, best: &Best<P::Move>) {
        let bound = match best.score {
            score if score >= node.window.beta => Bound::AtLeast,
            score if score > node.window.alpha => Bound::Exact,
            _ => Bound::AtMost,
        };
        let entry = Entry {
            best: best.mv.map_or(known.best, P::pack),
            score: score::rebased(best.score, node.ply as i32) as i16,

            depth: node.depth.max(0) as u8,
            bound,
        };
        self.table.store(self.frames[node.ply].key, self.occasion(node.position), entry);
    }

    #[inline(always)]
    pub fn occasion(&self, position: &P) -> Occasion {
        Occasion { clock: position.clock(), stamp: self.evaluator.stamp() }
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
