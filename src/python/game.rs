//! `Game`

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use pyo3::{
    exceptions::{PyIndexError, PyOverflowError},
    prelude::*,
    types::{PyDict, PyInt, PyList, PyString},
};
use ugolki_core::{
    self as core, ToMove,
    learning::{ActionError, Encoded, Encoding, play_action, read_action},
    record::Record,
    rules::HouseRule,
};

use crate::{
    arguments::{self, in_range, is_white, keyword, value_error, wrong_type},
    arrays,
    legal::Legal,
    moves::{self, Form, Move},
    outcome::{Outcome, Piece},
    records, waiting,
};

/// A game of any variant: a first position, and the moves played from it.
///
/// `variant` is one of `VARIANTS`, and `fen` a position to start from. The other keywords are the house rules
/// `home_deadline`, `move_limit`, `mirror_limit` and `finish`, in the variants that have them.
#[pyclass(module = "ugolki")]
pub struct Game(pub core::Game);

/// The legal move that text, a `Move` or an action names.
pub fn read_move(game: &core::Game, given: &Bound<'_, PyAny>) -> PyResult<core::Move> {
    if let Ok(mv) = given.cast_exact::<Move>() {
        return match &mv.get().0 {
            Form::Made(mv) => mv.to_move(game).map_err(value_error),
            Form::Unpickled(mv) => game.parse_move(&mv.text).map_err(value_error),
        };
    }
    if let Ok(text) = given.cast::<PyString>() {
        return game.parse_move(text.to_str()?).map_err(value_error);
    }
    match given.extract() {
        Ok(action) => read_action(game, action).map_err(value_error),
        Err(error) if error.is_instance_of::<PyOverflowError>(given.py()) => {
            let count = Encoding::of(game.variant()).action_count();
            Err(value_error(ActionError::OutOfRange { action: given.str()?.to_string(), count }))
        }
        Err(_) => Err(wrong_type("a move is text, a Move or an action", given)),
    }
}

impl Game {
    fn encoding(&self) -> &'static Encoding {
        Encoding::of(self.0.variant())
    }

    fn side(&self, color: Option<bool>) -> core::Color {
        color.map_or(self.0.turn(), arguments::color)
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (variant="corners", fen=None, **rules))]
    fn new(variant: &str, fen: Option<&str>, rules: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        arguments::new_game(variant, fen, rules).map(Self)
    }

    /// The one game in a text of PDN. `variant` serves if the text names none.
    #[staticmethod]
    #[pyo3(signature = (text, variant=None))]
    fn from_pdn(text: &str, variant: Option<&str>) -> PyResult<Self> {
        records::only_game(text, variant).map(Self)
    }

    /// The game as PDN, with its rules, its first position, its result and any names of players.
    #[pyo3(signature = (*, white=None, black=None))]
    fn pdn(&self, white: Option<&str>, black: Option<&str>) -> String {
        let mut record = Record::of_game(&self.0);
        for (tag, name) in [("White", white), ("Black", black)] {
            if let Some(name) = name {
                record.set_tag(tag, name);
            }
        }
        record.to_string()
    }

    /// The variant's name.
    #[getter]
    fn variant(&self) -> &'static str {
        self.0.variant().name()
    }

    /// The house rules that the variant has, by their keywords.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let settings = self.0.settings();
        let rules = PyDict::new(py);
        for rule in HouseRule::of(self.0.variant()) {
            if rule.words.is_empty() {
                rules.set_item(keyword(rule), (rule.get)(settings))?;
            } else {
                rules.set_item(keyword(rule), rule.text(settings))?;
            }
        }
        Ok(rules)
    }

    /// The side to move, `WHITE` or `BLACK`.
    #[getter]
    fn turn(&self) -> bool {
        is_white(self.0.turn())
    }

    /// The number of the move about to be played, from 1.
    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.0.move_number()
    }

    /// The legal moves, in the order of `legal_actions()`.
    ///
    /// A finished game has none, except that draughts may be played on past a draw by repetition or by a count.
    #[getter]
    fn legal_moves(&self) -> Legal {
        Legal::moves(&self.0)
    }

    /// A new list of the moves played so far.
    #[getter]
    fn move_stack<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        moves::list(py, self.0.history())
    }

    /// How many moves have been played, by both sides together.
    fn ply(&self) -> usize {
        self.0.plies()
    }

    /// The present position, as text.
    fn fen(&self) -> String {
        self.0.fen()
    }

    /// The pieces, by the names of their squares.
    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let pieces = PyDict::new(py);
        for cell in self.0.board().cells {
            if let Some(piece) = cell.piece {
                pieces.set_item(cell.square.name(), Piece::from(piece))?;
            }
        }
        Ok(pieces)
    }

    /// Plays text, a `Move` or an action. An illegal one raises `ValueError`, and changes nothing.
    fn push(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        // The first two save the work of finding a move before it is played.
        if r#move.is_exact_instance_of::<PyInt>()
            && let Ok(action) = r#move.extract()
        {
            return play_action(&mut self.0, action).map_err(value_error);
        }
        if let Ok(given) = r#move.cast_exact::<Move>()
            && let Form::Made(mv) = &given.get().0
        {
            return self.0.play(mv).map_err(value_error);
        }
        self.0.play(&read_move(&self.0, r#move)?).map_err(value_error)
    }

    /// Takes the last move back, and returns it. With none, it raises `IndexError`.
    fn pop(&mut self) -> PyResult<Move> {
        let last = self.peek()?;
        self.0.undo();
        Ok(last)
    }

    /// The last move. With none, it raises `IndexError`.
    fn peek(&self) -> PyResult<Move> {
        self.0.last_move().map(Move::from).ok_or_else(|| PyIndexError::new_err("no move has been played"))
    }

    /// The legal move that text, a `Move` or an action names, without playing it.
    fn parse_move(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Move> {
        read_move(&self.0, r#move).map(Move::from)
    }

    /// How the game has ended, or `None` while it goes on.
    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome().map(Outcome::from)
    }

    /// Whether there is an outcome.
    fn is_game_over(&self) -> bool {
        self.0.outcome().is_some()
    }

    /// The result as a record writes it, with the first player's points first, or `*`.
    fn result(&self) -> &'static str {
        Record::of_game(&self.0).written_result()
    }

    /// The same game, with its moves, to go on with separately.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    /// The game as it was before its first move.
    fn root(&self) -> Self {
        Self(self.0.rewound(0))
    }

    /// The number of paths of `depth` moves from here.
    fn perft(&self, py: Python<'_>, depth: i64) -> PyResult<u64> {
        let depth = in_range("depth", depth, 0..=core::Game::MAX_PERFT_DEPTH.into())? as u32;
        if depth == 0 {
            return Ok(1);
        }
        let game = self.0.clone();
        let stop = Arc::new(AtomicBool::new(false));
        let heard = stop.clone();
        let count = move || game.divide(depth, &heard).map(|(_, paths)| paths).sum();
        waiting::run(py, count, || stop.store(true, Ordering::Relaxed))
    }

    /// Every action of the variant is below this number.
    #[getter]
    fn action_count(&self) -> usize {
        self.encoding().action_count()
    }

    /// The legal moves as integers, the lowest first.
    fn legal_actions(&self) -> Legal {
        Legal::actions(&self.0)
    }

    /// The action of a legal move.
    fn action(&self, r#move: &Bound<'_, PyAny>) -> PyResult<u16> {
        let mv = read_move(&self.0, r#move)?;
        Encoded::of(&self.0).action_of(&mv).ok_or_else(|| value_error(format!("{mv} has no action here")))
    }

    /// A new array of `action_count` booleans, which is true at the legal actions.
    fn mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        arrays::filled(py, &[self.action_count()], |mask: &mut [u8]| {
            for action in Encoded::of(&self.0).actions() {
                mask[usize::from(action)] = 1;
            }
        })
    }

    /// A new array of `float32` with the position as the side to move sees it, or as `color` does.
    #[pyo3(signature = (color=None))]
    fn observation<'py>(&self, py: Python<'py>, color: Option<bool>) -> PyResult<Bound<'py, PyAny>> {
        let size = self.encoding().observation_size();
        arrays::filled(py, &[size], |values| Encoded::of(&self.0).observe(self.side(color), values))
    }

    /// The names of the squares, in the order in which actions and observations count them for the side to
    /// move, or for `color`.
    #[pyo3(signature = (color=None))]
    fn squares(&self, color: Option<bool>) -> Vec<String> {
        moves::names(&self.encoding().squares(self.side(color)))
    }

    /// A new array with a row for each action but the spare ones: the places in `squares()` of its two ends.
    fn action_ends<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let ends = self.encoding().ends().as_flattened();
        arrays::collected(py, ends.iter().map(|&cell| i64::from(cell)))?.call_method1("reshape", (-1, 2))
    }

    /// The board as SVG. Each of `arrows` is a legal move, or the one just played.
    #[pyo3(signature = (*, flip=false, arrows=None))]
    fn svg<'py>(
        &self,
        py: Python<'py>,
        flip: bool,
        arrows: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        py.import("ugolki._requests")?.call_method1("picture", (self.copy(), flip, arrows))
    }

    fn _repr_svg_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let last = moves::list(py, Vec::from_iter(self.0.last_move()))?;
        self.svg(py, false, Some(last.into_any()))
    }

    /// The house rules, by their fields in a request.
    fn _rule_fields(&self) -> Vec<(&'static str, String)> {
        HouseRule::of(self.0.variant()).map(|rule| (rule.field, rule.text(self.0.settings()))).collect()
    }

    fn __str__(&self) -> String {
        self.0.board().to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Game of {} at '{}'>", self.0.variant(), self.0.fen())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.variant() == other.0.variant()
            && self.0.settings() == other.0.settings()
            && self.0.start_fen() == other.0.start_fen()
            && self.0.history() == other.0.history()
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.copy()
    }

    /// A pickle holds only text that the manual describes, so later versions can read it.
    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<((&str, String), Bound<'py, PyDict>)> {
        Ok(((self.variant(), self.0.start_fen()), self.rules(py)?))
    }

    fn __getstate__(&self) -> (Vec<String>,) {
        (self.0.history().iter().map(ToString::to_string).collect(),)
    }

    fn __setstate__(&mut self, state: (Vec<String>,)) -> PyResult<()> {
        for mv in &state.0 {
            self.0.play(mv).map_err(value_error)?;
        }
        Ok(())
    }
}
