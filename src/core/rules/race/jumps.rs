//! Steps and jump chains, as a flood fill over bitboards.

use std::marker::PhantomData;

use super::{
    Bits, Geometry, Planes, SquareIndex,
    geometry::{Axis, MAX_AXES},
    planes::square_at,
};

/// A loop that is sure to be unrolled, so that each axis's shifts are constants.
#[inline(always)]
fn for_each_axis<G: Geometry>(mut visit: impl FnMut(usize, &Axis<G::Bits>)) {
    const { assert!(2 <= G::AXES.len() && G::AXES.len() <= MAX_AXES) };
    visit(0, &G::AXES[0]);
    visit(1, &G::AXES[1]);
    if let Some(axis) = G::AXES.get(2) {
        visit(2, axis);
    }
    if let Some(axis) = G::AXES.get(3) {
        visit(3, axis);
    }
}

/// The squares one step from any of `men`.
#[inline(always)]
pub(crate) fn neighbours<G: Geometry>(men: G::Bits) -> G::Bits {
    let mut around = G::Bits::EMPTY;
    for_each_axis::<G>(
        #[inline(always)]
        |_, axis| {
            around = around | axis.up(men & axis.below_edge) | axis.down(men) & axis.below_edge;
        },
    );
    around
}

/// A choice among moves that depends on their two ends alone.
pub struct MoveFilter<G: Geometry> {
    /// For each square, where in its plane a chain from it may end.
    landings: Box<[u64; 256]>,
    /// For each axis, the lower ends of the steps that may go up it, and of those that may come down.
    steps: [[G::Bits; 2]; MAX_AXES],
}

impl<G: Geometry> MoveFilter<G> {
    pub fn new(passes: impl Fn(SquareIndex, SquareIndex) -> bool) -> Self {
        let mut filter = Self { landings: Box::new([0; 256]), steps: [[G::Bits::EMPTY; 2]; MAX_AXES] };
        for from in G::BOARD.squares() {
            let plane = usize::from(from / 64);
            let ends = G::BOARD.plane(plane).squares().filter(|&bit| passes(from, square_at(plane, bit)));
            filter.landings[usize::from(from)] = u64::collect(ends);
        }
        for (steps, axis) in filter.steps.iter_mut().zip(G::AXES) {
            let lower = || axis.below_edge.squares();
            steps[0] = G::Bits::collect(lower().filter(|&from| passes(from, axis.above(from))));
            steps[1] = G::Bits::collect(lower().filter(|&to| passes(axis.above(to), to)));
        }
        filter
    }
}

/// Where single jumps are possible in one position, whoever stands there to make them: on the whole
/// board, or in one plane of it.
///
/// A moving man may stay on its starting square while its chains are traced: it cannot jump over a
/// square of its own parity class, and coming back to the start opens nothing new.
pub struct Jumps<G: Geometry, B = <G as Geometry>::Bits> {
    /// For each axis, the squares from which a jump goes up it.
    up: [B; MAX_AXES],
    down: [B; MAX_AXES],
    pub empty: B,
    geometry: PhantomData<G>,
}

impl<G: Geometry, B: Bits> Jumps<G, B> {
    /// Those of `men` that can jump.
    #[inline(always)]
    pub fn jumpers(&self, men: B) -> B {
        let mut origins = B::EMPTY;
        for index in 0..G::AXES.len() {
            origins = origins | self.up[index] | self.down[index];
        }
        men & origins
    }

    /// The squares one jump from any of `from`.
    #[inline(always)]
    pub fn hop(&self, from: B) -> B {
        let mut landings = B::EMPTY;
        for_each_axis::<G>(
            #[inline(always)]
            |index, axis| {
                landings =
                    landings | (from & self.up[index]) << axis.leap | (from & self.down[index]) >> axis.leap;
            },
        );
        landings
    }

    /// The squares one jump from any of `from`, towards Black's corner if `up` and else towards White's.
    #[inline(always)]
    pub fn hop_forwards(&self, from: B, up: bool) -> B {
        let mut landings = B::EMPTY;
        for_each_axis::<G>(
            #[inline(always)]
            |index, axis| {
                if axis.advances {
                    landings = landings
                        | if up {
                            (from & self.up[index]) << axis.leap
                        } else {
                            (from & self.down[index]) >> axis.leap
                        };
                }
            },
        );
        landings
    }

    /// Every square on which a chain from any of `from` can end.
    #[inline(always)]
    pub fn flood(&self, from: B) -> B {
        let mut reached = self.hop(from);
        // Each pass makes two hops, because a mispredicted exit costs more than a needless hop.
        loop {
            let near = reached | self.hop(reached);
            reached = near | self.hop(near);
            if reached == near {
                return reached;
            }
        }
    }
}

impl<G: Geometry> Jumps<G> {
    #[inline(always)]
    pub fn new(occupied: G::Bits) -> Self {
        let empty = !occupied & G::BOARD;
        let mut up = [G::Bits::EMPTY; MAX_AXES];
        let mut down = [G::Bits::EMPTY; MAX_AXES];
        for_each_axis::<G>(
            #[inline(always)]
            |index, axis| {
                let hurdles = occupied & axis.inner;
                up[index] = axis.down(hurdles & axis.down(empty));
                down[index] = axis.up(hurdles & axis.up(empty));
            },
        );
        Self { up, down, empty, geometry: PhantomData }
    }

    /// The same jumps, in one plane only.
    #[inline(always)]
    pub fn within(&self, plane: usize) -> Jumps<G, u64> {
        let mut up = [0; MAX_AXES];
        let mut down = [0; MAX_AXES];
        for index in 0..G::AXES.len() {
            up[index] = self.up[index].plane(plane);
            down[index] = self.down[index].plane(plane);
        }
        Jumps { up, down, empty: self.empty.plane(plane), geometry: PhantomData }
    }

    /// Whether a step or a chain leads from one square to the other.
    #[inline(always)]
    pub fn connects(&self, from: SquareIndex, to: SquareIndex) -> bool {
        let plane = usize::from(from / 64) % G::Bits::PLANES;
        let chain = from / 64 == to / 64 && self.within(plane).flood(u64::of(from)).has(to);
        chain || (neighbours::<G>(G::Bits::of(from)) & self.empty).has(to)
    }

    /// Calls `visit` with the two ends of each move of `men`, or of each that passes the filter.
    #[inline(always)]
    pub fn for_each_move(
        &self,
        men: G::Bits,
        filter: Option<&MoveFilter<G>>,
        mut visit: impl FnMut(SquareIndex, SquareIndex),
    ) {
        for plane in 0..G::Bits::PLANES {
            let jumps = self.within(plane);
            for bit in jumps.jumpers(men.plane(plane)).squares() {
                let from = square_at(plane, bit);
                let allowed = filter.map_or(!0, |filter| filter.landings[usize::from(from)]);
                for to in (jumps.flood(u64::of(bit)) & allowed).squares() {
                    visit(from, square_at(plane, to));
                }
            }
        }
        for_each_axis::<G>(
            #[inline(always)]
            |index, axis| {
                let [up, down] = filter.map_or([axis.below_edge; 2], |filter| filter.steps[index]);
                (men & up & axis.down(self.empty)).for_each_square(
                    #[inline(always)]
                    |from| visit(from, axis.above(from)),
                );
                (axis.down(men) & down & self.empty).for_each_square(
                    #[inline(always)]
                    |to| visit(axis.above(to), to),
                );
            },
        );
    }

    /// The number of steps open to `men`.
    #[inline(always)]
    pub fn count_steps(&self, men: G::Bits) -> u32 {
        let mut steps = 0;
        for_each_axis::<G>(
            #[inline(always)]
            |_, axis| {
                steps += (men & axis.below_edge & axis.down(self.empty)).count();
                steps += (axis.down(men) & axis.below_edge & self.empty).count();
            },
        );
        steps
    }

    /// The number of chains open to `men`. Chains from different parity classes never meet, so one
    /// flood serves a man of each.
    #[inline(always)]
    pub fn count_chains(&self, men: G::Bits) -> u32 {
        let mut waiting = self.jumpers(men);
        let mut chains = 0;
        // Two floods at a time, which is enough for most positions, so the loops' exits are easy to predict.
        loop {
            let mut reached = [G::Bits::EMPTY; 2];
            for squares in &mut reached {
                let mut later = G::Bits::EMPTY;
                for class in G::PARITY_CLASSES {
                    later = later | (waiting & class).without_first();
                }
                *squares = self.hop(waiting ^ later);
                waiting = later;
            }
            loop {
                let mut fresh = G::Bits::EMPTY;
                for squares in &mut reached {
                    let near = *squares | self.hop(*squares);
                    *squares = near | self.hop(near);
                    fresh = fresh | (*squares ^ near);
                }
                if !fresh.any() {
                    break;
                }
            }
            chains += reached[0].count() + reached[1].count();
            if !waiting.any() {
                return chains;
            }
        }
    }

    /// The squares of a shortest chain, both ends included, if there is a chain.
    pub fn route(&self, from: SquareIndex, to: SquareIndex) -> Option<Vec<SquareIndex>> {
        let mut waves = vec![G::Bits::of(from)];
        let mut seen = waves[0];
        while !seen.has(to) {
            let wave = self.hop(*waves.last()?) & !seen;
            if !wave.any() {
                return None;
            }
            seen = seen | wave;
            waves.push(wave);
        }
        let mut route = vec![to];
        for wave in waves.iter().rev().skip(1) {
            let next = *route.last()?;
            route.push(wave.squares().find(|&square| self.hop(G::Bits::of(square)).has(next))?);
        }
        route.reverse();
        Some(route)
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

    use super::*;
    use crate::rules::race::{Diagonal, Halma, Star};

    fn check_ways_of_finding_moves<G: Geometry>() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
        let passes = |from: SquareIndex, to: SquareIndex| (u32::from(from) * 7 + u32::from(to)) % 3 != 0;
        let filter = MoveFilter::<G>::new(passes);
        for _ in 0..20 {
            let crowd = G::Bits::collect(G::BOARD.squares().sample(&mut rng, G::CELLS / 3));
            let jumps = Jumps::<G>::new(crowd);
            let moves = |filter| {
                let mut moves = Vec::new();
                jumps.for_each_move(crowd, filter, |from, to| moves.push((from, to)));
                moves.sort_unstable();
                moves
            };
            let pairs = crowd.squares().flat_map(|from| G::BOARD.squares().map(move |to| (from, to)));
            let mut connected: Vec<_> = pairs.filter(|&(from, to)| jumps.connects(from, to)).collect();
            assert_eq!(moves(None), connected);
            connected.retain(|&(from, to)| passes(from, to));
            assert_eq!(moves(Some(&filter)), connected);
        }
    }

    #[test]
    fn listing_filtering_and_testing_moves_agree() {
        check_ways_of_finding_moves::<Diagonal>();
        check_ways_of_finding_moves::<Halma>();
        check_ways_of_finding_moves::<Star>();
    }
}
