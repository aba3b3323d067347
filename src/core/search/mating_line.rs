//! Plays a proven result out to the end of the game. A proof is found in null windows and in the table, and so
//! leaves no line behind.

use super::{
    node::Node,
    score::{MAX_PLY, WIN, Window},
    worker::Worker,
};
use crate::{
    cpu::Portable,
    eval::Evaluator,
    rules::{Color, Position},
};

impl<P: Position, E: Evaluator<P>> Worker<'_, P, E> {
    /// The packed moves from the root move `first`, whose `score` is proven, to the end of the game. They are
    /// `replies`, if those already reach it.
    pub fn play_out(&mut self, first: P::Move, replies: &[u16], score: i32) -> Option<Vec<u16>> {
        let turn = self.root.position.turn();
        let winner = if score > 0 { turn } else { !turn };
        if self.winner_after(first, replies) == Some(winner) {
            return Some(replies.into());
        }
        let mut parent = self.root.position;
        let mut mv = first;
        let mut score = score;
        let mut line = Vec::new();
        for ply in 1..MAX_PLY {
            let position = &parent.play(mv);
            if position.outcome(self.rules).is_some() {
                return Some(line);
            }
            score = -score;
            let alpha = if score > 0 { score - 1 } else { score };
            let node = Node {
                false_escapes: 0,
                position,
                ply,
                depth: WIN - score.abs() - ply as i32,
                window: Window { alpha, beta: alpha + 1 },
            };
            self.enter(&parent, mv, ply);
            self.evaluate(&parent, mv, &node);
            parent = *position;
            mv = if score > 0 { self.winning_move(&node)? } else { self.longest_defence(&node)? };
            line.push(P::pack(mv));
        }
        None
    }

    /// The side that has won after a root move and its replies, if they are legal and end the game.
    fn winner_after(&self, first: P::Move, replies: &[u16]) -> Option<Color> {
        let mut position = self.root.position.play(first);
        for &packed in replies {
            position = position.play(position.unpack(self.rules, packed)?);
        }
        position.outcome(self.rules)?.winner
    }

    /// Most proofs are still in the table, where a search of one ply finds them.
    fn winning_move(&mut self, node: &Node<P>) -> Option<P::Move> {
        let mut moves = node.position.legal_moves(self.rules);
        moves.sort_by_cached_key(|&mv| -self.evaluator.promise(node.position, mv));
        let tt_move = self.tt.probe(self.frames[node.ply].key, node.position.rule_counters()).best_move;
        let mut tries = Vec::new();
        if let Some(mv) = node.position.unpack(self.rules, tt_move) {
            tries.push((mv, node.depth));
        }
        for depth in [1, node.depth] {
            tries.extend(moves.iter().map(|&mv| (mv, depth)));
        }
        for (mv, depth) in tries {
            if self.search_child(Portable, node, mv, depth, node.window) > node.window.alpha {
                return Some(mv);
            }
        }
        None
    }

    /// Every move loses, so even a search that is cut short gives one that will do.
    fn longest_defence(&mut self, node: &Node<P>) -> Option<P::Move> {
        let rules = self.rules;
        let rank = |&mv: &P::Move| {
            let score = self.search_child(Portable, node, mv, 1, node.window).min(node.window.alpha);
            (score, self.evaluator.promise(node.position, mv))
        };
        node.position.legal_moves(rules).into_iter().max_by_key(rank)
    }
}
