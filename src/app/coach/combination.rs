//! Proves combinations on the 8×8 draughts board, by trying every move and every reply.

use std::cmp::Reverse;

use ugolki_core::rules::{
    Game, Move, Notation, Position,
    draughts::{Bits, DraughtsPosition, DraughtsRules, Eight},
};

type Draughts = DraughtsPosition<Eight>;

/// More than any lead in material.
const WIN: i32 = 100;

/// Every move that puts the mover ahead in material within `moves` of its own, against every reply.
pub(super) fn solutions(game: &Game, moves: u32) -> Vec<Move> {
    if moves == 0 {
        return Vec::new();
    }
    let Some(line) = game.typed::<Draughts>() else { return Vec::new() };
    let mut right = line.now.legal_moves(&line.rules);
    right.retain(|&mv| holds(&line.now.play(mv), &line.rules, moves - 1));
    right.into_iter().map(|mv| line.now.describe(&line.rules, mv)).collect()
}

/// Whether the side that has just moved is ahead, and stays so.
pub(super) fn is_met(game: &Game) -> bool {
    game.typed::<Draughts>().is_some_and(|line| holds(&line.now, &line.rules, 0))
}

/// The reply after which the solver needs the most of its `moves`. Of equal replies, it is the one that
/// captures most.
pub(super) fn defence(game: &Game, moves: u32) -> Option<Move> {
    let line = game.typed::<Draughts>()?;
    let needed = |mv| (1..=moves).find(|&moves| can_force(&line.now.play(mv), &line.rules, moves));
    let replies = line.now.legal_moves(&line.rules).into_iter();
    let reply = replies.min_by_key(|&mv| Reverse((needed(mv), mv.captured.count())))?;
    Some(line.now.describe(&line.rules, reply))
}

/// A reply after which the solver cannot get ahead within `moves`: the one that leaves it the least.
pub(super) fn refutation(game: &Game, moves: u32) -> Option<Move> {
    let line = game.typed::<Draughts>()?;
    let mut replies = line.now.legal_moves(&line.rules);
    replies.retain(|&mv| moves == 0 || !can_force(&line.now.play(mv), &line.rules, moves));
    let reply = replies.into_iter().min_by_key(|&mv| lead_after_captures(&line.now.play(mv), &line.rules))?;
    Some(line.now.describe(&line.rules, reply))
}

/// The captures that are due, with each side choosing its best.
pub(super) fn exchange(game: &Game) -> Vec<Move> {
    let Some(line) = game.typed::<Draughts>() else { return Vec::new() };
    let mut position = line.now;
    let rules = &line.rules;
    let mut captures = Vec::new();
    while position.must_capture(rules) {
        let choices = position.legal_moves(rules).into_iter();
        let Some(mv) = choices.min_by_key(|&mv| lead_after_captures(&position.play(mv), rules)) else {
            break;
        };
        captures.push(position.describe(rules, mv));
        position = position.play(mv);
    }
    captures
}

/// Whether there are only men, as many on each side, and nothing to capture.
pub(super) fn is_level_and_quiet(game: &Game) -> bool {
    game.typed::<Draughts>().is_some_and(|line| {
        !line.now.kings.any() && lead(&line.now) == 0 && !line.now.must_capture(&line.rules)
    })
}

/// Whether the solver, who is to move, gets ahead within `moves` against every reply.
fn can_force(position: &Draughts, rules: &DraughtsRules<Eight>, moves: u32) -> bool {
    let mut found = false;
    position.for_each_move(rules, |mv| found = found || holds(&position.play(mv), rules, moves - 1));
    found
}

/// Whether the solver is ahead, or gets ahead within `moves` more, whatever the opponent plays now.
fn holds(position: &Draughts, rules: &DraughtsRules<Eight>, moves: u32) -> bool {
    if !position.can_move(rules) || (lead(position) < 0 && lead_after_captures(position, rules) < 0) {
        return true;
    }
    let mut always = moves > 0;
    position.for_each_move(rules, |mv| always = always && can_force(&position.play(mv), rules, moves));
    always
}

/// The material lead of the side to move, where a king counts as two men.
fn lead(position: &Draughts) -> i32 {
    let worth = |pieces: u64| (pieces.count() + (pieces & position.kings).count()) as i32;
    worth(position.ours) - worth(position.theirs)
}

fn lead_after_captures(position: &Draughts, rules: &DraughtsRules<Eight>) -> i32 {
    if !position.must_capture(rules) {
        return if position.can_step() { lead(position) } else { -WIN };
    }
    let mut best = -WIN;
    position.for_each_move(rules, |mv| best = best.max(-lead_after_captures(&position.play(mv), rules)));
    best
}
