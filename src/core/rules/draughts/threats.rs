//! Where men could step safely, and what they could take. The evaluation uses both.

use super::{Bits, Direction, DraughtsPosition, DraughtsRules, Size};

impl<S: Size> DraughtsPosition<S> {
    /// For each forward direction, where a man could step without a neighbour taking it.
    #[inline(always)]
    pub fn safe_steps(&self, rules: &DraughtsRules<S>) -> [S::Bits; 2] {
        let [left, right] = Direction::forward(self.turn);
        let men = self.ours & !self.kings;
        let empty = self.empty();
        let theirs = self.theirs;
        let backwards = rules.men_jump_from[self.turn.index()][left.reversed() as usize];
        let mut safe = [S::Bits::EMPTY; 2];
        for (index, steps) in safe.iter_mut().enumerate() {
            let (way, across) = if index == 0 { (left, right) } else { (right, left) };
            let head_on = S::step(theirs, way.reversed());
            let from_ahead = S::step(theirs, across.reversed()) & S::step(empty, across);
            let from_behind = S::step(theirs, across) & S::step(empty, across.reversed()) & backwards;
            *steps = S::step(men, way) & empty & !(head_on | from_ahead | from_behind);
        }
        safe
    }

    /// The pieces that the mover's men could take with their first jump.
    #[inline(always)]
    pub fn prey_of_men(&self, rules: &DraughtsRules<S>) -> S::Bits {
        let jumps = self.jumps(rules);
        let men = self.ours & !self.kings;
        let mut prey = S::Bits::EMPTY;
        for direction in Direction::ALL {
            prey = prey | S::step(men & jumps.origins[direction as usize], direction);
        }
        prey
    }
}
