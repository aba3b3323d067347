//! Where a tree grows next: by drop-out expansion, at the positions that are nearest to the best play.

use std::collections::HashSet;

use super::{Book, Subject, tree::Tree};
use crate::{rules::Game, search::Score};

/// A line that is one ply longer counts as much as a slip of this size. Less makes the tree deeper and narrower.
const COST_OF_A_PLY: i64 = 5;

/// A move that leads out of a tree.
struct Leaf<'a> {
    /// What both sides must give up, at the least, for a game to come there.
    cost: i64,
    tree: &'a Tree,
    id: usize,
    mv: u16,
}

impl Book {
    /// Up to `count` new positions, no two of which are reflections.
    pub fn frontier(&self, roots: &[Subject], count: usize) -> Vec<Game> {
        let mut leaves = Vec::new();
        for tree in &self.trees {
            add_leaves(tree, roots, &mut leaves);
        }
        leaves.sort_by_key(|leaf| leaf.cost);
        let mut seen = HashSet::new();
        let mut games = Vec::new();
        for Leaf { tree, id, mv, .. } in leaves {
            if games.len() == count {
                break;
            }
            let Some(parent) = tree.game(id) else { continue };
            let Some(game) = parent.legal_moves().get(usize::from(mv)).and_then(|mv| parent.after(mv)) else {
                continue;
            };
            if game.outcome().is_some() || game.reversible_plies() > 0 || tree.find(&game).is_some() {
                continue;
            }
            let has_image =
                tree.reflection.game(&game).is_some_and(|image| seen.contains(&Subject::of_fen(&image)));
            if !has_image && seen.insert(Subject::of_fen(&game)) {
                games.push(game);
            }
        }
        games
    }
}

/// Adds the moves that lead out of a tree, each with the cost of the cheapest way to it from a root.
fn add_leaves<'a>(tree: &'a Tree, roots: &[Subject], leaves: &mut Vec<Leaf<'a>>) {
    let mut costs = vec![None::<i64>; tree.nodes.len()];
    for root in roots.iter().filter(|root| root.rules() == tree.rules) {
        if let Ok(game) = Game::from_fen(root.variant, root.settings, &root.fen)
            && let Some(id) = tree.find(&game)
        {
            costs[id] = Some(0);
        }
    }
    for &id in tree.order.iter().rev() {
        let node = &tree.nodes[id];
        let Some(cost) = costs[id] else { continue };
        let Some(best) = node.branches.first() else { continue };
        for branch in node.branches.iter().filter(|branch| matches!(branch.score, Score::Cp(_))) {
            let cost = cost + i64::from(best.score.rank() - branch.score.rank()) + COST_OF_A_PLY;
            match branch.child {
                Some(child) => costs[child] = Some(costs[child].map_or(cost, |other| other.min(cost))),
                None => leaves.push(Leaf { cost, tree, id, mv: branch.mv }),
            }
        }
    }
}
