//! Plays a record by the rules.

use super::{
    Fault, GameResult, PdnError, Record, RecordedMove, cutegames, game_record::first_ply, moves, points,
    rule_tags, scoring::Scoring,
};
use crate::rules::{Color, Game, Settings, Variant};

/// A record, and the game that it makes.
#[derive(Clone, Debug)]
pub struct Replayed {
    /// Its legal moves, also those of side lines, and its result are respelt in the variant's own notation.
    pub record: Record,
    /// The game as far as its moves are legal. If the tags are at fault, it is the variant's starting
    /// position.
    pub game: Game,
    pub fault: Option<Fault>,
    /// The first step that is written as a capture, and was read all the same. Tell the user.
    pub misspelt_step: Option<RecordedMove>,
    /// The file's own way to write a result.
    scoring: Scoring,
    /// The file's result, if that is on a scale of its own.
    points: Option<String>,
}

impl Replayed {
    /// `variant` and `settings` serve where the record has no tags for them.
    pub fn new(mut record: Record, variant: Variant, settings: Settings) -> Self {
        let Played { game, fault, .. } = play(&record, variant, settings);
        let misspelt_step = misspelt_step(&record, &game);
        record.score_as(game.variant());
        cutegames::seat_players(&mut record, game.variant());
        let mut scoring = record.scoring;
        let usual = Scoring::of(game.variant());
        if record.result == GameResult::Unfinished {
            scoring.doubled = usual.doubled;
        }
        // Where Black moves first, programs differ on whose points come first.
        if scoring.first == Color::Black && final_verdict(&game) == Some(record.result.swapped()) {
            let is_won = matches!(record.result, GameResult::Win(_));
            record.result = record.result.swapped();
            if is_won {
                record.own_result = record.own_result.as_deref().map(points::swapped);
            }
        }
        let fault = fault.or_else(|| false_result(&record, &game, scoring));
        record.first_ply = first_ply(&game);
        for (written, played) in record.moves.iter_mut().zip(game.recorded_moves()) {
            written.text = played;
        }
        if record.moves.iter().any(|mv| !mv.side_lines.is_empty()) {
            moves::respell(&mut game.rewound(0), &mut record.moves);
        }
        if fault.is_none() {
            rule_tags::respell(&mut record, &game);
        }
        record.scoring = Scoring { first: rule_tags::first_player(&record, game.variant()), ..usual };
        let points = record.own_result.clone().filter(|text| points::result(text).is_some());
        if record.scoring.first != scoring.first {
            record.own_result = record.own_result.as_deref().map(points::swapped);
        }
        Self { record, game, fault, misspelt_step, scoring, points }
    }

    /// [`Self::result`], on the scale that the file uses.
    pub fn written_result(&self) -> &str {
        match &self.points {
            Some(points) if self.result() == self.record.result => points,
            _ => self.scoring.write(self.result()),
        }
    }

    /// The rules' verdict if they ended the game, and else the record's.
    pub fn result(&self) -> GameResult {
        match self.record.result {
            GameResult::Unfinished => GameResult::of(self.game.outcome()),
            recorded => final_verdict(&self.game).unwrap_or(recorded),
        }
    }
}

/// A game up to the first thing that is wrong with its tags, its text or its moves.
pub(super) struct Played {
    pub game: Game,
    pub fault: Option<Fault>,
    pub tags_are_usable: bool,
}

pub(super) fn play(record: &Record, variant: Variant, settings: Settings) -> Played {
    let mut game = match rule_tags::start(record, variant, settings) {
        Ok(game) => game,
        Err(cause) => {
            let game = Game::new(rule_tags::variant(record).ok().flatten().unwrap_or(variant), settings);
            return Played { game, fault: Some(Fault::new(record.line, cause)), tags_are_usable: false };
        }
    };
    let mut refused = play_remaining(&mut game, record);
    if refused.is_some() && game.variant().dialect().is_some() {
        game.rewind(0);
        game = moves::settle(game, &record.moves);
        refused = play_remaining(&mut game, record);
    }
    Played { game, fault: refused.or_else(|| record.fault.clone()), tags_are_usable: true }
}

/// Plays the record's remaining moves, as far as the first that is refused.
fn play_remaining(game: &mut Game, record: &Record) -> Option<Fault> {
    for mv in &record.moves[game.plies()..] {
        let Err(cause) = moves::play(game, &mv.text) else { continue };
        let mut cause = PdnError::AtMove { side: game.turn(), number: game.move_number(), cause };
        if !mv.text.is_ascii()
            && let Some(name) = record.code_page
        {
            cause = PdnError::InCodePage { cause: cause.into(), name };
        }
        return Some(Fault::new(mv.line, cause));
    }
    None
}

fn misspelt_step(record: &Record, game: &Game) -> Option<RecordedMove> {
    game.variant().dialect()?;
    let mut pairs = record.moves.iter().zip(game.history());
    let found = pairs
        .find(|(written, played)| played.captured().is_empty() && moves::has_capture_sign(&written.text));
    found.map(|(written, _)| written.clone())
}

/// Whether the rules give a game the other winner than its record does, which has White's points first.
/// Where Black moves first, either order is in use.
pub(super) fn contradicts_result(record: &Record, game: &Game) -> bool {
    let is_won = matches!(record.result, GameResult::Win(_)) && game.first_player() == Color::White;
    is_won && final_verdict(game) == Some(record.result.swapped())
}

/// The result by the rules, if no move is left. A draw that nobody has to claim leaves moves, and so is not final.
fn final_verdict(game: &Game) -> Option<GameResult> {
    let outcome = game.outcome()?;
    if game.legal_moves().is_empty() { Some(GameResult::of(Some(outcome))) } else { None }
}

/// The fault of a record whose result is not the one that the rules give.
fn false_result(record: &Record, game: &Game, scoring: Scoring) -> Option<Fault> {
    let verdict = final_verdict(game)?;
    if record.result == verdict || record.result == GameResult::Unfinished {
        return None;
    }
    let [given, due] = [record.result, verdict].map(|result| scoring.write(result));
    let line = record.moves.last().map_or(record.line, |mv| mv.line);
    Some(Fault::new(line, PdnError::FalseResult { given, due }))
}
