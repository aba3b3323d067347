//! How a variant's squares and moves are numbered.

use once_cell::sync::{Lazy, OnceCell};

use super::{draughts, encoded::Encode, race};
use crate::rules::{
    Color, Game, Settings, Square, Variant, Visitor,
    draughts::{DraughtsRules, Size},
    race::{Geometry, RaceRules, SquareIndex},
};

/// A move as a number below [`Encoding::action_count`].
pub type Action = u16;

/// An observation counts moves in hundreds, so that its usual values lie between 0 and 1.
const PLIES_IN_A_UNIT: f32 = 200.0;

/// What a family of games tells an [`Encoding`].
pub(super) struct Layout {
    /// In any order.
    pub squares: Vec<(SquareIndex, Square)>,
    /// `None` if no move could ever lead from one square to the other.
    pub join: fn(SquareIndex, SquareIndex) -> Option<Join>,
    /// The actions that follow those of the pairs of squares.
    pub spare_actions: usize,
    /// The sets of squares that an observation begins with.
    pub planes: usize,
    /// The numbers that follow them.
    pub scalars: usize,
    pub encode: fn(&'static Encoding, &Game) -> Option<Box<dyn Encode>>,
    /// `None` if the action is not legal.
    pub play: fn(&'static Encoding, &mut Game, Action) -> Option<()>,
    pub forget_past: fn(&mut Game),
}

/// The order of the actions that start from one square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Join {
    /// In a race.
    Step,
    Other,
}

/// A cell, as the start of actions.
pub(super) struct Start {
    pub square: SquareIndex,
    pub first_action: Action,
    /// Where its first actions, the steps, lead. The rest of the array is the square itself.
    pub neighbours: [SquareIndex; 8],
}

/// One variant's numbering, which is the same under all house rules. A cell is a square's place among the
/// squares, counted row by row from one side's own left corner.
pub struct Encoding {
    pub(super) layout: Layout,
    /// White's cell of each square.
    cells: [u8; 256],
    /// The two cells of each action but the spare ones.
    ends: Vec<[u8; 2]>,
    /// By the first cell and the last.
    actions: Vec<Action>,
    /// By side and cell.
    starts: [Vec<Start>; 2],
}

impl Encoding {
    /// No value of an observation is greater, and none is below 0.
    pub const GREATEST_VALUE: f32 = in_units(2 * Settings::MAX);

    pub fn of(variant: Variant) -> &'static Self {
        static ALL: Lazy<Vec<(Variant, OnceCell<Encoding>)>> =
            Lazy::new(|| Variant::all().map(|variant| (variant, OnceCell::new())).collect());
        let (_, encoding) = ALL.iter().find(|(known, _)| *known == variant).expect("all are listed");
        encoding.get_or_init(|| Self::new(variant.visit(Settings::default(), LayoutOf)))
    }

    fn new(mut layout: Layout) -> Self {
        layout.squares.sort_by_key(|(_, square)| (square.row(), square.column()));
        let squares: Vec<SquareIndex> = layout.squares.iter().map(|&(square, _)| square).collect();
        let count = squares.len();
        let mut encoding = Self {
            layout,
            cells: [0; 256],
            ends: Vec::new(),
            actions: vec![0; count * count],
            starts: Default::default(),
        };
        for cell in 0..count {
            encoding.cells[usize::from(squares[cell])] = cell as u8;
            encoding.add_start(&squares, cell);
        }
        encoding
    }

    /// Numbers the actions from one cell. `squares` are those of White's cells.
    fn add_start(&mut self, squares: &[SquareIndex], start: usize) {
        let join = self.layout.join;
        let joined =
            |kind| (0..squares.len()).filter(move |&end| join(squares[start], squares[end]) == Some(kind));
        for side in Color::BOTH {
            let square = squares[self.turned(side, start)];
            let mut neighbours = [square; 8];
            for (neighbour, end) in neighbours.iter_mut().zip(joined(Join::Step)) {
                *neighbour = squares[self.turned(side, end)];
            }
            self.starts[side.index()].push(Start {
                square,
                first_action: self.ends.len() as Action,
                neighbours,
            });
        }
        for end in joined(Join::Step).chain(joined(Join::Other)) {
            self.actions[start * squares.len() + end] = self.ends.len() as Action;
            self.ends.push([start as u8, end as u8]);
        }
    }

    pub fn action_count(&self) -> usize {
        self.ends.len() + self.layout.spare_actions
    }

    pub fn observation_size(&self) -> usize {
        self.layout.planes * self.cell_count() + self.layout.scalars
    }

    /// The square of each of a side's cells.
    pub fn squares(&self, side: Color) -> Vec<Square> {
        (0..self.cell_count()).map(|cell| self.layout.squares[self.turned(side, cell)].1).collect()
    }

    /// The first cell and the last of each action but the spare ones.
    pub fn ends(&self) -> &[[u8; 2]] {
        &self.ends
    }

    #[inline]
    pub(super) fn start(&self, side: Color, cell: usize) -> &Start {
        &self.starts[side.index()][cell]
    }

    #[inline]
    pub(super) fn cell_count(&self) -> usize {
        self.layout.squares.len()
    }

    #[inline]
    pub(super) fn cell(&self, side: Color, square: SquareIndex) -> usize {
        self.turned(side, self.cells[usize::from(square)].into())
    }

    /// The action of a move between two squares that can be joined.
    #[inline]
    pub(super) fn action(&self, side: Color, from: SquareIndex, to: SquareIndex) -> Action {
        self.actions[self.cell(side, from) * self.cell_count() + self.cell(side, to)]
    }

    #[inline]
    pub(super) fn squares_of(&self, side: Color, action: Action) -> Option<[SquareIndex; 2]> {
        let &[start, end] = self.ends.get(usize::from(action))?;
        Some([self.start(side, start.into()).square, self.start(side, end.into()).square])
    }

    /// Marks `squares` in one plane of an observation.
    pub(super) fn mark(
        &self,
        observation: &mut [f32],
        plane: usize,
        side: Color,
        squares: impl Iterator<Item = SquareIndex>,
    ) {
        for square in squares {
            observation[plane * self.cell_count() + self.cell(side, square)] = 1.0;
        }
    }

    /// The part of an observation that follows its planes.
    pub(super) fn scalars<'a>(&self, observation: &'a mut [f32]) -> &'a mut [f32] {
        &mut observation[self.layout.planes * self.cell_count()..]
    }

    /// Turns White's cell into a side's, and back.
    #[inline]
    fn turned(&self, side: Color, cell: usize) -> usize {
        if side == Color::White { cell } else { self.cell_count() - 1 - cell }
    }
}

/// A number of plies, as an observation has it.
pub(super) const fn in_units(plies: u32) -> f32 {
    plies as f32 / PLIES_IN_A_UNIT
}

struct LayoutOf;

impl Visitor for LayoutOf {
    type Output = Layout;

    fn race<G: Geometry>(self, _: RaceRules<G>) -> Layout {
        race::layout::<G>()
    }

    fn draughts<S: Size>(self, rules: DraughtsRules<S>) -> Layout {
        draughts::layout(&rules)
    }
}
