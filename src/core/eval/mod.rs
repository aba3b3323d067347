//! How good a position is. Scores are for the side to move, and 100 is one move ahead in a race.

pub mod built_in;
pub mod chances;
pub mod draughts;
pub mod net;
pub mod nets;
pub mod race;

use net::Policy;

use crate::rules::Position;

/// The score of being one move ahead in a race.
pub const MOVE: i32 = 100;

/// How much an evaluation knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Knowledge {
    /// A net, where the variant has one; else as `Handmade`.
    Learned,
    /// Written rules of thumb, with no net.
    Handmade,
    /// In draughts, the pieces alone. A race takes it as `Handmade`.
    Material,
}

impl Knowledge {
    pub const ALL: [Self; 3] = [Self::Learned, Self::Handmade, Self::Material];

    pub fn name(self) -> &'static str {
        ["Learned", "Handmade", "Material"][self as usize]
    }
}

/// A named part of a score, for people.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub name: &'static str,
    /// What it is worth to White, and to Black.
    pub worth: [i32; 2],
}

/// A game's knowledge, as the search uses it. Implementations inline what runs at each node, because
/// it runs inside [`crate::cpu::Isa::run`].
pub trait Evaluator<P: Position>: Send + Sync + 'static {
    /// What is kept up to date move by move, in a stack per thread.
    type State: Clone + Default + Send + Sync;

    /// Whether [`Self::for_each_promising_move`] is so much quicker than a full list that the search uses it.
    const LISTS_PROMISING_MOVES: bool = false;

    /// Few enough that a search stops promptly, even where every node is slow.
    const NODES_BETWEEN_CHECKS: u64;

    /// Computes a position's state from scratch. `past` is the game before the position, the oldest move first.
    fn state(&self, position: &P, past: &[(P, P::Move)]) -> Self::State;

    /// Sets `after` to the state that follows `mv` in `position`, whose state is `before`.
    fn advance(&self, position: &P, mv: P::Move, before: &Self::State, after: &mut Self::State);

    /// What the position is worth in itself.
    fn score(&self, position: &P, state: &Self::State) -> i32;

    /// That `score`, in the light of how the position arose and of what is known of the root.
    #[inline(always)]
    fn adjusted(&self, _position: &P, _state: &Self::State, score: i32) -> i32 {
        score
    }

    /// A number for where the mover's men stand, and one for the opponent's, if the search is to correct the score by
    /// them.
    #[inline(always)]
    fn formations(&self, _position: &P) -> [u64; 2] {
        [0; 2]
    }

    /// A number that is mixed into the hash keys when the scores of a search hold for its own root only.
    fn salt(&self) -> u64 {
        0
    }

    /// A legal move that is known to be good, and so is tried early and never pruned.
    #[inline(always)]
    fn expected_move(&self, _position: &P) -> Option<P::Move> {
        None
    }

    /// Whether the scores of this search come from a solution of the game, which a line of losses cannot better.
    #[inline(always)]
    fn knows_the_result(&self) -> bool {
        false
    }

    /// Whether the score can be trusted. If not, the search goes on past its depth.
    fn is_quiet(&self, position: &P) -> bool;

    /// Whether the game is about to be judged by a count that the score knows nothing of.
    #[inline(always)]
    fn is_near_the_limit(&self, _position: &P) -> bool {
        false
    }

    /// Whether the score is good enough to prune by.
    #[inline(always)]
    fn allows_pruning(&self, position: &P) -> bool {
        self.is_quiet(position) && !self.is_near_the_limit(position)
    }

    /// The only legal move, in a game where that is common.
    #[inline(always)]
    fn forced_move(&self, _position: &P) -> Option<P::Move> {
        None
    }

    /// A score from an endgame table, which no search could improve. It lies short of a proven result.
    #[inline(always)]
    fn probe_tablebase(&self, _position: &P) -> Option<i32> {
        None
    }

    /// A cheap guess at what a move gains, for ordering and pruning.
    fn promise(&self, position: &P, mv: P::Move) -> i32;

    /// Calls `visit` with each move whose promise is not below zero, where `LISTS_PROMISING_MOVES` is set.
    #[inline(always)]
    fn for_each_promising_move(&self, _position: &P, _visit: impl FnMut(P::Move)) {
        debug_assert!(!Self::LISTS_PROMISING_MOVES, "the evaluator must list its promising moves");
    }

    /// Whether a policy rates the moves. It then takes the place of their promise in ordering and pruning.
    #[inline(always)]
    fn has_policy(&self) -> bool {
        false
    }

    /// Sets `policy` to the position's own, if there is one.
    #[inline(always)]
    fn policy(&self, _position: &P, _state: &Self::State, _policy: &mut Policy) {}

    /// The logarithm of a move's odds of being the best, in 256ths, by the position's `policy`.
    #[inline(always)]
    fn logit(&self, _position: &P, _policy: &Policy, _mv: P::Move) -> i32 {
        0
    }

    /// Whether a move may matter far more than its promise says, so that pruning must spare it.
    fn is_vital(&self, position: &P, mv: P::Move) -> bool;

    /// A quick test. If it is false, pruning spares no move, and [`Self::is_vital`] is not asked.
    #[inline(always)]
    fn has_vital_moves(&self, _position: &P) -> bool {
        true
    }

    /// The fewest plies in which the side to move could have won, and could have lost.
    fn soonest_end(&self, position: &P) -> (i32, i32);

    /// If the line of `first` and the packed `replies` runs into a standstill, the men that White and Black then have
    /// in their targets.
    fn standstill(
        &self,
        _position: &P,
        _past: &[(P, P::Move)],
        _first: P::Move,
        _replies: &[u16],
    ) -> Option<[u32; 2]> {
        None
    }

    /// How many more moves the side to move should expect to make.
    fn moves_ahead(&self, position: &P) -> u32;

    /// The parts of the score. White's total less Black's is the score for White.
    fn terms(&self, position: &P) -> Vec<Term>;
}
