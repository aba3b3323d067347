//! `Line`

use pyo3::{prelude::*, types::PyTuple};
use ugolki_core::{Analysis, Score};

use crate::moves::Move;

/// One of the best moves, with the play that is expected after it. Its scores are for the side to move.
#[pyclass(frozen, get_all, module = "ugolki")]
pub struct Line {
    /// The move and the replies. A finished game has none.
    moves: Vec<Py<Move>>,
    /// The estimate, in which 100 is one move or one man ahead; `None` if the result is proved.
    cp: Option<i32>,
    /// The moves to a proved win, or to a loss if negative; `None` if nothing is proved.
    mate: Option<i64>,
    /// The chances of a win, a draw and a loss, in thousandths.
    wdl: (u32, u32, u32),
    /// The depth to which it was searched, in plies.
    depth: u32,
    /// `"lower"` or `"upper"` if `cp` is only such a limit of the score, and else `None`.
    bound: Option<String>,
    /// If the line of a race runs into a standstill, the men that White and Black have in their targets.
    standstill: Option<(u32, u32)>,
}

pub fn lines(py: Python<'_>, analysis: Analysis) -> PyResult<Vec<Line>> {
    let mut lines = Vec::new();
    for line in analysis.lines {
        let (cp, mate) = match line.score {
            Score::Cp(cp) => (Some(cp), None),
            Score::Win(moves) => (None, Some(moves.into())),
            Score::Loss(moves) => (None, Some(-i64::from(moves))),
        };
        let wdl = line.wdl().into();
        let moves = line.moves.into_iter().map(|mv| Py::new(py, Move::from(mv))).collect::<PyResult<_>>()?;
        let bound = line.bound.map(|bound| bound.name().into());
        let standstill = line.standstill.map(Into::into);
        lines.push(Line { moves, cp, mate, wdl, depth: line.depth, bound, standstill });
    }
    Ok(lines)
}

impl Line {
    fn texts(&self) -> Vec<&str> {
        self.moves.iter().map(|mv| mv.get().__str__()).collect()
    }
}

#[pymethods]
impl Line {
    #[new]
    #[pyo3(signature = (moves, cp, mate, wdl, depth, bound=None, standstill=None))]
    fn new(
        moves: Vec<Py<Move>>,
        cp: Option<i32>,
        mate: Option<i64>,
        wdl: (u32, u32, u32),
        depth: u32,
        bound: Option<String>,
        standstill: Option<(u32, u32)>,
    ) -> Self {
        Self { moves, cp, mate, wdl, depth, bound, standstill }
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (&self.moves, self.cp, self.mate, self.wdl, self.depth, &self.bound, self.standstill)
            .into_pyobject(py)
    }

    fn __eq__(&self, other: &Self) -> bool {
        (self.cp, self.mate, self.wdl, self.depth) == (other.cp, other.mate, other.wdl, other.depth)
            && (&self.bound, self.standstill) == (&other.bound, other.standstill)
            && self.texts() == other.texts()
    }

    fn __repr__(&self) -> String {
        let score = match self.mate {
            Some(mate) => format!("mate={mate}"),
            None => format!("cp={}", self.cp.unwrap_or_default()),
        };
        format!("<Line {score} wdl={:?} depth={} moves='{}'>", self.wdl, self.depth, self.texts().join(" "))
    }
}
