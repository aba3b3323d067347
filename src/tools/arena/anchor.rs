//! The anchor of the scale of ratings, as an engine for classic Corners. Every rating is measured from its play,
//! so that must never change.

use std::io::Read;

use rand::{Rng, seq::IndexedRandom};
use ugolki_core::rules::{Game, Move, RulesError, Settings, Variant};

use crate::protocol::{
    Lines, Output,
    uci::{
        command::{Command, Refusal},
        reply::NO_MOVE,
    },
};

/// Speaks UGI or UCI on standard output, until `quit` or the end of the input. It moves at once, unless it is to
/// wait for `stop`.
pub fn run_anchor(input: impl Read, rng: &mut impl Rng) {
    let output = Output::stdout();
    let refuse = |cause: &str| output.send(format_args!("info string error: {cause}"));
    // After a position that could not be set up, there is no move to play.
    let mut game = Some(Game::default());
    let mut held_answer = None;
    for line in Lines::new(input).flatten() {
        match Command::parse(&line) {
            Ok(Command::Hello(words)) => output.send(format_args!("id name Anchor\n{}ok", words.name())),
            Ok(Command::IsReady) => output.send("readyok"),
            Ok(Command::SetOption { .. }) => {
                refuse("the anchor has no options, and plays only classic Corners")
            }
            Ok(Command::Position { fen, moves }) => {
                game = position(fen.as_deref(), &moves).inspect_err(|error| refuse(&error.to_string())).ok();
            }
            Ok(Command::Go(go)) if go.infinite || go.ponder => held_answer = Some(answer(game.as_ref(), rng)),
            Ok(Command::Go(_)) | Err(Refusal::Go(..)) => output.send(answer(game.as_ref(), rng)),
            Ok(Command::Stop | Command::PonderHit) => {
                if let Some(answer) = held_answer.take() {
                    output.send(answer);
                }
            }
            Ok(Command::Quit) => return,
            Ok(_) => {}
            Err(Refusal::Position(cause)) => {
                game = None;
                refuse(&cause);
            }
            Err(Refusal::Other(cause)) => refuse(&cause),
        }
    }
}

fn answer(game: Option<&Game>, rng: &mut impl Rng) -> String {
    let chosen = game.and_then(|game| choose(game, rng));
    format!("bestmove {}", chosen.as_ref().map_or(NO_MOVE, Move::as_str))
}

fn position(fen: Option<&str>, moves: &[String]) -> Result<Game, RulesError> {
    let mut game = match fen {
        Some(fen) => Game::from_fen(Variant::default(), Settings::default(), fen)?,
        None => Game::default(),
    };
    for mv in moves {
        game.play(mv)?;
    }
    Ok(game)
}

/// The move that gains the most files and ranks together, with ties broken at random.
fn choose(game: &Game, rng: &mut impl Rng) -> Option<Move> {
    let track = game.track(game.turn())?;
    let mut moves = game.legal_moves();
    let most = moves.iter().map(|mv| track.gain(mv)).max()?;
    moves.retain(|mv| track.gain(mv) == most);
    moves.choose(rng).cloned()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    fn choices(fen: &str) -> Vec<String> {
        let game = position(Some(fen), &[]).unwrap();
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let chosen: BTreeSet<_> = (0..100).map(|_| choose(&game, &mut rng).unwrap().to_string()).collect();
        chosen.into_iter().collect()
    }

    #[test]
    fn the_anchor_plays_any_of_the_moves_that_gain_the_most_ground() {
        assert_eq!(choices("7p/8/8/8/8/8/8/P7 w 1"), ["a1-a2", "a1-b1"]);
        assert_eq!(choices("7p/8/8/8/8/8/2P5/PP6 w 1"), ["a1:c1:c3"]);
        assert_eq!(choices("6pp/7p/8/8/8/8/8/P7 b 1"), ["h8:f8", "h8:h6"]);
    }
}
