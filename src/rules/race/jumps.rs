//! Steps and jump chains, as a flood fill over bitboards.

use super::{Bits, Geometry, Square, geometry::MAX_AXES};

/// The squares one step from any of `men`.
#[inline(always)]
pub(crate) fn neighbours<G: Geometry>(men: G::Bits) -> G::Bits {
    let mut around = G::Bits::EMPTY;
    for axis in G::AXES {
        around = around | (men & axis.below_edge) << axis.shift | men >> axis.shift & axis.below_edge;
    }
    around
}

/// Where single jumps are possible in one position, whoever stands there to make them.
///
/// A moving man may stay on its starting square while its chains are traced: it cannot jump over a
/// square of its own parity class, and coming back to the start opens nothing new.
pub(crate) struct Jumps<G: Geometry> {
    /// For each axis, the squares from which a jump goes up it.
    up: [G::Bits; MAX_AXES],
    down: [G::Bits; MAX_AXES],
    pub empty: G::Bits,
}

impl<G: Geometry> Jumps<G> {
    #[inline(always)]
    pub fn new(occupied: G::Bits) -> Self {
        let empty = !occupied & G::BOARD;
        let (mut up, mut down) = ([G::Bits::EMPTY; MAX_AXES], [G::Bits::EMPTY; MAX_AXES]);
        for (index, axis) in G::AXES.iter().enumerate() {
            let hurdles = occupied & axis.inner;
            up[index] = (hurdles & empty >> axis.shift) >> axis.shift;
            down[index] = (hurdles & empty << axis.shift) << axis.shift;
        }
        Self { up, down, empty }
    }

    /// Those of `men` that can jump.
    #[inline(always)]
    pub fn jumpers(&self, men: G::Bits) -> G::Bits {
        let mut origins = G::Bits::EMPTY;
        for index in 0..G::AXES.len() {
            origins = origins | self.up[index] | self.down[index];
        }
        men & origins
    }

    /// The squares one jump from any of `from`.
    #[inline(always)]
    pub fn hop(&self, from: G::Bits) -> G::Bits {
        let mut landings = G::Bits::EMPTY;
        for (index, axis) in G::AXES.iter().enumerate() {
            let length = 2 * axis.shift;
            landings = landings | (from & self.up[index]) << length | (from & self.down[index]) >> length;
        }
        landings
    }

    /// The squares one jump from any of `from`, towards Black's corner if `up` and else towards White's.
    #[inline(always)]
    pub fn hop_forwards(&self, from: G::Bits, up: bool) -> G::Bits {
        let mut landings = G::Bits::EMPTY;
        for (index, axis) in G::AXES.iter().enumerate() {
            if axis.advances {
                let length = 2 * axis.shift;
                landings = landings
                    | if up {
                        (from & self.up[index]) << length
                    } else {
                        (from & self.down[index]) >> length
                    };
            }
        }
        landings
    }

    /// Every square on which a chain from any of `from` can end.
    #[inline(always)]
    pub fn flood(&self, from: G::Bits) -> G::Bits {
        let mut reached = self.hop(from);
        // Two hops a turn, because a mispredicted exit costs more than an idle hop.
        loop {
            let near = reached | self.hop(reached);
            reached = near | self.hop(near);
            if reached == near {
                return reached;
            }
        }
    }

    /// Every square that the man on `from` can move to.
    #[inline(always)]
    pub fn destinations(&self, from: Square) -> G::Bits {
        let man = G::Bits::of(from);
        self.flood(man) | neighbours::<G>(man) & self.empty
    }

    /// Calls `visit` with the two ends of each move of `men`.
    #[inline(always)]
    pub fn for_each_move(&self, men: G::Bits, mut visit: impl FnMut(Square, Square)) {
        for from in self.jumpers(men).squares() {
            for to in self.flood(G::Bits::of(from)).squares() {
                visit(from, to);
            }
        }
        for axis in G::AXES {
            let shift = axis.shift as Square;
            for from in (men & axis.below_edge & self.empty >> axis.shift).squares() {
                visit(from, from + shift);
            }
            for to in (men >> axis.shift & axis.below_edge & self.empty).squares() {
                visit(to + shift, to);
            }
        }
    }

    /// The number of steps open to `men`.
    #[inline(always)]
    pub fn count_steps(&self, men: G::Bits) -> u32 {
        let mut steps = 0;
        for axis in G::AXES {
            steps += (men & axis.below_edge & self.empty >> axis.shift).count();
            steps += (men >> axis.shift & axis.below_edge & self.empty).count();
        }
        steps
    }

    /// The number of chains open to `men`. Chains from different parity classes never meet, so one
    /// flood serves a man of each.
    #[inline(always)]
    pub fn count_chains(&self, men: G::Bits) -> u32 {
        let mut waiting = self.jumpers(men);
        let mut chains = 0;
        while waiting.any() {
            let mut later = G::Bits::EMPTY;
            for class in G::PARITY_CLASSES {
                later = later | (waiting & class).without_first();
            }
            chains += self.flood(waiting ^ later).count();
            waiting = later;
        }
        chains
    }

    /// The squares of a shortest chain, both ends included, if there is a chain.
    pub fn route(&self, from: Square, to: Square) -> Option<Vec<Square>> {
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
