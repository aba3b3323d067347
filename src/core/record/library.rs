//! Records, as the library offers them.

use std::{
    error::Error,
    fmt,
    io::{self, Read},
};

use super::{Assumed, Games, Replayed};
use crate::rules::{Game, Variant};

/// A game that has been read from PDN, and whose moves are legal.
#[derive(Clone, Debug)]
pub struct RecordedGame(Replayed);

impl RecordedGame {
    /// The main line, played to its end.
    pub fn game(&self) -> &Game {
        &self.0.game
    }

    /// A tag's value. Names match in any letter case; for `Result`, see [`Self::result`].
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.0.record.tag(name)
    }

    /// The result on the record's own scale, such as `1-0` or `2-0`, or `*` if the game is unfinished.
    pub fn result(&self) -> &str {
        self.0.written_result()
    }
}

/// Why a game could not be read.
#[derive(Debug)]
#[non_exhaustive]
pub enum RecordError {
    /// One game has bad text or an illegal move. The games after it are still read.
    BadGame {
        /// The line of the input on which the fault is, counted from 1.
        line: usize,
        /// What is wrong.
        cause: String,
    },
    /// The input failed, or is not text. Nothing follows this.
    Input(io::Error),
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadGame { line, cause } => write!(f, "line {line}: {cause}"),
            Self::Input(error) => error.fmt(f),
        }
    }
}

impl Error for RecordError {}

impl From<io::Error> for RecordError {
    fn from(error: io::Error) -> Self {
        Self::Input(error)
    }
}

/// Reads PDN, or a bare list of moves, one game at a time.
///
/// `variant` serves for the games that name none; without it, the variant is guessed from their moves.
///
/// ```
/// let pdn = "[White \"new\"]\n[Variant \"corners\"]\n\n1. c2-d2 f7-e7 2. a2:e2 *\n\n1. a1-h8 *";
/// let mut games = ugolki_core::read_games(pdn.as_bytes(), None);
///
/// let first = games.next().unwrap()?;
/// assert_eq!((first.tag("White"), first.result()), (Some("new"), "*"));
/// assert_eq!(first.game().history()[2].as_str(), "a2:c2:e2");
///
/// assert!(games.next().unwrap().unwrap_err().to_string().starts_with("line 6: "));
/// # Ok::<(), ugolki_core::RecordError>(())
/// ```
pub fn read_games(
    input: impl Read,
    variant: Option<Variant>,
) -> impl Iterator<Item = Result<RecordedGame, RecordError>> {
    Games::new(input, Assumed { variant, ..Assumed::default() }).map(|replayed| {
        let mut replayed = replayed?;
        match replayed.fault.take() {
            Some(fault) => {
                Err(RecordError::BadGame { line: fault.line, cause: fault.explanation().to_string() })
            }
            None => Ok(RecordedGame(replayed)),
        }
    })
}
