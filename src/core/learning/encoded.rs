//! One position's actions and its observation.

use std::{any::Any, error::Error, fmt};

use super::{Action, Encoding};
use crate::rules::{Color, Game, Move, Notation, Reason, RulesError, TypedGame};

/// What each family of games does for an [`Encoded`].
pub(super) trait Encode: Send + Sync {
    /// The lowest first.
    fn actions(&self) -> Vec<Action>;

    fn find(&self, action: Action) -> Option<Move>;

    fn observe(&self, side: Color, observation: &mut [f32]);
}

/// An action that stands for no legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ActionError {
    OutOfRange { action: String, count: usize },
    GameOver { action: Action, reason: Reason },
    Illegal { action: Action, fen: String },
    Refused(RulesError),
}

impl fmt::Display for ActionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfRange { action, count } => {
                write!(f, "illegal action {action}: the actions of this variant go from 0 to {}", count - 1)
            }
            Self::GameOver { action, reason } => {
                write!(f, "illegal action {action}: the game is over ({reason})")
            }
            Self::Illegal { action, fen } => {
                write!(f, "illegal action {action}: it is not among the legal actions in {fen}")
            }
            Self::Refused(cause) => cause.fmt(f),
        }
    }
}

impl Error for ActionError {}

/// A game's present position, which stays as it is when the game goes on.
pub struct Encoded(Box<dyn Encode>);

impl Encoded {
    pub fn of(game: &Game) -> Self {
        let encoding = Encoding::of(game.variant());
        Self((encoding.layout.encode)(encoding, game).expect("a game has the types of its variant"))
    }

    /// One for each legal move, the lowest first.
    pub fn actions(&self) -> Vec<Action> {
        self.0.actions()
    }

    /// The legal move that an action stands for.
    pub fn find(&self, action: Action) -> Option<Move> {
        self.0.find(action)
    }

    /// The action of a legal move.
    pub fn action_of(&self, mv: &Move) -> Option<Action> {
        let is_same = |action: &Action| self.find(*action).is_some_and(|legal| legal == *mv);
        self.0.actions().into_iter().find(is_same)
    }

    /// Writes the position as `side` sees it into [`Encoding::observation_size`] zeros.
    pub fn observe(&self, side: Color, observation: &mut [f32]) {
        self.0.observe(side, observation);
    }
}

/// The legal move that a user's number stands for in `game`, or why there is none.
pub fn read_action(game: &Game, number: i64) -> Result<Move, ActionError> {
    let count = Encoding::of(game.variant()).action_count();
    if !(0..count as i64).contains(&number) {
        return Err(ActionError::OutOfRange { action: number.to_string(), count });
    }
    let action = number as Action;
    Encoded::of(game).find(action).ok_or_else(|| match game.outcome() {
        Some(outcome) => ActionError::GameOver { action, reason: outcome.reason },
        None => ActionError::Illegal { action, fen: game.fen() },
    })
}

/// Plays the move of [`read_action`]. A refused action changes nothing.
pub fn play_action(game: &mut Game, number: i64) -> Result<(), ActionError> {
    let encoding = Encoding::of(game.variant());
    // A `Move` is made only where there is something to explain, since that takes longer than playing it.
    if let Ok(action) = Action::try_from(number)
        && game.plies() < Game::MAX_PLIES
        && (encoding.layout.play)(encoding, game, action).is_some()
    {
        return Ok(());
    }
    game.play(&read_action(game, number)?).map_err(ActionError::Refused)
}

/// Drops the earlier positions, if none of them can be repeated.
pub(super) fn forget_past<P: Notation>(game: &mut Game) {
    if let Some(game) = typed_mut::<P>(game)
        && game.now.reversible_plies() == 0
    {
        game.past.clear();
    }
}

pub(super) fn typed_mut<P: Notation>(game: &mut Game) -> Option<&mut TypedGame<P>> {
    (game.typed.as_mut() as &mut dyn Any).downcast_mut()
}
