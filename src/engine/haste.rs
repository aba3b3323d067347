//! When, and how much, the engine prefers racing to blocking in Halma and Chinese checkers.

use std::iter;

use super::Turn;
use crate::{
    eval::{
        MOVE,
        race::{Haste, RaceEvaluator},
    },
    rules::{
        Position, TypedGame, Variant,
        race::{Bits, Ending, Geometry, RacePosition},
    },
};

/// A race stands still if both sides together gain less than one move in this many plies.
const STANDSTILL_PLIES: usize = 16;
/// The hurry lasts this long after a standstill, or the engine would step back into it.
const HURRIED_PLIES: usize = 32;
/// The percentage at which the opponent's progress does not count at all.
const FULL_HASTE: i32 = 100;

/// About the least percentage that keeps self-play with ten men on the star to a median of 40 moves. More
/// would cost strength.
fn usual_haste(variant: Variant) -> i32 {
    if variant.name() == "chinese-checkers" { 17 } else { 0 }
}

pub(super) fn for_turn<G: Geometry>(
    turn: &Turn,
    line: &TypedGame<RacePosition<G>>,
    evaluator: &RaceEvaluator<G>,
) -> Haste {
    let plays_a_game = turn.options.sporting && !turn.options.impartial && !turn.limits.infinite;
    let percent = if G::ENDING == Ending::HouseRules || !plays_a_game {
        0
    } else if must_end_standstill(line, evaluator) {
        FULL_HASTE
    } else if turn.options.haste {
        usual_haste(turn.game.variant())
    } else {
        0
    };
    Haste::new(&line.now, &line.rules, percent)
}

/// Whether each side has lately been waiting for the other to give way. The move limit is too far off for the
/// search to see, so the side to move races on, unless it leads the count there and trails in the race.
fn must_end_standstill<G: Geometry>(line: &TypedGame<RacePosition<G>>, evaluator: &RaceEvaluator<G>) -> bool {
    let recent = iter::once(&line.now).chain(line.past.iter().rev().map(|(position, _)| position));
    let travel: Vec<i32> = recent
        .take(STANDSTILL_PLIES + HURRIED_PLIES)
        .map(|position| evaluator.travel_left(position))
        .collect();
    let stood_still =
        travel.windows(STANDSTILL_PLIES + 1).any(|span| span[STANDSTILL_PLIES] - span[0] < MOVE);
    let arrived = |color| (line.now.men(color) & line.rules.target(color)).count();
    let waiting_wins = arrived(line.now.turn()) > arrived(!line.now.turn()) && evaluator.lead(&line.now) < 0;
    stood_still && !waiting_wins
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{
        Settings,
        race::{RaceRules, Star},
    };

    /// Whether the side to move must race on, after each of the moves.
    fn verdicts(fen: &str, moves: &[&str]) -> Vec<bool> {
        let rules = RaceRules::<Star>::new(&[1, 2, 3, 4], Settings::default());
        let evaluator = RaceEvaluator::new(rules.clone(), None);
        let mut line = TypedGame::<RacePosition<Star>>::new(rules, Some(fen)).unwrap();
        let play = |text: &&str| {
            line.push(line.read_move(text).unwrap());
            must_end_standstill(&line, &evaluator)
        };
        moves.iter().map(play).collect()
    }

    const WHITE_LEADS: &str = "1/2/1P1/4/13/12/11/10/P7p/10/11/12/13/4/3/2/1 w 30";
    const WAITING: [&str; 4] = ["i1-i2", "i9-i8", "i2-i1", "i8-i9"];
    const WALKING: [&str; 8] = ["i1-j2", "i9-h9", "j2-k3", "h9-g9", "k3-l4", "g9-f9", "l4-m5", "f9-e9"];

    #[test]
    fn a_standstill_is_ended_by_a_side_that_does_not_need_it_to_win() {
        assert_eq!(verdicts(WHITE_LEADS, &WAITING.repeat(5)), [&[false; 15][..], &[true; 5]].concat());
        let only_the_count_is_whites = "1/2/1P1/4/13/12/11/10/P7p/10/11/12/PPP10/4/3/2/1 w 30";
        assert_eq!(
            verdicts(only_the_count_is_whites, &WAITING.repeat(5))[15..],
            [false, true, false, true, false]
        );
    }

    #[test]
    fn the_hurry_outlasts_the_standstill_and_needs_one() {
        assert_eq!(verdicts(WHITE_LEADS, &[&WAITING.repeat(4)[..], &WALKING].concat())[16..], [true; 8]);
        assert!(!verdicts(WHITE_LEADS, &[&WAITING.repeat(3)[..], &WALKING].concat()).contains(&true));
    }
}
