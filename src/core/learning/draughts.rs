//! The actions and observations of draughts.

use super::{
    Action, Encoding,
    encoded::{Encode, forget_past, typed_mut},
    encoding::{Join, Layout, in_units},
};
use crate::rules::{
    Color, Game, Move, Notation, Position, TypedGame,
    draughts::{Bits, DraughtsMove, DraughtsPosition, DraughtsRules, MOST_CAPTURES, Size},
};

const SCALARS: usize = 5;

pub(super) fn layout<S: Size>(rules: &DraughtsRules<S>) -> Layout {
    Layout {
        squares: S::BOARD.squares().map(|square| (square, rules.square(square))).collect(),
        join: |_, _| Some(Join::Other),
        spare_actions: MOST_CAPTURES,
        planes: 4,
        scalars: SCALARS,
        encode: |encoding, game| Some(Box::new(Draughts::<S>::new(encoding, game.typed()?))),
        play: play::<S>,
        forget_past: forget_past::<DraughtsPosition<S>>,
    }
}

fn play<S: Size>(encoding: &'static Encoding, game: &mut Game, action: Action) -> Option<()> {
    let game = typed_mut(game)?;
    let mv = Draughts::<S>::new(encoding, game).typed_move(action)?;
    game.push(mv);
    Some(())
}

struct Draughts<S: Size> {
    encoding: &'static Encoding,
    rules: DraughtsRules<S>,
    position: DraughtsPosition<S>,
}

impl<S: Size> Draughts<S> {
    fn new(encoding: &'static Encoding, game: &TypedGame<DraughtsPosition<S>>) -> Self {
        Self { encoding, rules: game.rules.clone(), position: game.now }
    }

    fn typed_move(&self, action: Action) -> Option<DraughtsMove<S>> {
        let moves = self.position.legal_moves(&self.rules);
        let index = self.number(&moves).iter().position(|&legal| legal == action)?;
        Some(moves[index])
    }

    /// The action of each of the legal moves.
    fn number(&self, moves: &[DraughtsMove<S>]) -> Vec<Action> {
        let mover = self.position.turn();
        let mut actions: Vec<Action> =
            moves.iter().map(|mv| self.encoding.action(mover, mv.from, mv.to)).collect();
        if moves.len() > 1 && moves[0].captured.any() {
            let effects: Vec<Effect> = moves.iter().map(|mv| self.effect(mv)).collect();
            separate_twins(&mut actions, &effects, self.encoding.ends().len() as Action);
        }
        actions
    }

    fn effect(&self, mv: &DraughtsMove<S>) -> Effect {
        let mut captured = 0;
        for square in mv.captured.squares() {
            captured |= 1 << self.encoding.cell(self.position.turn(), square);
        }
        Effect { captured, ends_as_king: mv.ends_as_king }
    }
}

/// What tells captures with the same ends apart. It orders them alike for both sides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Effect {
    /// A bit for each of the mover's cells.
    captured: u128,
    ends_as_king: bool,
}

/// Of the captures that share an action, the least keeps it, and the others take the spare ones in turn.
fn separate_twins(actions: &mut [Action], effects: &[Effect], first_spare: Action) {
    let mut order: Vec<usize> = (0..actions.len()).collect();
    order.sort_unstable_by_key(|&index| (actions[index], effects[index]));
    let mut spare = first_spare;
    let mut previous = None;
    for index in order {
        let shared = actions[index];
        if previous == Some(shared) {
            actions[index] = spare;
            spare += 1;
        }
        previous = Some(shared);
    }
}

impl<S: Size> Encode for Draughts<S> {
    fn actions(&self) -> Vec<Action> {
        let mut actions = self.number(&self.position.legal_moves(&self.rules));
        actions.sort_unstable();
        actions
    }

    fn find(&self, action: Action) -> Option<Move> {
        Some(self.position.describe(&self.rules, self.typed_move(action)?))
    }

    fn observe(&self, side: Color, observation: &mut [f32]) {
        let Self { encoding, position, .. } = self;
        let kings = |color| position.pieces(color) & position.kings;
        let planes = [position.men(side), kings(side), position.men(!side), kings(!side)];
        for (plane, pieces) in planes.into_iter().enumerate() {
            encoding.mark(observation, plane, side, pieces.squares());
        }
        let counters = position.counters;
        let scalars: [f32; SCALARS] = [
            (side == position.turn()).into(),
            in_units(counters.kings_only.into()),
            in_units(counters.same_pieces.into()),
            in_units(counters.same_balance.into()),
            in_units(counters.on_diagonal.into()),
        ];
        encoding.scalars(observation).copy_from_slice(&scalars);
    }
}
