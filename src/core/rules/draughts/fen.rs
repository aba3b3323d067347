//! Positions as PDN FEN: `W:W31,32,K5:B1-20`.

use super::{Bits, DraughtsPosition, DraughtsRules, Size, SquareIndex};
use crate::rules::{Color, FenError, spelling};

const MAX_MOVE_NUMBER: u16 = 10_000;

pub(super) fn write<S: Size>(position: &DraughtsPosition<S>, rules: &DraughtsRules<S>) -> String {
    let list = |color| {
        let mut pieces = Vec::new();
        for square in rules.in_order(position.pieces(color)) {
            let prefix = if position.kings.has(square) { "K" } else { "" };
            pieces.push(format!("{prefix}{}", rules.name(square)));
        }
        pieces.join(",")
    };
    let turn = if position.turn == Color::White { 'W' } else { 'B' };
    format!("{turn}:W{}:B{}", list(Color::White), list(Color::Black))
}

/// Reads a FEN. It also takes lidraughts' `H` and `F` fields: the plies without progress, and the move number.
pub(super) fn read<S: Size>(rules: &DraughtsRules<S>, fen: &str) -> Result<DraughtsPosition<S>, FenError> {
    let fen = spelling::plain(fen);
    let fen = without_stray_side(fen.trim_matches('"').trim_end_matches('.'));
    // Errors name squares in the way that the FEN's first piece is written.
    let first_piece =
        fen.split(':').skip(1).find_map(|list| list.get(1..)?.trim_start_matches('k').chars().next());
    let rules = &rules.naming(first_piece.map_or(rules.dialect.algebraic, |sign| sign.is_ascii_alphabetic()));
    let mut fields = fen.split(':');
    let turn = match fields.next() {
        Some("w") => Color::White,
        Some("b") => Color::Black,
        _ => return Err(FenError::TurnNotFirst),
    };
    let mut sides = [None; 2];
    let mut kings = S::Bits::EMPTY;
    let mut kings_only = 0;
    let mut number = 1;
    for field in fields {
        match field.split_at_checked(1) {
            Some((letter @ ("w" | "b"), list)) => {
                let color = if letter == "w" { Color::White } else { Color::Black };
                let pieces = read_pieces(rules, list, &mut kings)?;
                if sides[color.index()].is_some() {
                    return Err(FenError::SideTwice { side: color });
                }
                sides[color.index()] = Some(pieces);
            }
            Some(("h", plies)) => kings_only = read_count(plies)?.min(u8::MAX.into()) as u8,
            Some(("f", moves)) => number = read_count(moves)?.max(1),
            _ => return Err(FenError::NotAList { text: field.into() }),
        }
    }
    let [Some(white), Some(black)] = sides else {
        return Err(FenError::ListMissing);
    };
    let mut position = DraughtsPosition::new([white, black], kings, turn);
    position.ply = 2 * (number - 1) + u16::from(turn != rules.dialect.first);
    position.counters = position.counters_after_kings_moves(kings_only);
    check(&position, rules)?;
    Ok(position)
}

/// Older versions of py-draughts put `W:` before the side to move.
fn without_stray_side(fen: &str) -> &str {
    let Some(rest) = fen.strip_prefix("w:") else { return fen };
    let starts_with_turn = rest.starts_with("w:") || rest.starts_with("b:");
    let fields_with_a_side = rest.split(':').filter(|field| field.starts_with(['w', 'b'])).count();
    if starts_with_turn && fields_with_a_side == 3 { rest } else { fen }
}

fn read_count(digits: &str) -> Result<u16, FenError> {
    match digits.parse() {
        Ok(count) if count <= MAX_MOVE_NUMBER => Ok(count),
        _ => Err(FenError::BadCount { text: digits.into(), most: MAX_MOVE_NUMBER.into() }),
    }
}

/// Returns one side's pieces, and adds its kings to `kings`.
fn read_pieces<S: Size>(
    rules: &DraughtsRules<S>,
    list: &str,
    kings: &mut S::Bits,
) -> Result<S::Bits, FenError> {
    let mut pieces = S::Bits::EMPTY;
    for item in list.split(',').filter(|item| !item.is_empty()) {
        let crowned = item.strip_prefix('k');
        for square in read_range(rules, crowned.unwrap_or(item))? {
            if pieces.has(square) {
                return Err(FenError::SquareTwice { square: rules.name(square) });
            }
            pieces = pieces | S::Bits::of(square);
            if crowned.is_some() {
                *kings = *kings | S::Bits::of(square);
            }
        }
    }
    Ok(pieces)
}

fn read_range<S: Size>(rules: &DraughtsRules<S>, item: &str) -> Result<Vec<SquareIndex>, FenError> {
    let (first, last) = item.split_once('-').unwrap_or((item, item));
    let square =
        |name: &str| rules.read_square(name).ok_or_else(|| FenError::NotASquare { text: name.into() });
    let first = rules.number(square(first)?);
    let last = rules.number(square(last)?);
    if first > last {
        return Err(FenError::BackwardRange { text: item.into() });
    }
    Ok((first..=last).filter_map(|number| rules.numbered(number)).collect())
}

fn check<S: Size>(position: &DraughtsPosition<S>, rules: &DraughtsRules<S>) -> Result<(), FenError> {
    if let Some(square) = (position.ours & position.theirs).squares().next() {
        return Err(FenError::SharedSquare { square: rules.name(square) });
    }
    if !position.occupied().any() {
        return Err(FenError::EmptyBoard);
    }
    if !position.theirs.any() {
        return Err(FenError::NoLastMover { side: !position.turn });
    }
    for color in Color::BOTH {
        let count = position.pieces(color).count() as usize;
        if count > S::MEN {
            return Err(FenError::TooManyPieces { side: color, count, most: S::MEN });
        }
        if let Some(square) = (position.men(color) & S::FAR_ROWS[color.index()]).squares().next() {
            return Err(FenError::Uncrowned { side: color, square: rules.name(square) });
        }
    }
    Ok(())
}
