//! The evaluation of the draughts family, where 100 is one man.

mod handmade;

use handmade::Handmade;

use super::{Evaluator, Term};
use crate::rules::{
    Position,
    draughts::{Bits, DraughtsMove, DraughtsPosition, DraughtsRules, Size},
};

pub(crate) const MAN: i32 = 100;

pub(crate) struct DraughtsEvaluator<S: Size> {
    rules: DraughtsRules<S>,
    handmade: Handmade<S>,
}

impl<S: Size> DraughtsEvaluator<S> {
    pub fn new(rules: DraughtsRules<S>) -> Self {
        Self { handmade: Handmade::new(&rules), rules }
    }
}

impl<S: Size> Evaluator<DraughtsPosition<S>> for DraughtsEvaluator<S> {
    type State = ();

    fn state(&self, _: &DraughtsPosition<S>) {}

    #[inline(always)]
    fn advance(&self, _: &DraughtsPosition<S>, _: DraughtsMove<S>, (): &(), (): &mut ()) {}

    #[inline(always)]
    fn score(&self, position: &DraughtsPosition<S>, (): &()) -> i32 {
        self.handmade.score(position, &self.rules)
    }

    /// A side without a move is not quiet either: the search must see that the game is over.
    #[inline(always)]
    fn is_quiet(&self, position: &DraughtsPosition<S>) -> bool {
        !position.must_capture(&self.rules) && position.can_move(&self.rules)
    }

    #[inline(always)]
    fn is_forced(&self, position: &DraughtsPosition<S>) -> bool {
        position.count_moves(&self.rules) == 1
    }

    #[inline(always)]
    fn promise(&self, position: &DraughtsPosition<S>, mv: DraughtsMove<S>) -> i32 {
        let crowns = mv.ends_as_king && !position.kings.has(mv.from);
        MAN * (mv.captured.count() + (mv.captured & position.kings).count() + u32::from(crowns)) as i32
    }

    /// Every combination starts by offering a piece.
    #[inline(always)]
    fn is_vital(&self, position: &DraughtsPosition<S>, mv: DraughtsMove<S>) -> bool {
        position.play(mv).must_capture(&self.rules)
    }

    #[inline(always)]
    fn soonest_end(&self, _: &DraughtsPosition<S>) -> (i32, i32) {
        (0, 0)
    }

    fn moves_ahead(&self, position: &DraughtsPosition<S>) -> u32 {
        // Kings can make a game last long after most pieces have gone.
        const RESERVE: u32 = 14;
        RESERVE + position.occupied().count() * 2 / 3
    }

    fn terms(&self, position: &DraughtsPosition<S>) -> Vec<Term> {
        self.handmade.terms(position, &self.rules)
    }
}
