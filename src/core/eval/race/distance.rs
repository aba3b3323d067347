//! Race distance: an estimate of the moves that a side still needs, in hundredths of a move.

use crate::{
    eval::{MOVE, Term},
    rules::{
        Color, Finish, Position,
        race::{Bits, Ending, Geometry, Jumps, RaceMove, RacePosition, RaceRules, SquareIndex, neighbours},
    },
};

/// The cost of each step between a man and the far corner, as a percentage of what a step costs on average.
const STEP: i32 = 62;
/// Steps from the back cost up to this much more, because the last man finds no ladder.
const LAGGING: i32 = 68;
/// This is multiplied by the square of a man's distance from the line between the corners, and divided by the
/// length of the board.
const DRIFT: i32 = 80;
/// The cost of each man outside the target.
const ENTRY: i32 = 25;
/// The cost of each of a man's last steps to the nearest free square of the target, which are rarely jumps.
const APPROACH: i32 = 18;
const APPROACH_STEPS: usize = 3;
/// The bonus for a forward jump that is ready, and for a second one behind it.
const LADDER: [i32; 2] = [7, 16];
/// The cost of a man with nothing next to it to jump over.
const STRAGGLER: i32 = 10;
/// The home deadline counts once a side has fewer moves than this to spare.
const COMFORTABLE_SLACK: i32 = 14;
/// This is multiplied by the square of the slack that is missing.
const LATENESS: i32 = 2;
/// The slack below which every move out of home must be searched.
const PRESSING_SLACK: i32 = 6;
/// A trap at home is looked for within so many moves of the deadline.
const TRAP_MOVES: u32 = 4;

/// The handmade evaluation of a race, with its tables for one variant.
pub(super) struct RaceDistance<G: Geometry> {
    rules: RaceRules<G>,
    /// For each side, what a man on each square still costs.
    cost: [[i16; 256]; 2],
    /// The cost of a full target, so that a finished side is at 0.
    finished: i32,
    /// For each side, the steps from each square of its home to the nearest one outside.
    exit: [[u8; 256]; 2],
}

impl<G: Geometry> RaceDistance<G> {
    pub fn new(rules: &RaceRules<G>) -> Self {
        let home = rules.home(Color::White);
        let target = rules.target(Color::White);
        let length = G::BOARD.squares().map(G::progress).max().unwrap_or(1);
        let mut cost = [[0; 256]; 2];
        let mut exit = [[0; 256]; 2];
        for square in G::BOARD.squares() {
            let left = length - G::progress(square);
            let (entry, drift) = if target.has(square) { (0, 0) } else { (ENTRY, G::drift(square)) };
            let percent = STEP * left + (LAGGING * left * left / 2 + DRIFT * drift * drift) / length;
            let ways_out = if home.has(square) { G::BOARD & !home } else { G::Bits::EMPTY };
            let way_out = ways_out.squares().map(|outside| G::steps(square, outside)).min();
            for (side, seen) in [square, G::turned(square)].into_iter().enumerate() {
                cost[side][usize::from(seen)] = (10 * percent / G::STRIDE + entry) as i16;
                exit[side][usize::from(seen)] = way_out.unwrap_or(0) as u8;
            }
        }
        let finished = target.squares().map(|square| i32::from(cost[0][usize::from(square)])).sum();
        Self { rules: rules.clone(), cost, finished, exit }
    }

    #[inline(always)]
    fn cost(&self, color: Color, square: SquareIndex) -> i32 {
        i32::from(self.cost[color.index()][usize::from(square)])
    }

    /// How far a side still has to travel, counting each man on its own. A side short of men is measured against
    /// the same share of a full target.
    pub fn travel(&self, color: Color, men: G::Bits) -> i32 {
        let total: i32 = men.squares().map(|square| self.cost(color, square)).sum();
        total - self.finished * men.count() as i32 / self.rules.home(color).count() as i32
    }

    /// The distance that the opponent has left to travel, less the mover's.
    pub fn lead(&self, position: &RacePosition<G>) -> i32 {
        self.travel(!position.turn(), position.theirs) - self.travel(position.turn(), position.ours)
    }

    /// How much a move lessens [`Self::travel`].
    #[inline(always)]
    pub fn gain(&self, color: Color, mv: RaceMove) -> i32 {
        self.cost(color, mv.from) - self.cost(color, mv.to)
    }

    /// The part of the distance that depends on how the men stand together.
    #[inline(always)]
    pub fn formation_cost(&self, color: Color, men: G::Bits, jumps: &Jumps<G>) -> i32 {
        self.fill_order(color, men, jumps) + self.stragglers(color, men, jumps)
            - Self::ladders(color, men, jumps)
    }

    /// Grows when the early men have filled the entrance and left the free squares out of reach.
    #[inline(always)]
    fn fill_order(&self, color: Color, men: G::Bits, jumps: &Jumps<G>) -> i32 {
        let target = self.rules.target(color);
        let free = if self.rules.finish() == Finish::Filled { jumps.empty } else { !men };
        let mut near = target & free;
        let mut steps = 0;
        for _ in 0..APPROACH_STEPS {
            near = near | neighbours::<G>(near);
            steps += (men & !target & !near).count();
        }
        APPROACH * steps as i32
    }

    #[inline(always)]
    fn stragglers(&self, color: Color, men: G::Bits, jumps: &Jumps<G>) -> i32 {
        let company = neighbours::<G>(!jumps.empty & G::BOARD);
        STRAGGLER * (men & !self.rules.target(color) & !company).count() as i32
    }

    #[inline(always)]
    fn ladders(color: Color, men: G::Bits, jumps: &Jumps<G>) -> i32 {
        let first = jumps.hop_forwards(men, color == Color::White);
        let second = jumps.hop_forwards(first, color == Color::White);
        LADDER[0] * first.count() as i32 + LADDER[1] * second.count() as i32
    }

    /// The moves that a side has to spare if it walks its men out of home, when that is getting few.
    #[inline(always)]
    fn slack(&self, position: &RacePosition<G>, color: Color) -> i32 {
        if G::ENDING == Ending::Halma {
            return COMFORTABLE_SLACK;
        }
        let at_home = position.men(color) & self.rules.home(color);
        let moves_left = position.moves_to_deadline(&self.rules, color) as i32;
        if !at_home.any() || moves_left >= 2 * COMFORTABLE_SLACK {
            return COMFORTABLE_SLACK;
        }
        let mut walk = 0;
        for square in at_home.squares() {
            walk += i32::from(self.exit[color.index()][usize::from(square)]);
        }
        (moves_left - walk).clamp(-COMFORTABLE_SLACK, COMFORTABLE_SLACK)
    }

    /// The cost of men still at home as the deadline nears.
    #[inline(always)]
    pub fn lateness(&self, position: &RacePosition<G>, color: Color) -> i32 {
        LATENESS * (COMFORTABLE_SLACK - self.slack(position, color)).pow(2)
    }

    /// Whether the home deadline is so near that a side must get its men out.
    #[inline(always)]
    pub fn is_pressed(&self, position: &RacePosition<G>, color: Color) -> bool {
        self.slack(position, color) < PRESSING_SLACK
    }

    /// Whether a side is so late that a man in its way could keep it at home past the deadline.
    #[inline(always)]
    pub fn can_be_trapped(&self, position: &RacePosition<G>, color: Color) -> bool {
        position.moves_to_deadline(&self.rules, color) <= TRAP_MOVES && self.slack(position, color) <= 1
    }

    pub fn terms(&self, position: &RacePosition<G>) -> Vec<Term> {
        let jumps = position.jumps();
        let term = |name, cost: &dyn Fn(Color, G::Bits) -> i32| Term {
            name,
            worth: Color::BOTH.map(|color| -cost(color, position.men(color))),
        };
        vec![
            term("travel", &|color, men| self.travel(color, men)),
            term("fill order", &|color, men| self.fill_order(color, men, &jumps)),
            term("stragglers", &|color, men| self.stragglers(color, men, &jumps)),
            term("ladders", &|color, men| -Self::ladders(color, men, &jumps)),
            term("home deadline", &|color, _| self.lateness(position, color)),
        ]
    }
}

/// The worth of having the move when both sides need equally many. Black's last reply makes that a draw
/// with White to move.
#[inline(always)]
pub(super) fn tempo<G: Geometry>(rules: &RaceRules<G>, mover: Color) -> i32 {
    if rules.finish() == Finish::LastReply { MOVE * mover.index() as i32 } else { MOVE / 2 }
}
