//! Positions on either side of each rule that ends a race, made for any board and any house settings.

use ugolki_core::rules::{Color, Game, Piece, Settings, Square};

/// Well before the usual deadline.
const EARLY_MOVE: u32 = 30;

/// The parts of a board. Arrays are by colour.
pub(super) struct Endings<'a> {
    start: &'a Game,
    /// Each home's squares, beginning with the one nearest to the middle.
    homes: [Vec<Square>; 2],
    /// Squares in neither home, one for each man: half of the middle is White's, and its image Black's.
    middles: [Vec<Square>; 2],
}

impl<'a> Endings<'a> {
    /// `None` unless the game is a race.
    pub fn of(start: &'a Game) -> Option<Self> {
        let track = start.track(Color::White)?;
        let mut cells = start.board().cells;
        cells.sort_by_key(|cell| (track.progress(cell.square), cell.square.column()));
        let part = |home| cells.iter().filter(move |cell| cell.home == home).map(|cell| cell.square);
        let homes: [Vec<_>; 2] =
            [part(Some(Color::White)).rev().collect(), part(Some(Color::Black)).collect()];
        let middles =
            [part(None).rev().take(homes[0].len()).collect(), part(None).take(homes[0].len()).collect()];
        Some(Self { start, homes, middles })
    }

    /// White has finished, and Black has moved since.
    pub fn won(&self) -> Vec<Game> {
        Vec::from_iter(self.arrange([&self.homes[1], &self.middles[1]], Color::White, EARLY_MOVE))
    }

    /// White has just finished, with Black far off or one move from doing so too. Then Black has finished
    /// alone, and White's target is full but for a black man.
    pub fn finishes(&self) -> Vec<Game> {
        let replies = |men: [&[Square]; 2]| self.around_the_end(men, EARLY_MOVE);
        let nearly = |outside: &Square| [&self.homes[0][1..], &[*outside]].concat();
        let ties = |games: &Vec<Game>| {
            games.iter().any(|game| game.outcome().is_some_and(|end| end.winner.is_none()))
        };
        let tied =
            self.middles[1].iter().map(|outside| replies([&self.homes[1], &nearly(outside)])).find(ties);
        let blocked =
            [self.mixed(Color::White, &self.homes[1][1..]), self.mixed(Color::Black, &self.homes[1][..1])];
        let mut games = replies([&self.homes[1], &self.middles[1]]);
        games.extend(tied.unwrap_or_default());
        games.extend(self.arrange([&self.middles[0], &self.homes[0]], Color::White, EARLY_MOVE));
        games.extend(self.arrange([&blocked[0], &blocked[1]], Color::White, EARLY_MOVE));
        games
    }

    /// White, Black and then both have men at home when the deadline comes.
    pub fn deadlines(&self) -> Vec<Game> {
        let deadline = self.start.settings().home_deadline;
        if deadline == 0 || !self.start.variant().has_home_rule() {
            return Vec::new();
        }
        let late = Color::BOTH.map(|color| self.mixed(color, &self.homes[color.index()][..2]));
        let sides: [[&[Square]; 2]; 3] =
            [[&late[0], &self.middles[1]], [&self.middles[0], &late[1]], [&late[0], &late[1]]];
        sides.into_iter().flat_map(|men| self.around_the_end(men, deadline)).collect()
    }

    /// White has more men in its target when they are counted.
    pub fn move_limits(&self) -> Vec<Game> {
        let ahead = self.mixed(Color::White, &self.homes[1][..2]);
        let men = [&ahead[..], &self.middles[1]];
        let goes_on = |&number: &u32| {
            self.arrange(men, Color::White, number).is_some_and(|game| game.outcome().is_none())
        };
        let last_move = (1..=Settings::MAX).collect::<Vec<_>>().partition_point(goes_on);
        self.around_the_end(men, last_move as u32)
    }

    /// Black is still copying before the limit, and at it.
    pub fn mirror_limits(&self) -> Vec<Game> {
        let limit = self.start.settings().mirror_limit;
        if limit == 0 || !self.start.variant().has_home_rule() {
            return Vec::new();
        }
        let men = [&self.middles[0][..], &self.middles[1]];
        [limit, limit + 1].into_iter().filter_map(|number| self.arrange(men, Color::White, number)).collect()
    }

    /// A side's men on `squares`, and the rest of them in the middle.
    fn mixed(&self, color: Color, squares: &[Square]) -> Vec<Square> {
        [squares, &self.middles[color.index()][squares.len()..]].concat()
    }

    /// The position before Black's move `number`, and after it: with a draw if there is one to be had.
    fn around_the_end(&self, men: [&[Square]; 2], number: u32) -> Vec<Game> {
        let Some(before) = self.arrange(men, Color::Black, number) else { return Vec::new() };
        let ends = before.legal_moves().into_iter().filter_map(|mv| before.after(&mv));
        let after = ends.min_by_key(|game| game.outcome().map_or(2, |end| u8::from(end.winner.is_some())));
        std::iter::once(before).chain(after).collect()
    }

    /// The position with White's and Black's men on these squares, if it is legal.
    fn arrange(&self, men: [&[Square]; 2], turn: Color, move_number: u32) -> Option<Game> {
        let piece = |square| {
            let color = Color::BOTH.into_iter().find(|color| men[color.index()].contains(&square))?;
            Some(Piece { color, king: false })
        };
        Game::from_pieces(self.start.variant(), self.start.settings(), &piece, (turn, move_number)).ok()
    }
}
