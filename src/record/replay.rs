//! Plays a record by the rules.

use super::{Fault, GameResult, Record, game_record::first_ply, readings, rule_tags, scoring::Scoring};
use crate::rules::{Color, Game, Settings, Variant};

/// A record, and the game that it makes.
#[derive(Clone, Debug)]
pub(crate) struct Replayed {
    /// Its legal moves and its result are respelt in the variant's own notation.
    pub record: Record,
    /// As far as the moves are legal. If the tags are at fault, its variant's starting position.
    pub game: Game,
    pub fault: Option<Fault>,
    /// The file's own way to write a result.
    scoring: Scoring,
}

impl Replayed {
    /// `variant` and `settings` serve where the record has no tags for them.
    pub fn new(mut record: Record, variant: Variant, settings: Settings) -> Self {
        let (game, fault) = play(&record, variant, settings);
        record.score_as(game.variant());
        let mut scoring = std::mem::replace(&mut record.scoring, Scoring::of(game.variant()));
        if record.result == GameResult::Unfinished {
            scoring.doubled = record.scoring.doubled;
        }
        // Where Black moves first, programs differ on whose points come first.
        if scoring.first == Color::Black && final_verdict(&game) == Some(record.result.swapped()) {
            record.result = record.result.swapped();
        }
        let fault = fault.or_else(|| false_result(&record, &game, scoring));
        record.first_ply = first_ply(&game);
        for (written, played) in record.moves.iter_mut().zip(game.recorded_moves()) {
            written.text = played;
        }
        if fault.is_none() {
            rule_tags::of_game(&game).into_iter().for_each(|(name, value)| record.set_tag(&name, value));
        }
        Self { record, game, fault, scoring }
    }

    /// [`Self::result`], on the scale that the file uses.
    pub fn written_result(&self) -> &'static str {
        self.scoring.write(self.result())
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
        Err(cause) => {
            let variant = rule_tags::variant(record).ok().flatten().unwrap_or(variant);
            return (Game::new(variant, settings), Some(Fault { line: record.line, cause }));
        }
    };
    let mut refused = play_on(&mut game, record);
    if refused.is_some() && game.variant().dialect().is_some() {
        while game.undo() {}
        game = readings::settle(game, &record.moves);
        refused = play_on(&mut game, record);
    }
    (game, refused.or_else(|| record.fault.clone()))
}

/// Plays the record's remaining moves, as far as the first that is refused.
fn play_on(game: &mut Game, record: &Record) -> Option<Fault> {
    record.moves[game.plies()..].iter().find_map(|mv| {
        let error = game.play(&mv.text).err()?;
        Some(Fault {
            line: mv.line,
            cause: format!("{}'s move {}: {error}", game.turn(), game.move_number()),
        })
    })
}

/// A draw that nobody has to claim leaves moves to play, and so is not final.
fn final_verdict(game: &Game) -> Option<GameResult> {
    game.outcome().filter(|_| game.legal_moves().is_empty()).map(|outcome| GameResult::of(Some(outcome)))
}

fn false_result(record: &Record, game: &Game, scoring: Scoring) -> Option<Fault> {
    let verdict = final_verdict(game).filter(|&verdict| verdict != record.result)?;
    (record.result != GameResult::Unfinished).then(|| Fault {
        line: record.moves.last().map_or(record.line, |mv| mv.line),
        cause: format!(
            "the result is given as {}, but by the rules it is {}",
            scoring.write(record.result),
            scoring.write(verdict)
        ),
    })
}
