//! What a lesson or puzzle asks for, and the exhaustive search that judges it.

use std::cmp::Reverse;

use ugolki_core::rules::{
    Board, Color, Game, Move, Notation, Position, Square,
    race::{Bits, Geometry, Orthogonal, RaceMove, RacePosition, RaceRules},
};

use super::combination;

type Corners = RacePosition<Orthogonal>;

/// What the solver must achieve, within `moves` moves of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Play a chain with as many hops as any.
    LongestJump,
    /// Have a man on each of these squares.
    Reach { squares: Vec<Square>, moves: u32 },
    /// Fill the target.
    Finish { moves: u32 },
    /// Have no man at home.
    LeaveHome { moves: u32 },
    /// In draughts, be ahead in material once the captures are over.
    Combination { moves: u32 },
}

impl Goal {
    /// Reads a goal as the tables write it: `longest-jump`, `reach 2 d4`, `finish 3`, `leave-home 2`
    /// or `combination 3`.
    pub fn read(text: &str, board: &Board) -> Option<Self> {
        let mut words = text.split_whitespace();
        let kind = words.next()?;
        let mut moves = || words.next()?.parse().ok();
        match kind {
            "longest-jump" => Some(Self::LongestJump),
            "reach" => Some(Self::Reach {
                moves: moves()?,
                squares: words.map(|name| Some(board.named(name)?.square)).collect::<Option<_>>()?,
            }),
            "finish" => Some(Self::Finish { moves: moves()? }),
            "leave-home" => Some(Self::LeaveHome { moves: moves()? }),
            "combination" => Some(Self::Combination { moves: moves()? }),
            _ => None,
        }
    }

    pub fn kind(&self) -> String {
        match self {
            Self::LongestJump => "longest-jump".into(),
            Self::Reach { .. } => "reach".into(),
            Self::Finish { moves } => format!("finish-in-{moves}"),
            Self::LeaveHome { .. } => "leave-home".into(),
            Self::Combination { .. } => "combination".into(),
        }
    }

    /// The most moves that the solver may take.
    pub fn moves(&self) -> u32 {
        match *self {
            Self::LongestJump => 1,
            Self::Reach { moves, .. }
            | Self::Finish { moves }
            | Self::LeaveHome { moves }
            | Self::Combination { moves } => moves,
        }
    }

    /// The squares to point out on the board.
    pub fn squares(&self) -> &[Square] {
        if let Self::Reach { squares, .. } = self { squares } else { &[] }
    }

    /// Every move that meets the goal within `moves`, against every reply.
    pub fn solutions(&self, game: &Game, moves: u32) -> Vec<Move> {
        match self {
            Self::LongestJump => return longest_jumps(game),
            Self::Combination { .. } => return combination::solutions(game, moves),
            _ => {}
        }
        let Some((prover, position)) = Prover::of(self, game, game.turn()) else { return Vec::new() };
        let mut right = position.legal_moves(prover.rules);
        right.retain(|&mv| moves > 0 && prover.holds(&position.play(mv), moves - 1));
        right.into_iter().map(|mv| position.describe(prover.rules, mv)).collect()
    }

    /// Whether the goal is met, just after a right move of the solver.
    pub fn is_met(&self, game: &Game) -> bool {
        if let Self::Combination { .. } = self {
            return combination::is_met(game);
        }
        Prover::of(self, game, !game.turn())
            .is_none_or(|(prover, position)| prover.men_to_move(&position) == 0)
    }

    /// The reply after which the solver needs the most of its `moves`. Of equal replies, it is the one that
    /// goes farthest.
    pub fn defence(&self, game: &Game, moves: u32) -> Option<Move> {
        if let Self::Combination { .. } = self {
            return combination::defence(game, moves);
        }
        let (prover, position) = Prover::of(self, game, !game.turn())?;
        let needed = |mv| (1..=moves).find(|&moves| prover.can_force(&position.play(mv), moves));
        let progress = |square| Orthogonal::progress_of(position.turn(), square);
        let gain = |mv: RaceMove| progress(mv.to) - progress(mv.from);
        let replies = position.legal_moves(prover.rules).into_iter();
        let reply = replies.min_by_key(|&mv| Reverse((needed(mv), gain(mv))))?;
        Some(position.describe(prover.rules, reply))
    }

    /// The reply that puts the goal beyond the solver's `moves`, just after a wrong move. In a race there is
    /// none where the move fails whatever the reply.
    pub fn refutation(&self, game: &Game, moves: u32) -> Option<Move> {
        if let Self::Combination { .. } = self {
            return combination::refutation(game, moves);
        }
        if moves == 0 {
            return None;
        }
        let (prover, position) = Prover::of(self, game, !game.turn())?;
        let replies = position.legal_moves(prover.rules).into_iter();
        let (harmless, refuting): (Vec<_>, Vec<_>) =
            replies.partition(|&mv| prover.can_force(&position.play(mv), moves));
        if harmless.is_empty() {
            return None;
        }
        Some(position.describe(prover.rules, *refuting.first()?))
    }
}

fn longest_jumps(game: &Game) -> Vec<Move> {
    let mut jumps = game.legal_moves();
    let longest = jumps.iter().map(Move::hops).max().filter(|&hops| hops > 0);
    jumps.retain(|mv| Some(mv.hops()) == longest);
    jumps
}

/// Searches a goal of Corners, which is a set of squares to fill and a set to leave.
struct Prover<'a> {
    rules: &'a RaceRules<Orthogonal>,
    solver: Color,
    fill: u64,
    clear: u64,
}

impl<'a> Prover<'a> {
    fn of(goal: &Goal, game: &'a Game, solver: Color) -> Option<(Self, Corners)> {
        let line = game.typed::<Corners>()?;
        let is_asked_for = |&index: &u8| {
            goal.squares().iter().any(|square| (square.column(), square.row()) == Orthogonal::place(index))
        };
        let (fill, clear) = match goal {
            Goal::LongestJump | Goal::Combination { .. } => return None,
            Goal::Reach { .. } => (u64::collect(Orthogonal::BOARD.squares().filter(is_asked_for)), 0),
            Goal::Finish { .. } => (0, !line.rules.target(solver)),
            Goal::LeaveHome { .. } => (0, line.rules.home(solver)),
        };
        Some((Self { rules: &line.rules, solver, fill, clear }, line.now))
    }

    /// The men that still have to move. The goal takes at least that many moves.
    fn men_to_move(&self, position: &Corners) -> u32 {
        let men = position.men(self.solver);
        (self.fill & !men).count().max((self.clear & men).count())
    }

    /// Whether the solver, who is to move, meets the goal within `moves` against every reply.
    fn can_force(&self, position: &Corners, moves: u32) -> bool {
        position.legal_moves(self.rules).into_iter().any(|mv| self.holds(&position.play(mv), moves - 1))
    }

    /// Whether the solver meets the goal within `moves` more, whatever the opponent plays now.
    fn holds(&self, position: &Corners, moves: u32) -> bool {
        match self.men_to_move(position) {
            0 => true,
            men if men > moves => false,
            _ => {
                let replies = position.legal_moves(self.rules);
                !replies.is_empty() && replies.into_iter().all(|mv| self.can_force(&position.play(mv), moves))
            }
        }
    }
}
