//! One game between people, or between a person and the computer.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use ugolki_core::{
    engine::Level,
    excerpt::excerpt,
    record::{GameResult, Record, RecordedMove},
    rules::{Color, Game, Reason},
};

use super::{Clocks, Identity, PlayError, Shelf, TimeControl};

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Rule(Reason),
    Resignation,
    Agreement,
    Time,
    /// A record gives the result, and no reason.
    Recorded,
}

/// How a game ended. A draw has no winner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub winner: Option<Color>,
    pub cause: Cause,
}

impl Ending {
    pub fn by_rule(game: &Game) -> Option<Self> {
        game.outcome().map(|end| Self { winner: end.winner, cause: Cause::Rule(end.reason) })
    }
}

/// Who plays a side.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub enum Seat {
    /// The computer, with its skill level.
    Computer(u8),
    /// The computer, with the rating that it plays at.
    RatedComputer(u32),
    Named(String),
    /// The computer's opponent.
    You,
    Unnamed,
}

/// A game with its players, clocks and tags.
#[derive(Clone, Debug)]
pub struct Session {
    pub(super) game: Game,
    /// The same moves, with the names and comments that came with them.
    pub(super) record: Record,
    pub(super) computer: Option<(Color, Level)>,
    pub(super) clocks: Option<Clocks>,
    /// An end that the board does not show.
    pub(super) declared: Option<Ending>,
    /// If the last change would have erased something, this is the number of the copy that was saved first.
    pub original: Option<u64>,
}

impl Session {
    pub fn new(game: Game, computer: Option<(Color, Level)>, control: Option<TimeControl>) -> Self {
        let mut record = Record::of_game(&game);
        stamp_with_the_time(&mut record);
        for color in Color::BOTH {
            let name = match computer {
                Some((side, level)) if side == color => format!("ugolki {level}"),
                _ => "?".into(),
            };
            record.set_tag(&color.to_string(), name);
        }
        let clocks = control.map(Clocks::new);
        let mut session = Self { game, record, computer, clocks, declared: None, original: None };
        session.identify(Identity::random());
        session
    }

    /// The same game from its start, with the sides exchanged.
    pub fn rematch(&self) -> Self {
        let game = self.game.rewound(0);
        Self::new(
            game,
            self.computer.map(|(side, level)| (!side, level)),
            self.clocks.map(|clocks| clocks.control),
        )
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn clocks(&self) -> Option<&Clocks> {
        self.clocks.as_ref()
    }

    /// The level of the computer, if it plays this side.
    pub fn level(&self, color: Color) -> Option<Level> {
        self.computer.filter(|&(side, _)| side == color).map(|(_, level)| level)
    }

    pub fn seat(&self, color: Color) -> Seat {
        match (self.level(color), self.tag(&color.to_string())) {
            (Some(level), _) => level.elo().map_or(Seat::Computer(level.skill()), Seat::RatedComputer),
            (None, Some(name)) => Seat::Named(excerpt(name)),
            (None, None) if self.computer.is_some() => Seat::You,
            (None, None) => Seat::Unnamed,
        }
    }

    /// A tag of the record, if it says anything.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.record.tag(name).filter(|value| !value.chars().all(|sign| "?. ".contains(sign)))
    }

    pub fn ending(&self) -> Option<Ending> {
        self.declared.or_else(|| Ending::by_rule(&self.game))
    }

    /// The ending, if the board does not show it.
    pub(crate) fn declared(&self) -> Option<Ending> {
        self.declared
    }

    pub fn result(&self) -> GameResult {
        match self.ending() {
            None => GameResult::Unfinished,
            Some(Ending { winner: None, .. }) => GameResult::Draw,
            Some(Ending { winner: Some(winner), .. }) => GameResult::Win(winner),
        }
    }

    pub fn is_computers_turn(&self) -> bool {
        self.ending().is_none() && self.level(self.game.turn()).is_some()
    }

    /// The clocks start with the first move.
    pub fn clock_is_running(&self) -> bool {
        self.clocks.is_some() && self.game.plies() > 0 && self.ending().is_none()
    }

    /// Plays a move that was chosen in the position `fen`.
    pub fn play(&mut self, fen: &str, text: &str) -> Result<(), PlayError> {
        self.require_unfinished()?;
        self.require_position(fen)?;
        let mover = self.game.turn();
        let mv = self.game.parse_move(text)?;
        let is_timed = self.clock_is_running();
        self.game.play(&mv)?;
        self.record.moves.push(RecordedMove { text: mv.to_string(), ..RecordedMove::default() });
        if is_timed && let Some(clocks) = &mut self.clocks {
            clocks.add_increment(mover);
        }
        Ok(())
    }

    /// Plays the computer's move, if it is still wanted now that it has been found.
    pub fn take_reply(&mut self, fen: &str, text: &str) -> Result<(), PlayError> {
        if self.is_computers_turn() && fen == self.game.fen() { self.play(fen, text) } else { Ok(()) }
    }

    pub fn can_undo(&self) -> bool {
        self.declared.is_none() && self.game.plies() >= self.plies_to_undo()
    }

    /// Takes back the last move of a person, and the computer's answer to it.
    pub fn undo(&mut self, fen: &str) -> Result<(), PlayError> {
        self.require_position_or_reply(fen)?;
        if !self.can_undo() {
            return Err(PlayError::NothingToUndo);
        }
        for _ in 0..self.plies_to_undo() {
            self.game.undo();
            self.record.moves.pop();
            if self.game.plies() > 0
                && let Some(clocks) = &mut self.clocks
            {
                clocks.take_increment_back(self.game.turn());
            }
        }
        Ok(())
    }

    /// The side that a person's commands speak for.
    pub fn person(&self) -> Color {
        self.computer.map_or(self.game.turn(), |(side, _)| !side)
    }

    /// Between two people, either may be the `loser`. Otherwise [`Self::person`] resigns.
    pub fn resign(&mut self, fen: &str, loser: Option<Color>) -> Result<(), PlayError> {
        let loser = match loser {
            Some(loser) if self.computer.is_none() => loser,
            _ => self.person(),
        };
        self.declare(fen, Some(!loser), Cause::Resignation)
    }

    pub fn agree_to_draw(&mut self, fen: &str) -> Result<(), PlayError> {
        self.declare(fen, None, Cause::Agreement)
    }

    /// Stops the clocks until the game is next attended to.
    pub fn put_away(&mut self) {
        if let Some(clocks) = &mut self.clocks {
            clocks.attended = Duration::ZERO;
        }
    }

    /// Brings the running clock up to `now`, and ends the game if it has run out.
    pub(super) fn attend(&mut self, now: Duration) {
        let mover = self.game.turn();
        let is_running = self.clock_is_running();
        let Some(clocks) = &mut self.clocks else { return };
        if !is_running {
            clocks.attended = now;
            return;
        }
        clocks.run(mover, now);
        if clocks.remaining(mover).is_zero() {
            self.declared = Some(Ending { winner: Some(!mover), cause: Cause::Time });
        }
    }

    /// Whether turning into `next` would erase a result, a note, or a game from elsewhere.
    pub(super) fn has_more_to_lose_than(&self, next: &Self) -> bool {
        let mut taken_back = self.record.moves.iter().skip(next.game.plies());
        let has_result = self.ending().is_some() || self.record.own_result.is_some();
        self.shelf() != Shelf::Own || has_result || taken_back.any(RecordedMove::is_annotated)
    }

    fn plies_to_undo(&self) -> usize {
        1 + usize::from(self.level(!self.game.turn()).is_some())
    }

    fn declare(&mut self, fen: &str, winner: Option<Color>, cause: Cause) -> Result<(), PlayError> {
        self.require_unfinished()?;
        self.require_position_or_reply(fen)?;
        self.declared = Some(Ending { winner, cause });
        Ok(())
    }

    /// Each action names the position in which it was chosen, which another window may have left behind.
    fn require_position(&self, fen: &str) -> Result<(), PlayError> {
        if fen == self.game.fen() { Ok(()) } else { Err(PlayError::Stale) }
    }

    /// The computer may have answered while the person's command was on its way.
    fn require_position_or_reply(&self, fen: &str) -> Result<(), PlayError> {
        let mut before = self.game.clone();
        let missed_the_reply = before.undo() && self.level(before.turn()).is_some() && before.fen() == fen;
        if missed_the_reply { Ok(()) } else { self.require_position(fen) }
    }

    fn require_unfinished(&self) -> Result<(), PlayError> {
        if self.ending().is_some() { Err(PlayError::Over) } else { Ok(()) }
    }
}

pub(super) fn stamp_with_the_time(record: &mut Record) {
    let now = super::local_time();
    record.set_tag("Date", now.strftime("%Y.%m.%d"));
    record.set_tag("Time", now.strftime("%H:%M:%S"));
}

#[cfg(test)]
mod tests {
    use super::*;
    use ugolki_core::rules::{Settings, Variant};

    fn after(moves: &[&str], computer: Color) -> Session {
        let game = Game::new(Variant::default(), Settings::default());
        let mut session = Session::new(game, Some((computer, Level::NOVICE)), "0.1".parse().ok());
        for mv in moves {
            session.play(&session.game.fen(), mv).unwrap();
        }
        session
    }

    #[test]
    fn undo_comes_back_to_the_persons_turn() {
        let mut session = after(&["c2-d2", "f7-e7", "c3-d3"], Color::White);
        session.undo(&session.game.fen()).unwrap();
        assert_eq!(session.game.plies(), 1);
        assert!(matches!(session.undo(&session.game.fen()), Err(PlayError::NothingToUndo)));
    }

    #[test]
    fn undo_takes_the_increment_back() {
        let mut session =
            Session::new(Game::new(Variant::default(), Settings::default()), None, "1+5".parse().ok());
        for mv in ["c2-d2", "f7-e7"].iter() {
            session.play(&session.game.fen(), mv).unwrap();
        }
        for _ in 0..2 {
            session.undo(&session.game.fen()).unwrap();
        }
        assert_eq!(session.clocks.unwrap().remaining, [Duration::from_secs(60); 2]);
    }

    #[test]
    fn whatever_a_stale_window_asks_is_refused() {
        let mut session = after(&["c2-d2", "f7-e7"], Color::Black);
        let old = &session.game.start_fen();
        for outcome in [
            session.play(old, "c3-d3"),
            session.undo(old),
            session.resign(old, None),
            session.agree_to_draw(old),
        ] {
            assert!(matches!(outcome, Err(PlayError::Stale)));
        }
    }

    #[test]
    fn a_move_is_taken_back_though_the_reply_came_first() {
        let seen = after(&["c2-d2"], Color::Black).game.fen();
        let mut session = after(&["c2-d2", "f7-e7"], Color::Black);
        assert!(matches!(session.play(&seen, "c3-d3"), Err(PlayError::Stale)));
        session.undo(&seen).unwrap();
        assert_eq!(session.game.plies(), 0);
    }

    #[test]
    fn a_fallen_flag_loses() {
        let mut session = after(&["c2-d2", "f7-e7"], Color::Black);
        for second in [100, 104, 108] {
            session.attend(Duration::from_secs(second));
        }
        assert_eq!(session.ending(), Some(Ending { winner: Some(Color::Black), cause: Cause::Time }));
        assert!(matches!(session.play(&session.game.fen(), "c3-d3"), Err(PlayError::Over)));
    }
}
