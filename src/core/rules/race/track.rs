//! A race as a person sees it: which way is forward, who lags, and who is still at home.

use crate::rules::{Cell, Color, Move, Square};

/// With this few men outside the target, the race is in its ending.
const LAST_MEN: usize = 2;
/// The race is also in its ending when the last man is within this many steps of the target.
const NEAR_TARGET: i32 = 2;

/// One side's way across the board.
pub struct Track {
    color: Color,
    /// Every cell of the board, with how far along the way it lies.
    cells: Vec<(Cell, i32)>,
    /// The side's moves until the home rule applies, where there is one.
    moves_to_deadline: Option<u32>,
}

/// How a side with men at home stands with the deadline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HomeRule {
    pub men: usize,
    pub moves_left: u32,
    /// The steps that take them all out, without a jump.
    walk: u32,
}

impl HomeRule {
    pub fn spare_moves(self) -> i32 {
        self.moves_left as i32 - self.walk as i32
    }
}

impl Track {
    pub(super) fn new(color: Color, cells: Vec<(Cell, i32)>, moves_to_deadline: Option<u32>) -> Self {
        Self { color, cells, moves_to_deadline }
    }

    /// How far along the way a square lies. It grows by one with each step towards the target.
    pub fn progress(&self, square: Square) -> i32 {
        self.cells.iter().find(|(cell, _)| cell.square == square).map_or(0, |&(_, progress)| progress)
    }

    pub fn gain(&self, mv: &Move) -> i32 {
        self.progress(mv.end()) - self.progress(mv.start())
    }

    /// How far a move goes along the line from the middle of the home to that of the target, in no
    /// particular unit. It follows the gain, except that an oblong home tilts the line.
    pub fn advance(&self, mv: &Move) -> i64 {
        let along = |axis: fn(Square) -> usize| {
            let total = |color| self.home(color).map(|cell| axis(cell.square) as i64).sum::<i64>();
            (total(!self.color) - total(self.color)) * (axis(mv.end()) as i64 - axis(mv.start()) as i64)
        };
        along(Square::column) + along(Square::row)
    }

    pub fn is_home(&self, square: Square) -> bool {
        self.home(self.color).any(|cell| cell.square == square)
    }

    pub fn is_target(&self, square: Square) -> bool {
        self.home(!self.color).any(|cell| cell.square == square)
    }

    pub fn men_from_the_rear(&self) -> Vec<Square> {
        let mut men: Vec<Square> = self.men().collect();
        men.sort_by_cached_key(|&man| self.progress(man));
        men
    }

    /// Whether the target has an empty square farther on than this one.
    pub fn has_room_beyond(&self, square: Square) -> bool {
        let mut free = self.home(!self.color).filter(|cell| cell.piece.is_none());
        free.any(|cell| self.progress(cell.square) > self.progress(square))
    }

    /// Whether all that is left is to fit the last men into the target.
    pub(crate) fn is_ending(&self) -> bool {
        let entrance = self.home(!self.color).map(|cell| self.progress(cell.square)).min().unwrap_or(0);
        let outside = || self.men().filter(|&man| !self.is_target(man));
        let near = outside().all(|man| self.progress(man) >= entrance - NEAR_TARGET);
        near || outside().count() <= LAST_MEN && self.home_rule().is_none()
    }

    /// `None` when no man is at home, or there is no deadline.
    pub fn home_rule(&self) -> Option<HomeRule> {
        let moves_left = self.moves_to_deadline?;
        let way_out = |man: Square| {
            let outside = self.cells().filter(|cell| cell.home != Some(self.color)).map(|cell| cell.square);
            outside.map(|exit| exit.column().abs_diff(man.column()) + exit.row().abs_diff(man.row())).min()
        };
        let walks: Vec<usize> = self.men().filter_map(way_out).filter(|&steps| steps > 0).collect();
        let walk = walks.iter().sum::<usize>() as u32;
        (walk > 0).then_some(HomeRule { men: walks.len(), moves_left, walk })
    }

    fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().map(|(cell, _)| cell)
    }

    fn men(&self) -> impl Iterator<Item = Square> {
        let is_ours = |cell: &&Cell| cell.piece.is_some_and(|piece| piece.color == self.color);
        self.cells().filter(is_ours).map(|cell| cell.square)
    }

    fn home(&self, color: Color) -> impl Iterator<Item = &Cell> {
        self.cells().filter(move |cell| cell.home == Some(color))
    }
}
