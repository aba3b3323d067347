//! Follows each capture to its end, and keeps those that the rules allow.

use std::collections::HashSet;

use super::{
    Bits, Direction, DraughtsMove, DraughtsPosition, DraughtsRules, Size, SquareIndex, dialect::Precedence,
    position::MOST_CAPTURES,
};

/// Nearly every position has no more captures than this, and so allocates nothing.
const USUAL_CAPTURES: usize = 8;

/// Receives every route that a [`CaptureGenerator`] finds.
pub(super) trait RouteVisitor<S: Size> {
    /// Is called with each complete capture. Only those of the greatest `rank` are legal.
    fn finish(&mut self, mv: DraughtsMove<S>, rank: u64);

    /// Is called when the piece lands on `square` and tries to go on from there, until [`Self::leave`].
    fn enter(&mut self, _square: SquareIndex) {}

    fn leave(&mut self) {}

    /// Whether the present route must be followed even from a junction that another route has reached before it.
    fn needs_every_route(&self) -> bool {
        false
    }

    fn junctions(&mut self) -> &mut Junctions<S>;
}

/// The squares where kings have landed and gone on, with what they had taken. On a crowded board many routes
/// lead to each such junction, and what follows is the same for all of them, so it is followed only once.
#[derive(Default)]
pub(super) struct Junctions<S: Size> {
    /// How many have been passed. The first `UNNOTED` are not stored, so that usual positions pay nothing.
    passed: u32,
    known: Option<HashSet<(SquareIndex, SquareIndex, S::Bits)>>,
}

impl<S: Size> Junctions<S> {
    const UNNOTED: u32 = 300;

    #[inline(always)]
    fn is_known(&self, from: SquareIndex, landing: SquareIndex, taken: S::Bits) -> bool {
        self.known.as_ref().is_some_and(|known| known.contains(&(from, landing, taken)))
    }

    #[inline(always)]
    fn note(&mut self, from: SquareIndex, landing: SquareIndex, taken: S::Bits) {
        self.passed = self.passed.saturating_add(1);
        if self.passed > Self::UNNOTED {
            self.known.get_or_insert_default().insert((from, landing, taken));
        }
    }
}

/// A capture in progress.
#[derive(Clone, Copy)]
struct PartialCapture<S: Size> {
    /// The pieces taken so far, which stay on the board until the move ends.
    taken: S::Bits,
    length: u32,
    /// A bit for each piece taken, the first highest, set for kings.
    kings_taken: u32,
}

/// Follows the captures of one position depth first, a jump at a time.
pub(super) struct CaptureGenerator<'a, S: Size> {
    rules: &'a DraughtsRules<S>,
    side: usize,
    theirs: S::Bits,
    kings: S::Bits,
    /// The empty squares, and the one that the capturing piece starts from.
    empty: S::Bits,
    from: SquareIndex,
}

impl<'a, S: Size> CaptureGenerator<'a, S> {
    #[inline(always)]
    pub fn new(position: &DraughtsPosition<S>, rules: &'a DraughtsRules<S>) -> Self {
        let DraughtsPosition { theirs, kings, turn, .. } = *position;
        Self { rules, side: turn.index(), theirs, kings, empty: position.empty(), from: 0 }
    }

    /// Follows every capture by the pieces on `capturers`.
    #[inline(never)]
    pub fn follow(&self, capturers: S::Bits, visitor: &mut impl RouteVisitor<S>) {
        let capture = PartialCapture { taken: S::Bits::EMPTY, length: 0, kings_taken: 0 };
        for from in capturers.squares() {
            let generator = Self { from, empty: self.empty | S::Bits::of(from), ..*self };
            if self.kings.has(from) {
                generator.follow_king(S::Bits::of(from), capture, visitor);
            } else {
                generator.follow_man(from, generator.man_landings(from, capture.taken), capture, visitor);
            }
        }
    }

    /// Where the man on `at` could land next.
    #[inline(always)]
    fn man_landings(&self, at: SquareIndex, taken: S::Bits) -> S::Bits {
        let victims = self.theirs & !taken & !(self.kings & self.rules.kings_immune);
        let mut landings = S::Bits::EMPTY;
        for direction in Direction::ALL {
            let man = S::Bits::of(at) & self.rules.men_jump_from[self.side][direction as usize];
            landings = landings | S::step(S::step(man, direction) & victims, direction);
        }
        landings & self.empty
    }

    /// Follows the man on `at` to each of its `landings`, and beyond.
    fn follow_man(
        &self,
        at: SquareIndex,
        landings: S::Bits,
        capture: PartialCapture<S>,
        visitor: &mut impl RouteVisitor<S>,
    ) {
        for to in landings.squares() {
            let capture = self.extended(capture, S::Bits::of(at.midpoint(to)));
            visitor.enter(to);
            let went_on = if self.rules.passing_crowns[self.side].has(to) {
                self.follow_king(S::Bits::of(to), capture, visitor)
            } else {
                let further = self.man_landings(to, capture.taken);
                if further.any() {
                    self.follow_man(to, further, capture, visitor);
                }
                further.any()
            };
            visitor.leave();
            if !went_on {
                self.finish(to, S::FAR_ROWS[self.side].has(to), capture, visitor);
            }
        }
    }

    /// Follows the captures of the king on `at`, and says whether there were any.
    fn follow_king(
        &self,
        at: S::Bits,
        capture: PartialCapture<S>,
        visitor: &mut impl RouteVisitor<S>,
    ) -> bool {
        let mut goes_on = false;
        for direction in Direction::ALL {
            let victim = self.rules.first_in_line(at, direction, self.empty) & self.theirs & !capture.taken;
            let landings = self.rules.slide(victim, direction, self.empty);
            if landings.any() {
                goes_on = true;
                self.land(landings, self.extended(capture, victim), visitor);
            }
        }
        goes_on
    }

    /// A king may stop only if it can go on from none of its landing squares.
    fn land(&self, landings: S::Bits, capture: PartialCapture<S>, visitor: &mut impl RouteVisitor<S>) {
        let mut went_on = false;
        for landing in landings.squares() {
            visitor.enter(landing);
            // Only a flying king has so many routes, and no rule ranks those by their order.
            if !visitor.needs_every_route() && visitor.junctions().is_known(self.from, landing, capture.taken)
            {
                went_on = true;
            } else if self.follow_king(S::Bits::of(landing), capture, visitor) {
                went_on = true;
                if self.rules.kings_fly() {
                    visitor.junctions().note(self.from, landing, capture.taken);
                }
            }
            visitor.leave();
        }
        if !went_on {
            for to in landings.squares() {
                self.finish(to, true, capture, visitor);
            }
        }
    }

    /// The capture after one more piece is taken.
    #[inline(always)]
    fn extended(&self, capture: PartialCapture<S>, victim: S::Bits) -> PartialCapture<S> {
        PartialCapture {
            taken: capture.taken | victim,
            length: capture.length + 1,
            kings_taken: capture.kings_taken << 1 | u32::from((victim & self.kings).any()),
        }
    }

    #[inline(always)]
    fn finish(
        &self,
        to: SquareIndex,
        ends_as_king: bool,
        capture: PartialCapture<S>,
        visitor: &mut impl RouteVisitor<S>,
    ) {
        let rank = match self.rules.dialect.precedence {
            Precedence::Any => 0,
            Precedence::MostPieces => capture.length.into(),
            Precedence::Italian => {
                let by_king = u32::from(self.kings.has(self.from));
                let weight = capture.length << 16 | by_king << 8 | capture.kings_taken.count_ones();
                u64::from(weight) << 32 | u64::from(capture.kings_taken)
            }
        };
        let mv = DraughtsMove { captured: capture.taken, from: self.from, to, ends_as_king, twin: 0 };
        visitor.finish(mv, rank);
    }
}

/// The legal captures, each once however many routes it has.
pub(super) struct Captures<S: Size> {
    usual: [DraughtsMove<S>; USUAL_CAPTURES],
    further: Vec<DraughtsMove<S>>,
    len: usize,
    rank: u64,
    junctions: Junctions<S>,
}

impl<S: Size> Captures<S> {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            usual: [DraughtsMove::default(); USUAL_CAPTURES],
            further: Vec::new(),
            len: 0,
            rank: 0,
            junctions: Junctions::default(),
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> DraughtsMove<S> {
        if index < USUAL_CAPTURES { self.usual[index] } else { self.further[index - USUAL_CAPTURES] }
    }
}

impl<S: Size> RouteVisitor<S> for Captures<S> {
    #[inline(always)]
    fn junctions(&mut self) -> &mut Junctions<S> {
        &mut self.junctions
    }

    #[inline(always)]
    fn finish(&mut self, mut mv: DraughtsMove<S>, rank: u64) {
        if rank < self.rank {
            return;
        }
        if rank > self.rank {
            self.rank = rank;
            self.len = 0;
            self.further.clear();
        }
        for index in 0..self.len {
            let known = self.get(index);
            if (known.from, known.to) == (mv.from, mv.to) {
                if (known.captured, known.ends_as_king) == (mv.captured, mv.ends_as_king) {
                    return;
                }
                mv.twin = self.len.min(MOST_CAPTURES - 1) as u16;
            }
        }
        match self.usual.get_mut(self.len) {
            Some(slot) => *slot = mv,
            None => self.further.push(mv),
        }
        self.len += 1;
    }
}
