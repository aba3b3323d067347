//! Counts move paths, to test and time a move generator.

use std::sync::atomic::{AtomicBool, Ordering};

use super::Position;
use crate::cpu::{Fast, Isa, Portable};

/// The number of paths of `depth` moves. The count is short if `stop` gets set meanwhile.
pub(super) fn perft<P: Position>(position: &P, rules: &P::Rules, depth: u32, stop: &AtomicBool) -> u64 {
    match (depth, Fast::detect()) {
        (0, _) => 1,
        (1, _) => leaves(position, rules),
        (_, Some(fast)) => paths(fast, position, rules, depth, stop),
        (_, None) => paths(Portable, position, rules, depth, stop),
    }
}

fn paths<P: Position>(isa: impl Isa, position: &P, rules: &P::Rules, depth: u32, stop: &AtomicBool) -> u64 {
    isa.run(
        #[inline(always)]
        move || {
            let mut total = 0;
            if position.verdict(rules).is_none() && !stop.load(Ordering::Relaxed) {
                position.for_each_move(
                    rules,
                    #[inline(always)]
                    |mv| {
                        let next = position.play(mv);
                        total += if depth == 2 {
                            leaves(&next, rules)
                        } else {
                            paths(isa, &next, rules, depth - 1, stop)
                        };
                    },
                );
            }
            total
        },
    )
}

#[inline(always)]
fn leaves<P: Position>(position: &P, rules: &P::Rules) -> u64 {
    if position.verdict(rules).is_some() { 0 } else { position.count_moves(rules) }
}
