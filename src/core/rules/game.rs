//! A game of any variant, for all that is not speed-critical.

use std::{any::Any, fmt, sync::atomic::AtomicBool};

use super::{
    Board, Color, Move, MoveError, Notation, Outcome, Piece, RulesError, Settings, Square, Track, TypedGame,
    Variant, Visitor,
    draughts::{DraughtsPosition, DraughtsRules, Size},
    race::{Geometry, RacePosition, RaceRules},
    typed_game::AnyGame,
};

/// A starting position and the moves played from it.
///
/// ```
/// use ugolki_core::{Color, Game, Settings};
///
/// let mut game = Game::new("corners".parse()?, Settings::default());
/// game.play("c2-d2")?;
/// assert_eq!(game.turn(), Color::Black);
/// assert_eq!(game.fen(), "5ppp/5ppp/5ppp/8/8/PPP5/PP1P4/PPP5 b 1");
/// assert!(game.play("f6-f1").is_err());
/// # Ok::<(), ugolki_core::RulesError>(())
/// ```
pub struct Game {
    variant: Variant,
    settings: Settings,
    pub(crate) typed: Box<dyn AnyGame>,
}

impl Game {
    /// The deepest move count that is offered; a deeper one would take centuries.
    #[doc(hidden)]
    pub const MAX_PERFT_DEPTH: u32 = 64;

    /// The most plies that a game holds. No race gets so far, but draughts can if it is played on past its
    /// draws.
    pub const MAX_PLIES: usize = 25_000;

    /// A game at its variant's starting position.
    pub fn new(variant: Variant, settings: Settings) -> Self {
        Self::set_up(variant, settings, None).expect("only a FEN can be refused")
    }

    /// A game that starts from a given position.
    pub fn from_fen(variant: Variant, settings: Settings, fen: &str) -> Result<Self, RulesError> {
        Self::set_up(variant, settings, Some(fen))
    }

    /// A game that starts from pieces placed by hand.
    #[doc(hidden)]
    pub fn from_pieces(
        variant: Variant,
        settings: Settings,
        pieces: &dyn Fn(Square) -> Option<Piece>,
        (turn, move_number): (Color, u32),
    ) -> Result<Self, RulesError> {
        // Through the FEN, so that one reader decides what is a position.
        let fen = Self::new(variant, settings).typed.fen_of(pieces, turn, move_number);
        Self::from_fen(variant, settings, &fen)
    }

    fn set_up(variant: Variant, settings: Settings, fen: Option<&str>) -> Result<Self, RulesError> {
        let settings = settings.in_force(variant);
        Ok(Self { variant, settings, typed: variant.visit(settings, SetUp(fen))? })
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
        self.typed.fen()
    }

    /// The position before the first move. In draughts it ends with `:H` and `:F` if the game was set up with a
    /// count running, or at a later move than the first.
    pub fn start_fen(&self) -> String {
        let fen = self.typed.start_fen();
        if self.variant.is_race() {
            return fen;
        }
        match (self.typed.start_reversible_plies(), self.typed.start_move_number()) {
            (0, 1) => fen,
            (plies, 1) => format!("{fen}:H{plies}"),
            (plies, number) => format!("{fen}:H{plies}:F{number}"),
        }
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.typed.turn()
    }

    /// The number of the move about to be played, from 1.
    pub fn move_number(&self) -> u32 {
        self.typed.move_number()
    }

    /// How the game ended, if it has. Draughts may be played on past a draw by repetition or by a count.
    pub fn outcome(&self) -> Option<Outcome> {
        self.typed.outcome()
    }

    /// Every legal move, in a fixed order. A finished game has none, unless it may be played on.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.typed.legal_moves()
    }

    /// The moves played so far.
    pub fn history(&self) -> Vec<Move> {
        self.typed.history()
    }

    /// The move played last, if there is one. Its cost does not grow with the game.
    ///
    /// ```
    /// let mut game = ugolki_core::Game::default();
    /// assert_eq!(game.last_move(), None);
    /// game.play("c2-d2")?;
    /// game.play("f7-e7")?;
    /// assert_eq!(game.last_move().unwrap().as_str(), "f7-e7");
    /// # Ok::<(), ugolki_core::RulesError>(())
    /// ```
    pub fn last_move(&self) -> Option<Move> {
        self.typed.last_move()
    }

    /// The moves played so far, as PDN writes them.
    #[doc(hidden)]
    pub fn recorded_moves(&self) -> Vec<String> {
        (0..self.plies()).map(|ply| self.recorded_move(ply)).collect()
    }

    /// The move at `ply`, counted from 0, as PDN writes it.
    #[doc(hidden)]
    pub fn recorded_move(&self, ply: usize) -> String {
        self.typed.recorded_move(ply)
    }

    /// Reads a move in any accepted spelling, without playing it.
    pub fn parse_move(&self, text: &str) -> Result<Move, RulesError> {
        self.typed.parse_move(text)
    }

    /// Every move that `text` could mean and [`Self::play`] would take, the likeliest first.
    #[doc(hidden)]
    pub fn readings(&self, text: &str) -> Vec<Move> {
        if self.plies() < Self::MAX_PLIES { self.typed.readings(text) } else { Vec::new() }
    }

    /// Plays a [`Move`], or a move's text in any accepted spelling. A refused move changes nothing.
    ///
    /// ```
    /// use ugolki_core::Game;
    ///
    /// let mut game = Game::default();
    /// game.play("c2-d2")?;
    /// let reply = &game.legal_moves()[0];
    /// game.play(reply)?;
    /// assert!(game.play(reply).is_err());
    /// # Ok::<(), ugolki_core::RulesError>(())
    /// ```
    pub fn play(&mut self, mv: &(impl ToMove + ?Sized)) -> Result<(), RulesError> {
        mv.play_in(self)
    }

    /// The game after a move that was made for the present position.
    pub fn after(&self, mv: &Move) -> Option<Self> {
        let mut next = self.clone();
        next.play(mv).ok()?;
        Some(next)
    }

    fn check_length(&self, mv: impl fmt::Display) -> Result<(), RulesError> {
        if self.plies() < Self::MAX_PLIES {
            return Ok(());
        }
        let cause = MoveError::GameTooLong { most: Self::MAX_PLIES };
        Err(RulesError::IllegalMove { text: mv.to_string(), cause })
    }

    /// Takes back the last move, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.typed.undo()
    }

    /// Takes back all moves but the first `plies`.
    pub fn rewind(&mut self, plies: usize) {
        while self.plies() > plies && self.undo() {}
    }

    /// The game as it was after `plies` moves.
    pub fn rewound(&self, plies: usize) -> Self {
        let mut game = self.clone();
        game.rewind(plies);
        game
    }

    /// The same game under other house settings. If they would have ended it earlier, it starts afresh
    /// from its present position.
    #[doc(hidden)]
    pub fn with_settings(&self, settings: Settings) -> Self {
        if settings.in_force(self.variant) == self.settings {
            return self.clone();
        }
        if let Ok(game) = self.replayed(settings) {
            return game;
        }
        Self::from_fen(self.variant, settings, &self.fen())
            .unwrap_or_else(|_| Self::new(self.variant, settings))
    }

    fn replayed(&self, settings: Settings) -> Result<Self, RulesError> {
        let mut game = Self::from_fen(self.variant, settings, &self.start_fen())?;
        for mv in self.history() {
            game.play(&mv)?;
        }
        Ok(game)
    }

    /// How many moves have been played, by both sides together.
    pub fn plies(&self) -> usize {
        self.typed.plies()
    }

    /// How many of the latest plies were kings' steps, which change nothing for good.
    pub fn reversible_plies(&self) -> usize {
        self.typed.reversible_plies()
    }

    /// The side that moves first in the variant's own starting position.
    pub fn first_player(&self) -> Color {
        self.typed.first_player()
    }

    /// The present position, square by square.
    ///
    /// ```
    /// use ugolki_core::{Color, Game, Settings, Variant};
    ///
    /// let board = Game::new(Variant::default(), Settings::default()).board();
    /// let corner = board.named("h8").unwrap();
    /// assert_eq!((corner.square.column(), corner.square.row()), (7, 7));
    /// assert_eq!(corner.piece.map(|man| man.color), Some(Color::Black));
    /// ```
    pub fn board(&self) -> Board {
        self.typed.board()
    }

    /// One side's way to its target; `None` if the game is no race.
    #[doc(hidden)]
    pub fn track(&self, color: Color) -> Option<Track> {
        self.typed.track(color)
    }

    /// Whether this is a race whose sides can no longer meet, unless one turns back.
    #[doc(hidden)]
    pub fn sides_have_passed(&self) -> bool {
        self.typed.sides_have_passed()
    }

    /// Whether each side's pieces are the other's, turned half round.
    #[doc(hidden)]
    pub fn is_mirrored(&self) -> bool {
        self.typed.is_mirrored()
    }

    /// The number of paths of `depth` moves from here.
    ///
    /// ```
    /// assert_eq!(ugolki_core::Game::default().perft(2), 144);
    /// ```
    pub fn perft(&self, depth: u32) -> u64 {
        self.typed.perft(depth, &AtomicBool::new(false))
    }

    /// Each legal move with the number of paths of `depth` moves that begin with it, counted as the
    /// iterator advances. Counts fall short once `stop` is set.
    #[doc(hidden)]
    pub fn divide(&self, depth: u32, stop: &AtomicBool) -> impl Iterator<Item = (Move, u64)> {
        let moves = if depth == 0 { Vec::new() } else { self.legal_moves() };
        moves.into_iter().map(move |mv| {
            let mut next = self.typed.boxed_clone();
            let paths = next.make(&mv).map_or(0, |()| next.perft(depth - 1, stop));
            (mv, paths)
        })
    }

    /// The game in its concrete types, if `P` is what `Variant::visit` gives for its variant.
    #[doc(hidden)]
    pub fn typed<P: Notation>(&self) -> Option<&TypedGame<P>> {
        (self.typed.as_ref() as &dyn Any).downcast_ref()
    }
}

impl Clone for Game {
    fn clone(&self) -> Self {
        Self { typed: self.typed.boxed_clone(), ..*self }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game({}, {})", self.variant, self.fen())
    }
}

impl Default for Game {
    /// Corners, from the start.
    fn default() -> Self {
        Self::new(Variant::default(), Settings::default())
    }
}

/// What names a move: a [`Move`], or text.
pub trait ToMove {
    /// The legal move that this names in `game`.
    ///
    /// ```
    /// use ugolki_core::{Game, ToMove};
    ///
    /// let mut game = Game::default();
    /// let first = "c2-d2".to_move(&game)?;
    /// assert_eq!(first.to_move(&game)?, first);
    /// game.play(&first)?;
    /// assert!(first.to_move(&game).is_err());
    /// # Ok::<(), ugolki_core::RulesError>(())
    /// ```
    fn to_move(&self, game: &Game) -> Result<Move, RulesError>;

    #[doc(hidden)]
    fn play_in(&self, game: &mut Game) -> Result<(), RulesError>;
}

impl ToMove for Move {
    fn to_move(&self, game: &Game) -> Result<Move, RulesError> {
        game.typed.check(self)?;
        Ok(self.clone())
    }

    fn play_in(&self, game: &mut Game) -> Result<(), RulesError> {
        game.check_length(self)?;
        game.typed.make(self)
    }
}

/// For the `&&Move` that iterators give.
impl ToMove for &Move {
    fn to_move(&self, game: &Game) -> Result<Move, RulesError> {
        Move::to_move(self, game)
    }

    fn play_in(&self, game: &mut Game) -> Result<(), RulesError> {
        Move::play_in(self, game)
    }
}

impl<T: AsRef<str> + ?Sized> ToMove for T {
    fn to_move(&self, game: &Game) -> Result<Move, RulesError> {
        game.parse_move(self.as_ref())
    }

    fn play_in(&self, game: &mut Game) -> Result<(), RulesError> {
        game.check_length(self.as_ref())?;
        game.typed.play(self.as_ref())
    }
}

/// Makes the typed game, from a FEN or from the starting position.
struct SetUp<'a>(Option<&'a str>);

impl Visitor for SetUp<'_> {
    type Output = Result<Box<dyn AnyGame>, RulesError>;

    fn race<G: Geometry>(self, rules: RaceRules<G>) -> Self::Output {
        Ok(Box::new(TypedGame::<RacePosition<G>>::new(rules, self.0)?))
    }

    fn draughts<S: Size>(self, rules: DraughtsRules<S>) -> Self::Output {
        Ok(Box::new(TypedGame::<DraughtsPosition<S>>::new(rules, self.0)?))
    }
}
