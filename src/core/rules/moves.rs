//! A move, as everything above the rules knows it.

use std::{
    fmt,
    hash::{Hash, Hasher},
};

use once_cell::race::OnceBox;

use super::Square;

/// A legal move. It displays in its variant's notation.
///
/// ```
/// use ugolki_core::{Game, Settings};
///
/// let game = Game::from_fen("russian".parse()?, Settings::default(), "W:Wc3:Bd4,f6")?;
/// let capture = &game.legal_moves()[0];
/// assert_eq!(capture.to_string(), "c3:e5:g7");
/// assert_eq!((capture.start().name(), capture.end().name()), ("c3", "g7"));
/// assert_eq!(capture.captured().len(), 2);
/// # Ok::<(), ugolki_core::RulesError>(())
/// ```
pub struct Move {
    ends: [Square; 2],
    kind: MoveKind,
    /// Names the move in the position that it was made for.
    pub(super) packed: u16,
    /// The text is made when it is first asked for, since most moves are never shown.
    written: OnceBox<MoveText>,
}

#[derive(Clone)]
pub(super) enum MoveKind {
    Step,
    Chain(Chain),
    Capture(Box<Capture>),
}

/// All that it takes to find the route of a chain of jumps.
#[derive(Clone)]
pub(super) struct Chain {
    /// The squares that had a man on them, as the planes of a bitboard.
    pub occupied: [u64; 4],
    /// Gives the route, from those squares and the packed move.
    pub route: fn(&[u64; 4], u16) -> Vec<Square>,
}

#[derive(Clone)]
pub(super) struct Capture {
    /// What its variant writes between the squares.
    pub sign: char,
    pub path: Vec<Square>,
    pub captured: Vec<Square>,
}

struct MoveText {
    path: Vec<Square>,
    text: String,
}

impl Move {
    #[inline]
    pub(super) fn new(ends: [Square; 2], kind: MoveKind, packed: u16) -> Self {
        Self { ends, kind, packed, written: OnceBox::new() }
    }

    /// The square that it starts from.
    #[inline]
    pub fn start(&self) -> Square {
        self.ends[0]
    }

    /// The square that it ends on.
    #[inline]
    pub fn end(&self) -> Square {
        self.ends[1]
    }

    /// The squares of the pieces that it takes; none in a race.
    #[inline]
    pub fn captured(&self) -> &[Square] {
        match &self.kind {
            MoveKind::Capture(capture) => &capture.captured,
            MoveKind::Step | MoveKind::Chain(_) => &[],
        }
    }

    /// The square it starts from, then every square it lands on.
    pub fn path(&self) -> &[Square] {
        match &self.kind {
            MoveKind::Step => &self.ends,
            MoveKind::Chain(_) => &self.written().path,
            MoveKind::Capture(capture) => &capture.path,
        }
    }

    /// The jumps that it is made of; none for a step.
    pub fn hops(&self) -> usize {
        if matches!(self.kind, MoveKind::Step) { 0 } else { self.path().len() - 1 }
    }

    /// The move in its variant's notation, such as `a2:c2:e2`.
    pub fn as_str(&self) -> &str {
        &self.written().text
    }

    /// Whether two moves change the board alike, whatever their routes.
    #[inline]
    pub(super) fn has_effect_of(&self, other: &Self) -> bool {
        self.ends == other.ends && self.captured() == other.captured()
    }

    fn written(&self) -> &MoveText {
        self.written.get_or_init(|| {
            let (sign, path) = match &self.kind {
                MoveKind::Step => ('-', self.ends.to_vec()),
                MoveKind::Chain(chain) => (':', (chain.route)(&chain.occupied, self.packed)),
                MoveKind::Capture(capture) => (capture.sign, capture.path.clone()),
            };
            let names: Vec<&str> = path.iter().map(Square::name).collect();
            let text = names.join(sign.encode_utf8(&mut [0; 4]));
            Box::new(MoveText { path, text })
        })
    }
}

impl Clone for Move {
    #[inline]
    fn clone(&self) -> Self {
        Self::new(self.ends, self.kind.clone(), self.packed)
    }
}

impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        self.has_effect_of(other) && self.path() == other.path()
    }
}

impl Eq for Move {}

impl Hash for Move {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.ends.hash(state);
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
