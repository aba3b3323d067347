//! What ends a search.

use std::time::Duration;

use crate::rules::{Game, RulesError, ToMove};

const USUAL_TIME: Duration = Duration::from_secs(1);

/// The mover's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves to be made before more time is given; `None` is the rest of the game.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// A clock for the rest of the game.
    pub fn new(remaining: Duration, increment: Duration) -> Self {
        Self { remaining, increment, moves_to_go: None }
    }
}

/// The limits of one search. The first that is reached ends it.
///
/// ```
/// use std::time::Duration;
/// use ugolki_core::{Clock, Limits};
///
/// let clock = Clock::new(Duration::from_secs(60), Duration::from_secs(1));
/// let limits = Limits { depth: Some(12), ..Limits::clock(clock) };
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The depth to complete, in plies.
    pub depth: Option<u32>,
    /// The positions to visit.
    pub nodes: Option<u64>,
    /// The time to spend.
    pub move_time: Option<Duration>,
    /// A clock, from which the engine takes what it sees fit.
    pub clock: Option<Clock>,
    /// Ends the search on a proven win within this many moves, or once it is clear that there is none.
    pub mate: Option<u32>,
    /// The only moves to consider; empty means all. If none of them is legal, the search gives no move.
    /// [`Self::with_search_moves`] checks them.
    pub search_moves: Vec<String>,
    /// Holds the answer back until the search is stopped.
    pub infinite: bool,
    /// Thinks on the opponent's time: the answer and the clock wait for a ponder hit.
    #[doc(hidden)]
    pub ponder: bool,
    /// Asks for the truth about the position, and not for a move in a game.
    pub analysis: bool,
}

impl Limits {
    /// A search to a fixed depth.
    pub fn depth(plies: u32) -> Self {
        Self { depth: Some(plies), ..Self::default() }
    }

    /// A search of a fixed number of positions.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A search for a fixed time.
    pub fn move_time(time: Duration) -> Self {
        Self { move_time: Some(time), ..Self::default() }
    }

    /// A search that takes its share of a clock.
    pub fn clock(clock: Clock) -> Self {
        Self { clock: Some(clock), ..Self::default() }
    }

    /// The same limits, for only some of the moves of `game`. A move that is not legal there is an error,
    /// and so is an empty list.
    ///
    /// ```
    /// use ugolki_core::{Engine, Game, Limits};
    ///
    /// let game = Game::default();
    /// let limits = Limits::depth(4).with_search_moves(&game, ["a3-a4"])?;
    /// assert_eq!(Engine::new().think(&game, limits).best_move().unwrap().as_str(), "a3-a4");
    /// assert!(Limits::depth(4).with_search_moves(&game, ["a1-h8"]).is_err());
    /// # Ok::<(), ugolki_core::RulesError>(())
    /// ```
    pub fn with_search_moves<'a, M: ToMove + ?Sized + 'a>(
        mut self,
        game: &Game,
        moves: impl IntoIterator<Item = &'a M>,
    ) -> Result<Self, RulesError> {
        self.search_moves.clear();
        for mv in moves {
            self.search_moves.push(mv.to_move(game)?.to_string());
        }
        if self.search_moves.is_empty() { Err(RulesError::NoSearchMoves) } else { Ok(self) }
    }

    /// The same limits, or one second if there are none.
    ///
    /// ```
    /// use std::time::Duration;
    /// use ugolki_core::Limits;
    ///
    /// assert_eq!(Limits::default().or_usual_time(), Limits::move_time(Duration::from_secs(1)));
    /// assert_eq!(Limits::depth(4).or_usual_time(), Limits::depth(4));
    /// ```
    pub fn or_usual_time(mut self) -> Self {
        if self.is_endless() {
            self.move_time.get_or_insert(USUAL_TIME);
        }
        self
    }

    /// Whether no move will be played from the answer.
    pub(crate) fn is_analysis(&self) -> bool {
        self.analysis || self.mate.is_some() || self.is_endless() && !self.ponder
    }

    /// Whether only `stop` ends the search, even after a ponder hit.
    pub fn is_endless(&self) -> bool {
        let timed = self.move_time.is_some() || self.clock.is_some();
        self.infinite || !(timed || self.depth.is_some() || self.nodes.is_some() || self.mate.is_some())
    }
}
