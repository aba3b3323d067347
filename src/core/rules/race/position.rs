//! A race's position, its moves and its end.

use super::{Bits, Ending, Geometry, Jumps, RaceRules, SquareIndex, neighbours};
use crate::rules::{Color, Finish, Notation, Outcome, Position, Reason};

/// A move is its two ends; the route matters only in writing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RaceMove {
    pub from: SquareIndex,
    pub to: SquareIndex,
}

impl RaceMove {
    /// The two ends of a packed move, which may not be legal.
    #[inline(always)]
    pub(super) fn unpacked<G: Geometry>(packed: u16) -> Self {
        let packed = usize::from(packed) % (G::SQUARES * G::SQUARES);
        Self { from: (packed / G::SQUARES) as SquareIndex, to: (packed % G::SQUARES) as SquareIndex }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RacePosition<G: Geometry> {
    /// The men of the side to move.
    pub ours: G::Bits,
    pub theirs: G::Bits,
    /// Moves made by both sides together; White moves when it is even.
    pub ply: u32,
}

impl<G: Geometry> RacePosition<G> {
    pub fn new(white: G::Bits, black: G::Bits, ply: u32) -> Self {
        let (ours, theirs) = if ply.is_multiple_of(2) { (white, black) } else { (black, white) };
        Self { ours, theirs, ply }
    }

    #[inline(always)]
    pub fn men(&self, color: Color) -> G::Bits {
        if color == self.turn() { self.ours } else { self.theirs }
    }

    #[inline(always)]
    pub fn jumps(&self) -> Jumps<G> {
        Jumps::new(self.ours | self.theirs)
    }

    /// The men of `color` that are not yet in their target.
    #[inline(always)]
    pub fn outside(&self, rules: &RaceRules<G>, color: Color) -> G::Bits {
        self.men(color) & !rules.target(color)
    }

    /// The moves that `color` has left before the home rule first applies.
    #[inline(always)]
    pub fn moves_to_deadline(&self, rules: &RaceRules<G>, color: Color) -> u32 {
        (rules.home_ply.saturating_sub(self.ply) + u32::from(color == Color::Black)) / 2
    }

    /// Whether `color` has done what wins at once, where there is no last reply.
    #[inline(always)]
    fn has_finished(&self, rules: &RaceRules<G>, color: Color) -> bool {
        let target = rules.target(color);
        let is_filled = !(target & !(self.ours | self.theirs)).any() && (target & self.men(color)).any();
        let all_arrived = G::ENDING == Ending::Corners && !self.outside(rules, color).any();
        all_arrived || rules.finish() == Finish::Filled && is_filled
    }

    /// The end of the game by the mirror limit, the home rule or the move limit, in that order. White is to
    /// move.
    #[inline(always)]
    fn deadline_verdict(&self, rules: &RaceRules<G>) -> Option<Outcome> {
        let white = self.ours;
        let black = self.theirs;
        if self.ply == rules.mirror_ply && self.is_mirrored() {
            return Some(Outcome::win(Color::White, Reason::Mirror));
        }
        let white_late = (white & rules.home(Color::White)).any();
        let black_late = (black & rules.home(Color::Black)).any();
        if self.ply >= rules.home_ply && (white_late || black_late) {
            return Some(Outcome::by_merit(!white_late, !black_late, Reason::HomeRule));
        }
        if self.ply >= rules.limit_ply {
            let arrived = [white & rules.target(Color::White), black & rules.target(Color::Black)];
            return Some(Outcome::by_merit(arrived[0].count(), arrived[1].count(), Reason::MoveLimit));
        }
        None
    }
}

impl<G: Geometry> Position for RacePosition<G> {
    type Rules = RaceRules<G>;
    type Move = RaceMove;

    #[inline(always)]
    fn turn(&self) -> Color {
        if self.ply.is_multiple_of(2) { Color::White } else { Color::Black }
    }

    fn key(&self, rules: &RaceRules<G>) -> u64 {
        let mut key = if self.turn() == Color::Black { rules.zobrist.black_to_move } else { 0 };
        for color in Color::BOTH {
            for square in self.men(color).squares() {
                key ^= rules.zobrist.men[color.index()][usize::from(square)];
            }
        }
        key
    }

    #[inline(always)]
    fn key_after(&self, rules: &RaceRules<G>, key: u64, mv: RaceMove) -> u64 {
        let men = &rules.zobrist.men[self.turn().index()];
        key ^ men[usize::from(mv.from)] ^ men[usize::from(mv.to)] ^ rules.zobrist.black_to_move
    }

    #[inline(always)]
    fn rule_counters(&self) -> u16 {
        self.ply as u16
    }

    #[inline(always)]
    fn for_each_move(&self, _: &RaceRules<G>, mut visit: impl FnMut(RaceMove)) {
        let jumps = self.jumps();
        jumps.for_each_move(
            self.ours,
            None,
            #[inline(always)]
            |from, to| visit(RaceMove { from, to }),
        );
    }

    #[inline(always)]
    fn count_moves(&self, _: &RaceRules<G>) -> u64 {
        let jumps = self.jumps();
        u64::from(jumps.count_steps(self.ours) + jumps.count_chains(self.ours))
    }

    fn has_moves(&self, _: &RaceRules<G>) -> bool {
        let jumps = self.jumps();
        (neighbours::<G>(self.ours) & jumps.empty).any() || jumps.jumpers(self.ours).any()
    }

    #[inline(always)]
    fn play(&self, mv: RaceMove) -> Self {
        let moved = self.ours ^ G::Bits::of(mv.from) ^ G::Bits::of(mv.to);
        Self { ours: self.theirs, theirs: moved, ply: self.ply + 1 }
    }

    #[inline(always)]
    fn verdict(&self, rules: &RaceRules<G>) -> Option<Outcome> {
        if rules.finish() != Finish::LastReply {
            // A man that goes home can fill both targets at once; then the side that moved wins.
            for color in [!self.turn(), self.turn()] {
                if self.has_finished(rules, color) {
                    return Some(Outcome::win(color, Reason::Finish));
                }
            }
        }
        if self.turn() == Color::Black {
            return None;
        }
        let white_done = !self.outside(rules, Color::White).any();
        let black_done = !self.outside(rules, Color::Black).any();
        if rules.finish() == Finish::LastReply && (white_done || black_done) {
            return Some(Outcome::by_merit(white_done, black_done, Reason::Finish));
        }
        if self.ply < rules.first_deadline { None } else { self.deadline_verdict(rules) }
    }

    #[inline(always)]
    fn verdict_without_moves(&self, _: &RaceRules<G>) -> Outcome {
        Outcome::win(!self.turn(), Reason::NoMove)
    }

    #[inline(always)]
    fn pack(mv: RaceMove) -> u16 {
        (usize::from(mv.from) * G::SQUARES + usize::from(mv.to)) as u16
    }

    #[inline(always)]
    fn unpack(&self, _: &RaceRules<G>, packed: u16) -> Option<RaceMove> {
        let mv = RaceMove::unpacked::<G>(packed);
        if self.ours.has(mv.from) && self.jumps().connects(mv.from, mv.to) { Some(mv) } else { None }
    }
}
