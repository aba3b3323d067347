//! Positions joined by their moves, with the scores backed up from the furthest to the first.

use std::{cmp::Reverse, collections::HashMap};

use super::{Entry, full_fen, reflection::Reflection};
use crate::{
    engine::analysis::BestLine,
    rules::{Game, Move},
    search::Score,
};

/// Once the known moves have fallen this far below the last that the search listed, an unknown one is
/// likely to be better.
const REFUTED: i32 = 50;
/// What a proof shows as if its line does not reach the end of the game.
const UNFINISHED_PROOF: i32 = 20_000;

pub(super) struct Tree {
    pub nodes: Vec<Node>,
    /// By FEN, and by that of the reflection.
    places: HashMap<String, usize>,
    /// Every node comes after all that it leads to.
    pub order: Vec<usize>,
    pub reflection: Reflection,
}

pub(super) struct Node {
    pub game: Game,
    /// The best first.
    pub branches: Vec<Branch>,
    /// What the moves that the search did not list are taken to be worth, if there are any.
    rest: Option<Score>,
    depth: u32,
}

/// A move that the search listed, or that leads to another node.
pub(super) struct Branch {
    pub mv: Move,
    pub score: Score,
    pub child: Option<usize>,
    /// The replies that the search expected.
    replies: Box<str>,
}

impl Tree {
    /// There is an entry, and all are under the same rules. Of several for one position, the last holds.
    pub fn new(entries: &[&Entry]) -> Self {
        let reflection = Reflection::of(&entries[0].game);
        let (mut places, mut distinct) = (HashMap::new(), Vec::new());
        for entry in entries.iter().rev().filter(|entry| entry.lines().next().is_some()) {
            if !places.contains_key(entry.fen()) {
                let image = reflection.game(&entry.game).map(|image| image.fen());
                places.extend(image.into_iter().chain([entry.fen().into()]).map(|fen| (fen, distinct.len())));
                distinct.push(*entry);
            }
        }
        let mut tree = Self { nodes: Vec::new(), places, order: Vec::new(), reflection };
        tree.nodes = distinct.into_iter().map(|entry| tree.node(entry)).collect();
        tree.back_up();
        tree
    }

    /// After a king's move, a repetition may matter, of which no entry knows. That also keeps cycles out.
    pub fn find(&self, game: &Game) -> Option<usize> {
        (game.plies() == 0 || game.reversible_plies() == 0)
            .then(|| self.places.get(&full_fen(game)).copied())?
    }

    fn node(&self, entry: &Entry) -> Node {
        let (game, moves) = (entry.game.clone(), entry.game.legal_moves());
        let last = entry.lines().map(|line| line.score()).min_by_key(|score| score.rank());
        let rest = last.filter(|_| entry.lines().count() < moves.len()).map(|score| match score {
            Score::Cp(cp) => Score::Cp(cp - REFUTED),
            proven => proven,
        });
        let branch = |mv: Move| {
            let child = self.find(&game.after(&mv)?);
            let line = entry.lines().find(|line| line.moves[0] == mv.as_str());
            let score = line.map_or(Score::Cp(0), |line| line.score());
            let replies = line.map(|line| line.moves[1..].join(" ")).unwrap_or_default().into();
            // The file's proof holds whatever a later position says.
            let child = child.filter(|_| matches!(score, Score::Cp(_)));
            (line.is_some() || child.is_some()).then_some(Branch { mv, score, child, replies })
        };
        let mut branches: Vec<_> = moves.into_iter().filter_map(branch).collect();
        // Equal scores keep the order of the search.
        branches.sort_by_key(|branch| {
            entry.lines().take_while(|line| line.moves[0] != branch.mv.as_str()).count()
        });
        Node { game, branches, rest, depth: entry.lines().map(|line| line.depth).max().unwrap_or(1) }
    }

    /// Depth first, on a stack of our own, since a file may hold a line of any length.
    fn back_up(&mut self) {
        let mut is_seen = vec![false; self.nodes.len()];
        let mut stack: Vec<_> = (0..self.nodes.len()).map(|place| (place, false)).collect();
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
        let Some(node) = self.find(game).map(|place| &self.nodes[place]) else { return Vec::new() };
        let is_sound = |branch: &&Branch| node.rest.is_none_or(|rest| branch.score.rank() >= rest.rank());
        let lines = node.branches.iter().filter(is_sound).map(|branch| self.line(game, node, branch));
        lines.filter(|line| line.moves.first().is_some_and(|mv| candidates.contains(mv))).collect()
    }

    /// The best play through the tree, and then what the last search expected.
    fn line<'a>(&'a self, game: &Game, mut node: &'a Node, mut branch: &'a Branch) -> BestLine {
        let (mut line, mut game) = (BestLine::new(branch.score, node.depth, Vec::new()), game.clone());
        loop {
            let is_reflected = node.game.fen() != game.fen();
            let next = branch.child.map(|child| &self.nodes[child]);
            let replies = if next.is_some() { "" } else { &branch.replies };
            let mut stored = node.game.clone();
            for text in [branch.mv.as_str()].into_iter().chain(replies.split_whitespace()) {
                let Ok(mv) = stored.parse_move(text) else { break };
                let image = is_reflected.then(|| game.parse_move(&self.reflection.text(&mv)).ok()).flatten();
                let own = image.unwrap_or_else(|| mv.clone());
                if stored.make(&mv).and_then(|()| game.make(&own)).is_err() {
                    break;
                }
                line.moves.push(own);
            }
            let Some((child, best)) = next.and_then(|child| Some((child, child.branches.first()?))) else {
                break;
            };
            (node, branch) = (child, best);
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
