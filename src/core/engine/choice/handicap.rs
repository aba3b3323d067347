//! The moves that a weak player notices.

use rand::{RngExt, rngs::Xoshiro256PlusPlus};

use crate::{
    engine::{level::Level, scale::TOP_NODES},
    rules::{Game, Move, Square, Track},
};

/// The rear third of the men get this share of the attention, and so become stragglers.
const NEGLECT: f64 = 0.6;
/// With no more moves than this to spare, a player attends to the men at home. It is early,
/// because later the opponent's men arrive and shut them in.
const HOME_ALARM: i32 = 15;
/// Even a novice thinks this long over the last men to leave home or to enter the target.
const CAREFUL_NODES: u64 = 3_000;
/// Outside races, this many moves are always noticed, so that one oversight does not force a bad move.
const FEWEST_MOVES: usize = 3;

/// How much a weak level searches, and how much it overlooks.
#[derive(Clone, Copy)]
pub(super) struct Handicap {
    nodes: u64,
    /// In a race, the chance of looking at a man, and of seeing each hop of a chain.
    men: f64,
    /// In other games, the chance of noticing a move.
    moves: f64,
    /// The chance of overlooking nothing at a turn.
    alertness: f64,
}

/// By skill level: the nodes, then the three chances in percent. After a change, measure the scale again with
/// `scripts/scale.py`. The last row is for the top of that scale, and not for full strength.
const HANDICAPS: [(u64, [u8; 3]); Level::RATINGS.len()] = [
    (120, [52, 44, 0]),
    (200, [56, 50, 0]),
    (280, [60, 55, 0]),
    (380, [63, 60, 0]),
    (500, [66, 65, 0]),
    (800, [69, 70, 0]),
    (1_300, [73, 75, 0]),
    (2_000, [76, 80, 0]),
    (2_000, [79, 82, 8]),
    (2_000, [81, 84, 20]),
    (2_000, [83, 86, 33]),
    (2_500, [85, 88, 46]),
    (3_000, [87, 90, 58]),
    (3_500, [88, 91, 70]),
    (4_000, [89, 92, 80]),
    (5_000, [90, 93, 88]),
    (7_000, [90, 94, 93]),
    (12_000, [90, 95, 96]),
    (25_000, [90, 95, 98]),
    (70_000, [90, 95, 99]),
    (TOP_NODES, [90, 95, 100]),
];

/// What is left for the search to decide.
pub(super) struct Noticed {
    pub moves: Vec<Move>,
    pub nodes: u64,
}

impl Handicap {
    /// The handicap of a level, or `None` at full strength. That of a rating lies between those of two skills.
    pub fn of(level: Level) -> Option<Self> {
        let skill = usize::from(level.skill());
        let &(upper_nodes, upper) = HANDICAPS.get(skill + 1)?;
        let (lower_nodes, lower) = HANDICAPS[skill];
        let between = |lower: f64, upper: f64| lower + (upper - lower) * level.fraction();
        let nodes = between(lower_nodes as f64, upper_nodes as f64) as u64;
        let chance = |index: usize| between(lower[index].into(), upper[index].into()) / 100.0;
        Some(Self { nodes, men: chance(0), moves: chance(1), alertness: chance(2) })
    }

    /// Picks at random the moves that the player notices at this turn.
    pub fn notice(self, game: &Game, moves: Vec<Move>, rng: &mut Xoshiro256PlusPlus) -> Noticed {
        if self.alertness > 0.0 && rng.random_bool(self.alertness) {
            return Noticed { moves, nodes: self.nodes };
        }
        let Some(track) = game.track(game.turn()) else {
            return Noticed { moves: self.any_moves(moves, rng), nodes: self.nodes };
        };
        let with_care = |moves| Noticed { moves, nodes: self.nodes.max(CAREFUL_NODES) };
        let leaves_home =
            |mv: &Move| track.is_home(mv.start()) && (track.gain(mv) > 0 || !track.is_home(mv.end()));
        match track.home_rule() {
            Some(rule) if rule.spare_moves() <= HOME_ALARM && moves.iter().any(leaves_home) => {
                with_care(self.chains_seen(narrowed(moves, leaves_home), rng))
            }
            // A man that is shut in must be freed by others.
            Some(rule) if rule.spare_moves() <= HOME_ALARM => with_care(moves),
            // The way into the last free squares may lead sideways or back.
            _ if track.is_ending() => with_care(self.chains_seen(moves, rng)),
            _ => Noticed { moves: self.forward_moves(&track, moves, rng), nodes: self.nodes },
        }
    }

    /// Outside races, every move is as likely to be overlooked.
    fn any_moves(self, mut moves: Vec<Move>, rng: &mut Xoshiro256PlusPlus) -> Vec<Move> {
        let overlooked = moves.iter().filter(|_| !rng.random_bool(self.moves)).count();
        for _ in 0..overlooked.min(moves.len().saturating_sub(FEWEST_MOVES)) {
            moves.swap_remove(rng.random_range(0..moves.len()));
        }
        moves
    }

    /// The forward moves of the men that the player looks at.
    fn forward_moves(self, track: &Track, moves: Vec<Move>, rng: &mut Xoshiro256PlusPlus) -> Vec<Move> {
        let moves = self.chains_seen(narrowed(moves, |mv| track.gain(mv) > 0), rng);
        let men = track.men_from_the_rear();
        let attention = |rank| if rank < men.len() / 3 { self.men * NEGLECT } else { self.men };
        let mut watched: Vec<Square> = Vec::new();
        for (rank, &man) in men.iter().enumerate() {
            if rng.random_bool(attention(rank)) {
                watched.push(man);
            }
        }
        narrowed(moves, |mv| watched.contains(&mv.start()))
    }

    /// A chain of jumps is seen only if each of its hops is.
    fn chains_seen(self, moves: Vec<Move>, rng: &mut Xoshiro256PlusPlus) -> Vec<Move> {
        narrowed(moves, |mv| (0..mv.hops()).all(|_| rng.random_bool(self.men)))
    }
}

/// The moves that pass a test, or all of them if none does.
fn narrowed(moves: Vec<Move>, test: impl FnMut(&Move) -> bool) -> Vec<Move> {
    let (passed, failed): (Vec<Move>, Vec<Move>) = moves.into_iter().partition(test);
    if passed.is_empty() { failed } else { passed }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rating_between_two_skills_has_a_handicap_between_theirs() {
        for (skill, pair) in (0..19).zip(Level::RATINGS.windows(2)).filter(|(_, pair)| pair[1] > pair[0] + 10)
        {
            let levels = [
                Level::of_skill(skill),
                Level::of_elo(pair[0].midpoint(pair[1])),
                Level::of_skill(skill + 1),
            ];
            let handicaps = levels.map(|level| Handicap::of(level).unwrap());
            assert!(handicaps.is_sorted_by_key(|handicap| handicap.nodes), "{skill}");
            assert!(
                handicaps.is_sorted_by(|one, next| one.moves + one.alertness < next.moves + next.alertness)
            );
        }
    }
}
