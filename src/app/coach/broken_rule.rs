//! Names the rule that a beginner's illegal move has broken.

use ugolki_core::{
    message::errors,
    rules::{Game, MoveError, RulesError},
};

errors! {
    /// These say more than that no move leads to the square.
    #[derive(Debug, PartialEq, Eq)]
    pub enum BrokenRule {
        Diagonal = "diagonal": "men move only along ranks and files, and never diagonally",
        TwoMen = "two-men": "a jump goes over one man, and never over two in a row",
    }
}

impl BrokenRule {
    /// The rule that the shape of a refused move goes against, if there is one.
    pub fn of(game: &Game, refusal: &RulesError) -> Option<Self> {
        let RulesError::IllegalMove { cause: MoveError::Unreachable { from, to }, .. } = refusal else {
            return None;
        };
        let board = game.board();
        let square =
            |name: &str| board.cells.iter().map(|cell| cell.square).find(|square| square.name() == name);
        let from = square(from)?;
        let to = square(to)?;
        let columns = from.column().min(to.column())..=from.column().max(to.column());
        let rows = from.row().min(to.row())..=from.row().max(to.row());
        let passed = board.cells.iter().filter(|cell| {
            let is_on_the_way = columns.contains(&cell.square.column()) && rows.contains(&cell.square.row());
            is_on_the_way && cell.square != from && cell.piece.is_some()
        });
        let men_passed = passed.count();
        match (from.column().abs_diff(to.column()), from.row().abs_diff(to.row())) {
            // Where a diagonal step is allowed, one to an empty square is never refused.
            (1, 1) => Some(Self::Diagonal),
            (0, 3) | (3, 0) if men_passed == 2 => Some(Self::TwoMen),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ugolki_core::rules::{Settings, Variant};

    #[test]
    fn a_rule_is_named_only_for_a_move_that_has_its_shape() {
        let fen = "8/8/8/3p4/3Ppp2/8/8/8 w 1";
        let game = Game::from_fen(Variant::default(), Settings::default(), fen).unwrap();
        let broken = |text| BrokenRule::of(&game, &game.parse_move(text).unwrap_err());
        assert_eq!(broken("d4-c3"), Some(BrokenRule::Diagonal));
        assert_eq!(broken("d4-g4"), Some(BrokenRule::TwoMen));
        for text in ["d4-d7", "d4-a4", "d4-h8", "d4-e4"] {
            assert_eq!(broken(text), None, "{text}");
        }
    }
}
