//! One game between people, or between a person and the computer.

use std::time::Duration;

use super::{Clocks, PlayError, TimeControl};
use crate::{
    engine::Level,
    record::{GameResult, Record, RecordedMove},
    rules::{Color, Game, Reason},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Rule(Reason),
    Resignation,
    Agreement,
    Time,
    /// A record gives the result, and no reason.
    Recorded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    pub winner: Option<Color>,
    pub cause: Cause,
}

impl Ending {
    pub fn by_rule(game: &Game) -> Option<Self> {
        game.outcome().map(|end| Self { winner: end.winner, cause: Cause::Rule(end.reason) })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Session {
    pub(super) game: Game,
    /// The same moves, with the names and comments that came with them.
    pub(super) record: Record,
    pub(super) computer: Option<(Color, Level)>,
    pub(super) clocks: Option<Clocks>,
    /// An end that the board does not show.
    pub(super) declared: Option<Ending>,
}

impl Session {
    pub fn new(game: Game, computer: Option<(Color, Level)>, control: Option<TimeControl>) -> Self {
        let mut record = Record::of_game(&game);
        record.set_tag("Date", jiff::ZonedDateTime::now().strftime("%Y.%m.%d"));
        for color in Color::BOTH {
            let level = computer.filter(|&(side, _)| side == color).map(|(_, level)| level);
            record.set_tag(&color.to_string(), level.map_or("?".into(), |level| format!("ugolki {level}")));
        }
        Self { game, record, computer, clocks: control.map(Clocks::new), declared: None }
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

    /// A tag of the record, if it says anything.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.record.tag(name).filter(|value| !value.chars().all(|sign| "?. ".contains(sign)))
    }

    pub fn ending(&self) -> Option<Ending> {
        self.declared.or_else(|| Ending::by_rule(&self.game))
    }

    pub fn result(&self) -> GameResult {
        self.ending()
            .map_or(GameResult::Unfinished, |end| end.winner.map_or(GameResult::Draw, GameResult::Win))
    }

    pub fn is_computers_turn(&self) -> bool {
        self.ending().is_none() && self.level(self.game.turn()).is_some()
    }

    /// The clocks start with the first move.
    pub fn clock_is_running(&self) -> bool {
        self.clocks.is_some() && self.game.plies() > 0 && self.ending().is_none()
    }

    pub fn play(&mut self, fen: &str, text: &str) -> Result<(), PlayError> {
        self.require_unfinished()?;
        self.require_seen(fen)?;
        let (mover, mv, is_timed) = (self.game.turn(), self.game.parse_move(text)?, self.clock_is_running());
        self.game.play(mv.as_str())?;
        self.record.moves.push(RecordedMove { text: mv.to_string(), ..RecordedMove::default() });
        match &mut self.clocks {
            Some(clocks) if is_timed => clocks.add_increment(mover),
            _ => {}
        }
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        self.declared.is_none() && self.game.plies() >= self.plies_to_undo()
    }

    /// Takes back the last move of a person, and the computer's answer to it.
    pub fn undo(&mut self, fen: &str) -> Result<(), PlayError> {
        self.require_seen(fen)?;
        if !self.can_undo() {
            return Err(PlayError::NothingToUndo);
        }
        for _ in 0..self.plies_to_undo() {
            self.game.undo();
            self.record.moves.pop();
            if let Some(clocks) = self.clocks.as_mut().filter(|_| self.game.plies() > 0) {
                clocks.take_increment_back(self.game.turn());
            }
        }
        Ok(())
    }

    /// The side that a person's commands speak for.
    pub fn person(&self) -> Color {
        self.computer.map_or(self.game.turn(), |(side, _)| !side)
    }

    pub fn resign(&mut self, fen: &str) -> Result<(), PlayError> {
        self.declare(fen, Some(!self.person()), Cause::Resignation)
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
        let (mover, is_running) = (self.game.turn(), self.clock_is_running());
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

    fn plies_to_undo(&self) -> usize {
        1 + usize::from(self.level(!self.game.turn()).is_some())
    }

    fn declare(&mut self, fen: &str, winner: Option<Color>, cause: Cause) -> Result<(), PlayError> {
        self.require_unfinished()?;
        self.require_seen(fen)?;
        self.declared = Some(Ending { winner, cause });
        Ok(())
    }

    /// Each action names the position in which it was chosen, which another window may have left behind.
    fn require_seen(&self, fen: &str) -> Result<(), PlayError> {
        if fen == self.game.fen() { Ok(()) } else { Err(PlayError::Stale) }
    }

    fn require_unfinished(&self) -> Result<(), PlayError> {
        if self.ending().is_some() { Err(PlayError::Over) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Settings, Variant};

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
        ["c2-d2", "f7-e7"].iter().for_each(|mv| session.play(&session.game.fen(), mv).unwrap());
        (0..2).for_each(|_| session.undo(&session.game.fen()).unwrap());
        assert_eq!(session.clocks.unwrap().remaining, [Duration::from_secs(60); 2]);
    }

    #[test]
    fn whatever_a_stale_window_asks_is_refused() {
        let mut session = after(&["c2-d2", "f7-e7"], Color::Black);
        let old = &session.game.start_fen();
        for outcome in
            [session.play(old, "c3-d3"), session.undo(old), session.resign(old), session.agree_to_draw(old)]
        {
            assert!(matches!(outcome, Err(PlayError::Stale)));
        }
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
