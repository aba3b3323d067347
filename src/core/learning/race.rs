//! The actions and observations of a race.

use super::{
    Action, Encoding,
    encoded::{Encode, forget_past, typed_mut},
    encoding::{Join, Layout, in_units},
};
use crate::{
    cpu::{Fast, Isa, Portable},
    rules::{
        Color, Finish, Game, Move, Notation, Position, TypedGame,
        race::{Bits, Geometry, Planes, RaceMove, RacePosition, RaceRules, SquareIndex, neighbours},
    },
};

const SCALARS: usize = 9;
/// Halma's 19 men, each with 8 steps and the 63 other squares of its plane.
const MOST_MOVES: usize = 19 * (8 + 63);

pub(super) fn layout<G: Geometry>() -> Layout {
    Layout {
        squares: G::BOARD.squares().map(|square| (square, G::describe(square))).collect(),
        join: join::<G>,
        spare_actions: 0,
        planes: 2,
        scalars: SCALARS,
        encode: |encoding, game| Some(Box::new(Race::<G>::new(encoding, game.typed()?))),
        play: play::<G>,
        forget_past: forget_past::<RacePosition<G>>,
    }
}

/// Leaving out the pairs that no move can join saves two thirds of the actions.
fn join<G: Geometry>(from: SquareIndex, to: SquareIndex) -> Option<Join> {
    if neighbours::<G>(G::Bits::of(from)).has(to) {
        return Some(Join::Step);
    }
    (from != to && !G::is_step(from, to)).then_some(Join::Other)
}

fn play<G: Geometry>(encoding: &'static Encoding, game: &mut Game, action: Action) -> Option<()> {
    let game = typed_mut(game)?;
    let mv = Race::<G>::new(encoding, game).typed_move(action)?;
    game.push(mv);
    Some(())
}

struct Race<G: Geometry> {
    encoding: &'static Encoding,
    rules: RaceRules<G>,
    position: RacePosition<G>,
}

impl<G: Geometry> Race<G> {
    fn new(encoding: &'static Encoding, game: &TypedGame<RacePosition<G>>) -> Self {
        Self { encoding, rules: game.rules.clone(), position: game.now }
    }

    #[inline(never)]
    fn typed_move(&self, action: Action) -> Option<RaceMove> {
        if self.position.verdict(&self.rules).is_some() {
            return None;
        }
        let [from, to] = self.encoding.squares_of(self.position.turn(), action)?;
        self.position.unpack(&self.rules, RacePosition::<G>::pack(RaceMove { from, to }))
    }

    /// It goes man by man, since sorting the generator's moves would take twice as long as finding them.
    #[inline(always)]
    fn list_actions(&self) -> Vec<Action> {
        let Self { encoding, position, .. } = self;
        let mover = position.turn();
        let jumps = position.jumps();
        // A bit for each cell with a man of the mover's, and where in its plane a chain from it may end.
        let mut men = [0u64; 4];
        let mut chains = [0u64; 256];
        let mut empty = [0u64; 4];
        for (plane, empty) in empty.iter_mut().enumerate().take(G::Bits::PLANES) {
            let jumps = jumps.within(plane);
            *empty = jumps.empty;
            for bit in position.ours.plane(plane).squares() {
                let cell = encoding.cell(mover, 64 * plane as SquareIndex + bit);
                men[cell / 64] |= 1 << (cell % 64);
                chains[cell] = jumps.flood(u64::of(bit));
            }
        }
        let mut actions = [0; MOST_MOVES];
        let mut count = 0;
        for (word, men) in men.iter().enumerate().take(G::CELLS.div_ceil(64)) {
            for bit in men.squares() {
                let cell = 64 * word + usize::from(bit);
                let start = encoding.start(mover, cell);
                for direction in 0..2 * G::AXES.len() {
                    let to = start.neighbours[direction];
                    // A branch here would be mispredicted so often as to take most of the time.
                    actions[count] = start.first_action + direction as Action;
                    count += usize::from(empty[usize::from(to / 64)].has(to));
                }
                // The bits of a plane are in the order of White's cells.
                let mut landings = chains[cell];
                while landings.any() {
                    let bit = if mover == Color::White { landings.first() } else { landings.ilog2() as u8 };
                    landings ^= u64::of(bit);
                    actions[count] = encoding.action(mover, start.square, start.square / 64 * 64 + bit);
                    count += 1;
                }
            }
        }
        actions[..count].to_vec()
    }

    fn list_actions_with(&self, isa: impl Isa) -> Vec<Action> {
        isa.run(
            #[inline(always)]
            || self.list_actions(),
        )
    }
}

impl<G: Geometry> Encode for Race<G> {
    fn actions(&self) -> Vec<Action> {
        if self.position.verdict(&self.rules).is_some() {
            return Vec::new();
        }
        match Fast::detect() {
            Some(fast) => self.list_actions_with(fast),
            None => self.list_actions_with(Portable),
        }
    }

    fn find(&self, action: Action) -> Option<Move> {
        Some(self.position.describe(&self.rules, self.typed_move(action)?))
    }

    fn observe(&self, side: Color, observation: &mut [f32]) {
        let Self { encoding, rules, position } = self;
        for (plane, color) in [side, !side].into_iter().enumerate() {
            encoding.mark(observation, plane, side, position.men(color).squares());
        }
        let left_until = |ply: u32| in_units(ply.saturating_sub(position.ply));
        let has_deadline = rules.has_deadline();
        let awaits_mirror = rules.mirror_ply != RaceRules::<G>::NEVER && position.ply <= rules.mirror_ply;
        let scalars: [f32; SCALARS] = [
            (side == position.turn()).into(),
            (side == Color::Black).into(),
            left_until(rules.limit_ply),
            has_deadline.into(),
            if has_deadline { left_until(rules.home_ply) } else { 0.0 },
            awaits_mirror.into(),
            if awaits_mirror { left_until(rules.mirror_ply) } else { 0.0 },
            (rules.finish() == Finish::First).into(),
            (rules.finish() == Finish::Filled).into(),
        ];
        encoding.scalars(observation).copy_from_slice(&scalars);
    }
}
