//! When, and how much, the engine prefers racing to blocking in Halma and Chinese checkers.

use super::Turn;
use crate::{
    eval::{
        MOVE,
        race::{Haste, RaceEvaluator},
    },
    rules::{
        Line, Position, Variant,
        race::{Bits, Ending, Geometry, RacePosition},
    },
};

/// A race stands still if both sides together gain less than one move in this many plies.
const STANDSTILL_PLIES: usize = 16;
/// The percentage at which the opponent's progress does not count at all.
const FULL_HASTE: i32 = 100;

/// The least percentage that keeps self-play to a median of 90 moves in Halma, and 40 with ten men on the
/// star. More would cost strength.
fn usual_haste(variant: Variant) -> i32 {
    match variant.name() {
        "halma" => 5,
        "chinese-checkers" => 17,
        _ => 0,
    }
}

pub(super) fn for_turn<G: Geometry>(
    turn: &Turn,
    line: &Line<RacePosition<G>>,
    evaluator: &RaceEvaluator<G>,
) -> Haste {
    let plays_a_game = turn.options.sporting && !turn.options.impartial && !turn.limits.infinite;
    let percent = if G::ENDING == Ending::LastReply || !plays_a_game {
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

/// Whether each side is waiting for the other to give way, and the side to move would not win the count at
/// the move limit. That is too far off for the search to see.
fn must_end_standstill<G: Geometry>(line: &Line<RacePosition<G>>, evaluator: &RaceEvaluator<G>) -> bool {
    let Some((earlier, _)) = line.past.iter().nth_back(STANDSTILL_PLIES - 1) else { return false };
    let arrived = |color| (line.now.men(color) & line.rules.target(color)).count();
    evaluator.travel_left(earlier) - evaluator.travel_left(&line.now) < MOVE
        && arrived(line.now.turn()) <= arrived(!line.now.turn())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{
        Settings,
        race::{RaceRules, Star},
    };

    #[test]
    fn a_standstill_is_ended_by_the_side_that_would_lose_the_count() {
        let rules = RaceRules::<Star>::new(&[1, 2, 3, 4], Settings::default());
        let evaluator = RaceEvaluator::new(rules.clone(), None);
        let verdicts = |moves: &[&str]| {
            let fen = "1/2/1P1/4/13/12/11/10/P7p/10/11/12/13/4/3/2/1 w 30";
            let mut line = Line::<RacePosition<Star>>::new(rules.clone(), Some(fen)).unwrap();
            let play = |text: &&str| {
                line.push(line.read_move(text).unwrap());
                must_end_standstill(&line, &evaluator)
            };
            moves.iter().map(play).collect::<Vec<_>>()
        };
        let waiting = ["i1-i2", "i9-i8", "i2-i1", "i8-i9"].repeat(5);
        assert_eq!(verdicts(&waiting), [&[false; 16][..], &[true, false, true, false]].concat());

        let walk = ["i1-j2", "i9-h9", "j2-k3", "h9-g9", "k3-l4", "g9-f9", "l4-m5", "f9-e9"];
        let waiting = ["m5-m6", "e9-e8", "m6-m5", "e8-e9"].repeat(3);
        assert!(!verdicts(&[&walk[..], &waiting[..9]].concat()).contains(&true));
    }
}
