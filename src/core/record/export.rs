//! Writes a game, as the library offers it.

use super::Record;
use crate::rules::Game;

/// A game between two named players as PDN, with its rules, its first position and its result.
///
/// ```
/// use ugolki_core::{Game, Settings, Variant};
///
/// let mut game = Game::new(Variant::default(), Settings::default());
/// game.play("c2-d2")?;
/// let pdn = ugolki_core::write_game(&game, "new \"beta\"", "old");
///
/// let read = ugolki_core::read_games(pdn.as_bytes(), None).next().unwrap()?;
/// assert_eq!((read.game().fen(), read.tag("White")), (game.fen(), Some("new \"beta\"")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_game(game: &Game, white: &str, black: &str) -> String {
    let mut record = Record::of_game(game);
    record.set_tag("White", white);
    record.set_tag("Black", black);
    record.to_string()
}
