//! One game over DXP: its position, our clock, how it ends, and its record.

use std::time::{Duration, Instant};

use ugolki_core::{
    record::{GameResult, Record},
    rules::{Color, Game, Settings},
    search::{Clock, Limits},
};

use super::{
    NAME,
    message::{GameRequest, Verdict},
    variant,
};
use crate::protocol::hub::{Codec, Numbering};

/// The `Event` tag of every game.
pub(super) const EVENT: &str = "ugolki dxp";
/// The time for a move in a game that has no clock.
const USUAL_TIME: Duration = Duration::from_millis(100);
/// DXP never tells what the peer's clock shows for us, and that clock also runs while messages travel. So this part
/// of the time is left unspent.
const RESERVE: f64 = 0.05;

/// Why a game ends before the rules have ended it.
#[derive(Clone, Copy)]
pub(super) enum Ending {
    /// The peer has ended it, and this is its own view.
    ByPeer(Verdict),
    IllegalMove,
    Abandoned,
}

pub(super) struct LiveGame {
    pub game: Game,
    request: GameRequest,
    codec: Codec,
    used: Duration,
    /// When our clock was started, if it is running.
    running_since: Option<Instant>,
    /// Whether its record has been handed over as it now stands.
    is_kept: bool,
}

impl LiveGame {
    pub fn new(request: GameRequest) -> Result<Self, String> {
        let codec = Codec::new(variant(), Numbering::Position).expect("the variant is one of draughts");
        let game = match &request.position {
            Some(position) => codec.read_position(position)?,
            None => Game::new(variant(), Settings::default()),
        };
        Ok(Self { game, request, codec, used: Duration::ZERO, running_since: None, is_kept: false })
    }

    pub fn is_our_turn(&self) -> bool {
        self.game.turn() == self.request.color
    }

    fn is_at_move_limit(&self) -> bool {
        self.request.moves.is_some_and(|moves| self.game.plies() >= 2 * moves as usize)
    }

    /// What to tell the peer, if the rules or the number of moves have ended the game.
    pub fn verdict(&self) -> Option<Verdict> {
        match self.game.outcome().map(|outcome| outcome.winner) {
            Some(None) => Some(Verdict::Draw),
            Some(Some(winner)) if winner == self.request.color => Some(Verdict::Win),
            Some(Some(_)) => Some(Verdict::Loss),
            None if self.is_at_move_limit() => Some(Verdict::Unknown),
            None => None,
        }
    }

    pub fn play_peers_move(&mut self, text: &str) -> Result<(), String> {
        let mv = self.codec.read_move(&self.game, text)?;
        self.game.play(&mv).map_err(|error| error.to_string())
    }

    /// Goes back to a position of this game, whose first move has the number 1. No time is given back.
    pub fn take_back(&mut self, number: usize, turn: Color) -> Result<(), String> {
        // Counted from White's first move, even if the game began with Black's.
        let half_moves = |number: usize, turn| 2 * number + usize::from(turn == Color::Black);
        let first = half_moves(1, self.game.rewound(0).turn());
        let plies = half_moves(number, turn).checked_sub(first).filter(|&plies| plies <= self.game.plies());
        let Some(plies) = plies else {
            return Err(format!("the game has had no position with {turn} to make move {number}"));
        };
        self.is_kept &= plies == self.game.plies();
        self.game.rewind(plies);
        Ok(())
    }

    pub fn start_clock(&mut self, since: Instant) {
        self.running_since = Some(since);
    }

    /// Returns the seconds to tell the peer. They add up to the time used, which rounded ones would not.
    pub fn stop_clock(&mut self) -> u64 {
        let before = self.used.as_secs();
        self.used += self.running_since.take().map(|since| since.elapsed()).unwrap_or_default();
        self.used.as_secs() - before
    }

    pub fn limits(&self) -> Limits {
        if self.request.time.is_zero() {
            return Limits::move_time(USUAL_TIME);
        }
        let running = self.running_since.map(|since| since.elapsed()).unwrap_or_default();
        let remaining = self.request.time.mul_f64(1.0 - RESERVE).saturating_sub(self.used + running);
        let played = self.game.plies() as u32 / 2;
        let moves_to_go = self.request.moves.map(|moves| moves.saturating_sub(played));
        Limits::clock(Clock { remaining, increment: Duration::ZERO, moves_to_go })
    }

    /// The record, unless it has been given already, or the game was left before it began.
    pub fn take_record(&mut self, ending: Ending) -> Option<Record> {
        let (result, termination) = self.result(ending);
        let is_left = result == GameResult::Unfinished && !matches!(ending, Ending::IllegalMove);
        if self.is_kept || (self.game.plies() == 0 && is_left) {
            return None;
        }
        self.is_kept = true;
        let mut record = Record::of_game(&self.game);
        record.result = result;
        record.set_tag("Event", EVENT);
        record.set_tag("Date", jiff::ZonedDateTime::now().strftime("%Y.%m.%d"));
        record.set_tag(&self.request.color.to_string(), NAME);
        let peer = if self.request.name.is_empty() { "?" } else { &self.request.name };
        record.set_tag(&(!self.request.color).to_string(), peer);
        if !self.request.time.is_zero() {
            let moves = self.request.moves.map(|moves| format!("{moves}/")).unwrap_or_default();
            record.set_tag("TimeControl", format!("{moves}{}", self.request.time.as_secs_f64()));
        }
        record.set_tag("Termination", termination);
        Some(record)
    }

    /// The rules come before anything that the peer says.
    fn result(&self, ending: Ending) -> (GameResult, String) {
        if let Some(outcome) = self.game.outcome() {
            return (GameResult::of(Some(outcome)), outcome.reason.to_string());
        }
        let (result, termination) = match ending {
            Ending::ByPeer(Verdict::Loss) => (GameResult::Win(self.request.color), "resignation"),
            Ending::ByPeer(Verdict::Draw) => (GameResult::Draw, "claim"),
            Ending::ByPeer(Verdict::Win) => (GameResult::Win(!self.request.color), "claim"),
            _ if self.is_at_move_limit() => (GameResult::Unfinished, "move-limit"),
            Ending::IllegalMove => (GameResult::Unfinished, "illegal move"),
            Ending::ByPeer(Verdict::Unknown) | Ending::Abandoned => (GameResult::Unfinished, "abandoned"),
        };
        (result, termination.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_has_what_is_left_of_the_time_and_the_moves_even_after_a_take_back() {
        let seconds = Duration::from_secs;
        let request = GameRequest {
            name: String::new(),
            color: Color::Black,
            time: seconds(100),
            moves: Some(40),
            position: None,
        };
        let mut live = LiveGame::new(request).unwrap();
        for mv in ["32-28", "17-21", "31-26"] {
            live.game.play(mv).unwrap();
        }
        live.used = seconds(30);
        let clock = |moves| Clock { remaining: seconds(65), increment: seconds(0), moves_to_go: Some(moves) };
        assert_eq!(live.limits().clock, Some(clock(39)));
        live.take_back(1, Color::Black).unwrap();
        assert_eq!(live.limits().clock, Some(clock(40)));
        live.start_clock(Instant::now() - seconds(5));
        assert!(live.stop_clock() >= 5);
        assert!(live.limits().clock.unwrap().remaining <= seconds(60));
    }
}
