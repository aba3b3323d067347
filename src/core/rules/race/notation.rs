//! Positions and moves of a race, as text.

use super::{Bits, Geometry, Jumps, Planes, RaceMove, RacePosition, RaceRules, SquareIndex, Track};
use crate::rules::{
    Board, Cell, Color, FenError, Move, MoveError, Notation, Piece, Position, Settings, Square,
    moves::{Chain, MoveKind},
    spelling,
};

/// A game can stand one move past the greatest limit.
const MAX_MOVE_NUMBER: u32 = Settings::MAX + 1;

impl<G: Geometry> Notation for RacePosition<G> {
    fn start(rules: &RaceRules<G>) -> Self {
        Self::new(rules.home(Color::White), rules.home(Color::Black), 0)
    }

    fn read(rules: &RaceRules<G>, fen: &str) -> Result<Self, FenError> {
        let fields: Vec<&str> = fen.split_whitespace().collect();
        let (placement, rest) = fields.split_first().ok_or(FenError::Empty)?;
        let men = read_placement::<G>(placement)?;
        for color in Color::BOTH {
            let count = men[color.index()].count();
            let most = rules.home(color).count();
            if !(1..=most).contains(&count) {
                return Err(FenError::MenOutOfRange { side: color, count, most });
            }
        }
        Ok(Self::new(men[0], men[1], read_ply(rest)?))
    }

    fn arranged(
        _: &RaceRules<G>,
        pieces: &dyn Fn(Square) -> Option<Piece>,
        turn: Color,
        number: u32,
    ) -> Self {
        let men = |color| {
            let owns =
                |&index: &SquareIndex| pieces(G::describe(index)).is_some_and(|man| man.color == color);
            G::Bits::collect(G::BOARD.squares().filter(owns))
        };
        let ply = 2 * number.saturating_sub(1).min(u32::MAX / 2) + turn.index() as u32;
        Self::new(men(Color::White), men(Color::Black), ply)
    }

    fn write(&self, _: &RaceRules<G>) -> String {
        let rows: Vec<String> = G::rows().iter().rev().map(|row| self.write_row(row)).collect();
        let side = if self.turn() == Color::White { 'w' } else { 'b' };
        format!("{} {side} {}", rows.join("/"), self.move_number())
    }

    fn move_number(&self) -> u32 {
        self.ply / 2 + 1
    }

    fn read_move(&self, _: &RaceRules<G>, text: &str) -> Result<RaceMove, MoveError> {
        let route = read_squares::<G>(&spelling::plain(text))?;
        let [from, .., to] = route[..] else {
            return Err(MoveError::OneSquare);
        };
        if !self.ours.has(from) {
            return Err(MoveError::NoMan { side: self.turn(), square: G::name(from) });
        }
        if from == to {
            return Err(MoveError::EndsAtStart);
        }
        if self.owner(to).is_some() {
            return Err(MoveError::Occupied { square: G::name(to) });
        }
        if route.len() > 2 {
            self.check_hops(&route)?;
        } else if !self.jumps().connects(from, to) {
            return Err(MoveError::Unreachable { from: G::name(from), to: G::name(to) });
        }
        Ok(RaceMove { from, to })
    }

    #[inline]
    fn place_in_list(mv: RaceMove) -> usize {
        G::cell(mv.from) * G::CELLS + G::cell(mv.to)
    }

    #[inline(always)]
    fn describe(&self, _: &RaceRules<G>, mv: RaceMove) -> Move {
        let kind = if G::is_step(mv.from, mv.to) {
            MoveKind::Step
        } else {
            let men = self.ours | self.theirs;
            let mut occupied = [0; 4];
            for (index, plane) in occupied.iter_mut().enumerate().take(G::Bits::PLANES) {
                *plane = men.plane(index);
            }
            MoveKind::Chain(Chain { occupied, route: route_of_chain::<G> })
        };
        Move::new([G::describe(mv.from), G::describe(mv.to)], kind, Self::pack(mv))
    }

    fn board(&self, rules: &RaceRules<G>) -> Board {
        let cells: Vec<Cell> = G::rows().concat().into_iter().map(|index| self.cell(rules, index)).collect();
        let columns = cells.iter().map(|cell| cell.square.column() + 1).max().unwrap_or(0);
        Board { columns, rows: G::rows().len(), cells }
    }

    #[inline(always)]
    fn is_mirrored(&self) -> bool {
        G::all_turned(self.ours) == self.theirs
    }

    fn track(&self, rules: &RaceRules<G>, color: Color) -> Option<Track> {
        let mut cells = Vec::with_capacity(G::CELLS);
        for index in G::rows().concat() {
            cells.push((self.cell(rules, index), G::progress_of(color, index)));
        }
        let moves_to_deadline = rules.has_deadline().then(|| self.moves_to_deadline(rules, color));
        Some(Track::new(color, cells, moves_to_deadline))
    }

    fn sides_have_passed(&self) -> bool {
        let progress = |color| self.men(color).squares().map(G::progress);
        progress(Color::White).min() > progress(Color::Black).max()
    }
}

fn route_of_chain<G: Geometry>(occupied: &[u64; 4], packed: u16) -> Vec<Square> {
    let RaceMove { from, to } = RaceMove::unpacked::<G>(packed);
    let jumps = Jumps::<G>::new(G::Bits::from_fn(|index| occupied[index]));
    let route = jumps.route(from, to).unwrap_or_else(|| vec![from, to]);
    route.into_iter().map(G::describe).collect()
}

impl<G: Geometry> RacePosition<G> {
    fn owner(&self, square: SquareIndex) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| self.men(color).has(square))
    }

    fn cell(&self, rules: &RaceRules<G>, index: SquareIndex) -> Cell {
        let piece = self.owner(index).map(|color| Piece { color, king: false });
        let home = Color::BOTH.into_iter().find(|&color| rules.home(color).has(index));
        Cell { square: G::describe(index), piece, home }
    }

    fn write_row(&self, row: &[SquareIndex]) -> String {
        let owners: Vec<Option<Color>> = row.iter().map(|&square| self.owner(square)).collect();
        let write_run = |run: &[Option<Color>]| match run[0] {
            None => run.len().to_string(),
            Some(Color::White) => "P".repeat(run.len()),
            Some(Color::Black) => "p".repeat(run.len()),
        };
        owners.chunk_by(PartialEq::eq).map(write_run).collect()
    }

    fn check_hops(&self, route: &[SquareIndex]) -> Result<(), MoveError> {
        // With the man lifted, a route may pass through its starting square.
        let jumps = Self { ours: self.ours ^ G::Bits::of(route[0]), ..*self }.jumps();
        match route.windows(2).find(|hop| !jumps.hop(G::Bits::of(hop[0])).has(hop[1])) {
            Some(hop) => Err(MoveError::NotAJump { from: G::name(hop[0]), to: G::name(hop[1]) }),
            None => Ok(()),
        }
    }
}

/// Splits off the digits at the front of `text`.
fn leading_number(text: &str) -> (Option<usize>, &str) {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let number = if digits.starts_with('0') { None } else { digits.parse().ok() };
    (number, rest)
}

fn read_squares<G: Geometry>(text: &str) -> Result<Vec<SquareIndex>, MoveError> {
    let mut squares = Vec::new();
    let mut rest = text;
    loop {
        let Some(letter @ b'a'..=b'z') = rest.bytes().next() else {
            return Err(MoveError::BadRaceNotation);
        };
        let (number, after) = leading_number(&rest[1..]);
        let square = number.and_then(|number| G::square(usize::from(letter - b'a'), number - 1));
        let name = &rest[..rest.len() - after.len()];
        squares.push(square.ok_or_else(|| MoveError::NotASquare { text: name.into() })?);
        if after.is_empty() {
            return Ok(squares);
        }
        rest = after.strip_prefix(['-', ':', 'x']).unwrap_or(after);
    }
}

fn read_placement<G: Geometry>(placement: &str) -> Result<[G::Bits; 2], FenError> {
    let rows = G::rows();
    let given = placement.split('/').count();
    if given != rows.len() {
        return Err(FenError::WrongRowCount { count: rows.len(), given });
    }
    let mut men = [G::Bits::EMPTY; 2];
    for (text, row) in placement.rsplit('/').zip(&rows) {
        let wrong_length = || FenError::WrongRowLength { text: text.into(), count: row.len() };
        let mut rest = text;
        let mut filled = 0usize;
        while let Some(sign) = rest.chars().next() {
            if let Some(side) = "Pp".find(sign) {
                let square = *row.get(filled).ok_or_else(wrong_length)?;
                men[side] = men[side] | G::Bits::of(square);
                rest = &rest[1..];
                filled += 1;
            } else if sign.is_ascii_digit() {
                let (run, after) = leading_number(rest);
                rest = after;
                filled = filled.saturating_add(run.ok_or_else(wrong_length)?);
            } else {
                return Err(FenError::NotAMan { text: sign.escape_debug().to_string() });
            }
        }
        if filled != row.len() {
            return Err(wrong_length());
        }
    }
    Ok(men)
}

/// Reads the fields after the board: `w`, `w 12`, or those of a chess FEN.
fn read_ply(fields: &[&str]) -> Result<u32, FenError> {
    let (side, number) = match *fields {
        [] => return Err(FenError::NoTurn),
        [side] | [side, "-", "-"] => (side, "1"),
        [side, number] => (side, number),
        [side, "-", "-", clock, number] if clock.parse::<u32>().is_ok() => (side, number),
        _ => return Err(FenError::BadFields),
    };
    let black = match side {
        "w" | "W" => 0,
        "b" | "B" => 1,
        _ => return Err(FenError::BadTurn { text: side.into() }),
    };
    match number.parse::<u32>() {
        Ok(number @ 0..=MAX_MOVE_NUMBER) => Ok(2 * number.saturating_sub(1) + black),
        _ => Err(FenError::BadMoveNumber { text: number.into(), most: MAX_MOVE_NUMBER }),
    }
}
