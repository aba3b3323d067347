//! A move, as everything above the rules knows it.

use std::{
    fmt,
    hash::{Hash, Hasher},
};

use once_cell::sync::OnceCell;

use super::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum MoveKind {
    Step,
    Jump,
    /// With the sign that its variant writes between the squares.
    Capture(char),
}

/// A legal move. It displays in its variant's notation.
#[derive(Clone)]
pub struct Move {
    kind: MoveKind,
    /// At least two squares.
    path: Vec<Square>,
    /// The squares of the pieces that it takes.
    pub captured: Vec<Square>,
    /// Names the move in the position that it was made for.
    pub(super) packed: u16,
    /// Most moves are never written, so this waits until it is asked for.
    text: OnceCell<String>,
}

impl Move {
    pub(super) fn new(kind: MoveKind, path: Vec<Square>, captured: Vec<Square>, packed: u16) -> Self {
        Self { kind, path, captured, packed, text: OnceCell::new() }
    }

    /// The move in its variant's notation, such as `a2:c2:e2`.
    pub fn as_str(&self) -> &str {
        self.text.get_or_init(|| {
            let sign = match self.kind {
                MoveKind::Step => '-',
                MoveKind::Jump => ':',
                MoveKind::Capture(sign) => sign,
            };
            self.path.iter().map(Square::name).collect::<Vec<_>>().join(sign.encode_utf8(&mut [0; 4]))
        })
    }

    /// The square it starts from, then every square it lands on.
    pub fn path(&self) -> &[Square] {
        &self.path
    }

    pub fn start(&self) -> Square {
        self.path[0]
    }

    pub fn end(&self) -> Square {
        self.path[self.path.len() - 1]
    }

    /// The jumps that it is made of; none for a step.
    pub fn hops(&self) -> usize {
        if self.kind == MoveKind::Step { 0 } else { self.path.len() - 1 }
    }

    fn identity(&self) -> (MoveKind, &[Square], &[Square]) {
        (self.kind, &self.path, &self.captured)
    }
}

impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Move {}

impl Hash for Move {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
