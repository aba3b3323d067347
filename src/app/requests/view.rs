//! Positions, moves and ratings as a shell is sent them.

use serde::{Deserialize, Serialize};
use ugolki_core::rules::{Board, Color, Game, Move, Square};

use super::{Failure, game_spec::FullGameSpec};
use crate::{
    coach::Verdict,
    play::{Ending, Layout},
    text::{Finding, Language},
};

/// A set-up position can have too many routes to list, and then each capture keeps at least its usual one.
const MOST_PROBES: usize = 2000;

/// The answer of an action that has nothing to say.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Done {}

/// A file for the user to save.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Download {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS), schemars(inline))]
#[serde(rename_all = "lowercase")]
pub enum Side {
    White,
    Black,
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        match side {
            Side::White => Self::White,
            Side::Black => Self::Black,
        }
    }
}

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        match color {
            Color::White => Self::White,
            Color::Black => Self::Black,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BySide<T> {
    pub white: T,
    pub black: T,
}

impl<T> BySide<T> {
    pub(super) fn of(value: impl Fn(Color) -> T) -> Self {
        Self { white: value(Color::White), black: value(Color::Black) }
    }

    pub fn get(&self, side: Side) -> &T {
        match side {
            Side::White => &self.white,
            Side::Black => &self.black,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PositionView {
    /// The game that has led to it.
    pub line: FullGameSpec,
    pub board: BoardView,
    pub fen: String,
    pub turn: Side,
    move_number: u32,
    /// The number of the game's first move.
    first_number: u32,
    /// Whether that move was by the side that usually moves second.
    opens_second: bool,
    pub over: bool,
    /// Whose move it is, or how the game ended.
    pub status: String,
    /// What the mover must heed now.
    pub warning: Option<String>,
    goal: String,
    /// The house rules in force.
    pub rules: Option<String>,
    pub legal: Vec<MoveView>,
    pub last: Option<MoveView>,
}

impl PositionView {
    pub(super) fn of(game: &Game, ending: Option<Ending>, language: Language) -> Self {
        let over = ending.is_some() || game.outcome().is_some();
        let moves = if over { Vec::new() } else { game.legal_moves() };
        let first = game.rewound(0);
        let mut before = game.clone();
        before.undo();
        Self {
            line: FullGameSpec::of(game),
            board: BoardView::of(&game.board()),
            fen: game.fen(),
            turn: game.turn().into(),
            move_number: game.move_number(),
            first_number: first.move_number(),
            opens_second: first.turn() != game.first_player(),
            over,
            status: language.status(game, ending),
            warning: if over { None } else { language.warning(game, game.turn()) },
            goal: language.goal(game),
            rules: language.house_rules(game),
            legal: moves
                .iter()
                .map(|mv| MoveView::with_routes(game, mv, MOST_PROBES / moves.len()))
                .collect(),
            last: game.last_move().map(|mv| MoveView::with_routes(&before, &mv, 0)),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BoardView {
    pub columns: usize,
    pub rows: usize,
    /// Whether the cells are holes in a lattice of triangles, where a column is half a step.
    pub lattice: bool,
    /// The columns' letters, if those and the rows' numbers name every cell.
    pub letters: Option<Vec<char>>,
    pub cells: Vec<CellView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CellView {
    pub name: String,
    pub column: usize,
    pub row: usize,
    pub dark: bool,
    /// Whose home it lies in, in a race.
    pub home: Option<Side>,
    pub piece: Option<PieceView>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PieceView {
    pub side: Side,
    pub king: bool,
}

impl BoardView {
    fn of(board: &Board) -> Self {
        let layout = Layout::of(board);
        let cells = board.cells.iter().map(|cell| CellView {
            name: cell.square.name().into(),
            column: cell.square.column(),
            row: cell.square.row(),
            dark: layout.is_dark(cell),
            home: cell.home.map(Side::from),
            piece: cell.piece.map(|piece| PieceView { side: piece.color.into(), king: piece.king }),
        });
        Self {
            columns: board.columns,
            rows: board.rows,
            lattice: layout.is_lattice,
            letters: layout.has_coordinates.then(|| (0..board.columns).map(Layout::letter).collect()),
            cells: cells.collect(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MoveView {
    pub text: String,
    /// The squares that its man stands on, from the first to the last.
    pub route: Vec<String>,
    captured: Vec<String>,
    /// Every route by which a legal move of draughts can be entered.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    routes: Option<Vec<Vec<String>>>,
    /// The landings on those routes that crown its man.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    crowns: Option<Vec<String>>,
}

impl MoveView {
    pub(super) fn of(mv: &Move) -> Self {
        Self {
            text: mv.to_string(),
            route: names(mv.path()),
            captured: names(mv.captured()),
            routes: None,
            crowns: None,
        }
    }

    fn with_routes(game: &Game, mv: &Move, probes: usize) -> Self {
        if game.variant().is_race() {
            return Self::of(mv);
        }
        let routes = game.routes(mv, probes);
        let crowns: Vec<Square> = routes.iter().filter_map(|route| game.crowning(mv, route)).collect();
        Self {
            routes: Some(routes.iter().map(|route| names(route)).collect()),
            crowns: Some(names(&crowns)),
            ..Self::of(mv)
        }
    }
}

/// The coach's verdict on one move of a saved game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RatingView {
    /// From 1.
    ply: usize,
    side: Side,
    pub played: MoveView,
    best: MoveView,
    /// The expected play, which begins with `best`.
    line: Vec<String>,
    /// The expected play, which begins with `played`.
    sequel: Vec<String>,
    pub verdict: Verdict,
    /// Such as `?!`; empty for a good move.
    mark: &'static str,
    /// White's lead after the move.
    lead: i32,
    /// White's chances after `best` and after `played`, in thousandths.
    chances: [u32; 2],
    pub comment: String,
}

impl RatingView {
    /// `before` is the game in which the move was played.
    pub(super) fn of(finding: &Finding, before: &Game) -> Result<Self, Failure> {
        Ok(Self {
            ply: finding.ply,
            side: before.turn().into(),
            played: MoveView::of(&before.parse_move(&finding.played)?),
            best: MoveView::of(&before.parse_move(&finding.best)?),
            line: finding.line.clone(),
            sequel: finding.sequel.clone(),
            verdict: finding.verdict,
            mark: finding.verdict.mark(),
            lead: finding.eval,
            chances: finding.chances,
            comment: finding.comment.clone(),
        })
    }
}

pub(super) fn names(squares: &[Square]) -> Vec<String> {
    squares.iter().map(|square| square.name().into()).collect()
}

pub(super) fn written(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}
