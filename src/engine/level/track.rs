//! A race as a person sees it: which way is forward, who lags, and who is still at home.

use crate::rules::{Cell, Color, Game, Move, Settings};

/// With this few men outside the target, the race is in its ending.
const LAST_MEN: usize = 2;
/// So it is when the last man is this near the target.
const DOORSTEP: i32 = 2;

/// One side's view of the board.
pub(crate) struct Track {
    color: Color,
    cells: Vec<Cell>,
    /// What a column and a row add to a square's progress.
    forward: (i32, i32),
    /// The side's moves until the home rule applies, where there is one.
    moves_to_deadline: Option<u32>,
}

/// How a side with men at home stands with the deadline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HomeRule {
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
    /// `None` if the game is no race.
    pub fn of(game: &Game, color: Color) -> Option<Self> {
        let cells = game.variant().is_race().then(|| game.board().cells)?;
        let way = |axis: fn(&Cell) -> usize| {
            let total = |side| cells.iter().filter(|cell| cell.home == Some(side)).map(axis).sum::<usize>();
            total(!color).cmp(&total(color)) as i32
        };
        let forward = (way(|cell| cell.column), way(|cell| cell.row));
        let deadline = game.settings().home_deadline.min(Settings::MAX);
        let has_moved = color == Color::White && game.turn() == Color::Black;
        let moves_to_deadline = (game.variant().has_home_rule() && deadline > 0)
            .then(|| (deadline + 1).saturating_sub(game.move_number() + u32::from(has_moved)));
        Some(Self { color, cells, forward, moves_to_deadline })
    }

    pub fn start_of(mv: &Move) -> &str {
        mv.route().first().map_or("", String::as_str)
    }

    pub fn end_of(mv: &Move) -> &str {
        mv.route().last().map_or("", String::as_str)
    }

    /// Grows by one with each step towards the target.
    pub fn progress(&self, square: &str) -> i32 {
        self.cell(square).map_or(0, |cell| self.progress_of(cell))
    }

    pub fn gain(&self, mv: &Move) -> i32 {
        self.progress(Self::end_of(mv)) - self.progress(Self::start_of(mv))
    }

    pub fn is_jump(mv: &Move) -> bool {
        mv.as_str().contains(':')
    }

    pub fn is_home(&self, square: &str) -> bool {
        self.cell(square).is_some_and(|cell| cell.home == Some(self.color))
    }

    pub fn is_target(&self, square: &str) -> bool {
        self.cell(square).is_some_and(|cell| cell.home == Some(!self.color))
    }

    pub fn men_from_the_rear(&self) -> Vec<&str> {
        let mut men: Vec<&Cell> = self.men().collect();
        men.sort_by_key(|cell| self.progress_of(cell));
        men.into_iter().map(|cell| cell.name.as_str()).collect()
    }

    /// Whether the target has an empty square farther on than this one.
    pub fn has_room_beyond(&self, square: &str) -> bool {
        self.target().any(|cell| cell.piece.is_none() && self.progress_of(cell) > self.progress(square))
    }

    /// Whether all that is left is to fit the last men into the target.
    pub fn is_ending(&self) -> bool {
        let door = self.target().map(|cell| self.progress_of(cell)).min().unwrap_or(0);
        let outside = || self.men().filter(|cell| cell.home != Some(!self.color));
        let near = outside().all(|cell| self.progress_of(cell) >= door - DOORSTEP);
        near || outside().count() <= LAST_MEN && self.home_rule().is_none()
    }

    /// `None` when no man is at home, or there is no deadline.
    pub fn home_rule(&self) -> Option<HomeRule> {
        let moves_left = self.moves_to_deadline?;
        let way_out = |man: &Cell| {
            let outside = self.cells.iter().filter(|cell| cell.home != Some(self.color));
            outside.map(|cell| cell.column.abs_diff(man.column) + cell.row.abs_diff(man.row)).min()
        };
        let walks: Vec<usize> = self.men().filter_map(way_out).filter(|&steps| steps > 0).collect();
        let walk = walks.iter().sum::<usize>() as u32;
        (walk > 0).then_some(HomeRule { men: walks.len(), moves_left, walk })
    }

    fn cell(&self, square: &str) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.name == square)
    }

    fn progress_of(&self, cell: &Cell) -> i32 {
        self.forward.0 * cell.column as i32 + self.forward.1 * cell.row as i32
    }

    fn men(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| cell.piece.is_some_and(|piece| piece.color == self.color))
    }

    fn target(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| cell.home == Some(!self.color))
    }
}
