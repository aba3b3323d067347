//! The move generator. Steps and single jumps are found for all men at once; only longer captures, and
//! those of kings, are followed one piece at a time.

use super::{
    Bits, Direction, DraughtsMove, DraughtsPosition, DraughtsRules, Size,
    captures::{CaptureGenerator, Captures},
    dialect::Precedence,
};

/// The first jumps that the mover's men could make.
pub(super) struct FirstJumps<S: Size> {
    /// For each direction, every square from which a man could jump, whether or not one stands there.
    pub origins: [S::Bits; 4],
}

impl<S: Size> FirstJumps<S> {
    #[inline(always)]
    fn all(&self) -> S::Bits {
        let [a, b, c, d] = self.origins;
        a | b | c | d
    }

    /// Where men on `squares` would land.
    #[inline(always)]
    fn landings(&self, squares: S::Bits, direction: Direction) -> S::Bits {
        S::step(S::step(squares & self.origins[direction as usize], direction), direction)
    }

    #[inline(always)]
    fn all_landings(&self, squares: S::Bits) -> [S::Bits; 4] {
        let [a, b, c, d] = Direction::ALL;
        [
            self.landings(squares, a),
            self.landings(squares, b),
            self.landings(squares, c),
            self.landings(squares, d),
        ]
    }

    /// Whether a man that has made one of these jumps can make another, other than straight back.
    #[inline(always)]
    fn go_on(&self, [a, b, c, d]: [S::Bits; 4]) -> bool {
        let [up_left, up_right, down_left, down_right] = self.origins;
        let rising = up_right | down_left;
        let falling = up_left | down_right;
        (a & (up_left | rising)
            | d & (down_right | rising)
            | b & (up_right | falling)
            | c & (down_left | falling))
            .any()
    }
}

#[inline(always)]
fn union<B: Bits>([a, b, c, d]: [B; 4]) -> B {
    a | b | c | d
}

/// The squares of four sets that lie in `mask`, each counted once for each set.
#[inline(always)]
fn count_within<B: Bits>([a, b, c, d]: [B; 4], mask: B) -> u32 {
    (a & mask).count() + (b & mask).count() + (c & mask).count() + (d & mask).count()
}

impl<S: Size> DraughtsPosition<S> {
    #[inline(always)]
    pub fn must_capture(&self, rules: &DraughtsRules<S>) -> bool {
        (self.jumps(rules).all() & self.ours & !self.kings).any() || self.king_can_capture(rules)
    }

    #[inline(always)]
    pub fn can_move(&self, rules: &DraughtsRules<S>) -> bool {
        self.can_step() || self.must_capture(rules)
    }

    #[inline(always)]
    pub fn can_step(&self) -> bool {
        let [left, right] = Direction::forward(self.turn);
        let kings = self.ours & self.kings;
        let ahead = S::step(self.ours, left) | S::step(self.ours, right);
        let behind = S::step(kings, left.reversed()) | S::step(kings, right.reversed());
        ((ahead | behind) & self.empty()).any()
    }

    #[inline(always)]
    pub(super) fn generate(&self, rules: &DraughtsRules<S>, mut visit: impl FnMut(DraughtsMove<S>)) {
        let jumps = self.jumps(rules);
        let men = self.ours & !self.kings;
        let jumpers = jumps.all() & men;
        let king_captures = self.king_can_capture(rules);
        if !jumpers.any() && !king_captures {
            return self.for_each_step(rules, visit);
        }
        let landings = jumps.all_landings(men);
        if !king_captures && !(union(landings) & (jumps.all() | self.passing_crowns(rules))).any() {
            return self.for_each_single_jump(landings, visit);
        }
        let mut captures = Captures::new();
        CaptureGenerator::new(self, rules).follow(jumpers | self.ours & self.kings, &mut captures);
        for index in 0..captures.len() {
            visit(captures.get(index));
        }
    }

    #[inline(always)]
    pub(super) fn count(&self, rules: &DraughtsRules<S>) -> u32 {
        let jumps = self.jumps(rules);
        let men = self.ours & !self.kings;
        let jumpers = jumps.all() & men;
        if !self.king_can_capture(rules) {
            if !jumpers.any() {
                return self.count_steps(rules);
            }
            if let Some(count) = self.count_short_captures(rules, &jumps) {
                return count;
            }
        }
        let mut captures = Captures::new();
        CaptureGenerator::new(self, rules).follow(jumpers | self.ours & self.kings, &mut captures);
        captures.len() as u32
    }

    /// The number of the men's captures, if none takes more than two pieces or crowns in passing. So short a
    /// capture can neither cross its own route nor equal another.
    #[inline(always)]
    fn count_short_captures(&self, rules: &DraughtsRules<S>, jumps: &FirstJumps<S>) -> Option<u32> {
        let first = jumps.all_landings(self.ours & !self.kings);
        let crowns = self.passing_crowns(rules);
        if !(union(first) & (jumps.all() | crowns)).any() {
            return Some(count_within(first, S::BOARD));
        }
        let second = jumps.all_landings(union(first));
        if jumps.go_on(second) || ((union(first) | union(second)) & crowns).any() {
            return None;
        }
        let [a, b, c, d] = jumps.origins;
        let doubles =
            count_within(first, a) + count_within(first, b) + count_within(first, c) + count_within(first, d);
        let free_choice = rules.dialect.precedence == Precedence::Any;
        Some(doubles + if free_choice { count_within(first, !jumps.all()) } else { 0 })
    }

    /// The number of moves that the mover would have if there were nothing to capture.
    #[inline(always)]
    pub fn count_steps(&self, rules: &DraughtsRules<S>) -> u32 {
        let men = self.ours & !self.kings;
        let kings = self.ours & self.kings;
        let empty = self.empty();
        let [left, right] = Direction::forward(self.turn);
        let mut count = (S::step(men, left) & empty).count() + (S::step(men, right) & empty).count();
        if kings.any() {
            for direction in Direction::ALL {
                count += rules.slide(kings, direction, empty).count();
            }
        }
        count
    }

    #[inline(always)]
    fn passing_crowns(&self, rules: &DraughtsRules<S>) -> S::Bits {
        rules.passing_crowns[self.turn.index()]
    }

    #[inline(always)]
    pub(super) fn jumps(&self, rules: &DraughtsRules<S>) -> FirstJumps<S> {
        let victims = self.theirs & !(self.kings & rules.kings_immune);
        let empty = self.empty();
        let mut origins = rules.men_jump_from[self.turn.index()];
        for direction in Direction::ALL {
            let back = direction.reversed();
            let squares = &mut origins[direction as usize];
            *squares = *squares & S::step(S::step(empty, back) & victims, back);
        }
        FirstJumps { origins }
    }

    #[inline(always)]
    fn king_can_capture(&self, rules: &DraughtsRules<S>) -> bool {
        let kings = self.ours & self.kings;
        let empty = self.empty();
        let mut landings = S::Bits::EMPTY;
        if kings.any() {
            for direction in Direction::ALL {
                landings =
                    landings | S::step(rules.first_in_line(kings, direction, empty) & self.theirs, direction);
            }
        }
        (landings & empty).any()
    }

    #[inline(always)]
    fn for_each_step(&self, rules: &DraughtsRules<S>, mut visit: impl FnMut(DraughtsMove<S>)) {
        let empty = self.empty();
        let far_row = S::FAR_ROWS[self.turn.index()];
        for direction in Direction::forward(self.turn) {
            for to in (S::step(self.ours & !self.kings, direction) & empty).squares() {
                let from = S::before(to, direction);
                visit(DraughtsMove { from, to, ends_as_king: far_row.has(to), ..DraughtsMove::default() });
            }
        }
        for from in (self.ours & self.kings).squares() {
            for to in rules.king_reach(S::Bits::of(from), empty).squares() {
                visit(DraughtsMove { from, to, ends_as_king: true, ..DraughtsMove::default() });
            }
        }
    }

    #[inline(always)]
    fn for_each_single_jump(&self, landings: [S::Bits; 4], mut visit: impl FnMut(DraughtsMove<S>)) {
        for direction in Direction::ALL {
            for to in landings[direction as usize].squares() {
                let victim = S::before(to, direction);
                visit(DraughtsMove {
                    captured: S::Bits::of(victim),
                    from: S::before(victim, direction),
                    to,
                    ends_as_king: S::FAR_ROWS[self.turn.index()].has(to),
                    twin: 0,
                });
            }
        }
    }
}

impl<S: Size> DraughtsRules<S> {
    /// The empty squares that kings on `squares` can move to.
    #[inline(always)]
    pub fn king_reach(&self, squares: S::Bits, empty: S::Bits) -> S::Bits {
        let mut reach = S::Bits::EMPTY;
        for direction in Direction::ALL {
            reach = reach | self.slide(squares, direction, empty);
        }
        reach
    }

    /// The same, in one direction.
    #[inline(always)]
    pub(super) fn slide(&self, squares: S::Bits, direction: Direction, empty: S::Bits) -> S::Bits {
        let mut front = S::step(squares, direction) & empty;
        let mut reach = front;
        while self.kings_fly() && front.any() {
            front = S::step(front, direction) & empty;
            reach = reach | front;
        }
        reach
    }

    /// A mask that holds the first piece that each king on `squares` could jump over, and no other piece.
    #[inline(always)]
    pub(super) fn first_in_line(&self, squares: S::Bits, direction: Direction, empty: S::Bits) -> S::Bits {
        let run_up = if self.kings_fly() { self.slide(squares, direction, empty) } else { S::Bits::EMPTY };
        S::step(squares | run_up, direction)
    }
}
