//! A game of any variant, for all that is not speed-critical.

use std::{any::Any, fmt, sync::atomic::AtomicBool};

use super::{
    Board, Color, Line, Notation, Outcome, RulesError, Settings, Variant, Visitor,
    draughts::{DraughtsPosition, DraughtsRules, Size},
    line::AnyLine,
    race::{Geometry, RacePosition, RaceRules},
};

/// A legal move, as it is written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub(crate) text: String,
    pub(crate) route: Vec<String>,
    /// The squares of the pieces that it takes.
    pub(crate) captured: Vec<String>,
}

impl Move {
    /// The move in its variant's notation, such as `a2:c2:e2`.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The square it starts from, then every square it lands on.
    pub fn route(&self) -> &[String] {
        &self.route
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// A starting position and the moves played from it.
///
/// ```
/// use ugolki::{Color, Game, Settings};
///
/// let mut game = Game::new("corners".parse()?, Settings::default());
/// game.play("c2-d2")?;
/// assert_eq!(game.turn(), Color::Black);
/// assert_eq!(game.fen(), "5ppp/5ppp/5ppp/8/8/PPP5/PP1P4/PPP5 b 1");
/// assert!(game.play("f6-f1").is_err());
/// # Ok::<(), ugolki::RulesError>(())
/// ```
pub struct Game {
    variant: Variant,
    settings: Settings,
    line: Box<dyn AnyLine>,
}

impl Game {
    /// The deepest move count that is offered; a deeper one would take centuries.
    pub(crate) const MAX_PERFT_DEPTH: u32 = 64;

    /// More than the house settings allow. Only draughts that is played on past its draws gets so far.
    pub(crate) const MAX_PLIES: usize = 25_000;

    /// A game at its variant's starting position.
    pub fn new(variant: Variant, settings: Settings) -> Self {
        Self::set_up(variant, settings, None).expect("only a FEN can be refused")
    }

    /// A game that starts from a given position.
    pub fn from_fen(variant: Variant, settings: Settings, fen: &str) -> Result<Self, RulesError> {
        Self::set_up(variant, settings, Some(fen))
    }

    fn set_up(variant: Variant, settings: Settings, fen: Option<&str>) -> Result<Self, RulesError> {
        Ok(Self { variant, settings, line: variant.visit(settings, SetUp(fen))? })
    }

    /// The variant being played.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The house settings in force.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The present position.
    pub fn fen(&self) -> String {
        self.line.fen()
    }

    /// The position before the first move.
    pub fn start_fen(&self) -> String {
        self.line.start_fen()
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.line.turn()
    }

    /// The number of the move about to be played, from 1.
    pub fn move_number(&self) -> u32 {
        self.line.move_number()
    }

    /// How the game ended, if it has. Draughts may be played on past a draw by repetition or by a count.
    pub fn outcome(&self) -> Option<Outcome> {
        self.line.outcome()
    }

    /// Every legal move, in a fixed order. A finished game has none, unless it may be played on.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.line.legal_moves()
    }

    /// The moves played so far.
    pub fn history(&self) -> Vec<Move> {
        self.line.history()
    }

    /// The same moves, as PDN writes them.
    pub(crate) fn recorded_moves(&self) -> Vec<String> {
        self.line.recorded_moves()
    }

    /// Reads a move in any accepted spelling, without playing it.
    pub fn parse_move(&self, text: &str) -> Result<Move, RulesError> {
        self.line.parse_move(text)
    }

    /// Every move that `text` could mean and [`Self::play`] would take, the likeliest first.
    pub(crate) fn readings(&self, text: &str) -> Vec<Move> {
        if self.plies() < Self::MAX_PLIES { self.line.readings(text) } else { Vec::new() }
    }

    /// Plays a move given in any accepted spelling. A refused move changes nothing.
    pub fn play(&mut self, text: &str) -> Result<(), RulesError> {
        if self.plies() >= Self::MAX_PLIES {
            let cause = format!("a game may hold no more than {} plies", Self::MAX_PLIES);
            return Err(RulesError::IllegalMove { text: text.into(), cause });
        }
        self.line.play(text)
    }

    /// Takes back the last move, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.line.undo()
    }

    /// The same game under other house settings. If they would have ended it earlier, it starts afresh
    /// from its present position.
    pub(crate) fn with_settings(&self, settings: Settings) -> Self {
        let replayed = Self::from_fen(self.variant, settings, &self.start_fen()).and_then(|mut game| {
            self.history().iter().try_for_each(|mv| game.play(mv.as_str())).map(|()| game)
        });
        let afresh = |_| Self::from_fen(self.variant, settings, &self.fen());
        replayed.or_else(afresh).unwrap_or_else(|_| Self::new(self.variant, settings))
    }

    /// How many moves have been played, by both sides together.
    pub(crate) fn plies(&self) -> usize {
        self.line.plies()
    }

    /// How many of the latest plies were kings' steps, which change nothing for good.
    pub(crate) fn reversible_plies(&self) -> usize {
        self.line.reversible_plies()
    }

    /// The side that moves first in the variant's own starting position.
    pub(crate) fn first_player(&self) -> Color {
        self.line.first_player()
    }

    pub(crate) fn board(&self) -> Board {
        self.line.board()
    }

    /// Each legal move with the number of paths of `depth` moves that begin with it, counted as the
    /// iterator advances. Counts fall short once `stop` is set.
    pub(crate) fn divide(&self, depth: u32, stop: &AtomicBool) -> impl Iterator<Item = (Move, u64)> {
        let moves = if depth == 0 { Vec::new() } else { self.legal_moves() };
        moves.into_iter().map(move |mv| {
            let mut next = self.line.boxed_clone();
            let paths = next.play(mv.as_str()).map_or(0, |()| next.perft(depth - 1, stop));
            (mv, paths)
        })
    }

    /// The game in its concrete types, if `P` is what [`Variant::visit`] gives for its variant.
    pub(crate) fn line<P: Notation>(&self) -> Option<&Line<P>> {
        (self.line.as_ref() as &dyn Any).downcast_ref()
    }
}

impl Clone for Game {
    fn clone(&self) -> Self {
        Self { line: self.line.boxed_clone(), ..*self }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game({}, {})", self.variant, self.fen())
    }
}

struct SetUp<'a>(Option<&'a str>);

impl Visitor for SetUp<'_> {
    type Output = Result<Box<dyn AnyLine>, RulesError>;

    fn race<G: Geometry>(self, rules: RaceRules<G>) -> Self::Output {
        Ok(Box::new(Line::<RacePosition<G>>::new(rules, self.0)?))
    }

    fn draughts<S: Size>(self, rules: DraughtsRules<S>) -> Self::Output {
        Ok(Box::new(Line::<DraughtsPosition<S>>::new(rules, self.0)?))
    }
}
