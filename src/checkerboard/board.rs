//! Positions and moves in CheckerBoard's form.

use ugolki_core::{Color, Game, Move, Piece, Settings, Square, Variant};

const WHITE: i32 = 1;
const BLACK: i32 = 2;
const MAN: i32 = 4;
const KING: i32 = 8;
const LAST: usize = 7;

/// The pieces, by `[x][y]`. Black starts at `y` = 0, and `[0][0]` is in play in every variant.
pub type Grid = [[i32; 8]; 8];

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub x: i32,
    pub y: i32,
}

/// CheckerBoard's `CBmove`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GuiMove {
    pub jumps: i32,
    pub new_piece: i32,
    pub old_piece: i32,
    pub from: Place,
    pub to: Place,
    /// The first square, and then each that it lands on.
    pub path: [Place; 12],
    /// In the order in which they are jumped.
    pub captured: [Place; 12],
    pub captured_pieces: [i32; 12],
}

impl GuiMove {
    /// The GUI may play whatever it is given. This moves nothing, on a square that is out of play.
    pub const NONE: Self = {
        let place = Place { x: 1, y: 0 };
        Self {
            jumps: 0,
            new_piece: 0,
            old_piece: 0,
            from: place,
            to: place,
            path: [place; 12],
            captured: [place; 12],
            captured_pieces: [0; 12],
        }
    };
}

/// How a variant's squares lie in a [`Grid`].
#[derive(Clone, Copy)]
pub struct Layout {
    pub variant: Variant,
    /// The number of PDN's `GameType`, by which the GUI knows the variant.
    pub game_type: u32,
    is_mirrored: bool,
}

impl Layout {
    pub fn new(variant: Variant) -> Self {
        let dialect = variant.dialect().expect("the variant is one of draughts");
        Self { variant, game_type: dialect.game_type, is_mirrored: dialect.mirrored }
    }

    fn indices(self, square: Square) -> (usize, usize) {
        let x = if self.is_mirrored { square.column() } else { LAST - square.column() };
        (x, LAST - square.row())
    }

    fn place(self, square: Square) -> Place {
        let (x, y) = self.indices(square);
        Place { x: x as i32, y: y as i32 }
    }

    fn at(self, grid: &Grid, square: Square) -> i32 {
        let (x, y) = self.indices(square);
        grid[x][y]
    }

    pub fn read(self, grid: &Grid, color: i32) -> Result<Game, String> {
        let turn = color_of(color).ok_or("the side to move is neither White nor Black")?;
        let piece = |square| {
            let code = self.at(grid, square);
            Some(Piece { color: color_of(code & !(MAN | KING))?, king: code & KING != 0 })
        };
        Game::from_pieces(self.variant, Settings::default(), &piece, (turn, 1))
            .map_err(|error| error.to_string())
    }

    pub fn write(self, game: &Game) -> Grid {
        let mut grid = Grid::default();
        for cell in game.board().cells {
            let Some(piece) = cell.piece else { continue };
            let (x, y) = self.indices(cell.square);
            let color = if piece.color == Color::White { WHITE } else { BLACK };
            grid[x][y] = color | if piece.king { KING } else { MAN };
        }
        grid
    }

    /// Describes a legal move of `game`.
    pub fn describe(self, game: &Game, mv: &Move) -> GuiMove {
        let before = self.write(game);
        let after = self.write(&game.after(mv).expect("the move is legal"));
        let mut described = GuiMove {
            jumps: mv.captured().len() as i32,
            new_piece: self.at(&after, mv.end()),
            old_piece: self.at(&before, mv.start()),
            from: self.place(mv.start()),
            to: self.place(mv.end()),
            ..GuiMove::NONE
        };
        for (place, &square) in described.path.iter_mut().zip(mv.path()) {
            *place = self.place(square);
        }
        // No side has more than twelve pieces.
        for (index, square) in jumped(mv).enumerate() {
            described.captured[index] = self.place(square);
            described.captured_pieces[index] = self.at(&before, square);
        }
        described
    }

    /// The legal move between two numbered squares. If there are several, it is the one that takes the most.
    pub fn find_move(self, grid: &Grid, color: i32, ends: [i32; 2]) -> Result<GuiMove, String> {
        let game = self.read(grid, color)?;
        let fits = |mv: &Move| [number(mv.start()), number(mv.end())] == ends;
        let found = game.legal_moves().into_iter().filter(fits).max_by_key(|mv| mv.captured().len());
        Ok(self.describe(&game, &found.ok_or("the move is not legal")?))
    }
}

fn color_of(code: i32) -> Option<Color> {
    match code {
        WHITE => Some(Color::White),
        BLACK => Some(Color::Black),
        _ => None,
    }
}

/// CheckerBoard numbers the squares even where players name them by letters.
pub fn number(square: Square) -> i32 {
    (4 * (LAST - square.row()) + square.column() / 2 + 1) as i32
}

/// The captured squares, in the order in which they are jumped.
pub fn jumped(mv: &Move) -> impl Iterator<Item = Square> {
    let lies_between = |square: Square, from: Square, to: Square| {
        let offset =
            |a: Square, b: Square| (b.column() as i32 - a.column() as i32, b.row() as i32 - a.row() as i32);
        let (right, up) = offset(from, square);
        let (rest_right, rest_up) = offset(square, to);
        right.abs() == up.abs() && right * rest_right > 0 && up * rest_up > 0
    };
    mv.path().windows(2).filter_map(move |hop| {
        mv.captured().iter().copied().find(|&square| lies_between(square, hop[0], hop[1]))
    })
}
