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
/// What a proof shows as if its line does not reach the end of the game.
const UNFINISHED_PROOF: i32 = 20_000;

pub(super) struct Tree {
    /// With every default spelt out.
    pub rules: (Variant, Settings),
    /// As the first entry states them.
    settings: Settings,
    pub nodes: Vec<Node>,
    index: Box<dyn Index>,
    /// Every node comes after all that it leads to.
    pub order: Vec<usize>,
    pub reflection: Reflection,
}

pub(super) struct Node {
    fen: Box<str>,
    /// The best first.
    pub branches: Vec<Branch>,
    /// What the moves that the search did not list are taken to be worth, if there are any.
    rest: Option<Score>,
    depth: u32,
}

/// A move that the search listed, or that leads to another node.
pub(super) struct Branch {
    /// Its place among the legal moves.
    pub mv: u16,
    pub score: Score,
    pub child: Option<usize>,
    /// The move and the replies that the search expected, if it listed the move.
    expected: Box<str>,
}

impl Tree {
    /// For the rules of `entry`, which it does not hold yet.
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

    /// Of several entries for one position, the last holds. None counts before [`Self::finish`].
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
        self.nodes.push(Node { fen: entry.subject.fen.clone(), branches, rest: None, depth });
    }

    pub fn finish(&mut self) {
        for place in 0..self.nodes.len() {
            self.link(place);
        }
        self.back_up();
    }

    pub fn find(&self, game: &Game) -> Option<usize> {
        self.index.find(game)
    }

    pub fn game(&self, place: usize) -> Option<Game> {
        Game::from_fen(self.rules.0, self.settings, &self.nodes[place].fen).ok()
    }

    /// The listed moves stay first, so that equal scores keep the order of the search.
    fn link(&mut self, place: usize) {
        let node = &mut self.nodes[place];
        let listed: Vec<&str> = node
            .branches
            .iter()
            .map(|branch| branch.expected.split(' ').next().unwrap_or_default())
            .collect();
        let exits = self.index.exits(place, &listed);
        if node.branches.len() < exits.len() {
            let last = node.branches.iter().map(|branch| branch.score).min_by_key(|score| score.rank());
            node.rest = last.map(|score| match score {
                Score::Cp(cp) => Score::Cp(cp - REFUTED),
                proven => proven,
            });
        }
        let mut is_linked = vec![false; node.branches.len()];
        for (exit, mv) in exits.into_iter().zip(0..) {
            if let Some(line) = exit.line {
                let branch = &mut node.branches[line];
                branch.mv = mv;
                // The file's proof holds whatever a later position says.
                branch.child = exit.child.filter(|_| matches!(branch.score, Score::Cp(_)));
                is_linked[line] = true;
            } else if exit.child.is_some() {
                node.branches.push(Branch {
                    mv,
                    score: Score::Cp(0),
                    child: exit.child,
                    expected: Box::default(),
                });
            }
        }
        let mut is_linked = is_linked.into_iter();
        node.branches.retain(|_| is_linked.next().unwrap_or(true));
        node.branches.shrink_to_fit();
    }

    /// Depth first, on a stack of our own, since a file may hold a line of any length.
    fn back_up(&mut self) {
        let mut is_seen = vec![false; self.nodes.len()];
        let mut stack: Vec<_> = (0..self.nodes.len()).rev().map(|place| (place, false)).collect();
        while let Some((place, is_ready)) = stack.pop() {
            if is_ready {
                let mut branches = std::mem::take(&mut self.nodes[place].branches);
                for branch in &mut branches {
                    let below = branch.child.and_then(|child| self.nodes[child].score());
                    branch.score = below.map_or(branch.score, for_last_mover);
                }
                branches.sort_by_key(|branch| Reverse(branch.score.rank()));
                self.nodes[place].branches = branches;
                self.order.push(place);
            } else if !std::mem::replace(&mut is_seen[place], true) {
                stack.push((place, true));
                stack.extend(
                    self.nodes[place].branches.iter().filter_map(|branch| Some((branch.child?, false))),
                );
            }
        }
    }

    pub fn lines(&self, game: &Game, candidates: &[Move]) -> Vec<BestLine> {
        let Some(place) = self.find(game) else { return Vec::new() };
        let node = &self.nodes[place];
        let is_sound = |branch: &&Branch| node.rest.is_none_or(|rest| branch.score.rank() >= rest.rank());
        let lines = node.branches.iter().filter(is_sound).map(|branch| self.line(game, place, branch));
        lines.filter(|line| line.moves.first().is_some_and(|mv| candidates.contains(mv))).collect()
    }

    /// The best play through the tree, and then what the last search expected.
    fn line<'a>(&'a self, game: &Game, mut place: usize, mut branch: &'a Branch) -> BestLine {
        let mut line = BestLine::new(game, branch.score, self.nodes[place].depth, Vec::new());
        let mut game = game.clone();
        'tree: while let Some(mut stored) = self.game(place) {
            let is_reflected = stored.fen() != game.fen();
            let Some(first) = stored.legal_moves().into_iter().nth(branch.mv.into()) else { break };
            let expected = if branch.child.is_some() { "" } else { &branch.expected };
            for text in [first.as_str()].into_iter().chain(expected.split_whitespace().skip(1)) {
                let Ok(mv) = stored.parse_move(text) else { break 'tree };
                let image = is_reflected.then(|| game.parse_move(&self.reflection.text(&mv)).ok()).flatten();
                let own = image.unwrap_or_else(|| mv.clone());
                if stored.play(&mv).and_then(|()| game.play(&own)).is_err() {
                    break 'tree;
                }
                line.moves.push(own);
            }
            let Some(child) = branch.child else { break };
            let Some(best) = self.nodes[child].branches.first() else { break };
            place = child;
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
        let best = self.branches.first().map(|best| best.score);
        self.rest.into_iter().chain(best).max_by_key(|score| score.rank())
    }
}

fn for_last_mover(score: Score) -> Score {
    match score {
        Score::Cp(cp) => Score::Cp(-cp),
        Score::Win(moves) => Score::Loss(moves),
        Score::Loss(moves) => Score::Win(moves + 1),
    }
}
