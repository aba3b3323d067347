//! What a game must provide to be searched, and to be read and written.

use std::fmt::Debug;

use super::{Board, Color, FenError, Move, MoveError, Outcome, Piece, Square, Track};

/// Few positions have more moves.
const USUAL_MOVES: usize = 128;

/// A position of any game, as the search sees it. It is small, and playing a move returns the next one.
/// Implementations inline every method, because they run inside [`crate::cpu::Isa::run`].
pub trait Position: Copy + Debug + Eq + Send + Sync + 'static {
    /// The variant's settings.
    type Rules: Clone + Send + Sync + 'static;
    type Move: Copy + Debug + Default + Eq + Send + Sync + 'static;

    fn turn(&self) -> Color;

    /// The hash key of the men and the side to move.
    fn key(&self, rules: &Self::Rules) -> u64;

    /// The key after `mv`, given this position's.
    fn key_after(&self, rules: &Self::Rules, key: u64, mv: Self::Move) -> u64;

    /// The counters that bear on the result but that the key leaves out: the ply in a race, and the counts towards
    /// a draw in draughts. Positions with one key share their best move, but a score only if this agrees too.
    fn rule_counters(&self) -> u16;

    /// Calls `visit` with each move, whether or not the game is over.
    fn for_each_move(&self, rules: &Self::Rules, visit: impl FnMut(Self::Move));

    fn count_moves(&self, rules: &Self::Rules) -> u64;

    fn has_moves(&self, rules: &Self::Rules) -> bool {
        self.count_moves(rules) > 0
    }

    fn play(&self, mv: Self::Move) -> Self;

    /// The end of the game, as far as it shows without generating moves.
    fn verdict(&self, rules: &Self::Rules) -> Option<Outcome>;

    /// The end of the game, given that the side to move has no move.
    fn verdict_without_moves(&self, rules: &Self::Rules) -> Outcome;

    /// Whether a count of moves without progress has run out. Play may go on past such a draw.
    #[inline(always)]
    fn is_counted_draw(&self, _rules: &Self::Rules) -> bool {
        false
    }

    /// How many plies back a repetition could lie; 0 in a game without a repetition rule.
    #[inline(always)]
    fn reversible_plies(&self) -> usize {
        0
    }

    /// How often a position must arise to be a draw. Play may go on past that too.
    fn repetitions_to_draw(_rules: &Self::Rules) -> Option<usize> {
        None
    }

    /// A move as a small number, never 0.
    fn pack(mv: Self::Move) -> u16;

    /// The legal move that packs to `packed`, if there is one.
    fn unpack(&self, rules: &Self::Rules, packed: u16) -> Option<Self::Move>;

    #[inline(never)]
    fn outcome(&self, rules: &Self::Rules) -> Option<Outcome> {
        match self.verdict(rules) {
            None if !self.has_moves(rules) => Some(self.verdict_without_moves(rules)),
            verdict => verdict,
        }
    }

    /// The moves of a game that is still going, and none of a finished one.
    #[inline(never)]
    fn legal_moves(&self, rules: &Self::Rules) -> Vec<Self::Move> {
        let mut moves = Vec::with_capacity(USUAL_MOVES);
        if self.verdict(rules).is_none() {
            self.for_each_move(
                rules,
                #[inline(always)]
                |mv| moves.push(mv),
            );
        }
        moves
    }
}

/// The part of a game that need not be fast: reading and writing text, and what displays show.
pub trait Notation: Position {
    fn start(rules: &Self::Rules) -> Self;

    fn read(rules: &Self::Rules, fen: &str) -> Result<Self, FenError>;

    /// The position with these pieces, whether or not [`Self::read`] would accept it.
    fn arranged(
        rules: &Self::Rules,
        pieces: &dyn Fn(Square) -> Option<Piece>,
        turn: Color,
        move_number: u32,
    ) -> Self;

    fn write(&self, rules: &Self::Rules) -> String;

    /// The number of the move about to be played, from 1.
    fn move_number(&self) -> u32;

    fn read_move(&self, rules: &Self::Rules, text: &str) -> Result<Self::Move, MoveError>;

    /// Every legal move that `text` could mean, the likeliest first.
    fn readings(&self, rules: &Self::Rules, text: &str) -> Vec<Self::Move> {
        self.read_move(rules, text).into_iter().collect()
    }

    /// The key by which the legal moves are sorted for users. It does not depend on the move generator, so that
    /// a seeded choice among them stays the same when the generator changes.
    fn place_in_list(mv: Self::Move) -> usize {
        Self::pack(mv).into()
    }

    fn describe(&self, rules: &Self::Rules, mv: Self::Move) -> Move;

    /// The move as a record keeps it.
    fn record(&self, rules: &Self::Rules, mv: Self::Move) -> String {
        self.describe(rules, mv).to_string()
    }

    fn board(&self, rules: &Self::Rules) -> Board;

    /// Whether each side's pieces are the other's, turned half round.
    fn is_mirrored(&self) -> bool;

    /// In a race, one side's way to its target.
    fn track(&self, _rules: &Self::Rules, _color: Color) -> Option<Track> {
        None
    }

    /// In a race, whether every White man is beyond every Black one.
    fn sides_have_passed(&self) -> bool {
        false
    }
}
