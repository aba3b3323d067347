//! What a lesson or puzzle asks for, and the exhaustive search that judges it.

use std::cmp::Reverse;

use ugolki_core::rules::{
    Board, Color, Game, Move, Notation, Position, Square,
    race::{Bits, Geometry, Orthogonal, RaceMove, RacePosition, RaceRules},
};

use super::combination;

type Corners = RacePosition<Orthogonal>;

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
        Proof::of(self, game, game.turn()).map_or_else(Vec::new, |(proof, position)| {
            let mut right = position.legal_moves(proof.rules);
            right.retain(|&mv| moves > 0 && proof.holds(&position.play(mv), moves - 1));
            right.into_iter().map(|mv| position.describe(proof.rules, mv)).collect()
        })
    }

    /// Whether the goal is met, just after a right move of the solver.
    pub fn is_met(&self, game: &Game) -> bool {
        if let Self::Combination { .. } = self {
            return combination::is_met(game);
        }
        Proof::of(self, game, !game.turn()).is_none_or(|(proof, position)| proof.men_to_move(&position) == 0)
    }

    /// The reply that leaves the solver the most to do with its `moves`, and else races on.
    pub fn defence(&self, game: &Game, moves: u32) -> Option<Move> {
        if let Self::Combination { .. } = self {
            return combination::defence(game, moves);
        }
        let (proof, position) = Proof::of(self, game, !game.turn())?;
        let needed = |mv| (1..=moves).find(|&moves| proof.can_force(&position.play(mv), moves));
        let progress = |square| Orthogonal::progress_of(position.turn(), square);
        let gain = |mv: RaceMove| progress(mv.to) - progress(mv.from);
        let replies = position.legal_moves(proof.rules).into_iter();
        let reply = replies.min_by_key(|&mv| Reverse((needed(mv), gain(mv))))?;
        Some(position.describe(proof.rules, reply))
    }

    /// The reply that puts the goal beyond the solver's `moves`, just after a wrong move. In a race there is
    /// none where the move fails whatever the reply.
    pub fn refutation(&self, game: &Game, moves: u32) -> Option<Move> {
        if let Self::Combination { .. } = self {
            return combination::refutation(game, moves);
        }
        let (proof, position) = Proof::of(self, game, !game.turn()).filter(|_| moves > 0)?;
        let replies = position.legal_moves(proof.rules).into_iter();
        let (idle, telling): (Vec<_>, Vec<_>) =
            replies.partition(|&mv| proof.can_force(&position.play(mv), moves));
        telling.first().filter(|_| !idle.is_empty()).map(|&reply| position.describe(proof.rules, reply))
    }
}

fn longest_jumps(game: &Game) -> Vec<Move> {
    let mut jumps = game.legal_moves();
    let longest = jumps.iter().map(Move::hops).max().filter(|&hops| hops > 0);
    jumps.retain(|mv| Some(mv.hops()) == longest);
    jumps
}

/// A goal of Corners: squares to fill, and squares to be clear of.
struct Proof<'a> {
    rules: &'a RaceRules<Orthogonal>,
    solver: Color,
    fill: u64,
    clear: u64,
}

impl<'a> Proof<'a> {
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

    /// No fewer moves than this meet the goal.
    fn men_to_move(&self, position: &Corners) -> u32 {
        let men = position.men(self.solver);
        (self.fill & !men).count().max((self.clear & men).count())
    }

    /// The solver is to move.
    fn can_force(&self, position: &Corners, moves: u32) -> bool {
        position.legal_moves(self.rules).into_iter().any(|mv| self.holds(&position.play(mv), moves - 1))
    }

    /// The opponent is to move, and the solver has `moves` more.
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
