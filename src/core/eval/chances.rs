//! What a net's scores say about the result of a game.

use crate::rules::Game;

const ENDING_PIECES: usize = 6;

/// A side that leads by `lead` wins with the chance `1 / (1 + e^((threshold - lead) / spread))`. Both change
/// evenly from the start of a game until the move `settled`, as ever less can happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chances {
    /// White's threshold, Black's threshold and the spread: first at the start of a game, and then once they
    /// have settled.
    pub curves: [[i16; 3]; 2],
    pub settled: i16,
}

impl Chances {
    /// Whether the two sides' chances can never add up to more than 1.
    pub fn is_sound(self) -> bool {
        let is_sound = |[white, black, spread]: [i16; 3]| white.saturating_add(black) >= 0 && spread > 0;
        self.settled > 0 && self.curves.into_iter().all(is_sound)
    }

    /// The chance that White wins, and the chance that Black does.
    pub fn of_winning(self, stage: u32, white_lead: i32) -> [f64; 2] {
        let progress = (f64::from(stage) / f64::from(self.settled)).min(1.0);
        let [first, last] = self.curves.map(|curve| curve.map(f64::from));
        let [white, black, spread] = std::array::from_fn(|i| first[i] + (last[i] - first[i]) * progress);
        let lead = f64::from(white_lead);
        [white - lead, black + lead].map(|shortfall| 1.0 / (1.0 + (shortfall / spread).exp()))
    }
}

/// How far a game has got, which is its move number. An ending of draughts counts as settled, since one that has
/// been set up has a low number but little left to happen.
pub fn stage(game: &Game) -> u32 {
    let pieces = || game.board().cells.iter().filter(|cell| cell.piece.is_some()).count();
    if !game.variant().is_race() && pieces() <= ENDING_PIECES { u32::MAX } else { game.move_number() }
}
