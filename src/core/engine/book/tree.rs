//! Positions joined by their moves, with the scores backed up from the furthest to the first.

use std::cmp::Reverse;

use super::{
    AnalysedPosition, Reflection,
    index::{self, Index},
};
use crate::{
    engine::analysis::BestLine,
    rules::{Game, Move, Settings, Variant},
    search::Score,
};

/// Once the known moves have fallen this far below the last that the search listed, an unknown one is
/// likely to be better.
const REFUTED: i32 = 50;
/// A proven result is shown as this score if its line does not reach the end of the game.
const UNFINISHED_PROOF: i32 = 20_000;

/// The book's positions under one set of rules. A node's id is its index in `nodes`.
pub(super) struct Tree {
    /// The variant and its settings, with every default spelt out.
    pub rules: (Variant, Settings),
    /// The settings as the first entry states them.
    settings: Settings,
    pub nodes: Vec<Node>,
    index: Box<dyn Index>,
    /// The ids, ordered so that every node comes after all that it leads to.
    pub order: Vec<usize>,
    pub reflection: Reflection,
}

pub(super) struct Node {
    fen: Box<str>,
    /// The moves, with the best first.
    pub branches: Vec<Branch>,
    /// What the moves that the search did not list are taken to be worth, if there are any.
    unlisted: Option<Score>,
    depth: u32,
}

/// A move that the search listed, or that leads to another node.
pub(super) struct Branch {
    /// Its index among the legal moves.
    pub mv: u16,
    pub score: Score,
    pub child: Option<usize>,
    /// The move and the replies that the search expected, if it listed the move.
    expected: Box<str>,
}

impl Tree {
    /// An empty tree for the rules of `entry`.
    pub fn new(entry: &AnalysedPosition) -> Self {
        let reflection = Reflection::of(&entry.game);
        Self {
            rules: entry.subject.rules(),
            settings: entry.subject.settings,
            nodes: Vec::new(),
            index: index::new(&entry.game, &reflection),
            order: Vec::new(),
            reflection,
        }
    }

    /// Adds a position, which replaces an earlier entry for it. Call [`Self::finish`] after the last.
    pub fn add(&mut self, entry: &AnalysedPosition) {
        let Some(depth) = entry.lines().map(|line| line.depth).max() else { return };
        let mut branches = Vec::with_capacity(entry.lines().count());
        for line in entry.lines() {
            branches.push(Branch {
                mv: 0,
                score: line.score(),
                child: None,
                expected: line.moves.join(" ").into(),
            });
        }
        self.index.push(&entry.game);
        self.nodes.push(Node { fen: entry.subject.fen.clone(), branches, unlisted: None, depth });
    }

    pub fn finish(&mut self) {
        for id in 0..self.nodes.len() {
            self.link(id);
        }
        self.back_up();
    }

    pub fn find(&self, game: &Game) -> Option<usize> {
        self.index.find(game)
    }

    pub fn game(&self, id: usize) -> Option<Game> {
        Game::from_fen(self.rules.0, self.settings, &self.nodes[id].fen).ok()
    }

    /// Joins a node to those that its moves lead to. The listed moves stay first, so that equal scores keep
    /// the order of the search.
    fn link(&mut self, id: usize) {
        let node = &mut self.nodes[id];
        let listed: Vec<&str> = node
            .branches
            .iter()
            .map(|branch| branch.expected.split(' ').next().unwrap_or_default())
            .collect();
        let edges = self.index.edges(id, &listed);
        if node.branches.len() < edges.len() {
            let last = node.branches.iter().map(|branch| branch.score).min_by_key(|score| score.rank());
            node.unlisted = last.map(|score| match score {
                Score::Cp(cp) => Score::Cp(cp - REFUTED),
                proven => proven,
            });
        }
        let mut is_linked = vec![false; node.branches.len()];
        for (edge, mv) in edges.into_iter().zip(0..) {
            if let Some(line) = edge.line {
                let branch = &mut node.branches[line];
                branch.mv = mv;
                // The file's proof holds whatever a later position says.
                branch.child = if matches!(branch.score, Score::Cp(_)) { edge.child } else { None };
                is_linked[line] = true;
            } else if edge.child.is_some() {
                node.branches.push(Branch {
                    mv,
                    score: Score::Cp(0),
                    child: edge.child,
                    expected: Box::default(),
                });
            }
        }
        let mut is_linked = is_linked.into_iter();
        node.branches.retain(|_| is_linked.next().unwrap_or(true));
        node.branches.shrink_to_fit();
    }

    /// Backs the scores up by minimax. It goes depth first on a stack of its own, since a file may hold a
    /// line of any length.
    fn back_up(&mut self) {
        let mut is_seen = vec![false; self.nodes.len()];
        let mut stack: Vec<_> = (0..self.nodes.len()).rev().map(|id| (id, false)).collect();
        while let Some((id, is_ready)) = stack.pop() {
            if is_ready {
                let mut branches = std::mem::take(&mut self.nodes[id].branches);
                for branch in &mut branches {
                    if let Some(child) = branch.child
                        && let Some(score) = self.nodes[child].score()
                    {
                        branch.score = for_last_mover(score);
                    }
                }
                branches.sort_by_key(|branch| Reverse(branch.score.rank()));
                self.nodes[id].branches = branches;
                self.order.push(id);
            } else if !is_seen[id] {
                is_seen[id] = true;
                stack.push((id, true));
                for child in self.nodes[id].branches.iter().filter_map(|branch| branch.child) {
                    stack.push((child, false));
                }
            }
        }
    }

    pub fn lines(&self, game: &Game, candidates: &[Move]) -> Vec<BestLine> {
        let Some(id) = self.find(game) else { return Vec::new() };
        let node = &self.nodes[id];
        let is_sound =
            |branch: &&Branch| node.unlisted.is_none_or(|unlisted| branch.score.rank() >= unlisted.rank());
        let lines = node.branches.iter().filter(is_sound).map(|branch| self.line(game, id, branch));
        lines.filter(|line| line.moves.first().is_some_and(|mv| candidates.contains(mv))).collect()
    }

    /// The best play through the tree, and then what the last search expected.
    fn line<'a>(&'a self, game: &Game, mut id: usize, mut branch: &'a Branch) -> BestLine {
        let mut line = BestLine::new(game, branch.score, self.nodes[id].depth, Vec::new());
        let mut game = game.clone();
        'tree: while let Some(mut stored) = self.game(id) {
            let is_reflected = stored.fen() != game.fen();
            let Some(first) = stored.legal_moves().into_iter().nth(branch.mv.into()) else { break };
            let expected = if branch.child.is_some() { "" } else { &branch.expected };
            for text in [first.as_str()].into_iter().chain(expected.split_whitespace().skip(1)) {
                let Ok(mv) = stored.parse_move(text) else { break 'tree };
                let image =
                    if is_reflected { game.parse_move(&self.reflection.text(&mv)).ok() } else { None };
                let own = image.unwrap_or_else(|| mv.clone());
                if stored.play(&mv).is_err() || game.play(&own).is_err() {
                    break 'tree;
                }
                line.moves.push(own);
            }
            let Some(child) = branch.child else { break };
            let Some(best) = self.nodes[child].branches.first() else { break };
            id = child;
            branch = best;
        }
        if game.outcome().is_none() && !matches!(line.score, Score::Cp(_)) {
            line.score = Score::Cp(UNFINISHED_PROOF * line.score.rank().signum());
        }
        line
    }
}

impl Node {
    fn score(&self) -> Option<Score> {
        let Some(best) = self.branches.first() else { return self.unlisted };
        match self.unlisted {
            Some(unlisted) if unlisted.rank() > best.score.rank() => Some(unlisted),
            _ => Some(best.score),
        }
    }
}

/// The score as the side that has just moved sees it.
fn for_last_mover(score: Score) -> Score {
    match score {
        Score::Cp(cp) => Score::Cp(-cp),
        Score::Win(moves) => Score::Loss(moves),
        Score::Loss(moves) => Score::Win(moves + 1),
    }
}
