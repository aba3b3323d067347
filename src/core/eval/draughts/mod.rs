//! The evaluation of the draughts family, where 100 is one man: a handmade score, a net that corrects
//! it, and endgame tables.

mod features;
mod handmade;
pub mod tables;

use std::sync::Arc;

use handmade::Handmade;
use tables::Prober;

use super::{
    Evaluator, Knowledge, Term,
    net::{Accumulator, Inputs, Net, Shape},
};
use crate::rules::{
    Color, Position,
    draughts::{Bits, DraughtsMove, DraughtsPosition, DraughtsRules, Goal, Size},
};

const MAN: i32 = 100;
/// Over the last plies of a count, the score fades to the draw that ends it.
const FADING_PLIES: u32 = 24;
/// In an ending that only a slip can decide, the score is divided by this.
const DRAWISH: i32 = 32;

pub(crate) struct DraughtsEvaluator<S: Size> {
    rules: DraughtsRules<S>,
    handmade: Handmade<S>,
    net: Option<Arc<Net>>,
    pub tables: Prober<S>,
}

impl<S: Size> DraughtsEvaluator<S> {
    pub fn new(rules: DraughtsRules<S>, knowledge: Knowledge, net: Option<Arc<Net>>) -> Self {
        Self { handmade: Handmade::new(&rules, knowledge), rules, net, tables: Prober::default() }
    }

    pub fn net_shape() -> Shape {
        features::shape::<S>()
    }

    /// The position as the net sees it, for training. The net is asked only about quiet positions, so it learns
    /// from no others.
    pub fn net_inputs(&self, position: &DraughtsPosition<S>) -> Option<Inputs> {
        if !self.is_quiet(position) {
            return None;
        }
        let perspective =
            |color| features::pieces(position, color).chain([features::context(position, color)]).collect();
        let mut hints = Vec::new();
        features::for_each_hint(position, &self.rules, |hint| hints.push(hint));
        Some(Inputs {
            shape: Self::net_shape(),
            perspectives: [perspective(position.turn()), perspective(!position.turn())],
            hints,
            base: self.handmade.score(position, &self.rules),
            moves: Vec::new(),
        })
    }

    /// On the larger boards three kings cannot trap one, nor four two. The tables do not reach so far.
    #[inline(always)]
    fn is_drawn_ending(&self, position: &DraughtsPosition<S>) -> bool {
        S::SIDE > 8
            && position.occupied() == position.kings
            && position.kings.count() <= 6
            && position.ours.count().abs_diff(position.theirs.count()) <= 2
            && self.rules.dialect.goal == Goal::Win
    }

    /// What the net adds to the handmade score.
    #[inline(always)]
    fn correction(&self, position: &DraughtsPosition<S>, accumulator: &Accumulator) -> i32 {
        let Some(net) = &self.net else { return 0 };
        let us = position.turn();
        let mut hints = net.no_hints();
        features::for_each_hint(
            position,
            &self.rules,
            #[inline(always)]
            |hint| net.add_hint(&mut hints, hint),
        );
        net.score(
            accumulator,
            us,
            [features::context(position, us), features::context(position, !us)],
            &hints,
        )
    }
}

impl<S: Size> Evaluator<DraughtsPosition<S>> for DraughtsEvaluator<S> {
    type State = Accumulator;

    /// A crowded board can have huge trees of captures.
    const NODES_BETWEEN_CHECKS: u64 = 16;

    fn state(
        &self,
        position: &DraughtsPosition<S>,
        _: &[(DraughtsPosition<S>, DraughtsMove<S>)],
    ) -> Accumulator {
        let mut accumulator = Accumulator::default();
        if let Some(net) = &self.net {
            for perspective in Color::BOTH {
                for feature in features::pieces(position, perspective) {
                    net.add(&mut accumulator, perspective, feature);
                }
            }
        }
        accumulator
    }

    #[inline(always)]
    fn advance(
        &self,
        position: &DraughtsPosition<S>,
        mv: DraughtsMove<S>,
        before: &Accumulator,
        after: &mut Accumulator,
    ) {
        let Some(net) = &self.net else { return };
        let us = position.turn();
        let was_king = position.kings.has(mv.from);
        let mut changes = [[0; 2]; 2];
        for perspective in Color::BOTH {
            changes[perspective.index()] = [
                features::piece::<S>(perspective, us, was_king, mv.from),
                features::piece::<S>(perspective, us, mv.ends_as_king, mv.to),
            ];
        }
        net.shift(before, after, changes);
        for victim in mv.captured.squares() {
            for perspective in Color::BOTH {
                net.remove(
                    after,
                    perspective,
                    features::piece::<S>(perspective, !us, position.kings.has(victim), victim),
                );
            }
        }
    }

    /// The search never trusts the score of a position with a capture, so the net is spared those.
    #[inline(always)]
    fn score(&self, position: &DraughtsPosition<S>, accumulator: &Accumulator) -> i32 {
        let base = self.handmade.score(position, &self.rules);
        if self.net.is_none() || position.must_capture(&self.rules) {
            return base;
        }
        base + self.correction(position, accumulator)
    }

    #[inline(always)]
    fn adjusted(&self, position: &DraughtsPosition<S>, _: &Accumulator, score: i32) -> i32 {
        if !position.kings.any() {
            return score;
        }
        let score = if self.is_drawn_ending(position) { score / DRAWISH } else { score };
        let left = position.plies_left(&self.rules);
        left.map_or(score, |left| score * left.min(FADING_PLIES) as i32 / FADING_PLIES as i32)
    }

    /// A side without a move is not quiet either: the search must see that the game is over.
    #[inline(always)]
    fn is_quiet(&self, position: &DraughtsPosition<S>) -> bool {
        !position.must_capture(&self.rules) && position.can_step()
    }

    #[inline(always)]
    fn forced_move(&self, position: &DraughtsPosition<S>) -> Option<DraughtsMove<S>> {
        if !position.must_capture(&self.rules) && position.count_steps(&self.rules) != 1 {
            return None;
        }
        let mut last = None;
        let mut count = 0;
        position.for_each_move(
            &self.rules,
            #[inline(always)]
            |mv| {
                last = Some(mv);
                count += 1;
            },
        );
        if count == 1 { last } else { None }
    }

    #[inline(always)]
    fn probe_tablebase(&self, position: &DraughtsPosition<S>) -> Option<i32> {
        self.tables.score(position, &self.rules)
    }

    #[inline(always)]
    fn promise(&self, position: &DraughtsPosition<S>, mv: DraughtsMove<S>) -> i32 {
        let crowns = mv.ends_as_king && !position.kings.has(mv.from);
        let gain = mv.captured.count() + (mv.captured & position.kings).count() + u32::from(crowns);
        if self.rules.dialect.goal == Goal::Win { MAN * gain as i32 } else { 0 }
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
        const RESERVE: u32 = 12;
        RESERVE + position.occupied().count() * 2 / 3
    }

    fn terms(&self, position: &DraughtsPosition<S>) -> Vec<Term> {
        let mut terms = self.handmade.terms(position, &self.rules);
        if self.net.is_some() {
            let mut worth = [0; 2];
            if !position.must_capture(&self.rules) {
                worth[position.turn().index()] = self.correction(position, &self.state(position, &[]));
            }
            terms.push(Term { name: "net", worth });
        }
        terms
    }
}
