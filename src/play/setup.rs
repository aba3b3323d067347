//! A game from men placed by hand, so that an editor needs no notation.

use std::collections::HashMap;

use crate::rules::{Board, Color, Game, Piece, RulesError, Settings, Variant};

/// `pieces` maps the names of squares to what stands on them.
pub(crate) fn set_up(
    variant: Variant,
    settings: Settings,
    pieces: &HashMap<String, Piece>,
    (turn, move_number): (Color, u32),
) -> Result<Game, RulesError> {
    let mut board = Game::new(variant, settings).board();
    board.cells.sort_by_key(|cell| (cell.row, cell.column));
    for cell in &mut board.cells {
        cell.piece = pieces.get(&cell.name).copied();
    }
    let fen = if variant.is_race() {
        format!("{} {} {move_number}", rows(&board), letter(turn).to_ascii_lowercase())
    } else {
        format!("{}:{}:{}", letter(turn), list(&board, Color::White), list(&board, Color::Black))
    };
    Game::from_fen(variant, settings, &fen)
}

fn letter(color: Color) -> char {
    ['W', 'B'][color.index()]
}

fn rows(board: &Board) -> String {
    let owners = |row| {
        board.cells.iter().filter(move |cell| cell.row == row).map(|cell| cell.piece.map(|man| man.color))
    };
    let write_run = |run: &[Option<Color>]| {
        run[0].map_or_else(|| run.len().to_string(), |color| ["P", "p"][color.index()].repeat(run.len()))
    };
    let write_row = |row| owners(row).collect::<Vec<_>>().chunk_by(PartialEq::eq).map(write_run).collect();
    (0..board.rows).rev().map(write_row).collect::<Vec<String>>().join("/")
}

fn list(board: &Board, color: Color) -> String {
    let squares = board.cells.iter().filter_map(|cell| {
        let piece = cell.piece.filter(|piece| piece.color == color)?;
        Some(format!("{}{}", if piece.king { "K" } else { "" }, cell.name))
    });
    format!("{}{}", letter(color), squares.collect::<Vec<_>>().join(","))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_variants_own_men_set_up_its_own_start() {
        for variant in Variant::all() {
            let start = Game::new(variant, Settings::default());
            let pieces =
                start.board().cells.into_iter().filter_map(|cell| Some((cell.name, cell.piece?))).collect();
            let game = set_up(variant, Settings::default(), &pieces, (start.turn(), 1)).unwrap();
            assert_eq!(game.fen(), start.fen(), "{variant}");
        }
    }
}
