//! How a whole game went, from the chances that each of its moves lost.

use ugolki_core::rules::Color;

use super::scale::{CERTAIN, Verdict, seen_by};

/// A move that loses this much is half as accurate as the best.
const HALVING: f64 = 100.0;

/// The summary of a review: its graph, its worst move and the accuracy of each side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Course {
    /// White's chances at the start and after each move, with hindsight. A step is always against the
    /// mover, and no more than its move lost.
    pub graph: Vec<u32>,
    /// The ply, from 1, that lost most, if that is a slip.
    pub worst: Option<usize>,
    /// The accuracy of each colour in percent, or `None` for a side that has not moved.
    pub accuracy: [Option<u32>; 2],
}

impl Course {
    /// Takes each move's mover, with White's chances after the best move and after the played one.
    pub fn of(moves: &[(Color, [u32; 2])]) -> Self {
        let worst = moves.iter().map(lost).enumerate().rev().max_by_key(|&(_, lost)| lost);
        Self {
            graph: graph(moves),
            worst: worst.filter(|&(_, lost)| Verdict::of_lost(lost).is_slip()).map(|(index, _)| index + 1),
            accuracy: Color::BOTH.map(|color| accuracy(moves, color)),
        }
    }
}

/// The chances that a move cost its mover.
fn lost(mv: &(Color, [u32; 2])) -> u32 {
    let (mover, [best, played]) = *mv;
    seen_by(mover, best).saturating_sub(seen_by(mover, played))
}

/// A search sees more as the end nears, so this works backwards. At each move it goes as far towards
/// the earlier figure as that move's loss allows.
fn graph(moves: &[(Color, [u32; 2])]) -> Vec<u32> {
    let mut chances = moves.last().map_or(CERTAIN / 2, |(_, [_, played])| *played);
    let mut graph = vec![chances];
    for mv in moves.iter().rev() {
        let (mover, [best, _]) = *mv;
        let after = seen_by(mover, chances);
        let before = seen_by(mover, best).clamp(after, after.saturating_add(lost(mv)));
        chances = seen_by(mover, before);
        graph.push(chances);
    }
    graph.reverse();
    graph
}

fn accuracy(moves: &[(Color, [u32; 2])], color: Color) -> Option<u32> {
    let own = moves.iter().filter(|(mover, _)| *mover == color);
    let shares: Vec<f64> = own.map(|mv| (-f64::from(lost(mv)) / HALVING).exp2()).collect();
    if shares.is_empty() {
        return None;
    }
    Some((100.0 * shares.iter().sum::<f64>() / shares.len() as f64) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use ugolki_core::rules::Color::{Black, White};

    #[test]
    fn the_graph_steps_by_no_more_than_a_move_lost() {
        // The last search finds White far worse off than those before it did.
        let moves = [(White, [500, 200]), (Black, [380, 400]), (White, [400, 390]), (Black, [150, 150])];
        assert_eq!(Course::of(&moves).graph, [460, 160, 160, 150, 150]);
    }

    #[test]
    fn the_worst_move_is_the_slip_that_lost_most() {
        assert_eq!(
            Course::of(&[(White, [500, 440]), (Black, [440, 900]), (White, [999, 990])]).worst,
            Some(2)
        );
        assert_eq!(Course::of(&[(White, [500, 451])]).worst, None);
    }

    #[test]
    fn a_move_that_loses_a_tenth_is_half_as_accurate() {
        assert_eq!(Course::of(&[(Black, [500, 500]), (Black, [500, 600])]).accuracy, [None, Some(75)]);
        assert_eq!(Course::of(&[]), Course { graph: vec![500], worst: None, accuracy: [None; 2] });
    }
}
