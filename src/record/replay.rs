//! Plays a record by the rules.

use super::{Fault, GameResult, Record, game_record::first_ply, rule_tags};
use crate::rules::{Game, Settings, Variant};

/// A record, and the game that it makes.
#[derive(Clone, Debug)]
pub(crate) struct Replayed {
    /// Its legal moves are respelt in the variant's own notation.
    pub record: Record,
    /// As far as the moves are legal. If the tags are at fault, the assumed variant's starting position.
    pub game: Game,
    pub fault: Option<Fault>,
}

impl Replayed {
    /// `variant` and `settings` serve where the record has no tags for them.
    pub fn new(mut record: Record, variant: Variant, settings: Settings) -> Self {
        let (game, fault) = play(&record, variant, settings);
        let fault = fault.or_else(|| false_result(&record, &game));
        record.first_ply = first_ply(&game);
        for (written, played) in record.moves.iter_mut().zip(game.history()) {
            written.text = played.text;
        }
        Self { record, game, fault }
    }

    /// The rules' verdict if they ended the game, and else the record's.
    pub fn result(&self) -> GameResult {
        match self.record.result {
            GameResult::Unfinished => GameResult::of(self.game.outcome()),
            recorded => final_verdict(&self.game).unwrap_or(recorded),
        }
    }
}

/// The game up to the first thing that is wrong with its text or its moves.
pub(super) fn play(record: &Record, variant: Variant, settings: Settings) -> (Game, Option<Fault>) {
    let mut game = match rule_tags::start(record, variant, settings) {
        Ok(game) => game,
        Err(cause) => return (Game::new(variant, settings), Some(Fault { line: record.line, cause })),
    };
    let refused = record.moves.iter().find_map(|mv| {
        let error = game.play(&mv.text).err()?;
        Some(Fault {
            line: mv.line,
            cause: format!("{}'s move {}: {error}", game.turn(), game.move_number()),
        })
    });
    (game, refused.or_else(|| record.fault.clone()))
}

/// A draw that nobody has to claim leaves moves to play, and so is not final.
fn final_verdict(game: &Game) -> Option<GameResult> {
    game.outcome().filter(|_| game.legal_moves().is_empty()).map(|outcome| GameResult::of(Some(outcome)))
}

fn false_result(record: &Record, game: &Game) -> Option<Fault> {
    let verdict = final_verdict(game).filter(|&verdict| verdict != record.result)?;
    (record.result != GameResult::Unfinished).then(|| Fault {
        line: record.moves.last().map_or(record.line, |mv| mv.line),
        cause: format!("the result is given as {}, but by the rules it is {verdict}", record.result),
    })
}
