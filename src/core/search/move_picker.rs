//! Hands out a node's moves in stages, so that an early cutoff saves generating and ranking the rest.

use std::ops::Range;

use super::{NO_MOVE, move_stack::MoveStack, node::Node, worker::Worker};
use crate::{cpu::Isa, eval::Evaluator, rules::Position};

/// Only so many of the moves that failed before a cutoff lose history for it.
const MOST_FAILURES: usize = 16;

/// Which moves the node can do without.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pruning {
    None,
    /// The moves that are unlikely to reach alpha.
    Futility,
    /// All moves but those that the evaluator calls vital.
    LateMoves,
}

/// Where the picker's next move comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    ExpectedMove,
    Generate(Subset),
    /// Only the promising moves are listed. The others are generated later if pruning is off.
    Promising,
    Remaining,
    Vital,
}

/// Which moves to generate. A promising move is one that the policy does not prune. Without a policy, it is one
/// whose promise is not below zero.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Subset {
    All,
    Promising,
    Unpromising,
}

impl Subset {
    #[inline(always)]
    fn has(self, is_promising: bool) -> bool {
        (self == Self::All) | (is_promising == (self == Self::Promising))
    }
}

/// A move that is about to be searched.
#[derive(Clone, Copy, Default)]
pub(super) struct Picked<M> {
    pub mv: M,
    /// How many of the node's moves came before it.
    pub index: i32,
    /// See [`Frame::shortfall`](super::worker::Frame::shortfall).
    pub shortfall: i32,
}

pub(super) struct MovePicker {
    stage: Stage,
    /// The table's move and the evaluator's, packed; they come before the others are generated.
    early: [u16; 2],
    /// Where the generated moves lie on the stack.
    listed: Range<usize>,
    failures: [u16; MOST_FAILURES],
    move_index: usize,
}

impl MovePicker {
    #[inline(always)]
    pub fn new(tt_move: u16, top: usize) -> Self {
        let early = [tt_move, NO_MOVE];
        let failures = [NO_MOVE; MOST_FAILURES];
        Self { stage: Stage::TableMove, early, listed: top..top, failures, move_index: 0 }
    }

    /// The next move to search, leaving out those that `pruning` allows to be skipped.
    #[inline(always)]
    pub fn next<P: Position, E: Evaluator<P>>(
        &mut self,
        isa: impl Isa,
        worker: &mut Worker<P, E>,
        node: &Node<P>,
        pruning: Pruning,
    ) -> Option<Picked<P::Move>> {
        let mv = self.next_move(isa, worker, node, pruning)?;
        let is_early = matches!(self.stage, Stage::ExpectedMove | Stage::Generate(_));
        let shortfall =
            if is_early { 0 } else { worker.frames[node.ply].shortfall(worker.evaluator, node.position, mv) };
        Some(Picked { mv, index: self.move_index(), shortfall })
    }

    #[inline(always)]
    fn next_move<P: Position, E: Evaluator<P>>(
        &mut self,
        isa: impl Isa,
        worker: &mut Worker<P, E>,
        node: &Node<P>,
        pruning: Pruning,
    ) -> Option<P::Move> {
        let position = node.position;
        let evaluator = worker.evaluator;
        loop {
            match self.stage {
                Stage::TableMove => {
                    self.stage = Stage::ExpectedMove;
                    if self.early[0] != NO_MOVE
                        && let Some(mv) = position.unpack(worker.rules, self.early[0])
                    {
                        return Some(mv);
                    }
                }
                Stage::ExpectedMove => {
                    let subset =
                        if worker.skips_unpromising_moves(node) { Subset::Promising } else { Subset::All };
                    self.stage = Stage::Generate(subset);
                    if let Some(mv) = evaluator.expected_move(position)
                        && P::pack(mv) != self.early[0]
                    {
                        self.early[1] = P::pack(mv);
                        return Some(mv);
                    }
                }
                Stage::Generate(subset) => {
                    let start = self.listed.start;
                    let early = self.early;
                    self.listed = isa.run(
                        #[inline(always)]
                        || generate(worker, node, subset, start, early),
                    );
                    self.stage =
                        if subset == Subset::Promising { Stage::Promising } else { Stage::Remaining };
                }
                Stage::Promising | Stage::Remaining => {
                    if pruning != Pruning::LateMoves
                        && let Some(mv) =
                            worker.moves.pop_best(self.listed.clone(), pruning == Pruning::Futility)
                    {
                        return Some(mv);
                    }
                    if pruning == Pruning::None && self.stage == Stage::Promising {
                        self.stage = Stage::Generate(Subset::Unpromising);
                    } else if pruning != Pruning::None && evaluator.has_vital_moves(position) {
                        worker.moves.retain(
                            self.listed.clone(),
                            #[inline(always)]
                            |mv| evaluator.is_vital(position, mv),
                        );
                        self.stage = Stage::Vital;
                    } else {
                        return None;
                    }
                }
                Stage::Vital => return worker.moves.pop_best(self.listed.clone(), false),
            }
        }
    }

    /// How many moves have been searched without a cutoff.
    #[inline(always)]
    pub fn move_index(&self) -> i32 {
        self.move_index as i32
    }

    /// Counts a move that was searched without a cutoff, or that has been put off.
    #[inline(always)]
    pub fn note_failure(&mut self, packed: u16) {
        self.failures[self.move_index.min(MOST_FAILURES - 1)] = packed;
        self.move_index += 1;
    }

    #[inline(always)]
    pub fn failures(&self) -> &[u16] {
        &self.failures[..self.move_index.min(MOST_FAILURES)]
    }

    /// Takes the node's moves off the stack.
    #[inline(always)]
    pub fn release<M: Copy + Default>(self, stack: &mut MoveStack<M>) {
        stack.truncate(self.listed.start);
    }
}

/// Puts the node's moves on the stack from `start`, and ranks all but the `early` ones.
#[inline(always)]
fn generate<P: Position, E: Evaluator<P>>(
    worker: &mut Worker<P, E>,
    node: &Node<P>,
    subset: Subset,
    start: usize,
    early: [u16; 2],
) -> Range<usize> {
    let is_early = {
        #[inline(always)]
        move |mv| (P::pack(mv) == early[0]) | (P::pack(mv) == early[1])
    };
    if worker.evaluator.has_policy() {
        generate_by_policy(worker, node, subset, start, is_early)
    } else {
        generate_by_promise(worker, node, subset, start, is_early)
    }
}

#[inline(always)]
fn generate_by_policy<P: Position, E: Evaluator<P>>(
    worker: &mut Worker<P, E>,
    node: &Node<P>,
    subset: Subset,
    start: usize,
    is_early: impl Fn(P::Move) -> bool,
) -> Range<usize> {
    let position = node.position;
    let evaluator = worker.evaluator;
    let scorer = worker.move_scorer(node);
    let frame = &mut worker.frames[node.ply];
    if subset != Subset::Unpromising {
        evaluator.policy(position, &frame.state, &mut frame.policy);
    }
    let mut list = worker.moves.list_from(start);
    let mut best_logit = i32::from(i16::MIN);
    position.for_each_move(
        worker.rules,
        #[inline(always)]
        |mv| {
            let logit = evaluator.logit(position, &frame.policy, mv);
            best_logit = best_logit.max(logit);
            // Most moves already fall too far short of an earlier one, and so are never ranked.
            list.push_if(mv, (subset != Subset::Promising) | !scorer.is_unlikely(best_logit - logit));
        },
    );
    frame.best_logit = best_logit;
    list.retain(
        #[inline(always)]
        |mv| {
            let is_promising = !scorer.is_unlikely(frame.shortfall(evaluator, position, mv));
            !is_early(mv) & subset.has(is_promising)
        },
    );
    // The few promising moves are about to be searched, and their buckets take longer to load than a node.
    let prefetches = subset == Subset::Promising && node.depth > 1;
    list.rank(
        #[inline(always)]
        |mv| {
            if prefetches {
                worker.tt.prefetch(position.key_after(worker.rules, frame.key, mv));
            }
            let shortfall = frame.shortfall(evaluator, position, mv);
            (scorer.by_policy(worker.history, P::pack(mv), shortfall), scorer.is_unlikely(shortfall), false)
        },
    )
}

#[inline(always)]
fn generate_by_promise<P: Position, E: Evaluator<P>>(
    worker: &mut Worker<P, E>,
    node: &Node<P>,
    subset: Subset,
    start: usize,
    is_early: impl Fn(P::Move) -> bool,
) -> Range<usize> {
    let position = node.position;
    let evaluator = worker.evaluator;
    let scorer = worker.move_scorer(node);
    let mut list = worker.moves.list_from(start);
    if E::LISTS_PROMISING_MOVES && subset == Subset::Promising {
        evaluator.for_each_promising_move(
            position,
            #[inline(always)]
            |mv| list.push(mv),
        );
    } else {
        position.for_each_move(
            worker.rules,
            #[inline(always)]
            |mv| list.push(mv),
        );
    }
    let history = &*worker.history;
    list.rank(
        #[inline(always)]
        |mv| {
            let promise = evaluator.promise(position, mv);
            let (rank, is_futile) = scorer.by_promise(history, P::pack(mv), promise);
            let was_listed = E::LISTS_PROMISING_MOVES && subset == Subset::Unpromising && promise >= 0;
            (rank, is_futile, is_early(mv) | was_listed)
        },
    )
}
