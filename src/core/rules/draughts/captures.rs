//! Follows each capture to its end, and keeps those that the rules allow.

use std::collections::HashSet;

use super::{
    Bits, Direction, DraughtsMove, DraughtsPosition, DraughtsRules, Size, SquareIndex, dialect::Precedence,
    position::MOST_CAPTURES,
};

/// Nearly every position has no more captures than this, and so allocates nothing.
const USUAL_CAPTURES: usize = 8;

/// Is told of every route that a [`Hunt`] finds.
pub(super) trait Tracker<S: Size> {
    /// A complete capture. Only those of the greatest `rank` are legal.
    fn finish(&mut self, mv: DraughtsMove<S>, rank: u64);

    /// The piece lands on `square` and tries to go on from there, until [`Self::back`].
    fn pass(&mut self, _square: SquareIndex) {}

    fn back(&mut self) {}

    /// Whether this route must be followed even where another has been before it.
    fn insists(&self) -> bool {
        false
    }

    fn junctions(&mut self) -> &mut Junctions<S>;
}

/// Where kings have landed and gone on, with what they had taken. Many routes lead to each on a crowded
/// board, and what follows is the same for all of them.
#[derive(Default)]
pub(super) struct Junctions<S: Size> {
    /// The first are not noted, so that usual positions pay nothing.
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
struct Trail<S: Size> {
    /// These stay on the board until the move ends.
    taken: S::Bits,
    length: u32,
    /// A bit for each piece taken, the first highest, set for kings.
    kings_taken: u32,
}

pub(super) struct Hunt<'a, S: Size> {
    rules: &'a DraughtsRules<S>,
    side: usize,
    theirs: S::Bits,
    kings: S::Bits,
    /// With the hunter lifted.
    empty: S::Bits,
    from: SquareIndex,
}

impl<'a, S: Size> Hunt<'a, S> {
    #[inline(always)]
    pub fn new(position: &DraughtsPosition<S>, rules: &'a DraughtsRules<S>) -> Self {
        let DraughtsPosition { theirs, kings, turn, .. } = *position;
        Self { rules, side: turn.index(), theirs, kings, empty: position.empty(), from: 0 }
    }

    /// Follows every capture by the pieces on `hunters`.
    #[inline(never)]
    pub fn follow(&self, hunters: S::Bits, tracker: &mut impl Tracker<S>) {
        let trail = Trail { taken: S::Bits::EMPTY, length: 0, kings_taken: 0 };
        for from in hunters.squares() {
            let hunt = Self { from, empty: self.empty | S::Bits::of(from), ..*self };
            if self.kings.has(from) {
                hunt.as_king(S::Bits::of(from), trail, tracker);
            } else {
                hunt.as_man(from, hunt.man_landings(from, trail.taken), trail, tracker);
            }
        }
    }

    /// Where the man on `at` could land next.
    #[inline(always)]
    fn man_landings(&self, at: SquareIndex, taken: S::Bits) -> S::Bits {
        let prey = self.theirs & !taken & !(self.kings & self.rules.kings_immune);
        let mut landings = S::Bits::EMPTY;
        for direction in Direction::ALL {
            let man = S::Bits::of(at) & self.rules.men_jump_from[self.side][direction as usize];
            landings = landings | S::step(S::step(man, direction) & prey, direction);
        }
        landings & self.empty
    }

    /// Follows the man on `at` to each of its `landings`, and beyond.
    fn as_man(&self, at: SquareIndex, landings: S::Bits, trail: Trail<S>, tracker: &mut impl Tracker<S>) {
        for to in landings.squares() {
            let trail = self.extended(trail, S::Bits::of(at.midpoint(to)));
            tracker.pass(to);
            let went_on = if self.rules.passing_crowns[self.side].has(to) {
                self.as_king(S::Bits::of(to), trail, tracker)
            } else {
                let further = self.man_landings(to, trail.taken);
                if further.any() {
                    self.as_man(to, further, trail, tracker);
                }
                further.any()
            };
            tracker.back();
            if !went_on {
                self.finish(to, S::FAR_ROWS[self.side].has(to), trail, tracker);
            }
        }
    }

    /// Says whether the king on `at` can capture further.
    fn as_king(&self, at: S::Bits, trail: Trail<S>, tracker: &mut impl Tracker<S>) -> bool {
        let mut goes_on = false;
        for direction in Direction::ALL {
            let victim = self.rules.sight(at, direction, self.empty) & self.theirs & !trail.taken;
            let landings = self.rules.slide(victim, direction, self.empty);
            if landings.any() {
                goes_on = true;
                self.land(landings, self.extended(trail, victim), tracker);
            }
        }
        goes_on
    }

    /// A king may stop only if it can go on from none of its landing squares.
    fn land(&self, landings: S::Bits, trail: Trail<S>, tracker: &mut impl Tracker<S>) {
        let mut went_on = false;
        for landing in landings.squares() {
            tracker.pass(landing);
            // Only a flying king has so many routes, and no rule ranks those by their order.
            if !tracker.insists() && tracker.junctions().is_known(self.from, landing, trail.taken) {
                went_on = true;
            } else if self.as_king(S::Bits::of(landing), trail, tracker) {
                went_on = true;
                if self.rules.kings_fly() {
                    tracker.junctions().note(self.from, landing, trail.taken);
                }
            }
            tracker.back();
        }
        if !went_on {
            for to in landings.squares() {
                self.finish(to, true, trail, tracker);
            }
        }
    }

    #[inline(always)]
    fn extended(&self, trail: Trail<S>, victim: S::Bits) -> Trail<S> {
        Trail {
            taken: trail.taken | victim,
            length: trail.length + 1,
            kings_taken: trail.kings_taken << 1 | u32::from((victim & self.kings).any()),
        }
    }

    #[inline(always)]
    fn finish(&self, to: SquareIndex, ends_as_king: bool, trail: Trail<S>, tracker: &mut impl Tracker<S>) {
        let rank = match self.rules.dialect.precedence {
            Precedence::Any => 0,
            Precedence::MostPieces => trail.length.into(),
            Precedence::Italian => {
                let by_king = u32::from(self.kings.has(self.from));
                let weight = trail.length << 16 | by_king << 8 | trail.kings_taken.count_ones();
                u64::from(weight) << 32 | u64::from(trail.kings_taken)
            }
        };
        tracker
            .finish(DraughtsMove { captured: trail.taken, from: self.from, to, ends_as_king, twin: 0 }, rank);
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

impl<S: Size> Tracker<S> for Captures<S> {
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
