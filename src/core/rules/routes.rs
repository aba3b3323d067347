//! The ways in which a person may enter a capture, hop by hop.

use super::{Color, Game, Move, Square};

impl Game {
    /// The routes of a move, each as its start and every landing. After `probes` tries it gives those that it
    /// has found.
    #[doc(hidden)]
    pub fn routes(&self, mv: &Move, mut probes: usize) -> Vec<Vec<Square>> {
        let mut routes = vec![mv.path().to_vec()];
        let mut open = vec![vec![mv.start()]];
        let squares: Vec<Square> = if mv.captured().len() > 1 {
            self.board().cells.iter().map(|cell| cell.square).collect()
        } else {
            Vec::new()
        };
        while let Some(begun) = open.pop() {
            let at = begun[begun.len() - 1];
            let takes_one =
                |to: &&Square| mv.captured().iter().filter(|&&man| is_between(at, man, **to)).count() == 1;
            for &landing in squares.iter().filter(takes_one) {
                if probes == 0 {
                    return routes;
                }
                probes -= 1;
                let route = [&begun[..], &[landing, mv.end()]].concat();
                let text = route.iter().map(Square::name).collect::<Vec<_>>().join("x");
                if !self.readings(&text).contains(mv) {
                    continue;
                }
                if route.len() < mv.path().len() {
                    open.push(route[..route.len() - 1].to_vec());
                } else if route != routes[0] {
                    routes.push(route);
                }
            }
        }
        routes
    }

    /// The landing on which a move that takes this route makes a king of its man.
    #[doc(hidden)]
    pub fn crowning(&self, mv: &Move, route: &[Square]) -> Option<Square> {
        let is_king = |game: &Self, square: Square| Some(game.board().named(square.name())?.piece?.king);
        let dialect = self.variant().dialect()?;
        let end = mv.end();
        let far_row = if self.turn() == Color::White { dialect.width as usize - 1 } else { 0 };
        let first = route[1..].iter().find(|square| square.row() == far_row)?;
        let landing = if dialect.crowns_in_passing { *first } else { end };
        if is_king(self, mv.start())? {
            return None;
        }
        let after = self.after(mv)?;
        is_king(&after, end)?.then_some(landing)
    }
}

/// Whether `man` lies between `from` and `to` on one diagonal.
fn is_between(from: Square, man: Square, to: Square) -> bool {
    let step = |one: Square, other: Square| {
        let across = other.column() as i32 - one.column() as i32;
        let up = other.row() as i32 - one.row() as i32;
        (across.abs() == up.abs() && up != 0).then_some((across.signum(), up.signum()))
    };
    step(from, man).is_some() && step(from, man) == step(man, to)
}
