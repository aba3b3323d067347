//! Where a tree grows next: by drop-out expansion, at the positions that are nearest to the best play.

use std::collections::HashSet;

use super::{Entry, tree::Tree};
use crate::{rules::Game, search::Score};

/// A line that is one ply longer counts as much as a slip of this size. Less makes the tree deeper and narrower.
const COST_OF_A_PLY: i64 = 5;

/// Up to `count` new positions, no two of which are reflections. The first `roots` entries are where it starts.
pub(crate) fn frontier(entries: &[&Entry], roots: usize, count: usize) -> Vec<Game> {
    let tree = Tree::new(entries);
    // What both sides must give up, at the least, for a game to come to each node.
    let mut costs = vec![None::<i64>; tree.nodes.len()];
    entries[..roots].iter().filter_map(|root| tree.find(&root.game)).for_each(|place| costs[place] = Some(0));
    let mut leaves = Vec::new();
    for &place in tree.order.iter().rev() {
        let node = &tree.nodes[place];
        let Some((cost, best)) = costs[place].zip(node.branches.first()) else { continue };
        for branch in node.branches.iter().filter(|branch| matches!(branch.score, Score::Cp(_))) {
            let cost = cost + i64::from(best.score.rank() - branch.score.rank()) + COST_OF_A_PLY;
            match branch.child {
                Some(child) => costs[child] = Some(costs[child].map_or(cost, |other| other.min(cost))),
                None => leaves.push((cost, node, &branch.mv)),
            }
        }
    }
    leaves.sort_by_key(|&(cost, ..)| cost);
    let mut seen: HashSet<String> = entries.iter().map(|entry| entry.fen().into()).collect();
    let is_new = |game: &Game| {
        let has_image = || tree.reflection.game(game).is_some_and(|image| seen.contains(&image.fen()));
        game.outcome().is_none() && game.reversible_plies() == 0 && !has_image() && seen.insert(game.fen())
    };
    leaves.into_iter().filter_map(|(_, node, mv)| node.game.after(mv)).filter(is_new).take(count).collect()
}
